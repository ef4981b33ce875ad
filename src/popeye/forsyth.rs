//! Forsyth notation with fairy pieces, in the dialects of Popeye, Olive and fen-tool.

use std::fmt;
use std::ops::Range;

use xsdkit_runtime::diagnostics::quoted;

use super::{Fault, Language, PieceSpec, Placed, Square, Walk};
use crate::chess::catalogue;
use crate::model::PieceColor;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// Names each piece: `G`, `.LE` for two letters, and `+`, `-` or `=` for a colour.
    Popeye(Language),
    /// Gives pictures: `(q2)` is a queen upside down, and `(!S2)` is neutral. YACPDB has it too.
    Olive,
    /// Gives pictures: `*2q`, and `-` for neutral.
    FenTool,
}

impl Dialect {
    /// The dialect that `text` is in, and whether a sign proves that.
    pub fn of(text: &str) -> (Self, bool) {
        let lower = text.to_ascii_lowercase();
        let has = |letters: &str| lower.contains(|c| letters.contains(c));
        let has_only = |letters: &str| lower.chars().all(|c| !c.is_alphabetic() || letters.contains(c));
        let popeye = Self::Popeye;
        match () {
            () if has("(") => (Self::Olive, true),
            () if has("*'") => (Self::FenTool, true),
            () if has(".+=") => (popeye(Language::English), true),
            () if has("-") && has_only("kqrbnspc") => (Self::FenTool, false),
            () if has_only("kqrbnsp") => (Self::Olive, !(has("n") && has("s"))),
            () if has_only("kdtlsbgn") && has("dt") || has_only("klsb") => (popeye(Language::German), false),
            () if has_only("rdtfcpsn") && has("dtfc") => (popeye(Language::French), false),
            () if has_only("kqrbspaeofx") && has("aex") => (Self::Olive, false),
            () => (popeye(Language::English), false),
        }
    }
}

/// A picture of a piece as Olive names it: a letter, and quarter turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Figure {
    letter: char,
    turns: u8,
}

/// What a figure is taken for. Those up to `s3` are Olive's defaults.
const MEANINGS: [(&str, &str); 25] = [
    ("a", "AM"),
    ("b2", "BH"),
    ("b3", "VA"),
    ("e", "EQ"),
    ("e1", "OR"),
    ("f", "RO"),
    ("o", "O"),
    ("q1", "L"),
    ("q2", "G"),
    ("q3", "LE"),
    ("r2", "RH"),
    ("r3", "PA"),
    ("s2", "N"),
    ("s3", "Z"),
    ("s1", "MA"),
    ("b1", "PR"),
    ("r1", "DA"),
    ("p1", "SP"),
    ("p2", "BP"),
    ("p3", "CP"),
    ("k1", "EK"),
    ("k2", "KH"),
    ("k3", "PO"),
    ("e2", "NE"),
    ("x", "DU"),
];

impl Figure {
    /// Reads `q2` or `N`, in any case.
    pub fn parse(text: &str) -> Option<Self> {
        let (letter, turns) = match text.as_bytes() {
            [letter] => (letter, 0),
            [letter, turns @ b'0'..=b'3'] => (letter, turns - b'0'),
            _ => return None,
        };
        let letter = char::from(letter.to_ascii_lowercase());
        let letter = if letter == 'n' { 's' } else { letter };
        "kqrbspeaofwdx".contains(letter).then_some(Self { letter, turns })
    }

    fn is_of_orthodox_set(self) -> bool {
        "kqrbsp".contains(self.letter)
    }

    fn is_orthodox(self) -> bool {
        self.turns == 0 && self.is_of_orthodox_set()
    }

    /// The piece that it usually stands for.
    pub fn meaning(self) -> Option<Walk> {
        if self.is_orthodox() {
            return Some(Walk::letter(self.letter.to_ascii_uppercase() as u8));
        }
        let (_, code) = MEANINGS.iter().find(|(figure, _)| Self::parse(figure) == Some(self))?;
        Walk::parse(code, Language::English)
    }

