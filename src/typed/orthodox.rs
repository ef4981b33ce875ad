//! Reads the solution of an orthodox problem, twin by twin, with the legal moves as a guide.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::lexer::tokenize;
use super::parser::{MOST_SLIPS, Parsed, Start, parse};
use super::tokens::{Kind, Token, dialect_of};
use crate::chess::{Board, Dialect};
use crate::model::{MoveType, Piecedecl, Side, State, TwinType};
use crate::play::{Limits, Play, Position, ResolvedTwin, stipulation};
use crate::popeye::Fault;
use crate::tree::{Action, Branch, Builder, Genre, Moves, joined};

/// What a solution gives one twin.
pub(super) struct TwinPlay {
    /// The index of the twin.
    pub twin: usize,
    pub moves: Moves,
    /// What the moves tell of the diagram: that Black starts a study, or that a pawn may be taken en passant.
    pub state: State,
}

/// Spans index the solution's text.
pub(super) struct Reading {
    pub twins: Vec<TwinPlay>,
    pub warnings: Vec<Fault>,
    /// The fairy pieces that pawns become.
    pub promoted: Vec<Piecedecl>,
}

/// A twin that is solved.
struct Solved<'p> {
    id: &'p str,
    index: usize,
    /// The index of the other half of its duplex.
    duplex: Option<usize>,
    diagram: Position<'p>,
    start: Start<'p>,
}

/// The moves that one twin of the model has so far.
struct Half<'p> {
    solved: &'p Solved<'p>,
    branches: Vec<Branch>,
    state: State,
}

