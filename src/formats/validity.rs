//! A quick way to see that an imported problem is valid.
//!
//! Validating a problem costs as much as reading it from XML, and most of it is pieces and moves.
//! An importer makes those on a [draft position](crate::play::Position::draft) and with the
//! [tree builder](crate::tree::Builder), which give unique ids, declared pieces and earlier parents.
//! So they are set aside while the rest is validated, and only their texts are looked at. So are
//! fields, which may hold any text.

use std::mem::take;

use xsdkit_runtime::WriteOptions;

use crate::Limits;
use crate::model::{Field, Operation, Placement, Problem, Solution, Twin};

/// A longer text may pass a limit of XML, so it is left to the validator.
const LONGEST_TEXT: usize = 1 << 16;
/// Fields that nest deeper are left to the validator too.
const DEEPEST_FIELD: usize = 8;

/// False also when in doubt. The problem is left as it was.
pub(super) fn is_surely_valid(problem: &mut Problem, limits: &Limits) -> bool {
    let piecedecls = problem.piecedecls.take();
    let placements: Vec<_> = placements_of(problem).map(take).collect();
    let solutions: Vec<_> = twins(problem).map(|twin| twin.solution.take()).collect();
    let mut room = LONGEST_TEXT.min(limits.value_size).min(limits.record_size / 8);
    let has_plain_fields = are_plain(&problem.fields, DEEPEST_FIELD.min(limits.depth / 2), &mut room, limits);
    let fields = if has_plain_fields { take(&mut problem.fields) } else { Vec::new() };

    let tersely = WriteOptions::new().compact(true).declaration(false).limits(limits.clone());
    let is_plain = |text: &String| is_plain(text, limits);
    let is_valid = piecedecls.iter().flat_map(|all| &all.piecedecls).all(|piece| {
        is_plain(&piece.id)
            && piece.fairy.is_none()
            && piece.properties.is_none()
            && piece.continues.is_none()
    }) && solutions.iter().flatten().all(|Solution { moves, text, .. }| {
        text.iter().chain(moves.iter().flat_map(|it| [&it.symbol, &it.text]).flatten()).all(is_plain)
    }) && tersely.to_xml(problem).is_ok();

    twins(problem).zip(solutions).for_each(|(twin, solution)| twin.solution = solution);
    placements_of(problem).zip(placements).for_each(|(place, placements)| *place = placements);
    problem.piecedecls = piecedecls;
    if has_plain_fields {
        problem.fields = fields;
    }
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

/// Whether XML can hold `fields` in `depth` levels and in the bytes of `room`, which it takes from.
fn are_plain(fields: &[Field], depth: usize, room: &mut usize, limits: &Limits) -> bool {
    fields.iter().all(|Field { name, value, fields }| {
        let texts = || name.iter().chain(value);
        // A tag with its names, and each byte as the longest of escapes.
        let size = 64 + texts().map(|text| text.len().saturating_mul(6)).sum::<usize>();
        *room = room.saturating_sub(size);
        depth > 0
            && *room > 0
            && texts().all(|text| is_plain(text, limits))
            && are_plain(fields, depth - 1, room, limits)
    })
}

/// Whether XML can hold `text`. It forbids most control characters, U+FFFE and U+FFFF.
fn is_plain(text: &str, limits: &Limits) -> bool {
    let is_doubtful = |byte: u8| byte < b' ' && byte != b'\n' && byte != b'\t' || byte == 0xEF;
    text.len() <= LONGEST_TEXT.min(limits.record_size / 8)
        && !text.bytes().fold(false, |any, byte| any | is_doubtful(byte))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::build;

    #[test]
    fn fields_are_judged_as_the_validator_would() {
        let field = |value: &str| Field { value: Some(value.to_owned()), ..Field::default() };
        let nested =
            |depth| (0..depth).fold(field(""), |inner, _| Field { fields: vec![inner], ..field("") });
        let mut tight = Limits::default();
        (tight.depth, tight.value_size) = (12, 1000);
        let cases = [
            (field("<a & \"b\">\n"), true),
            (field("\u{FB01}"), true),
            (field("\u{1}"), false),
            (field("\u{FFFF}"), false),
            (nested(9), true),
            (nested(12), false),
        ];
        for (field, is_valid) in cases {
            let mut problem = build::problem(None, vec![Twin::new("a")]);
            problem.fields.push(field);
            let before = problem.clone();
            assert_eq!(is_surely_valid(&mut problem, &tight), problem.to_xml_with(&tight).is_ok());
            assert_eq!((problem.to_xml_with(&tight).is_ok(), &problem), (is_valid, &before));
        }
    }
}
