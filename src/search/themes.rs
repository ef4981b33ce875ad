//! The themes that follow from the moves alone. Each function finds every instance of one.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};

use super::diagram::Kind;
use super::symmetry::Point;
use super::visits::{Capture, Visit, Visits};
use crate::Finding;
use crate::model::{MoveType, PieceColor};
use crate::play::Play;

pub(super) const STAR: &[Point] = &[(1, 1), (1, -1), (-1, 1), (-1, -1)];
pub(super) const BIG_STAR: &[Point] = &[(2, 2), (2, -2), (-2, 2), (-2, -2)];
pub(super) const CROSS: &[Point] = &[(0, 1), (0, -1), (1, 0), (-1, 0)];
pub(super) const BIG_CROSS: &[Point] = &[(0, 2), (0, -2), (2, 0), (-2, 0)];
pub(super) const WHEEL: &[Point] = &[(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
pub(super) const ALBINO: &[Point] = &[(-1, 1), (0, 1), (1, 1), (0, 2)];
pub(super) const PICKANINNY: &[Point] = &[(-1, -1), (0, -1), (1, -1), (0, -2)];

/// Bounds the search for the cycles of a Zilahi.
const MOST_CYCLE_STEPS: usize = 100_000;

fn step(visit: &Visit) -> Point {
    (visit.to.0 - visit.from.0, visit.to.1 - visit.from.1)
}

/// The pieces that make each of `steps` from one square.
pub(super) fn fans<'a>(visits: &'a Visits, steps: &[Point]) -> impl Iterator<Item = &'a Kind> {
    let mut made: HashMap<_, u32> = HashMap::default();
    for visit in &visits.all {
        if let Some(index) = steps.iter().position(|&wanted| wanted == step(visit)) {
            *made.entry((visit.piece, visit.from, &visit.before)).or_default() |= 1 << index;
        }
    }
    made.into_iter().filter(|(_, made)| made.count_ones() as usize == steps.len()).map(|((.., kind), _)| kind)
}

fn is_promotion(visit: &Visit) -> bool {
    visit.before.code != visit.after.code && visit.before.is_pawn()
}

/// What a pawn from its side's second rank promotes to, and in how many moves. `last_rank` counts from 0.
pub(super) fn excelsiors(visits: &Visits, last_rank: i16) -> impl Iterator<Item = (&Kind, usize)> {
    let found = visits.all.iter().filter(|visit| is_promotion(visit)).filter_map(|promotion| {
        let home = match promotion.before.color? {
            PieceColor::White => 1,
            PieceColor::Black => last_rank - 1,
            PieceColor::Neutral => return None,
        };
        let moves = visits.path(promotion).position(|visit| visit.from.1 == home)? + 1;
        Some((promotion.piece, &promotion.after, moves))
    });
    found.collect::<HashSet<_>>().into_iter().map(|(_, kind, moves)| (kind, moves))
}

/// Whether pawns that are `wanted` promote to a queen, a rook, a bishop and a knight.
pub(super) fn has_allumwandlung(visits: &Visits, wanted: impl Fn(&Kind) -> bool) -> bool {
    let promotes_to =
        |code| visits.all.iter().any(|v| is_promotion(v) && v.after.code == code && wanted(&v.before));
    ["Q", "R", "B", "S"].into_iter().all(promotes_to)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Route {
    /// Back the way it came.
    Retraced,
    /// Over different squares of one straight line.
    Linear,
    /// Over different squares that are not in line.
    Areal,
    Other,
}

/// A piece's return to a square that it left earlier in the line.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct RoundTrip<'a> {
    piece: usize,
    square: Point,
    pub kind: &'a Kind,
    pub moves: usize,
    pub captures: bool,
    pub route: Route,
}

pub(super) fn round_trips(visits: &Visits) -> HashSet<RoundTrip<'_>> {
    let mut trips = HashSet::default();
    let mut squares = Vec::new();
    for last in &visits.all {
        let mut captures = false;
        squares.clear();
        squares.push(last.to);
        for visit in visits.path(last) {
            captures |= visit.captures;
            squares.push(visit.from);
            if visit.from == last.to {
                let (moves, route) = (squares.len() - 1, route(&squares));
                trips.insert(RoundTrip {
                    piece: last.piece,
                    square: last.to,
                    kind: &last.after,
                    moves,
                    captures,
                    route,
                });
                break;
            }
        }
    }
    trips
}

