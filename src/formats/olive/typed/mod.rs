//! Orthodox solutions as people type them, in short or long notation.

mod alternatives;
mod group;
mod resolve;
mod spelling;
mod tokens;
mod tree;
mod vocabulary;

use std::ops::Range;

use foldhash::HashMap;
use xsdkit_runtime::diagnostics::quoted;

use self::resolve::Act;
use self::tokens::{Kind, Token, tokenize};
use self::tree::{Frame, MOST_SLIPS, Manner, Node, grow};
use crate::Finding;
use crate::chess::Board;
use crate::model::{Move, MoveType, Side, State, StipulationPlay, TwinType};
use crate::play::{Play, Position, ResolvedTwin, Square, build, stipulation};
use crate::popeye::Fault;

/// The moves of a solution, by the index of their twin. Spans index the solution's text.
#[derive(Default)]
pub(super) struct Reading {
    pub moves: HashMap<usize, Vec<(Move, Range<usize>)>>,
    /// What the moves tell of a twin's diagram: that Black starts a study, or that a pawn may be taken en passant.
    pub states: HashMap<usize, State>,
    pub warnings: Vec<Fault>,
}

/// A twin that is solved, and the other half of its duplex.
struct Solved<'p> {
    twin: ResolvedTwin<'p>,
    index: usize,
    duplex: Option<usize>,
    frame: Frame,
}

/// Reads `text` for a problem with no moves yet. `None` if the problem is not orthodox.
pub(super) fn read(text: &str, play: &Play<'_>) -> Option<Result<Reading, Vec<Fault>>> {
    let is_duplex = |twin: &ResolvedTwin<'_>| twin.model().r#type == Some(TwinType::Duplex);
    let halves = play.twins().enumerate().filter(|(_, twin)| is_duplex(twin));
    let halves: HashMap<_, _> =
        halves.filter_map(|(index, twin)| Some((twin.model().base.as_deref()?, index))).collect();
    let mut solved = Vec::new();
    for (index, twin) in play.twins().enumerate().filter(|(_, twin)| twin.model().r#type.is_none()) {
        let duplex = halves.get(twin.id()).copied();
        solved.push(Solved { twin, index, duplex, frame: frame(twin, duplex.is_some())? });
    }
    Some(read_twins(text, &solved))
}

fn frame(twin: ResolvedTwin<'_>, has_duplex: bool) -> Option<Frame> {
    let board = Board::from_position(&twin.position().ok()?).ok().filter(|_| twin.conditions().is_empty())?;
    let starts = twin.starts();
    let counted =
        twin.stipulation().and_then(|stipulation| Some((stipulation, stipulation.length.as_ref()?.value)));
    let (manner, numbered) = match counted {
        None => (Manner::Game, Side::White),
        Some((stipulated, length)) => match stipulated.play() {
            StipulationPlay::Series => (Manner::Series, starts),
            // Help play of odd length starts with `1...`, but a proof game does not.
            StipulationPlay::Help
                if length % 2 == 1 && stipulation::endstate(stipulated).target.is_none() =>
            {
                (Manner::Help, starts.opponent())
            }
            StipulationPlay::Help => (Manner::Help, starts),
            _ => (Manner::Duel, starts),
        },
    };
    Some(Frame { board, manner, numbered, starts, has_duplex })
}