    /// Figures for a fairy piece that `dialect` can draw, the best first.
    pub fn choices(walk: Walk, preferred: Option<Self>, dialect: Dialect) -> impl Iterator<Item = Self> {
        let all = || MEANINGS.iter().filter_map(|(figure, _)| Self::parse(figure));
        let customary = catalogue::figure(walk.code())
            .and_then(|(letter, degrees)| Self::parse(&format!("{letter}{}", degrees / 90)));
        let own = all().find(|figure| figure.meaning() == Some(walk));
        let choices = [preferred, own, customary].into_iter().flatten().chain(all());
        choices.filter(move |figure| {
            let is_drawn = dialect == Dialect::Olive || figure.is_of_orthodox_set();
            is_drawn && !figure.is_orthodox() && figure.meaning().is_some()
        })
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.turns {
            0 => write!(f, "{}", self.letter),
            turns => write!(f, "{}{turns}", self.letter),
        }
    }
}

/// A piece, and its figure if that is all that was written of it.
#[derive(Clone, Debug)]
pub(crate) struct Cell {
    pub piece: Placed,
    pub figure: Option<Figure>,
}

/// Reads `text`, which begins at `at`. Unless `is_whole`, slashes mean nothing and the board may end
/// early, as in Popeye's input.
pub(crate) fn read(text: &str, at: usize, dialect: Dialect, is_whole: bool) -> Result<Vec<Cell>, Fault> {
    let (mut cells, mut rest, mut passed) = (Vec::new(), text, 0_usize);
    let (mut row_start, mut before_row) = (at, 0);
    let has_long_runs = text.trim_end_matches('/').matches('/').count() != 7;
    loop {
        let start = at + text.len() - rest.len();
        if rest.is_empty() || rest.starts_with('/') {
            let size = passed - before_row;
            let fits = size == 8 || has_long_runs && size > 0 && size.is_multiple_of(8);
            let is_last = rest.len() <= 1;
            if is_whole && !fits && !(has_long_runs && is_last) && before_row < 64 {
                let message = format!("rank {} has {size} squares, not 8", 8 - before_row / 8);
                return Err(Fault::syntax(message, row_start..start));
            }
            if is_last {
                break;
            }
            (rest, row_start, before_row) = (&rest[1..], start + 1, passed);
            continue;
        }
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        if digits > 0 {
            // With all its slashes, a rank may count its empty squares one by one.
            let digits = if is_whole && !has_long_runs { 1 } else { digits };
            passed = passed.saturating_add(rest[..digits].parse().unwrap_or(65));
            rest = &rest[digits..];
            continue;
        }
        let (color, name, after) = split_piece(rest, dialect);
        let span = start..at + text.len() - after.len();
        let (walk, figure) = identify(&name, color, dialect, span.clone())?;
        let square = i32::try_from(passed).ok().and_then(|n| Square::new(n % 8 + 1, 8 - n / 8));
        let square =
            square.ok_or_else(|| Fault::syntax("this piece lies past the 64th square", span.clone()))?;
        cells
            .push(Cell { piece: Placed { spec: PieceSpec::plain(Some(color), walk), square, span }, figure });
        (rest, passed) = (after, passed + 1);
    }
    match is_whole && passed != 64 {
        true => Err(Fault::syntax(format!("the board has {passed} squares, not 64"), at..at + text.len())),
        false => Ok(cells),
    }
}

/// The colour of the piece that `text` starts with, its code or figure, and what follows it.
fn split_piece(text: &str, dialect: Dialect) -> (PieceColor, String, &str) {
    use PieceColor::{Black, Neutral, White};
    fn take(text: &str, count: usize) -> (&str, &str) {
        text.split_at(text.char_indices().nth(count).map_or(text.len(), |(at, _)| at))
    }
    let signs: &[_] = match dialect {
        Dialect::Popeye(_) => &[('+', White), ('-', Black), ('=', Neutral)],
        Dialect::FenTool => &[('-', Neutral)],
        Dialect::Olive => &[],
    };
    let signed = signs.iter().find_map(|(sign, color)| Some((*color, text.strip_prefix(*sign)?)));
    let (mut color, text) = (signed.map(|(color, _)| color), signed.map_or(text, |(_, rest)| rest));
    let (name, rest) = match (dialect, take(text, 1)) {
        (Dialect::Popeye(_), (".", rest)) => (take(rest, 2).0.to_owned(), take(rest, 2).1),
        (Dialect::Olive | Dialect::FenTool, ("(", rest)) if take(rest, 4).0.contains(')') => {
            let (inside, rest) = rest.split_once(')').unwrap_or_default();
            color = color.or(inside.starts_with('!').then_some(Neutral));
            (inside.trim_start_matches('!').to_owned(), rest)
        }
        (Dialect::Olive | Dialect::FenTool, ("*", rest)) => {
            let (turns, rest) = take(rest, 1);
            (format!("{}{turns}", take(rest, 1).0), take(rest, 1).1)
        }
        (_, (letter, rest)) => (letter.to_owned(), rest),
    };
    (color.unwrap_or(if name.starts_with(char::is_lowercase) { Black } else { White }), name, rest)
}

