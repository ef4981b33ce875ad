//! Duplicates and likeness, against a search of every symmetry and shift.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::problem;
use crate::play::Play;
use crate::search::{Diagram, Duplicates, Relation, Symmetry};

type Pieces = BTreeMap<(i16, i16), char>;

fn diagrams(text: &str) -> Vec<Diagram> {
    Diagram::of_twins(&Play::new(&problem(text)).unwrap()).unwrap()
}

fn diagram(pieces: &Pieces) -> Vec<Diagram> {
    let list = |is_white| {
        let side = pieces.iter().filter(|(_, letter)| letter.is_uppercase() == is_white);
        let spelt = side.map(|(&(x, y), letter)| {
            format!("{}{}{}", letter.to_uppercase(), (b'a' + x as u8) as char, y + 1)
        });
        spelt.collect::<Vec<_>>().join(", ")
    };
    diagrams(&format!(
        "---\nalgebraic: {{white: [{}], black: [{}]}}\nstipulation: h#2\n",
        list(true),
        list(false)
    ))
}

/// Few pieces in a small square, so that equal and symmetric positions are common.
fn random(rng: &mut Rng) -> Pieces {
    let (left, low) = (rng.i16(0..6), rng.i16(1..5));
    let piece = |_| ((left + rng.i16(0..3), low + rng.i16(0..3)), ['R', 'R', 'b', 'P'][rng.usize(..4)]);
    (0..3).map(piece).collect()
}

fn image(pieces: &Pieces, relation: Relation) -> Pieces {
    pieces.iter().map(|(&at, &letter)| (relation.apply(at, (7, 7)), letter)).collect()
}

fn plain_distance(one: &Pieces, other: &Pieces) -> usize {
    let has_pawns = [one, other].iter().all(|pieces| pieces.values().any(|&letter| letter == 'P'));
    let mut most = 0;
    for turns in 0..8 {
        let mut turned: Vec<_> =
            one.iter().map(|(&(x, y), &letter)| (if turns < 4 { x } else { -x }, y, letter)).collect();
        for _ in 0..turns % 4 {
            turned.iter_mut().for_each(|(x, y, _)| (*x, *y) = (*y, -*x));
        }
        for (&(to_x, to_y), &(x, y, _)) in
            other.keys().flat_map(|to| turned.iter().map(move |from| (to, from)))
        {
            let common = turned
                .iter()
                .filter(|(a, b, letter)| other.get(&(a - x + to_x, b - y + to_y)) == Some(letter));
            most = most.max(if has_pawns && turns % 4 != 0 { 0 } else { common.count() });
        }
    }
    one.len().max(other.len()) - most
}

#[test]
fn groups_and_distances_agree_with_a_plain_search() {
    let rng = &mut Rng::with_seed(1);
    let boards: Vec<_> = (0..150).map(|_| random(rng)).collect();
    let all: Vec<_> = boards.iter().map(diagram).collect();
    let mut duplicates = Duplicates::new();
    all.iter().enumerate().for_each(|(index, diagrams)| duplicates.add(diagrams, index));
    let (mut first_of, mut symmetries) = (Vec::from_iter(0..boards.len()), std::collections::HashSet::new());
    for group in duplicates.into_groups() {
        for member in &group {
            assert_eq!(image(&boards[group[0].label], member.relation), boards[member.label]);
            first_of[member.label] = group[0].label;
            symmetries.insert(member.relation.symmetry);
        }
    }
    assert!(symmetries.len() >= 6, "{symmetries:?}");
    for (one, other) in (0..boards.len()).flat_map(|one| (0..one).map(move |other| (one, other))) {
        let (distance, likeness) =
            (plain_distance(&boards[one], &boards[other]), all[one][0].likeness(&all[other][0]));
        assert_eq!(
            (likeness.distance, first_of[one] == first_of[other]),
            (distance, distance == 0),
            "{one} {other}"
        );
        let (ours, theirs) = all[one][0].difference(&all[other][0], likeness.relation);
        assert_eq!(ours.len().max(theirs.len()), distance);
    }
}

#[test]
fn twins_count_but_make_no_group_by_themselves() {
    let twins = diagrams(
        "---\nalgebraic: {white: [Ka1, Pb2], black: [Kc3]}\nstipulation: h#2\ntwins: {b: Stipulation h=2, c: Move c3 c4}\n",
    );
    let later =
        diagrams("---\nalgebraic: {white: [Kh1, Pg2], black: [Kf4]}\nstipulation: h#2\noptions: [Circe]\n");
    let mut duplicates = Duplicates::new();
    duplicates.add(&twins, "old");
    duplicates.add(&later, "new");
    let groups: Vec<_> = duplicates.into_groups().collect();
    let [group] = &groups[..] else { panic!("{groups:?}") };
    let found: Vec<_> = group
        .iter()
        .map(|it| (it.label, &*it.twin, it.relation.symmetry, it.same_stipulation, it.same_conditions))
        .collect();
    assert_eq!(
        found,
        [("old", "c", Symmetry::Identity, true, true), ("new", "a", Symmetry::LeftRight, true, false)]
    );
}

#[test]
fn a_fairy_piece_is_equal_only_to_its_like() {
    let with = |piece: &str| {
        diagrams(&format!("---\nalgebraic: {{white: [Ka1, {piece}b3]}}\nstipulation: h#2\n")).remove(0)
    };
    for (one, other, distance) in [("G", "G", 0), ("G", "Q", 1), ("G", "Royal G", 1), ("N", "S", 1)] {
        assert_eq!(with(one).likeness(&with(other)).distance, distance, "{one} {other}");
    }
}
