//! `\pieces`, `\fen` and the legend that says what a turned figure is.

use std::ops::Range;

use xsdkit_runtime::diagnostics::quoted;

use super::plain;
use super::syntax::{Environment, groups};
use crate::chess::catalogue::{Language, Properties, Walk};
use crate::latex::words;
use crate::model::PieceColor;
use crate::play::Square;
use crate::popeye::forsyth::Figure;
use crate::popeye::{Fault, PieceSpec};

const COLORS: [PieceColor; 3] = [PieceColor::White, PieceColor::Black, PieceColor::Neutral];
/// As many as a board of 32 by 32 holds.
const MOST_PIECES: usize = 1024;
/// Far more than the figures of the package's font.
const MOST_LEGEND_ENTRIES: usize = 256;

/// The letters of `\DefinePieces`.
#[derive(Clone, Copy)]
pub(super) struct Letters {
    colors: [u8; 3],
    /// King, queen, rook, bishop, knight and pawn.
    kinds: [u8; 6],
    /// Left, right and upside down.
    turns: [u8; 3],
}

impl Default for Letters {
    fn default() -> Self {
        Self { colors: *b"wsn", kinds: *b"KDTLSB", turns: *b"LRU" }
    }
}

impl Letters {
    /// Reads the command that `text` starts with.
    pub fn defined(text: &str) -> Option<Self> {
        let mut lists = groups(text, text.find('{')?..text.len())
            .map(|list| text[list].trim())
            .filter(|list| list.is_ascii());
        let mut next = || lists.next().map(str::as_bytes);
        Some(Self {
            colors: next()?.try_into().ok()?,
            kinds: next()?.try_into().ok()?,
            turns: next()?.try_into().ok()?,
        })
    }

    pub fn language(self) -> Language {
        match self.kinds {
            [_, b'Q', ..] => Language::English,
            [b'R', ..] => Language::French,
            _ => Language::German,
        }
    }

    fn color<'a>(&self, text: &'a str) -> Option<(PieceColor, &'a str)> {
        let place = self.colors.iter().position(|letter| text.as_bytes().first() == Some(letter))?;
        Some((COLORS[place], &text[1..]))
    }

    /// The figure that `text` starts with, in Olive's spelling, and what follows it.
    fn figure<'a>(&self, text: &'a str) -> Option<(String, &'a str)> {
        let named = [("Gh", "q2"), ("Nr", "s2")].into_iter().find(|(name, _)| *name == text);
        if let Some((_, figure)) = named {
            return Some((figure.to_owned(), ""));
        }
        let first = text.bytes().next()?;
        let own = self.kinds.iter().position(|letter| *letter == first);
        // The package's disc and equihoppers have fixed letters. It takes B for a pawn, too.
        let figure = match own {
            Some(place) => char::from(b"kqrbsp"[place]),
            None => {
                return ["o", "e1", "e", "p"]
                    .get("CEXB".find(char::from(first))?)
                    .map(|it| ((*it).to_owned(), &text[1..]));
            }
        };
        Some(match self.turns.iter().position(|letter| text.as_bytes().get(1) == Some(letter)) {
            Some(place) => (format!("{figure}{}", [3, 1, 2][place]), &text[2..]),
            None => (figure.to_string(), &text[1..]),
        })
    }
}

/// A piece of a diagram.
pub(super) struct Man {
    pub spec: PieceSpec,
    pub square: Square,
    pub span: Range<usize>,
}

/// What a figure stands for: everywhere, or on the squares that are listed.
struct Meaning {
    figure: String,
    colors: Vec<PieceColor>,
    walk: Walk,
    squares: Option<Vec<Square>>,
}

pub(super) struct Legend {
    letters: Letters,
    meanings: Vec<Meaning>,
}

fn orthodox(figure: &str) -> Option<Walk> {
    matches!(figure, "k" | "q" | "r" | "b" | "s" | "p")
        .then(|| Walk::letter(figure.as_bytes()[0].to_ascii_uppercase()))
}

/// `Grasshopper`, or as we write it `Grashüpfer (G): d3, e4`.
fn meaning(text: &str, language: Language) -> Option<(Walk, Option<Vec<Square>>)> {
    let (name, squares) = text.split_once(':').map_or((text, None), |(name, list)| (name, Some(list)));
    let squares = squares.map(|list| list.split([',', ' ']).filter_map(Square::parse).collect());
    let name = name.trim();
    let (bare, code) = name.strip_suffix(')').and_then(|it| it.rsplit_once(" (")).unwrap_or((name, ""));
    let by_code = Walk::parse(code, language).filter(|walk| walk.kind().is_none());
    Some((words::piece_named(bare).or(by_code)?, squares))
}

