//! What several formats share.

pub(super) mod claim;
pub(super) mod dropped;
pub(super) mod forsyth;
pub(super) mod heading;
pub(super) mod listing;
pub(super) mod moves;
pub(super) mod output;
pub(super) mod record;
#[cfg(test)]
pub(super) mod testing;
pub(super) mod tree;
pub(super) mod typed;

use self::dropped::Dropped;
use crate::chess::Board;
use crate::model::TwinType;
use crate::play::{Play, ResolvedTwin};
use crate::{Address, Finding};

/// Refuses a problem because `format` cannot hold it.
pub(super) fn unsupported(format: &str, reason: &str, address: Address) -> Finding {
    Finding::error("unsupported", format!("{format} cannot hold this problem: {reason}")).at(address)
}

/// The problem's twins, of which `format` needs at least one.
pub(super) fn twins<'a>(play: &'a Play<'a>, format: &str) -> Result<Vec<ResolvedTwin<'a>>, Finding> {
    let twins: Vec<_> = play.twins().collect();
    match twins.iter().any(|twin| twin.setup().is_some()) {
        true => Ok(twins),
        false => Err(unsupported(format, "it has no position", Address::root())),
    }
}

/// As [`twins`], without a zero position, of which the stipulation says nothing.
pub(super) fn solved_twins<'a>(
    play: &'a Play<'a>,
    format: &str,
    dropped: &mut Dropped,
) -> Result<Vec<ResolvedTwin<'a>>, Finding> {
    let (zero, solved): (Vec<_>, Vec<_>) = twins(play, format)?
        .into_iter()
        .partition(|twin| twin.model().r#type == Some(TwinType::Zeroposition));
    if solved.is_empty() {
        return Ok(zero);
    }
    dropped.add_if(!zero.is_empty(), "the zero position");
    Ok(solved)
}

/// A twin's diagram, if it has only orthodox pieces on a plain board.
pub(super) fn diagram(twin: ResolvedTwin<'_>, format: &str) -> Result<Board, Finding> {
    Board::from_position(&twin.position()?)
        .map_err(|reason| unsupported(format, &reason.to_string(), twin.address()))
}

/// As [`diagram`], for a format that implies the orthodox rules.
pub(super) fn orthodox_start(twin: ResolvedTwin<'_>, format: &str) -> Result<Board, Finding> {
    let board = diagram(twin, format)?;
    match twin.conditions().first() {
        None => Ok(board),
        Some(condition) => {
            let reason =
                format!("it has the fairy condition {}", xsdkit_runtime::diagnostics::quoted(condition));
            Err(unsupported(format, &reason.to_string(), twin.address().child("conditions", 0)))
        }
    }
}

/// `text` on one line with single spaces, and without the characters that XML forbids.
pub(super) fn tidy(text: &str) -> String {
    let parts_words =
        |c: char| c.is_control() || matches!(c, ' ' | '\u{2028}' | '\u{2029}' | '\u{FFFE}' | '\u{FFFF}');
    text.split(parts_words).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// `text` as a string of PGN or EPD.
pub(super) fn in_quotes(text: &str) -> String {
    format!("\"{}\"", tidy(text).replace('\\', "\\\\").replace('"', "\\\""))
}
