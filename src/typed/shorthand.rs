//! Spellings that make sense only beside other moves, or that stand for several.

use smallvec::SmallVec;

use super::vocabulary::OR;
use crate::chess::san::{TILDES, eat};
use crate::chess::{Capture, Destination, Dialect, File, Rank, San, Square};
use crate::model::PieceKind;

/// As long as `(a1,b2,c3,d4,e5,f6,g7,h8)` with spaces, which bounds the search for a bracket's end.
const LONGEST_LIST: usize = 40;

/// What is inside the bracket that `text` starts with, and what follows it.
fn bracketed(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('(')?;
    let length = inside.bytes().take(LONGEST_LIST).position(|byte| byte == b')')?;
    Some((&inside[..length], &inside[length + 1..]))
}

/// `Qa1-h8`, `e4*d5`, `Qh8` or `Qxh8`, where nothing that follows could make it mean anything else.
/// Most moves are such, and this reads them as [`San::read`] does, in a fraction of the time.
pub(super) fn usual(text: &str, dialect: Dialect) -> Option<(San, &str)> {
    let square =
        |file: u8, rank: u8| Some(Square::new(File::from_char(file.into())?, Rank::from_char(rank.into())?));
    let (piece, bytes) = match text.as_bytes() {
        [letter @ b'A'..=b'Z', rest @ ..] => (Some(dialect.piece(char::from(*letter))?), rest),
        bytes => (None, bytes),
    };
    let (from, sign, to, rest) = match *bytes {
        [file, rank, sign @ (b'-' | b'*' | b'x'), to_file, to_rank, ref rest @ ..] => {
            (Some(square(file, rank)?), sign, square(to_file, to_rank)?, rest)
        }
        [b'x', file, rank, ref rest @ ..] if piece.is_some() => (None, b'x', square(file, rank)?, rest),
        [file, rank, ref rest @ ..] => (None, b'-', square(file, rank)?, rest),
        _ => return None,
    };
    // After a short move and a space, a sign may go on as in `Ra1 - a6`.
    let ends = match rest {
        [] | [b'\n' | b'+' | b'#' | b'!' | b'?', ..] => true,
        [b' ', next, ..] => from.is_some() || next.is_ascii() && !b"-*x:".contains(next),
        _ => false,
    };
    let san = San {
        piece,
        file: from.map(Square::file),
        rank: from.map(Square::rank),
        capture: if sign == b'-' { Capture::No } else { Capture::Yes },
        to: Destination::Square(to),
        promotion: None,
    };
    ends.then(|| (san, &text[text.len() - rest.len()..]))
}

/// The moves of `Rd(e,f)7`, `Ka(c)8-b7` or `Qa2(b3)-g8`, and what follows them.
pub(super) fn with_choices(text: &str, dialect: Dialect) -> Option<(SmallVec<[San; 4]>, &str)> {
    let open =
        text.bytes().take(8).take_while(|byte| !byte.is_ascii_whitespace()).position(|byte| byte == b'(')?;
    let (before, (list, after)) = (&text[..open], bracketed(&text[open..])?);
    let choices = list.split([',', '/']).map(str::trim);
    let (start, first) = before.split_at_checked(before.len().checked_sub(choices.clone().next()?.len())?)?;
    let shape = |choice: &str| match choice.as_bytes() {
        [b'a'..=b'h'] => Some((true, false)),
        [b'1'..=b'8'] => Some((false, true)),
        [b'a'..=b'h', b'1'..=b'8'] => Some((true, true)),
        _ => None,
    };
    let (has_file, has_rank) = shape(first)?;
    let end = &after[..after.floor_char_boundary(8)];
    let (mut moves, mut taken) = (SmallVec::new(), 0);
    for choice in [first].into_iter().chain(choices) {
        let spelt = (shape(choice) == shape(first)).then(|| format!("{start}{choice}{end}"))?;
        let (san, rest) = San::read(&spelt, dialect)?;
        taken = end.len().checked_sub(rest.len())?;
        moves.push(san);
    }
    // In `Kd4(e5)` the bracket holds a whole move, which may be a pawn's or a threat.
    (taken > 0 || !(has_file && has_rank)).then_some((moves, &after[taken..]))
}

/// `5Sf6`, in which the rank of departure comes first.
pub(super) fn rank_first(text: &str, dialect: Dialect) -> Option<(San, &str)> {
    let rank = Rank::from_char(text.chars().next()?)?;
    let (san, rest) = San::read(&text[1..], dialect)?;
    let has_room =
        san.piece.is_some() && san.rank.is_none() && !matches!(san.to, Destination::Castling { .. });
    has_room.then_some((San { rank: Some(rank), ..san }, rest))
}

