use super::FIELD_GROUP;
use super::operations::{self, comment_index, is_opcode};
use crate::Finding;
use crate::formats::common::claim::{Claim, STARTS, STIPULATION, TARGET};
use crate::formats::common::dropped::{Dropped, Part};
use crate::formats::common::moves::Played;
use crate::formats::common::output::Output;
use crate::formats::common::{in_quotes, orthodox_start, solved_twins, tidy};
use crate::model::{MoveType, Problem, Side};
use crate::play::{Node, ResolvedTwin};

const NAME: &str = "EPD";
const KEPT: [Part; 5] = [Part::Id, Part::Stipulation, Part::Moves, Part::Remarks, Part::Fields(FIELD_GROUP)];
/// The opcodes that say something about the position, which a kept field must not pose as.
const RESERVED: [&str; 11] =
    ["bm", "am", "pv", "dm", "hm", "hmvc", "fmvn", "id", STIPULATION, STARTS, TARGET];
/// `c0` to `c9`.
const COMMENTS: usize = 10;

pub(super) fn export(problem: &Problem, out: &mut Output<'_>) -> Result<Vec<Finding>, Finding> {
    let play = out.play(problem)?;
    let mut dropped = Dropped::all_but(&KEPT, problem, NAME);
    let shared = descriptions(problem, &mut dropped);
    for twin in solved_twins(&play, NAME, &mut dropped)? {
        let start = orthodox_start(twin, NAME)?;
        let status = start.status;
        let mut operations =
            Claim::of(twin, NAME)?.map(|claim| demands(&claim, status.to_move)).unwrap_or_default();
        add_moves(twin, status.to_move, &mut operations, &mut dropped)?;
        operations.extend((status.halfmoves != 0).then(|| format!("hmvc {}", status.halfmoves)));
        operations.extend((status.fullmove != 1).then(|| format!("fmvn {}", status.fullmove)));
        let fields = start.fen().split(' ').take(4).collect::<Vec<_>>().join(" ");
        let operations = operations.iter().chain(&shared).flat_map(|operation| [" ", operation, ";"]);
        out.line(&std::iter::once(fields.as_str()).chain(operations).collect::<String>())?;
    }
    Ok(dropped.into_warnings())
}

fn demands(claim: &Claim, to_move: Side) -> Vec<String> {
    let count = |text: &str| text.parse::<u32>().ok();
    let mate = claim.text.strip_prefix('#').and_then(count).filter(|moves| *moves > 0);
    let helpmate = claim.text.strip_prefix("h#").and_then(|moves| match moves.strip_suffix(".5") {
        Some(whole) => count(whole)?.checked_mul(2)?.checked_add(1),
        None => count(moves)?.checked_mul(2).filter(|plies| *plies > 0),
    });
    match (mate, helpmate, claim.starts == to_move) {
        (Some(moves), _, true) => vec![format!("dm {moves}")],
        (Some(moves), _, false) => vec![format!("dm -{moves}")],
        (_, Some(plies), true) => vec![format!("hm {plies}")],
        _ => {
            claim.pairs(to_move).iter().map(|(name, value)| format!("{name} {}", in_quotes(value))).collect()
        }
    }
}

/// The line to `end` in short notation, as far as the sides take turns at legal moves.
fn line(end: Node<'_>, mut to_move: Side) -> Result<Vec<String>, Finding> {
    let (mut walk, mut moves) = (end.walk()?, Vec::new());
    while let Some(step) = walk.next_step() {
        let played = Played::of(&step?, NAME)?;
        let Some(san) = played.san().filter(|_| played.before.status.to_move == to_move) else { break };
        moves.push(san);
        to_move = to_move.opponent();
    }
    Ok(moves)
}

/// The legal first moves of one type, in short notation.
fn first_moves(twin: ResolvedTwin<'_>, r#type: MoveType, to_move: Side) -> Result<Vec<String>, Finding> {
    let (mut walk, mut moves) = (twin.walk()?, Vec::new());
    for root in twin.roots() {
        if let Some(step) = walk.next_step().filter(|_| root.model().r#type == r#type) {
            let played = Played::of(&step?, NAME)?;
            moves.extend(played.san().filter(|_| played.before.status.to_move == to_move));
        }
        walk.skip_children();
    }
    Ok(moves)
}

fn add_moves(
    twin: ResolvedTwin<'_>,
    to_move: Side,
    operations: &mut Vec<String>,
    dropped: &mut Dropped,
) -> Result<(), Finding> {
    let main = twin.main_line_end().map(|end| line(end, to_move)).transpose()?.unwrap_or_default();
    let mut written = main.len().saturating_sub(1);
    for (opcode, r#type) in [("bm", MoveType::Solution), ("am", MoveType::Try)] {
        let moves = first_moves(twin, r#type, to_move)?;
        written += moves.len();
        operations.extend((!moves.is_empty()).then(|| format!("{opcode} {}", moves.join(" "))));
    }
    operations.extend((main.len() > 1).then(|| format!("pv {}", main.join(" "))));
    let all = twin.model().solution.as_ref().map_or(0, |solution| solution.moves.len());
    dropped.add_if(written < all, "moves beyond the first moves and one legal line");
    Ok(())
}

/// The operations that every twin of a problem has.
fn descriptions(problem: &Problem, dropped: &mut Dropped) -> Vec<String> {
    let mut operations: Vec<_> = problem.id.iter().map(|id| format!("id {}", in_quotes(id))).collect();
    let remarks = problem.remarks.iter().take(COMMENTS).enumerate();
    operations.extend(remarks.map(|(index, remark)| format!("c{index} {}", in_quotes(remark))));
    dropped.add_if(problem.remarks.len() > COMMENTS, "remarks after the tenth");
    for (opcode, operands) in problem.kept_fields(FIELD_GROUP) {
        let is_taken = RESERVED.iter().any(|reserved| reserved.eq_ignore_ascii_case(opcode))
            || comment_index(opcode).is_some_and(|index| index < problem.remarks.len());
        match is_opcode(opcode) && !is_taken {
            true => operations.push(kept_operation(opcode, operands)),
            false => dropped.add("fields whose names are not free opcodes"),
        }
    }
    operations
}

/// Operands that would be read as anything more go in quotes.
fn kept_operation(opcode: &str, operands: Option<&str>) -> String {
    let Some(operands) = operands.map(tidy) else { return opcode.to_owned() };
    let as_kept = format!("{opcode} {operands}");
    match operations::split(&as_kept, 0).as_deref() {
        Ok([only]) if only.written_operands() == operands => as_kept,
        _ => format!("{opcode} {}", in_quotes(&operands)),
    }
}
