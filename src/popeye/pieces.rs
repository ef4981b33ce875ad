//! Lists of pieces: `white Ke1 Pa2b2`, and Forsyth notation.

use std::fmt;
use std::ops::Range;

use xsdkit_runtime::diagnostics::quoted;

use super::{COLORS, Fault, Language, PieceSpec, Properties, Square, Walk, Words, forsyth};
use crate::chess::catalogue::game_set;
use crate::model::PieceColor;

/// A piece on a square.
#[derive(Clone, Debug)]
pub(crate) struct Placed {
    pub spec: PieceSpec,
    pub square: Square,
    pub span: Range<usize>,
}

impl Placed {
    /// Reads one piece in English, such as `Royal Zf3`, from text that begins at `at`.
    pub fn parse(text: &str, color: PieceColor, at: usize) -> Result<Self, Fault> {
        // Nearly every piece of a collection is as plain as `Kb7`.
        if let [letter @ (b'K' | b'Q' | b'R' | b'B' | b'S' | b'P'), _, _] = *text.as_bytes()
            && let Some(square) = Square::parse(&text[1..])
        {
            return Ok(Self {
                spec: PieceSpec::plain(Some(color), Walk::letter(letter)),
                square,
                span: at..at + 3,
            });
        }
        let mut words = Words::new(text, at, Language::English);
        let mut pieces = Vec::new();
        read_group(&mut words, color, &mut pieces)?;
        match (pieces.pop(), pieces.is_empty() && words.peek().is_none()) {
            (Some(piece), true) => Ok(piece),
            _ => Err(Fault::syntax(format!("{} is not one piece", quoted(text)), at..at + text.len())),
        }
    }

    /// The warning for a piece that another has taken the place of.
    pub fn covered(&self) -> Fault {
        let message = format!("{self} is left out, because its square is given again");
        Fault::warning("dropped", message, self.span.clone())
    }

    pub fn color(&self) -> Option<PieceColor> {
        self.spec.color
    }
}

/// Without the colour.
impl fmt::Display for Placed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spec.properties.names().try_for_each(|name| write!(f, "{name} "))?;
        f.write_str(self.spec.walk.code())?;
        self.square.fmt(f)
    }
}

/// Reads what follows `pieces` or `add`, and returns the number of invisible pieces if it is given.
pub(crate) fn read_pieces(words: &mut Words<'_>, pieces: &mut Vec<Placed>) -> Result<Option<u8>, Fault> {
    let language = words.language;
    let (mut invisibles, mut groups) = (None, 0);
    while let Some(row) = words.take_if(|word| COLORS.abbreviated(word, language)) {
        match Language::English.color(row.english()) {
            Some(color) => read_group(words, color, pieces)?,
            None => {
                invisibles = Some(words.expect("the number of invisible pieces", |word| word.parse().ok())?)
            }
        }
        groups += 1;
    }
    if groups == 0 { Err(words.expected("a colour")) } else { Ok(invisibles) }
}

/// Reads properties, then pieces that have them.
fn read_group(words: &mut Words<'_>, color: PieceColor, pieces: &mut Vec<Placed>) -> Result<(), Fault> {
    let language = words.language;
    let mut properties = Properties::NONE;
    while next_pieces(&mut words.clone()).is_none() {
        let what = "a piece and its squares, such as Pa2b2";
        properties = properties.with(words.expect(what, |word| Properties::abbreviated(word, language))?);
    }
    while let Some((walk, squares)) = next_pieces(words) {
        let spec = PieceSpec { color: Some(color), walk, properties };
        pieces.extend(squares.into_iter().map(|square| Placed { spec, square, span: words.span() }));
        // Popeye makes only the first word of a group royal.
        properties = properties.without(Properties::ROYAL);
    }
    Ok(())
}

/// Takes `Pa2b2`, or `P a2b2`, if that comes next.
fn next_pieces(words: &mut Words<'_>) -> Option<(Walk, Vec<Square>)> {
    let mut ahead = words.clone();
    let word = ahead.next()?;
    // The squares have an even length, which tells how long the last code is.
    let home = word.find('/').map_or(0, |slash| slash + 1);
    let (code, squares) = word.split_at_checked(home + 2 - (word.len() - home) % 2)?;
    let found = match squares {
        "" => (Walk::known(code, words.language)?, Square::list(ahead.next()?)?),
        _ => (Walk::parse(code, words.language)?, Square::list(squares)?),
    };
    *words = ahead;
    Some(found)
}