/// `ke7`, with a piece's letter in lower case. A `b` is always a file.
pub(super) fn lower_case(text: &str, dialect: Dialect) -> Option<(San, &str)> {
    const LONGEST_MOVE: usize = 16;
    text.starts_with(['k', 'q', 'r', 's', 'n']).then_some(())?;
    let mut spelt = text[..text.floor_char_boundary(LONGEST_MOVE)].to_owned();
    spelt[..1].make_ascii_uppercase();
    let (san, rest) = San::read(&spelt, dialect)?;
    matches!(san.to, Destination::Square(_)).then(|| (san, &text[spelt.len() - rest.len()..]))
}

/// `xd7` in `Qd6/xd7`, which leaves out the piece.
pub(super) fn bare_capture(mut text: &str, dialect: Dialect) -> Option<(San, &str)> {
    eat(&mut text, &['x', '*', ':', '×']).then_some(())?;
    let (san, rest) = San::read(text, dialect).filter(|(san, _)| is_bare(san))?;
    Some((San { capture: Capture::Yes, ..san }, rest))
}

/// `~xb5` or `~Sa5`, in which any piece, or any of that kind, goes to the square.
pub(super) fn from_anywhere(text: &str, dialect: Dialect) -> Option<(San, &str)> {
    let text = text.strip_prefix(TILDES)?;
    let named =
        || San::read(text, dialect).filter(|(san, _)| san.piece.is_some() && san.to != Destination::Anywhere);
    bare_capture(text, dialect).or_else(named)
}

/// `Q~a` or `B NW-SE`, a random move along one line, with the words for that line.
pub(super) fn along_line(text: &str, dialect: Dialect) -> Option<(San, &str, &str)> {
    let mut chars = text.chars();
    let (piece, after) = (dialect.piece(chars.next()?)?, chars.as_str());
    let line = after.strip_prefix(TILDES).or(after.strip_prefix(' '))?;
    let diagonal = ["NW-SE", "SE-NW", "NE-SW", "SW-NE"].iter().any(|name| line.starts_with(name));
    let straight = !after.starts_with(' ') && line.starts_with(|c| matches!(c, 'a'..='h' | '1'..='8'));
    let (line, rest) = (diagonal || straight).then(|| line.split_at(if diagonal { 5 } else { 1 }))?;
    let ends = !rest.starts_with(|c: char| c.is_alphanumeric() || c == '.');
    ends.then_some((San { piece: Some(piece), ..San::default() }, line, rest))
}

/// Whether a move names its square of arrival, and nothing of the piece.
pub(super) fn is_bare(san: &San) -> bool {
    (san.piece, san.file, san.rank) == (None, None, None) && matches!(san.to, Destination::Square(_))
}

/// The piece after the slash or comma of `e8=Q/R`, unless a move starts there.
pub(super) fn other_promotion(text: &str, dialect: Dialect) -> Option<(PieceKind, &str)> {
    let text = text.trim_start_matches(' ');
    let mut chars = text.strip_prefix('=').unwrap_or(text).chars();
    let (kind, rest) = (dialect.piece(chars.next()?)?, chars.as_str());
    // In `b8=Q/R ~`, the tilde is the reply.
    let is_move = !rest.starts_with(' ') && San::read(text, dialect).is_some();
    (!is_move && !rest.starts_with(char::is_alphanumeric)).then_some((kind, rest))
}

/// The pieces in the bracket of `e8=Q(R,B)` or `e8=Q (or R)`. After a space, `(B)` is a label.
pub(super) fn other_promotions(text: &str, dialect: Dialect) -> Option<(SmallVec<[PieceKind; 3]>, &str)> {
    let (list, rest) = bracketed(text.strip_prefix(' ').unwrap_or(text))?;
    let after_or = OR.iter().find_map(|word| list.strip_prefix(word));
    let list = after_or.or(text.starts_with('(').then_some(list))?;
    let piece =
        |text| other_promotion(text, dialect).filter(|(_, rest)| rest.is_empty()).map(|(kind, _)| kind);
    Some((list.split([',', '/']).map(piece).collect::<Option<_>>()?, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_usual_move_is_read_as_any_other() {
        let pieces = ["", "K", "R", "B", "S", "P", "D", "O", "X"];
        let bodies = ["e8", "b4", "xd5", "a7-a8", "e4*d5", "b1xc3", "a1-", "e9"];
        let ends = [
            "", " ", "\n", "+", "#", "!", "?", " Q", "=Q", "Q", " - a6", " × a6", " ~", ":", "x", "ep",
            " e.p.",
        ];
        let mut count = 0;
        for dialect in [Dialect::Mixed, Dialect::German, Dialect::Romance] {
            for start in pieces.iter().flat_map(|piece| bodies.map(|body| format!("{piece}{body}"))) {
                for text in ends.map(|end| format!("{start}{end}")) {
                    if let Some(read) = usual(&text, dialect) {
                        assert_eq!(Some(read), San::read(&text, dialect), "{text:?}");
                        count += 1;
                    }
                }
            }
        }
        assert!(count > 1000, "{count}");
    }
}
