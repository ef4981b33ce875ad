//! Reads a move as programs write it and as people type it.

use super::{Capture, Destination, San, SanError};
use crate::chess::{File, Knight, PieceKind, Rank, Square};

/// The letters that name the pieces. Figurines are read in every dialect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// PGN, EPD and UCI: K Q R B, and N or S. A promotion may be in lower case.
    Standard,
    /// English, and each letter of German, French, Spanish and Russian that English does not use.
    Mixed,
    /// As `Mixed`, but B is the pawn.
    German,
    /// French, Spanish and Italian: as `Mixed`, but R is the king.
    Romance,
}

impl Dialect {
    /// The piece that a letter or a figurine names.
    pub fn piece(self, c: char) -> Option<PieceKind> {
        Knight::kind_of(match (self, c) {
            (_, '♔' | '♚') | (Self::Romance, 'R') => 'K',
            (_, '♕' | '♛') => 'Q',
            (_, '♖' | '♜') => 'R',
            (_, '♗' | '♝') => 'B',
            (_, '♘' | '♞') => 'S',
            (_, '♙' | '♟') | (Self::German, 'B') => 'P',
            (Self::Standard, _) => c,
            (_, 'D' | 'Ф') => 'Q',
            (_, 'T' | 'Л') => 'R',
            (_, 'L' | 'F' | 'A' | 'С') => 'B',
            (_, 'C' | 'К') => 'S',
            _ => c,
        })
    }

    fn take_piece(self, rest: &mut &str) -> Option<PieceKind> {
        use PieceKind::{King, Knight};
        // The Russian king is typed with any mix of Cyrillic and Latin letters.
        let pairs = [("Kt", Knight), ("Кр", King), ("Kp", King), ("Кp", King), ("Kр", King)];
        let mut pairs = pairs.into_iter().filter(|_| self != Self::Standard);
        if let Some((after, kind)) = pairs.find_map(|(name, kind)| Some((rest.strip_prefix(name)?, kind))) {
            *rest = after;
            return Some(kind);
        }
        let kind = take(rest, |c| self.piece(c))?;
        // A selector may ask for a figurine to be drawn as text or as a picture.
        eat(rest, &['\u{fe0e}', '\u{fe0f}']);
        Some(kind)
    }

    /// Takes `=Q`, `Q`, `(Q)` or `/Q`.
    fn take_promotion(self, rest: &mut &str) -> Option<PieceKind> {
        let mut after = *rest;
        let in_brackets = eat(&mut after, &['(']);
        let after_slash = after.strip_prefix('/');
        eat(&mut after, &['=', '/']);
        let lower_case = |c: char| Knight::kind_of(c.to_ascii_uppercase()).filter(|_| self == Self::Standard);
        let kind = self.take_piece(&mut after).or_else(|| take(&mut after, lower_case))?;
        // A slash also parts alternatives, as in `f8/Rd5`.
        let is_move =
            |text| kind == PieceKind::Pawn || !after.starts_with(' ') && ordinary(text, self).is_some();
        if after_slash.is_some_and(is_move) || in_brackets && !eat(&mut after, &[')']) {
            return None;
        }
        *rest = after;
        Some(kind)
    }
}

const CAPTURE_SIGNS: [char; 5] = ['x', '*', ':', '×', 'х'];
pub(crate) const DASHES: [char; 4] = ['-', '–', '—', '−'];
pub(crate) const TILDES: [char; 3] = ['~', '∼', '～'];

/// Takes the first character of `rest` if `read` makes something of it.
fn take<T>(rest: &mut &str, read: impl Fn(char) -> Option<T>) -> Option<T> {
    let mut chars = rest.chars();
    let value = read(chars.next()?)?;
    *rest = chars.as_str();
    Some(value)
}

/// Takes the first character of `rest` if it is one of these.
pub(crate) fn eat(rest: &mut &str, any_of: &[char]) -> bool {
    take(rest, |c| any_of.contains(&c).then_some(())).is_some()
}

/// What follows a word for any move at all.
pub(crate) fn after_any(text: &str) -> Option<&str> {
    ["any", "Any", "ad lib", "other", "beliebig", "bel."]
        .into_iter()
        .find_map(|word| text.strip_prefix(word))
        .filter(|rest| !rest.starts_with(char::is_alphabetic))
}

fn file(c: char) -> Option<File> {
    // A Russian keyboard gives letters that only look like a, c and e.
    File::from_char(match c {
        'а' => 'a',
        'с' => 'c',
        'е' => 'e',
        _ => c,
    })
}

fn take_coordinates(rest: &mut &str) -> (Option<File>, Option<Rank>) {
    (take(rest, file), take(rest, Rank::from_char))
}

fn starts_square(mut text: &str) -> bool {
    matches!(take_coordinates(&mut text), (Some(_), Some(_)))
}

/// Takes one of `signs`, or any sign of capture in brackets.
fn take_capture(rest: &mut &str, signs: &[char]) -> Capture {
    if let Some(after) =
        rest.strip_prefix('(').and_then(|rest| rest.strip_prefix(CAPTURE_SIGNS)?.strip_prefix(')'))
    {
        *rest = after;
        return Capture::Optional;
    }
    if eat(rest, signs) { Capture::Yes } else { Capture::No }
}

/// Without the signs and marks that may follow a move.
fn bare(mut text: &str) -> &str {
    loop {
        let trimmed = text.trim_end_matches(|c: char| c.is_whitespace() || "+#!?‡†.=".contains(c));
        let trimmed = ["e.p", "ep"].iter().find_map(|mark| trimmed.strip_suffix(mark)).unwrap_or(trimmed);
        if trimmed.len() == text.len() {
            return text.trim_start();
        }
        text = trimmed;
    }
}

