use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use super::index::{Diagram, TwinEntry};
use super::turns::Schedule;
use super::{Node, Play, Position, Square, Turns, Walk};
use crate::model::{self, Change, MoveType, PieceColor, Release, Side, State, Stipulation, Twin, TwinType};
use crate::{Address, Finding};

/// Why the orthodox rules do not apply to a twin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Unorthodox {
    /// The board is not 8 by 8, or has holes or walls.
    Board,
    /// It has fairy conditions.
    Conditions,
    /// Its goal changes what is legal.
    Goal,
    /// It has a fairy or neutral piece, or one with properties.
    Pieces,
    /// A piece starts on an arbitrary square.
    Random,
}

impl fmt::Display for Unorthodox {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Board => "a fairy board",
            Self::Conditions => "fairy conditions",
            Self::Goal => "a goal that changes the rules",
            Self::Pieces => "fairy pieces",
            Self::Random => "pieces on arbitrary squares",
        })
    }
}

/// A twin with everything that it inherits from its bases.
#[derive(Clone, Copy)]
pub struct ResolvedTwin<'a> {
    pub(super) play: &'a Play<'a>,
    entry: &'a TwinEntry<'a>,
    number: u32,
}

impl<'a> ResolvedTwin<'a> {
    pub(super) fn new(play: &'a Play<'a>, number: u32) -> Self {
        Self { play, entry: &play.index.twins[number as usize], number }
    }