fn read_twins(text: &str, solved: &[Solved<'_>]) -> Result<Reading, Vec<Fault>> {
    let tokens = tokenize(text, solved.len()).map_err(|fault| vec![fault])?;
    let by_id: HashMap<_, _> = solved.iter().map(|solved| (solved.twin.id(), solved)).collect();
    let (mut reading, mut slips) = (Reading::default(), Vec::new());
    for part in tokens.chunk_by(|_, next| !matches!(next.kind, Kind::Twin(_))) {
        let twin = match &part[0] {
            Token { kind: Kind::Twin(label), span, .. } => {
                let missing = || Fault::syntax(format!("the problem has no twin {label})"), span.clone());
                by_id.get(label.to_lowercase().as_str()).copied().ok_or_else(missing)
            }
            first => solved.first().ok_or_else(|| Fault::syntax("no twin is solved", first.span.clone())),
        };
        let grown =
            twin.map_err(|fault| vec![fault]).and_then(|twin| Ok((twin, grow_twin(text, part, twin.frame)?)));
        let (twin, mut nodes) = match grown {
            Ok(grown) => grown,
            Err(found) => {
                slips.extend(found.into_iter().take(MOST_SLIPS - slips.len()));
                continue;
            }
        };
        let mut roots = nodes.iter_mut().filter(|node| node.parent.is_none()).peekable();
        if twin.frame.manner == Manner::Game && roots.peek().is_some() {
            let (black, white): (Vec<_>, Vec<_>) =
                roots.partition(|root| root.before.status.to_move == Side::Black);
            match white.is_empty() {
                true => reading.states.entry(twin.index).or_default().tomove = Some(Side::Black),
                false => black.into_iter().for_each(|root| root.kind = MoveType::Set),
            }
        }
        let allowed = twin.frame.board.status.en_passant;
        let skipped =
            nodes.iter().filter(|node| node.parent.is_none()).find_map(|root| root.before.status.en_passant);
        if let Some(square) = skipped.filter(|_| skipped != allowed) {
            reading.states.entry(twin.index).or_default().enpassant = square.to_string().parse().ok();
        }
        reading.add(&nodes, twin).map_err(|finding| vec![Fault { finding, span: part[0].span.clone() }])?;
    }
    if slips.is_empty() { Ok(reading) } else { Err(slips) }
}

/// Some number help play of odd length from `1.`, and not from `1...`.
fn grow_twin<'a>(text: &'a str, tokens: &[Token<'a>], frame: Frame) -> Result<Vec<Node<'a>>, Vec<Fault>> {
    grow(text, tokens, frame).or_else(|slips| match frame.numbered == frame.starts {
        true => Err(slips),
        false => grow(text, tokens, Frame { numbered: frame.starts, ..frame }).map_err(|_| slips),
    })
}

impl Reading {
    fn add(&mut self, nodes: &[Node<'_>], solved: &Solved<'_>) -> Result<(), Finding> {
        let changes = changes_of(nodes, solved.twin.position()?)?;
        let mut ids = Vec::<String>::with_capacity(nodes.len());
        for (node, changes) in nodes.iter().zip(changes) {
            let (index, half) =
                solved.duplex.filter(|_| node.flipped).map_or((solved.index, ""), |index| (index, "d"));
            let moves = self.moves.entry(index).or_default();
            let mut made = Move::new(format!("{}-{half}{}", solved.twin.id(), moves.len() + 1), node.kind);
            made.parent = node.parent.map(|parent| ids[parent].clone());
            made.changes = changes;
            let any = matches!(node.act, Act::Any).then_some("~");
            made.symbol = joined(any.into_iter().chain(node.typed.marks.iter().copied()));
            // `R~` with two rooks becomes any move, and says here which piece was meant.
            let piece = any.filter(|_| !node.typed.spelling.is_any_move()).map(|_| node.typed.text);
            made.text = joined(piece.into_iter().chain(node.typed.comments.iter().copied()));
            ids.push(made.id.clone());
            moves.push((made, node.typed.span.clone()));
            self.warn_of_false_sign(node);
        }
        Ok(())
    }

    fn warn_of_false_sign(&mut self, node: &Node<'_>) {
        let span = &node.typed.span;
        let is_new = !node.vague && self.warnings.last().is_none_or(|last| last.span != *span);
        if let Some(claim) = node.act.false_sign(&node.typed, &node.before).filter(|_| is_new) {
            let message = format!("{} is marked as {claim}, but is not", quoted(node.typed.text));
            self.warnings.push(Fault::warning("wrong-sign", message, span.clone()));
        }
    }
}

fn joined<'a>(words: impl Iterator<Item = &'a str>) -> Option<String> {
    Some(words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")).filter(|text| !text.is_empty())
}

/// Walks the tree on `position`, which knows the pieces by their ids.
fn changes_of(
    nodes: &[Node<'_>],
    mut position: Position<'_>,
) -> Result<Vec<Vec<crate::model::Change>>, Finding> {
    let (mut children, mut pending) = (vec![Vec::new(); nodes.len()], Vec::new());
    for (index, node) in nodes.iter().enumerate() {
        node.parent.map_or(&mut pending, |parent| &mut children[parent]).push(index);
    }
    let (mut changes, mut line) = (vec![Vec::new(); nodes.len()], Vec::new());
    while let Some(index) = pending.pop() {
        let node = &nodes[index];
        while let Some((_, undo)) = line.pop_if(|(played, _)| Some(*played) != node.parent) {
            position.undo(undo);
        }
        changes[index] = match node.act {
            Act::Ply(ply) => node.before.changes(ply, &position),
            Act::Random(square) => {
                let piece = position.piece_at(&Square::from(square));
                piece.map(|piece| build::change(piece.id(), &Square::new(&[0, 0]))).into_iter().collect()
            }
            Act::Any => Vec::new(),
        };
        line.push((index, position.apply_changes(&changes[index])?));
        pending.append(&mut children[index]);
    }
    Ok(changes)
}