/// `squares` ends with its first.
fn route(squares: &[Point]) -> Route {
    let from_start = |(x, y): Point| (i32::from(x - squares[0].0), i32::from(y - squares[0].1));
    let (dx, dy) = from_start(squares[1]);
    if squares.iter().eq(squares.iter().rev()) {
        Route::Retraced
    } else if squares.iter().collect::<BTreeSet<_>>().len() < squares.len() - 1 {
        Route::Other
    } else if squares.iter().map(|&square| from_start(square)).all(|(x, y)| x * dy == y * dx) {
        Route::Linear
    } else {
        Route::Areal
    }
}

fn corner(square: Point, last: Point) -> Option<usize> {
    [(0, 0), (0, last.1), (last.0, 0), last].iter().position(|&corner| corner == square)
}

/// The pieces that stand in two corners in one line.
pub(super) fn corner_to_corner(visits: &Visits, last: Point) -> impl Iterator<Item = &Kind> {
    let from_another = |arrival: &&Visit| {
        corner(arrival.to, last).is_some()
            && visits
                .path(arrival)
                .any(|visit| visit.from != arrival.to && corner(visit.from, last).is_some())
    };
    let pieces: HashMap<_, _> =
        visits.all.iter().filter(from_another).map(|visit| (visit.piece, &visit.after)).collect();
    pieces.into_values()
}

/// The pieces that stand in all four corners, in any lines.
pub(super) fn four_corners(visits: &Visits, last: Point) -> impl Iterator<Item = &Kind> {
    let mut corners: HashMap<_, u8> = HashMap::default();
    for visit in &visits.all {
        for (kind, square) in [(&visit.before, visit.from), (&visit.after, visit.to)] {
            if let Some(corner) = corner(square, last) {
                *corners.entry((visit.piece, kind)).or_default() |= 1 << corner;
            }
        }
    }
    corners.into_iter().filter(|(_, corners)| *corners == 0b1111).map(|((_, kind), _)| kind)
}

/// Each capture of a piece that makes the last move of another line, with the piece of its colour
/// that makes the last move of this one.
pub(super) fn zilahi_captures(visits: &Visits) -> impl Iterator<Item = (usize, &Capture)> {
    let finishers: HashSet<_> = visits.endings.iter().map(|ending| visits.all[ending.visit].piece).collect();
    let pairs = visits.endings.iter().flat_map(|ending| {
        let last = &visits.all[ending.visit];
        visits
            .captured(ending)
            .filter(|capture| capture.kind.color == last.before.color)
            .map(|capture| (last.piece, capture))
    });
    pairs.filter(move |(last, capture)| *last != capture.piece && finishers.contains(&capture.piece))
}

/// The number of pieces in each cycle, where one finishes a line in which the next is captured.
pub(super) fn zilahi_cycles(visits: &Visits) -> Result<Vec<usize>, Finding> {
    let mut captured: BTreeMap<usize, BTreeSet<usize>> = BTreeMap::new();
    for (last, capture) in zilahi_captures(visits) {
        captured.entry(last).or_default().insert(capture.piece);
    }
    // A cycle is found once, from its lowest piece.
    let mut paths: Vec<_> = captured.keys().map(|&piece| vec![piece]).collect();
    let mut cycles = Vec::new();
    for _ in 0..MOST_CYCLE_STEPS {
        let Some(path) = paths.pop() else { return Ok(cycles) };
        for &next in captured.get(&path[path.len() - 1]).into_iter().flatten() {
            if next == path[0] {
                cycles.push(path.len());
            } else if next > path[0] && !path.contains(&next) {
                paths.push([&path[..], &[next]].concat());
            }
        }
    }
    Err(Finding::error("limit", "too many pieces finish lines and are captured to search for a Zilahi"))
}

/// Each first move is a phase, but a twin's set play is one unless it has no other play.
pub(super) fn phases(play: &Play) -> usize {
    let of_twins = play.twins().map(|twin| {
        let set = twin.roots().filter(|root| root.model().r#type == MoveType::Set).count();
        match twin.roots().count() - set {
            0 => set,
            others => others + set.min(1),
        }
    });
    of_twins.sum()
}