/// Reads what follows `forsyth`. Capitals are white, unless a sign says otherwise.
pub(crate) fn read_forsyth(words: &mut Words<'_>, warnings: &mut Vec<Fault>) -> Result<Vec<Placed>, Fault> {
    let text = words.expect("a position in Forsyth notation", Some)?;
    let cells = forsyth::read(text, words.span().start, forsyth::Dialect::Popeye(words.language), false)?;
    let pieces: Vec<_> = cells.into_iter().map(|cell| cell.piece).collect();
    warnings.extend(pasted_knight(&pieces));
    Ok(pieces)
}

/// A FEN has nothing but `KQRBNP`, so nightriders among only those pieces were probably knights.
fn pasted_knight(pieces: &[Placed]) -> Option<Fault> {
    let could_be_fen = |piece: &Placed| {
        ["K", "Q", "R", "B", "N", "P"].contains(&piece.spec.walk.code()) && piece.span.len() == 1
    };
    let nightrider = pieces.iter().find(|piece| piece.spec.walk == Walk::NIGHTRIDER)?;
    pieces.iter().all(could_be_fen).then(|| {
        Fault::warning("nightrider", "N is a nightrider here, not a knight", nightrider.span.clone())
            .with_help("write S for a knight, or list a nightrider under `pieces`")
    })
}

/// The position in which a game starts.
pub(crate) fn game_array(conditions: &[String], span: Range<usize>) -> Vec<Placed> {
    let [officers @ .., pawn] = game_set(conditions);
    let ranks =
        [(1, PieceColor::White), (2, PieceColor::White), (7, PieceColor::Black), (8, PieceColor::Black)];
    let rank = |(rank, color): (u8, PieceColor)| {
        let walks = if matches!(rank, 1 | 8) { officers } else { [pawn; 8] };
        (1..).zip(walks).map(move |(file, walk)| (PieceSpec::plain(Some(color), walk), Square { file, rank }))
    };
    ranks
        .into_iter()
        .flat_map(rank)
        .map(|(spec, square)| Placed { spec, square, span: span.clone() })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(pieces: &[Placed]) -> String {
        pieces
            .iter()
            .map(|piece| format!("{} {piece}", piece.color().unwrap()))
            .collect::<Vec<_>>()
            .join(", ")
    }

    #[test]
    fn reads_lists_up_to_the_next_command() {
        let mut words =
            Words::new("weiss koenigl Gc3 B A2b2 neutral 15b7 l/td4 TotalU 2 ford", 0, Language::German);
        let mut pieces = Vec::new();
        assert_eq!(read_pieces(&mut words, &mut pieces).unwrap(), Some(2));
        assert_eq!(listed(&pieces), "white Royal Gc3, white Pa2, white Pb2, neutral 15b7, neutral B/Rd4");
        assert_eq!(words.peek(), Some("ford"));
    }

    #[test]
    fn reads_forsyth_and_suspects_a_pasted_fen() {
        let cases = [
            ("k7/15=.eq/+r-Q", "black Ka8, neutral EQh6, white Ra5, black Qb5", false),
            ("8/8/8/8/8/8/8/K1N4k", "white Ka1, white Nc1, black Kh1", true),
            ("8/8/8/8/8/8/8/S1N5", "white Sa1, white Nc1", false),
        ];
        for (text, meant, suspected) in cases {
            let mut warnings = Vec::new();
            let pieces = read_forsyth(&mut Words::new(text, 0, Language::English), &mut warnings).unwrap();
            assert_eq!((listed(&pieces).as_str(), warnings.len() == 1), (meant, suspected));
        }
        for bad in ["64K", "99999999999999999999999K", "8/x", "=", ".é", "é"] {
            assert!(
                read_forsyth(&mut Words::new(bad, 0, Language::English), &mut Vec::new()).is_err(),
                "{bad}"
            );
        }
    }
}