    /// Its id.
    pub fn id(self) -> &'a str {
        &self.entry.model.id
    }

    /// The twin as it is written.
    pub fn model(self) -> &'a Twin {
        self.entry.model
    }

    /// The release that holds it.
    pub fn release(self) -> &'a Release {
        self.entry.release
    }

    /// The twin that it inherits from.
    pub fn base(self) -> Option<Self> {
        self.entry.base.map(|base| Self::new(self.play, base))
    }

    /// Its place among the twins of all releases.
    pub(crate) fn number(self) -> usize {
        self.number as usize
    }

    pub(crate) fn address(self) -> Address {
        self.play.index.twin_address(self.number)
    }

    /// The position from which it is played.
    ///
    /// # Errors
    ///
    /// An operation or a move on the way to it fails.
    pub fn position(self) -> Result<Position<'a>, Finding> {
        self.play.position_at(self.node())
    }

    /// The position that its play must reach, as in a proof game.
    ///
    /// # Errors
    ///
    /// As for [`position`](Self::position).
    pub fn target(self) -> Result<Option<Position<'a>>, Finding> {
        let target = self.owner(self.entry.stipulation_of).and_then(|owner| owner.target);
        target.map(|target| self.play.position_at(self.play.index.diagram_node(target))).transpose()
    }

    /// Adds `cost` to `steps`, and fails if that passes `Limits::replay_steps`.
    pub(crate) fn spend(self, cost: usize, steps: &mut usize) -> Result<(), Finding> {
        self.play.spend(cost, steps).map_err(|fault| fault.at(self.address()))
    }

    /// Its `position` element, or the one that it inherits.
    pub fn setup(self) -> Option<&'a model::Position> {
        Some(self.diagram()?.model)
    }

    /// The `x:state` of its [`setup`](Self::setup).
    pub fn state(self) -> Option<&'a State> {
        self.setup()?.retro.as_ref()?.state.as_ref()
    }

    /// Its stipulation, or the one that it inherits, as written: see [`swaps_sides`](Self::swaps_sides).
    pub fn stipulation(self) -> Option<&'a Stipulation> {
        self.owner(self.entry.stipulation_of)?.model.stipulation.as_ref()
    }

    /// The number of the twin that states its stipulation.
    pub(crate) fn stipulation_owner(self) -> Option<usize> {
        self.entry.stipulation_of.map(|owner| owner as usize)
    }

    /// How many solutions the author intends: by the stipulation's scheme, or else by the key
    /// `intended-solutions` that was kept from Olive.
    pub(crate) fn intended_solutions(self) -> Option<crate::chess::stipulation::Scheme> {
        let stated =
            self.stipulation().and_then(|stated| super::stipulation::typed(stated)?.form()?.scheme.clone());
        stated.or_else(|| {
            let mut kept = self.play.problem().kept_fields("olive");
            kept.find(|(name, _)| *name == "intended-solutions")?.1?.parse().ok()
        })
    }

    /// Whether it is a duplex, in which the sides of the inherited stipulation change places.
    pub fn swaps_sides(self) -> bool {
        match self.model().r#type {
            Some(TwinType::Duplex) => self.entry.stipulation_of.is_some_and(|owner| owner != self.number),
            Some(TwinType::Zeroposition) | None => false,
        }
    }

    /// Its fairy conditions, or those that it inherits.
    pub fn conditions(self) -> &'a [String] {
        let conditions =
            self.owner(self.entry.conditions_of).and_then(|owner| owner.model.conditions.as_ref());
        conditions.map_or(&[], |conditions| &conditions.conditions)
    }

    /// The side that starts the stipulated play, or without a stipulation the side to move.
    pub fn starts(self) -> Side {
        match self.schedule() {
            Some(schedule) if self.swaps_sides() => schedule.starts().opponent(),
            Some(schedule) => schedule.starts(),
            None => self.to_move(),
        }
    }

    /// The side to move in the diagram. If it is not the one that [`starts`](Self::starts), it
    /// moves once first.
    pub fn to_move(self) -> Side {
        match self.state().and_then(|state| state.tomove) {
            Some(side) if self.swaps_sides() && self.model().position.is_none() => side.opponent(),
            Some(side) => side,
            None if self.schedule().is_some() => self.starts(),
            None => self.continuing_side().unwrap_or(Side::White),
        }
    }

    /// Play that goes on after a move, with nothing else to say who starts, may start with Black.
    fn continuing_side(self) -> Option<Side> {
        self.diagram().filter(|diagram| diagram.has_aftermove)?;
        let first = self.roots().next().filter(|root| root.model().r#type == MoveType::Solution)?;
        let change = first.model().changes.iter().take(3).find(|change| !change.planes.is_empty())?;
        self.play.index.keys.piece(&change.piece)?.color?.side()
    }

    /// The problem that it belongs to.
    pub(crate) fn problem(self) -> &'a model::Problem {
        self.play.problem()
    }

    pub(crate) fn has_moves(self) -> bool {
        !self.entry.moves.is_empty()
    }

    /// The moves that start a line, in document order.
    pub fn roots(self) -> impl Iterator<Item = Node<'a>> {
        self.moves_after(self.node())
    }

    /// The last move of the first line that starts with a move of type `solution`.
    ///
    /// At each turn the line takes the first `solution` move, or else the first threat or variation.
    /// So it never takes a try, and a solution that begins after the key has such a line too.
    pub fn main_line_end(self) -> Option<Node<'a>> {
        let preference = |node: &Node| match node.model().r#type {
            MoveType::Solution => Some(0),
            MoveType::Variation | MoveType::Threat => Some(1),
            MoveType::Try | MoveType::Refutation | MoveType::Set => None,
        };
        let best =
            |after| self.moves_after(after).filter(|node| preference(node).is_some()).min_by_key(preference);
        std::iter::successors(best(self.node()), |node| best(node.number)).last()
    }

    /// Plays its whole solution, depth first and in document order.
    ///
    /// # Errors
    ///
    /// As for [`position`](Self::position).
    pub fn walk(self) -> Result<Walk<'a>, Finding> {
        Walk::new(self, None)
    }

    pub(super) fn node(self) -> u32 {
        self.play.index.twin_node(self.number)
    }

    pub(super) fn entry(self) -> &'a TwinEntry<'a> {
        self.entry
    }

    pub(super) fn moves_after(self, node: u32) -> impl Iterator<Item = Node<'a>> {
        self.play.index.forest.children(node).map_while(move |child| self.as_move(child))
    }

    /// A child of the twin or of one of its moves is either a move of its own, or an `aftermove`.
    pub(super) fn as_move(self, node: u32) -> Option<Node<'a>> {
        (node < self.play.index.move_count).then(|| Node::new(self, node))
    }

    fn owner(self, twin: Option<u32>) -> Option<&'a TwinEntry<'a>> {
        Some(&self.play.index.twins[twin? as usize])
    }

    fn diagram(self) -> Option<&'a Diagram<'a>> {
        Some(&self.play.index.diagrams[self.entry.diagram? as usize])
    }

    fn schedule(self) -> Option<&'a Schedule> {
        self.owner(self.entry.stipulation_of)?.schedule.as_ref()
    }

    pub(super) fn holes(self) -> Option<Arc<BTreeSet<Square>>> {
        self.owner(self.entry.conditions_of)?.holed_board.as_ref()?.twin_holes.clone()
    }

    /// `start` is its position.
    pub(crate) fn turns(self, start: &Position) -> Turns<'a> {
        match self.schedule() {
            Some(schedule) => Turns::stipulated(schedule, self.swaps_sides(), start.to_move()),
            None => Turns::game(start.to_move(), start.status.fullmove),
        }
    }

    /// Why the orthodox rules do not apply, if they do not. `start` is its position.
    pub(crate) fn unorthodoxy(self, start: &Position) -> Option<Unorthodox> {
        // Past 64 pieces, one must be on an arbitrary square.
        let pieces = || start.pieces_unordered().take(65);
        let mut changes = self.entry.moves.iter().flat_map(|mv| &mv.changes);
        if !start.board().is_plain() {
            Some(Unorthodox::Board)
        } else if !self.conditions().is_empty() {
            Some(Unorthodox::Conditions)
        } else if self.schedule().is_some_and(|schedule| schedule.changes_legality) {
            Some(Unorthodox::Goal)
        } else if pieces().any(|piece| !piece.is_orthodox())
            || changes.any(|c| self.brings_in_fairy(c, start))
        {
            Some(Unorthodox::Pieces)
        } else {
            pieces().any(|piece| !piece.square().is_exact()).then_some(Unorthodox::Random)
        }
    }

    /// Whether it has no conditions, and only orthodox pieces on a plain board.
    pub(crate) fn starts_orthodox(self) -> bool {
        self.conditions().is_empty()
            && self.position().is_ok_and(|it| crate::chess::Board::from_position(&it).is_ok())
    }

    fn brings_in_fairy(self, change: &Change, start: &Position) -> bool {
        if change.planes.is_empty() {
            return false;
        }
        let enters_as_fairy = || {
            start.piece(&change.piece).is_none()
                && start.declaration(&change.piece).is_some_and(|declared| {
                    change.kind.or(declared.kind).is_none()
                        || change.color.or(declared.color).and_then(PieceColor::side).is_none()
                        || declared.properties.as_ref().is_some_and(|properties| !properties.is_empty())
                })
        };
        change.color == Some(PieceColor::Neutral) || (!self.play.all_orthodox && enters_as_fairy())
    }
}

impl fmt::Debug for ResolvedTwin<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ResolvedTwin").field(&self.id()).finish()
    }
}