impl Legend {
    pub fn read(
        diagram: &Environment<'_>,
        letters: Letters,
        language: Language,
        warnings: &mut Vec<Fault>,
    ) -> Self {
        let mut legend = Self { letters, meanings: Vec::new() };
        for item in diagram.items(&["piecedefs"], b';').into_iter().take(MOST_LEGEND_ENTRIES) {
            let mut read = || {
                let [colors, figure, name] =
                    groups(diagram.text, item.clone()).collect::<Vec<_>>().try_into().ok()?;
                let (figure, _) = letters.figure(diagram.text[figure].trim())?;
                let colors = diagram.text[colors]
                    .matches(|_| true)
                    .filter_map(|it| Some(letters.color(it)?.0))
                    .collect();
                let (walk, squares) =
                    meaning(&plain::read(diagram.text, name, &|_| None, warnings).one_line(), language)?;
                Some(Meaning { figure, colors, walk, squares })
            };
            match read() {
                Some(meaning) => legend.meanings.push(meaning),
                None => warnings.push(
                    Fault::warning(
                        "unknown-word",
                        "this names no fairy piece that we know, and is left out",
                        item,
                    )
                    .with_help("add Popeye's code in brackets, as in {ws}{DU}{Hopper (G)}"),
                ),
            }
        }
        // Some write the legend as a remark: `\wDU = Grasshopper`.
        for item in diagram.items(&["remark", "rem"], b';').into_iter().take(MOST_LEGEND_ENTRIES) {
            let Some((figures, name)) = diagram.text[item.clone()].split_once('=') else { continue };
            let name = plain::read(diagram.text, item.end - name.len()..item.end, &|_| None, &mut Vec::new());
            let Some((walk, squares)) = meaning(&name.one_line(), language) else { continue };
            let drawn = figures
                .split('\\')
                .take(8)
                .filter_map(|it| letters.color(it.trim_end_matches([' ', '{', '}', ',', '/'])));
            for (color, (figure, _)) in drawn.filter_map(|(color, rest)| Some((color, letters.figure(rest)?)))
            {
                legend.meanings.push(Meaning { figure, colors: vec![color], walk, squares: squares.clone() });
            }
        }
        legend
    }

    /// What the legend says of a figure. Its colours matter only where two kinds share the figure.
    fn walk(&self, color: PieceColor, figure: &str, square: Option<&Square>) -> Option<Walk> {
        let fitting = self.meanings.iter().filter(|it| {
            it.figure == figure
                && it.squares.as_ref().is_none_or(|listed| square.is_some_and(|own| listed.contains(own)))
        });
        let explained = fitting.min_by_key(|it| !it.colors.contains(&color));
        explained.map(|it| it.walk).or_else(|| orthodox(figure))
    }

    /// The colour and kind that a command such as `\wDU` prints.
    pub fn figurine(&self, name: &str) -> Option<(PieceColor, Walk)> {
        if name == "Imi" {
            return Some((PieceColor::Black, Walk::IMITATOR));
        }
        let (color, rest) = self.letters.color(name)?;
        let (figure, _) = self.letters.figure(rest).filter(|(_, rest)| rest.is_empty())?;
        Some((color, self.walk(color, &figure, None).or_else(|| usual(&figure))?))
    }

    /// The text that some bytes of `record` print, with letters of `language` for figurines.
    pub fn text(
        &self,
        record: &str,
        span: Range<usize>,
        language: Language,
        warnings: &mut Vec<Fault>,
    ) -> plain::Plain {
        let letters = |name: &str| {
            let (color, walk) = self.figurine(name)?;
            Some(format!("{}{}", if color == PieceColor::Neutral { "n" } else { "" }, walk.code_in(language)))
        };
        plain::read(record, span, &letters, warnings)
    }

    /// Each fairy kind's code in lower case and its figure, as Olive's key `glyphs` has them.
    pub fn glyphs(&self) -> Vec<(String, Option<String>)> {
        let is_customary = |it: &&Meaning| {
            crate::chess::catalogue::figure(it.walk.code()).is_some_and(|(letter, turn)| {
                it.figure.to_ascii_uppercase().trim_end_matches('0')
                    == format!("{letter}{}", turn / 90).trim_end_matches('0')
            })
        };
        let chosen = self.meanings.iter().filter(|it| !is_customary(it));
        let by_code: std::collections::BTreeMap<_, _> =
            chosen.map(|it| (it.walk.code().to_ascii_lowercase(), Some(it.figure.clone()))).collect();
        by_code.into_iter().collect()
    }