impl San {
    /// Reads a text that is one move, with any signs and marks after it.
    pub fn parse(text: &str, dialect: Dialect) -> Result<Self, SanError> {
        match Self::read(bare(text), dialect) {
            Some((san, "")) => Ok(san),
            _ => Err(SanError::NotAMove),
        }
    }

    /// The move that `text` starts with, and the rest.
    pub fn read(text: &str, dialect: Dialect) -> Option<(Self, &str)> {
        let (san, rest) = castling(text).or_else(|| ordinary(text, dialect))?;
        // A last x is a mate to some and a capture to others, so it claims neither.
        let crossed = rest.strip_prefix(['x', 'X', '×', 'х', 'Х']);
        let rest = crossed.filter(|rest| !rest.starts_with(char::is_alphanumeric)).unwrap_or(rest);
        let runs_on = rest.starts_with(char::is_alphanumeric)
            && !["ep", "e.p", "mate"].iter().any(|end| rest.starts_with(end));
        (!runs_on).then_some((san, rest))
    }

    fn take_destination(&self, rest: &mut &str, dialect: Dialect) -> Option<Destination> {
        if eat(rest, &TILDES) {
            return Some(Destination::Anywhere);
        }
        match take_coordinates(rest) {
            (Some(file), Some(rank)) => Some(Destination::Square(Square::new(file, rank))),
            (Some(file), None) if self.is_pawn() => Some(Destination::File(file)),
            (None, None) if self.capture != Capture::No => {
                take(rest, |c| dialect.piece(c)).map(Destination::Victim)
            }
            _ => None,
        }
    }

    fn is_pawn(&self) -> bool {
        self.piece.is_none_or(|kind| kind == PieceKind::Pawn)
    }
}

fn castling(mut rest: &str) -> Option<(San, &str)> {
    const CIRCLES: [char; 4] = ['0', 'O', 'o', 'О'];
    let circle = |rest: &mut &str| {
        let mut after = *rest;
        eat(&mut after, &DASHES);
        eat(&mut after, &CIRCLES).then(|| *rest = after).is_some()
    };
    (eat(&mut rest, &CIRCLES) && circle(&mut rest)).then(|| (San::castling(circle(&mut rest)), rest))
}

/// Takes the piece and its place of departure: `R`, `Rd`, `Rd1`, or `dR` in `dRb4`. The place
/// may turn out to be the destination.
fn take_mover(rest: &mut &str, dialect: Dialect) -> San {
    let piece = dialect.take_piece(rest);
    let (file, rank) = take_coordinates(rest);
    let mut san = San { piece, file, rank, ..San::default() };
    let mut after = *rest;
    if let (None, Some(_), None) = (piece, file, rank)
        && let Some(piece) = dialect.take_piece(&mut after)
    {
        let mut arrival = after;
        take_capture(&mut arrival, &CAPTURE_SIGNS);
        if starts_square(arrival) || arrival.starts_with(TILDES) {
            (san.piece, *rest) = (Some(piece), after);
        }
    }
    san
}

fn ordinary(mut rest: &str, dialect: Dialect) -> Option<(San, &str)> {
    let mut san = take_mover(&mut rest, dialect);
    if san.piece.is_none() && san.file.is_none() {
        return rest.strip_prefix(TILDES).filter(|_| san.rank.is_none()).map(|rest| (san, rest));
    }
    // `S any`, `S ~` and `S- `
    let spaced = rest.strip_prefix([' ', '-']).filter(|_| san.piece.is_some() && san.rank.is_none());
    let dashed = rest
        .strip_prefix(DASHES)
        .filter(|rest| (san.file, san.rank) == (None, None) && rest.starts_with(' '));
    let random = spaced.and_then(|rest| after_any(rest).or(rest.strip_prefix(TILDES)));
    if let Some(rest) = random.or(dashed.filter(|rest| !starts_square(rest.trim_start()))) {
        return Some((san, rest));
    }
    // `Ra1 - a6`
    let is_sign = |c| CAPTURE_SIGNS.contains(&c) || DASHES.contains(&c);
    let arrival = rest.strip_prefix(' ').and_then(|rest| rest.strip_prefix(is_sign)?.strip_prefix(' '));
    let arrival = arrival.filter(|arrival| san.origin().is_some() && starts_square(arrival));
    let mut after = if arrival.is_some() { &rest[1..] } else { rest };
    san.capture = take_capture(&mut after, &CAPTURE_SIGNS);
    if (san.capture != Capture::No || eat(&mut after, &DASHES)) && san.rank.is_some() {
        after = arrival.unwrap_or(after);
        // An editor may have wrapped the line inside a long move.
        let next_line = after.trim_start_matches(' ').strip_prefix('\n').map(str::trim_start);
        after = next_line.filter(|line| line.starts_with(|c| file(c).is_some())).unwrap_or(after);
    }
    // In `d6ep` and in UCI's `a8b`, the letter after the square is no file.
    let promotes = dialect == Dialect::Standard && after == "b" && rest == after;
    let ends = san.rank.is_some() && (promotes || after.starts_with("ep") || after.starts_with("e.p"));
    match if ends { None } else { san.take_destination(&mut after, dialect) } {
        Some(to) => (san.to, rest) = (to, after),
        None => {
            san.to = Destination::Square(san.origin()?);
            // Older books put the colon of a capture last.
            (san.file, san.rank, san.capture) = (None, None, take_capture(&mut rest, &[':']));
        }
    }
    let stops_short =
        matches!(san.to, Destination::Square(to) if !matches!(to.rank(), Rank::FIRST | Rank::EIGHTH));
    // In running text, a letter after any other move begins the next.
    if dialect == Dialect::Standard || san.is_pawn() && !stops_short {
        san.promotion = dialect.take_promotion(&mut rest);
    }
    Some((san, rest))
}
