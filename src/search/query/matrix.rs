//! Finds a list of pieces among a diagram's.

use super::arguments::{Argument, PiecePattern};
use crate::play::Square;
use crate::search::diagram::{Diagram, Unit, point};
use crate::search::symmetry::{Point, Relation, Symmetry};
use crate::source_map::Fault;

fn list<T>(argument: Argument, item: impl Fn(Argument) -> Result<T, Fault>) -> Result<Vec<T>, Fault> {
    let items = argument.words().map(item).collect::<Result<Vec<_>, _>>()?;
    if items.is_empty() { Err(argument.is_not("a list of pieces")) } else { Ok(items) }
}

/// Pieces that stand so in relation to each other.
pub(super) struct Matrix {
    pieces: Vec<(PiecePattern, Point)>,
    pub shifts_files: bool,
    pub shifts_ranks: bool,
    pub symmetries: &'static [Symmetry],
}

impl Matrix {
    pub fn read(argument: Argument) -> Result<Self, Fault> {
        let pieces = list(argument, |word| {
            let file = word.text.trim_end_matches(|c: char| c.is_ascii_digit()).len().saturating_sub(1);
            let placed = word
                .text
                .split_at_checked(file)
                .and_then(|(piece, square)| Some((piece, point(&Square::parse(square)?)?)));
            let (text, at) = placed.ok_or_else(|| word.is_not("a piece on a square, such as wKa1"))?;
            Ok((PiecePattern::read(Argument { text, ..word })?, at))
        })?;
        Ok(Self { pieces, shifts_files: true, shifts_ranks: true, symmetries: Symmetry::ALL })
    }

    pub fn is_in(&self, diagram: &Diagram) -> bool {
        let like = |pattern| diagram.pieces().filter(move |unit| PiecePattern::matches(pattern, &unit.kind));
        // The rarest piece leaves the fewest shifts to try.
        let Some((rarest, at)) = self.pieces.iter().min_by_key(|(pattern, _)| like(pattern).count()) else {
            return true;
        };
        let fits = |relation: Relation| {
            (self.shifts_files || relation.shift.0 == 0)
                && (self.shifts_ranks || relation.shift.1 == 0)
                && self.pieces.iter().all(|(pattern, at)| {
                    let square = relation.apply(*at, diagram.last);
                    diagram.pieces().any(|unit| unit.at == square && pattern.matches(&unit.kind))
                })
        };
        like(rarest).any(|unit| {
            self.symmetries.iter().any(|&symmetry| {
                let (x, y) = symmetry.apply(*at, diagram.last);
                fits(Relation { symmetry, shift: (unit.at.0 - x, unit.at.1 - y) })
            })
        })
    }
}

/// Pieces that stand anywhere.
pub(super) struct Material(Vec<PiecePattern>);

impl Material {
    pub fn read(argument: Argument) -> Result<Self, Fault> {
        list(argument, PiecePattern::read).map(Self)
    }

    /// Whether each pattern can have a piece of its own. With wildcards that is a bipartite matching.
    pub fn is_in(&self, diagram: &Diagram) -> bool {
        let pieces: Vec<_> = diagram.pieces().collect();
        let mut owners = vec![None; pieces.len()];
        (0..self.0.len())
            .all(|pattern| self.assign(pattern, &pieces, &mut owners, &mut vec![false; pieces.len()]))
    }

    fn assign(
        &self,
        pattern: usize,
        pieces: &[&Unit],
        owners: &mut [Option<usize>],
        tried: &mut [bool],
    ) -> bool {
        (0..pieces.len()).any(|piece| {
            let is_found = self.0[pattern].matches(&pieces[piece].kind)
                && !std::mem::replace(&mut tried[piece], true)
                && owners[piece].is_none_or(|owner| self.assign(owner, pieces, owners, tried));
            if is_found {
                owners[piece] = Some(pattern);
            }
            is_found
        })
    }
}