    /// The pieces of `\fen` and `\pieces`, checked against the count that either states.
    pub fn men(&self, diagram: &Environment<'_>, warnings: &mut Vec<Fault>) -> Result<Vec<Man>, Fault> {
        let (mut men, mut counts) = (Vec::new(), [0; 3]);
        let mut drawn = fen(diagram)?;
        for item in diagram.items(&["pieces"], b',') {
            let word = super::syntax::without_comment(&diagram.text[item.clone()]).trim_end();
            let span = item.start..item.start + word.len();
            let read = self.letters.color(word).and_then(|(color, rest)| {
                let (figure, rest) = self.letters.figure(rest)?;
                Some((color, figure, squares(rest)?))
            });
            let (color, figure, squares) = read.ok_or_else(|| {
                let [colors, kinds] =
                    [&self.letters.colors[..], &self.letters.kinds].map(String::from_utf8_lossy);
                Fault::syntax(
                    format!("{} is not a colour, a piece and its squares", quoted(word)),
                    span.clone(),
                )
                .with_help(format!(
                    "the colours are {colors} and the pieces {kinds}, unless \\DefinePieces names others"
                ))
            })?;
            drawn.extend(squares.into_iter().map(|square| (color, figure.clone(), square, span.clone())));
            if drawn.len() > MOST_PIECES {
                return Err(Fault::error(
                    "limit",
                    format!("this problem has more than {MOST_PIECES} pieces"),
                    span,
                ));
            }
        }
        let mut guessed = Vec::new();
        for (color, figure, square, span) in drawn {
            if men.iter().any(|man: &Man| man.square == square) {
                return Err(Fault::error("collision", format!("two pieces stand on {square}"), span));
            }
            let told = self.walk(color, &figure, Some(&square));
            let walk = told.or_else(|| usual(&figure)).unwrap_or(Walk::IMITATOR);
            if told.is_none() && !guessed.contains(&figure) {
                let name = walk.name().unwrap_or_default();
                let message =
                    format!("no legend says what this figure is, so it is read as {name}, which is a guess");
                warnings
                    .push(Fault::warning("guess", message, span.clone()).with_help("name it in \\piecedefs"));
                guessed.push(figure.clone());
            }
            // The package counts no disc.
            counts[COLORS.iter().position(|own| *own == color).unwrap_or(0)] += usize::from(figure != "o");
            men.push(Man {
                spec: PieceSpec::plain((walk != Walk::IMITATOR).then_some(color), walk),
                square,
                span,
            });
        }
        if let Some(stated) = diagram.command(&["pieces", "fen"]).and_then(|command| command.option.clone()) {
            let numbers = diagram.text[stated.clone()].split('+').map(|number| number.trim().parse().ok());
            if !numbers.chain([Some(0)]).take(3).eq(counts.map(Some)) {
                let [white, black, neutral] = counts;
                let message =
                    format!("the diagram has {white} white, {black} black and {neutral} neutral pieces");
                return Err(Fault::error("piece-count", message, stated));
            }
        }
        Ok(men)
    }
}

/// What a figure most often stands for.
fn usual(figure: &str) -> Option<Walk> {
    if figure == "o" { Some(Walk::IMITATOR) } else { Figure::parse(figure)?.meaning() }
}

/// `a1h1`, or with a rank above 9, `a{10}`.
pub(super) fn squares(text: &str) -> Option<Vec<Square>> {
    let text: String = text.chars().filter(|c| !matches!(c, '{' | '}') && !c.is_whitespace()).collect();
    let starts: Vec<_> =
        text.match_indices(|c: char| !c.is_ascii_digit()).map(|(at, _)| at).chain([text.len()]).collect();
    (starts[0] == 0 && !text.is_empty()).then_some(())?;
    starts.windows(2).map(|pair| Square::parse(&text[pair[0]..pair[1]])).collect()
}

type Drawn = (PieceColor, String, Square, Range<usize>);

fn fen(diagram: &Environment<'_>) -> Result<Vec<Drawn>, Fault> {
    let Some(span) = diagram.argument(&["fen"]) else { return Ok(Vec::new()) };
    let placement = diagram.text[span.clone()].split_whitespace().next().unwrap_or_default();
    let board = crate::chess::Board::from_fen(placement)
        .map_err(|reason| Fault::syntax(reason.to_string(), span.clone()))?;
    let pieces = crate::chess::Square::all().filter_map(|square| {
        let (side, kind) = board.piece_at(square)?;
        Some((
            side.color(),
            crate::play::build::letter(kind).to_ascii_lowercase().to_string(),
            square.into(),
            span.clone(),
        ))
    });
    Ok(pieces.collect())
}

/// Obeys a remark such as `Royal: wQa1, bSb2`. False if it is another remark.
pub(super) fn add_property(remark: &str, men: &mut [Man]) -> bool {
    let Some((name, list)) = remark.split_once(':') else { return false };
    let property = Language::ALL.into_iter().find_map(|language| Properties::named(name.trim(), language));
    let place = |word: &str| {
        let word = word.trim();
        let square = Square::parse(&word[word.rfind(|c: char| c.is_ascii_lowercase())?..])?;
        men.iter().position(|man| man.square == square)
    };
    let Some((property, places)) = property.zip(list.split(',').map(place).collect::<Option<Vec<_>>>())
    else {
        return false;
    };
    for place in places {
        men[place].spec.properties = men[place].spec.properties.with(property);
    }
    true
}
