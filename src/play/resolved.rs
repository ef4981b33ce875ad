use std::fmt;
use std::sync::Mutex;

use xsdkit_runtime::diagnostics::{nearest, quoted};

use super::diagrams::Checkpoints;
use super::index::Index;
use super::piece_table::PieceTable;
use super::{Board, Limits, Node, Position, ResolvedTwin, dangling};
use crate::model::{Piecedecl, Problem};
use crate::{Address, Finding};

/// A problem with its references resolved, ready to give any of its positions.
///
/// ```
/// # let problem = problemkit::model::Problem::from_xml(include_str!("sample.xml"))?;
/// use problemkit::play::Play;
///
/// let play = Play::new(&problem)?;
/// assert_eq!(play.position("a")?.pieces().count(), 7);
///
/// let mate = play.twin("a").and_then(|twin| twin.main_line_end()).expect("a solution");
/// let pawn = mate.position()?.piece("wPb6").map(|pawn| pawn.to_string());
/// assert_eq!(pawn.as_deref(), Some("wPb7"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Play<'p> {
    problem: &'p Problem,
    board: Board,
    pub(super) index: Index<'p>,
    pub(super) replay_steps: usize,
    /// Whether no declaration could make a twin unorthodox.
    pub(super) all_orthodox: bool,
    pub(super) checkpoints: Mutex<Checkpoints>,
}

impl<'p> Play<'p> {
    /// Resolves a problem, within the default limits. No move is played yet.
    ///
    /// # Errors
    ///
    /// The first fault in the board, the declarations or the links between moves, twins and
    /// positions. `rules::check` lists them all.
    pub fn new(problem: &'p Problem) -> Result<Self, Finding> {
        Self::with_limits(problem, &Limits::default())
    }

    /// As [`new`](Self::new), within other limits.
    pub fn with_limits(problem: &'p Problem, limits: &Limits) -> Result<Self, Finding> {
        let mut faults = Vec::new();
        let play = Self::resolve(problem, limits, &mut faults)?;
        faults.into_iter().next().map_or(Ok(play), Err)
    }

    /// Resolves whatever can be resolved, and adds the rest to `faults`. Fails only without a board.
    pub(super) fn resolve(
        problem: &'p Problem,
        limits: &Limits,
        faults: &mut Vec<Finding>,
    ) -> Result<Self, Finding> {
        let board = Board::resolve(problem.board.as_ref(), limits, faults)?;
        let declarations = declarations(problem);
        faults.extend(declarations.iter().enumerate().filter_map(|(index, declared)| {
            let address = || Address::root().child("piecedecls", 0).child("piecedecl", index);
            bad_declaration(declared).map(|fault| fault.at(address()))
        }));
        let all_orthodox = declarations.iter().all(|declared| {
            declared.kind.is_some()
                && declared.color.is_some_and(|color| color.side().is_some())
                && declared.properties.as_ref().is_none_or(Vec::is_empty)
        });
        let index = Index::new(problem, &board, faults);
        let (replay_steps, checkpoints) = (limits.replay_steps, Mutex::default());
        Ok(Self { problem, board, index, replay_steps, all_orthodox, checkpoints })
    }

    /// The problem itself.
    pub fn problem(&self) -> &'p Problem {
        self.problem
    }

    /// The problem's board, without the holes of any one twin.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The twins of every release, in document order.
    pub fn twins(&self) -> impl ExactSizeIterator<Item = ResolvedTwin<'_>> {
        (0..self.index.twins.len() as u32).map(|number| ResolvedTwin::new(self, number))
    }

    /// The twins that have play, which a zero position has not.
    pub(crate) fn solved_twins(&self) -> impl Iterator<Item = ResolvedTwin<'_>> {
        self.twins().filter(|twin| twin.model().r#type != Some(crate::model::TwinType::Zeroposition))
    }

    /// The twin with this id.
    pub fn twin(&self, id: &str) -> Option<ResolvedTwin<'_>> {
        Some(ResolvedTwin::new(self, self.index.twin(id)?))
    }

    /// The move with this id, in whichever twin it is.
    pub fn node(&self, move_id: &str) -> Option<Node<'_>> {
        Some(self.node_numbered(self.index.mv(move_id)?))
    }

    /// The position from which a twin is played.
    ///
    /// # Errors
    ///
    /// There is no such twin, or an operation or move on the way to its position fails.
    pub fn position(&self, twin_id: &str) -> Result<Position<'p>, Finding> {
        self.position_at(self.select(twin_id, None)?.0.node())
    }

    /// The twin, and the move of its solution, that a user has asked for by id.
    pub(crate) fn select(
        &self,
        twin: &str,
        mv: Option<&str>,
    ) -> Result<(ResolvedTwin<'_>, Option<Node<'_>>), Finding> {
        let unknown = |message: String, meant: Option<&str>| match meant {
            Some(meant) => {
                Finding::error("unknown-id", message).with_help(format!("did you mean {}?", quoted(meant)))
            }
            None => Finding::error("unknown-id", message),
        };
        let twin = self.twin(twin).ok_or_else(|| {
            let meant = nearest(twin, self.twins().map(ResolvedTwin::id));
            unknown(format!("no twin has the id {}", quoted(twin)), meant).at(Address::root())
        })?;
        let node = |id| {
            self.node(id).filter(|node| node.twin().number() == twin.number()).ok_or_else(|| {
                let meant = nearest(id, twin.entry().moves.iter().map(|mv| mv.id.as_str()));
                unknown(
                    format!("the twin {} has no move with the id {}", quoted(twin.id()), quoted(id)),
                    meant,
                )
                .at(twin.address())
            })
        };
        Ok((twin, mv.map(node).transpose()?))
    }

    /// What the `position` element with this id makes.
    pub(crate) fn diagram(&self, id: &str) -> Result<Position<'p>, Finding> {
        let diagram = self.index.diagram(id).ok_or_else(|| dangling("position", id))?;
        self.position_at(self.index.diagram_node(diagram))
    }

    pub(super) fn node_numbered(&self, number: u32) -> Node<'_> {
        Node::new(ResolvedTwin::new(self, self.index.twin_of_move(number)), number)
    }

    /// The board with no piece on it.
    pub(crate) fn empty_position(&self) -> Position<'p> {
        Position::empty(
            self.board.clone(),
            PieceTable::Shared(declarations(self.problem), self.index.keys.clone()),
        )
    }
}

impl fmt::Debug for Play<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Play").field("twins", &self.twins().collect::<Vec<_>>()).finish_non_exhaustive()
    }
}

fn declarations(problem: &Problem) -> &[Piecedecl] {
    problem.piecedecls.as_ref().map_or(&[], |all| &all.piecedecls)
}

fn bad_declaration(declared: &Piecedecl) -> Option<Finding> {
    let has = match (declared.kind, &declared.fairy) {
        (Some(_), Some(_)) => "both a kind and a fairy code",
        (None, None) => "neither a kind nor a fairy code",
        (Some(_), None) | (None, Some(_)) => return None,
    };
    let finding = Finding::error("bad-declaration", format!("the piece {} has {has}", quoted(&declared.id)));
    Some(finding.with_help("give `kind` for an orthodox piece, and `fairy` for any other"))
}