/// Reads `text` for a problem with no moves yet. `None` if the problem is not orthodox.
pub(super) fn read(text: &str, play: &Play<'_>, limits: &Limits) -> Option<Result<Reading, Vec<Fault>>> {
    let halves = play.twins().enumerate().filter(|(_, twin)| twin.model().r#type == Some(TwinType::Duplex));
    let halves: HashMap<_, _> =
        halves.filter_map(|(index, twin)| Some((twin.model().base.as_deref()?, index))).collect();
    let mut solved = Vec::new();
    for (index, twin) in play.twins().enumerate().filter(|(_, twin)| twin.model().r#type.is_none()) {
        let (duplex, diagram) = (halves.get(twin.id()).copied(), twin.position().ok()?);
        let board = Board::from_position(&diagram).ok().filter(|_| twin.conditions().is_empty())?;
        let ((genre, numbered), starts) = (genre_and_numbered_side(twin), twin.starts());
        let has_duplex = duplex.is_some();
        let start =
            Start { board, genre, numbered, starts, has_duplex, is_flipped: false, limits, earlier_moves: 0 };
        solved.push(Solved { id: twin.id(), index, duplex, diagram, start });
    }
    Some(read_in_any_dialect(text, &solved, limits))
}

fn genre_and_numbered_side(twin: ResolvedTwin<'_>) -> (Genre, Side) {
    let starts = twin.starts();
    let Some((stated, length)) = twin.stipulation().and_then(|it| Some((it, it.length.as_ref()?.value)))
    else {
        return (Genre::Study(starts), Side::White);
    };
    let genre = Genre::of(stated.play(), starts);
    // Help play of odd length starts with `1...`, but a proof game does not.
    let starts_late =
        genre == Genre::Help && length % 2 == 1 && stipulation::endstate(stated).target.is_none();
    (genre, if starts_late { starts.opponent() } else { starts })
}

fn read_in_any_dialect(text: &str, solved: &[Solved<'_>], limits: &Limits) -> Result<Reading, Vec<Fault>> {
    let tokens = |dialect| tokenize(text, solved.len(), dialect).map_err(|fault| vec![fault]);
    let mixed = tokens(Dialect::Mixed)?;
    let read = |tokens: &[Token<'_>]| read_twins(text, tokens, solved, limits);
    match dialect_of(text, &mixed) {
        Dialect::Romance => read(&tokens(Dialect::Romance)?),
        // A German L also slips into English solutions, and few Germans give the pawn its letter.
        Dialect::German => read(&mixed).or_else(|slips| read(&tokens(Dialect::German)?).map_err(|_| slips)),
        _ => read(&mixed),
    }
}

fn read_twins(
    text: &str,
    tokens: &[Token<'_>],
    solved: &[Solved<'_>],
    limits: &Limits,
) -> Result<Reading, Vec<Fault>> {
    let by_id: HashMap<_, _> = solved.iter().map(|solved| (solved.id, solved)).collect();
    let (mut halves, mut warnings, mut slips, mut earlier_moves) =
        (BTreeMap::new(), Vec::new(), Vec::new(), 0);
    for part in tokens.chunk_by(|_, next| !matches!(next.kind, Kind::Twin(_))) {
        let twin = match (part[0].kind, solved) {
            // Some head the halves of a duplex as twins.
            (Kind::Twin("b" | "B"), [only]) if only.duplex.is_some() => Ok((only, true)),
            (Kind::Twin(label), _) => (by_id.get(label.to_lowercase().as_str()).map(|twin| (*twin, false)))
                .ok_or_else(|| format!("the problem has no twin {label})")),
            _ => solved.first().map(|twin| (twin, false)).ok_or_else(|| "no twin is solved".to_owned()),
        };
        let parsed = twin.map_err(|cause| vec![Fault::syntax(cause, part[0].span.clone())]).and_then(
            |(twin, is_flipped)| {
                Ok((twin, parse(text, part, Start { is_flipped, earlier_moves, ..twin.start })?))
            },
        );
        match parsed {
            Ok((twin, mut parsed)) => {
                earlier_moves += parsed.nodes.len();
                warnings.append(&mut parsed.warnings);
                distribute(parsed, twin, &mut halves);
            }
            Err(found) => slips.extend(found.into_iter().take(MOST_SLIPS - slips.len())),
        }
        if slips.len() == MOST_SLIPS {
            break;
        }
    }
    if !slips.is_empty() {
        return Err(slips);
    }
    let (mut builder, mut twins) = (Builder::new(limits), Vec::new());
    for (twin, Half { solved, branches, state }) in halves {
        builder.number_from(format!("{}-{}", solved.id, if twin == solved.index { "" } else { "d" }));
        (builder.add_orthodox(solved.start.board, &solved.diagram, branches))
            .map_err(|(finding, span)| vec![Fault { finding, span }])?;
        twins.push(TwinPlay { twin, moves: builder.finish_twin(), state });
    }
    Ok(Reading { twins, warnings, promoted: Vec::new() })
}

/// Adds the moves to their twin, or to the other half of its duplex.
fn distribute<'p>(mut parsed: Parsed<'_>, solved: &'p Solved<'p>, halves: &mut BTreeMap<usize, Half<'p>>) {
    let state = state_of(&mut parsed, &solved.start);
    let mut indices = Vec::with_capacity(parsed.nodes.len());
    for node in &parsed.nodes {
        let twin = solved.duplex.filter(|_| node.is_flipped).unwrap_or(solved.index);
        let half = halves.entry(twin).or_insert_with(|| Half {
            solved,
            branches: Vec::with_capacity(parsed.nodes.len()),
            state: State::default(),
        });
        if node.parent.is_none() && twin == solved.index {
            half.state.tomove = half.state.tomove.or(state.tomove);
            half.state.enpassant = half.state.enpassant.take().or_else(|| state.enpassant.clone());
        }
        let typed = &parsed.typed[node.typed];
        let any = (node.action == Action::Pass).then_some("~");
        let marks = typed.marks.iter().copied().filter(|mark| !node.has_shared_check || *mark != "+");
        // `R~` with two rooks becomes any move, and its text says which piece was meant.
        let meant = any.filter(|_| !typed.san.is_any_move()).map(|_| typed.text);
        indices.push(half.branches.len());
        half.branches.push(Branch {
            symbol: joined(any.into_iter().chain(marks)),
            text: joined(meant.into_iter().chain(typed.comments.iter().copied())),
            span: typed.span.clone(),
            ..Branch::new(node.parent.map(|parent| indices[parent]), node.r#type, node.action)
        });
    }
}

/// What the first moves tell of the diagram. In a study that White starts, it makes set play of Black's.
fn state_of(parsed: &mut Parsed<'_>, start: &Start<'_>) -> State {
    let mut state = State::default();
    let mut roots: Vec<_> = parsed.nodes.iter_mut().filter(|node| node.parent.is_none()).collect();
    let skipped = roots.iter().find_map(|root| root.before.status.en_passant);
    let skipped = skipped.filter(|square| Some(*square) != start.board.status.en_passant);
    state.enpassant = skipped.and_then(|square| square.to_string().parse().ok());
    if matches!(start.genre, Genre::Study(_)) {
        let count = roots.len();
        roots.retain(|root| root.before.status.to_move == Side::Black);
        match roots.len() == count {
            true => state.tomove = Some(Side::Black),
            false => roots.into_iter().for_each(|root| root.r#type = MoveType::Set),
        }
    }
    state
}