fn identify(
    name: &str,
    color: PieceColor,
    dialect: Dialect,
    span: Range<usize>,
) -> Result<(Walk, Option<Figure>), Fault> {
    let is_marker = name.starts_with(|c: char| "'cxtgad".contains(c.to_ascii_lowercase()));
    match dialect {
        Dialect::Popeye(language) => Walk::parse(name, language)
            .map(|walk| (walk, None))
            .ok_or_else(|| Fault::syntax(format!("{} is not the code of a piece", quoted(name)), span)),
        Dialect::FenTool if color == PieceColor::Neutral && name.eq_ignore_ascii_case("c") => {
            Ok((Walk::IMITATOR, None))
        }
        Dialect::FenTool if is_marker => {
            Err(Fault::error("unsupported", "this is a marker or a text of fen-tool's, and no piece", span))
        }
        _ => Figure::parse(name)
            .and_then(|figure| Some((figure.meaning()?, Some(figure).filter(|it| !it.is_orthodox()))))
            .ok_or_else(|| Fault::syntax(format!("{} is no figure that we know", quoted(name)), span)),
    }
}

/// Writes all eight ranks. Popeye's dialect has no hunters, and the others need each fairy piece's figure.
pub(crate) fn write(cells: &[Cell], dialect: Dialect) -> String {
    let row = |rank| {
        let (mut row, mut empty) = (String::new(), 0);
        for file in 1..=8 {
            let Some(cell) = cells.iter().find(|cell| cell.piece.square == Square { file, rank }) else {
                empty += 1;
                continue;
            };
            row.extend(char::from_digit(std::mem::take(&mut empty), 10).filter(|digit| *digit != '0'));
            row += &spell(cell, dialect);
        }
        row.extend(char::from_digit(empty, 10).filter(|digit| *digit != '0'));
        row
    };
    (1..=8).rev().map(row).collect::<Vec<_>>().join("/")
}

fn spell(Cell { piece, figure }: &Cell, dialect: Dialect) -> String {
    let (code, color) = (piece.spec.walk.code(), piece.color().unwrap_or(PieceColor::Neutral));
    let cased = |text: &str| match color {
        PieceColor::White => text.to_ascii_uppercase(),
        _ => text.to_ascii_lowercase(),
    };
    let (is_neutral, figure) = (color == PieceColor::Neutral, figure.or_else(|| Figure::parse(code)));
    match (dialect, figure) {
        (Dialect::Olive, Some(figure)) if is_neutral => format!("(!{figure})"),
        (Dialect::Olive, Some(figure)) if figure.turns > 0 => format!("({})", cased(&figure.to_string())),
        (Dialect::Olive, Some(figure)) => cased(&figure.to_string()),
        (Dialect::FenTool, Some(Figure { letter, turns })) => {
            let turn = if turns > 0 { format!("*{turns}") } else { String::new() };
            let letter = cased(&letter.to_string().replace('s', "n"));
            format!("{}{turn}{letter}", if is_neutral { "-" } else { "" })
        }
        _ => {
            let has_case = code.starts_with(char::is_alphabetic);
            let sign = match color {
                PieceColor::Neutral => "=",
                PieceColor::Black if !has_case => "-",
                _ => "",
            };
            format!("{sign}{}{}", if code.len() > 1 { "." } else { "" }, cased(code))
        }
    }
}
