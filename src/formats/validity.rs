//! A quick way to see that an imported problem is valid.
//!
//! Validating a problem costs as much as reading it from XML, and most of it is pieces and moves.
//! An importer makes those on a [draft position](crate::play::Position::draft) and with the
//! [tree builder](crate::tree::Builder), which give unique ids, declared pieces and earlier parents.
//! So they are set aside while the rest is validated, and only their texts are looked at.

use std::mem::take;

use crate::Limits;
use crate::model::{Operation, Placement, Problem, Solution, Twin};

/// A longer text may pass a limit of XML, so it is left to the validator.
const LONGEST_TEXT: usize = 1 << 16;

/// False also when in doubt. The problem is left as it was.
pub(super) fn is_surely_valid(problem: &mut Problem, limits: &Limits) -> bool {
    let piecedecls = problem.piecedecls.take();
    let placements: Vec<_> = placements_of(problem).map(take).collect();
    let solutions: Vec<_> = twins(problem).map(|twin| twin.solution.take()).collect();

    let is_plain = |text: &String| is_plain(text, limits);
    let is_valid = piecedecls.iter().flat_map(|all| &all.piecedecls).all(|piece| {
        is_plain(&piece.id)
            && piece.fairy.is_none()
            && piece.properties.is_none()
            && piece.continues.is_none()
    }) && solutions.iter().flatten().all(|Solution { moves, text, .. }| {
        text.iter().chain(moves.iter().flat_map(|it| [&it.symbol, &it.text]).flatten()).all(is_plain)
    }) && problem.to_xml_with(limits).is_ok();

    twins(problem).zip(solutions).for_each(|(twin, solution)| twin.solution = solution);
    placements_of(problem).zip(placements).for_each(|(place, placements)| *place = placements);
    problem.piecedecls = piecedecls;
    is_valid
}

fn twins(problem: &mut Problem) -> impl Iterator<Item = &mut Twin> {
    problem.releases.iter_mut().flat_map(|release| &mut release.twins)
}

fn placements_of(problem: &mut Problem) -> impl Iterator<Item = &mut Vec<Placement>> {
    let operations =
        twins(problem).filter_map(|twin| twin.position.as_mut()).flat_map(|it| &mut it.operations);
    operations.filter_map(|operation| match operation {
        Operation::Pieces(pieces) => Some(&mut pieces.placements),
        _ => None,
    })
}

/// Whether XML can hold `text`. It forbids most control characters, U+FFFE and U+FFFF.
fn is_plain(text: &str, limits: &Limits) -> bool {
    let is_doubtful = |byte: u8| byte < b' ' && byte != b'\n' && byte != b'\t' || byte == 0xEF;
    text.len() <= LONGEST_TEXT.min(limits.record_size / 8)
        && !text.bytes().fold(false, |any, byte| any | is_doubtful(byte))
}
