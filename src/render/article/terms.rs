//! The words under a diagram: stipulation, conditions and whose move it is.

use crate::chess::stipulation::{Form, Goal, Play, Stipulation};
use crate::model::{MoveType, Side, StipulationPlay, TwinType};
use crate::play::{ResolvedTwin, stipulation};
use crate::render::phrase::{Phrase, Role};
use crate::render::prose::{capitalized, one_line};

/// `h#2`, or words where problemists use words.
pub(super) fn stipulation(twin: ResolvedTwin) -> String {
    let Some(written) = twin.stipulation() else { return String::new() };
    match stipulation::typed(written) {
        Some(Stipulation::Win) => "Win".to_owned(),
        Some(Stipulation::Draw) => "Draw".to_owned(),
        // The model tells the two apart only by who starts, which an option of Popeye's can change.
        Some(Stipulation::Form(form @ Form { goal: Goal::ProofGame, series: None, .. }))
            if starts_elsewhere(twin) =>
        {
            format!("{}, White starts", Form { goal: Goal::AToB, ..form.plain() })
        }
        Some(Stipulation::Form(Form {
            intro: None,
            series: None,
            play: Play::Direct,
            goal: Goal::ProofGame,
            length: Some(length),
            ..
        })) => {
            format!("Proof game in {}.{}", length.moves, if length.half { 5 } else { 0 })
        }
        // The scheme has a line of its own.
        Some(Stipulation::Form(form)) => Form { scheme: None, ..form }.to_string(),
        Some(Stipulation::Structured(..)) | None => one_line(&stipulation::spell(written)),
    }
}

/// The stipulation, with a star if there is set play and it has none yet.
pub(super) fn starred_stipulation(twin: ResolvedTwin, options: &[String]) -> String {
    let typed = twin.stipulation().and_then(stipulation::typed);
    let Some(Stipulation::Form(form)) = typed else { return stipulation(twin) };
    // Solvers are asked for the set play of any two-mover, but for that of help play only if it has one.
    let is_announced = form.play.is_help()
        && twin.roots().next().is_none()
        && options.iter().any(|option| option.eq_ignore_ascii_case("SetPlay"));
    let has_set_play = is_announced || twin.roots().any(|root| root.model().r#type == MoveType::Set);
    match has_set_play && form.set_plays == 0 && form.goal != Goal::ProofGame {
        true => Form { set_plays: 1, scheme: None, ..form }.to_string(),
        false => stipulation(twin),
    }
}

/// Whether it reaches a target from another position than the game array. A condition may change that array.
fn starts_elsewhere(twin: ResolvedTwin) -> bool {
    twin.stipulation().is_some_and(|written| stipulation::endstate(written).target.is_some())
        && twin.starts() == Side::White
        && twin.conditions().is_empty()
        && twin.position().is_ok_and(|start| !super::placement::is_game_array(&start))
}

/// `Circe, Madrasi`.
pub(super) fn conditions(twin: ResolvedTwin) -> String {
    one_line(&twin.conditions().join(", "))
}

/// The lines under the stipulation. Most hold only at the start of play.
pub(super) fn notes(twin: ResolvedTwin, is_start: bool) -> Vec<Phrase> {
    let mut notes = vec![Phrase::from(conditions(twin))];
    if is_start {
        notes.extend(solution_count(twin));
        notes.extend(state_notes(twin));
        notes.extend(twin.model().text.as_deref().map(|text| one_line(text).into()));
        let remarks = twin.model().position.iter().flat_map(|position| &position.remarks);
        notes.extend(remarks.map(|remark| one_line(remark).into()));
    }
    notes.retain(|note| !note.is_empty());
    notes
}

/// Those of the notes that the first move outdates.
pub(super) fn state_notes(twin: ResolvedTwin) -> Vec<Phrase> {
    let mut notes = Vec::from_iter(turn(twin).as_deref().map(Phrase::term));
    let state = twin.state();
    let skipped = state.and_then(|state| state.enpassant.as_ref());
    notes.extend(
        skipped.map(|square| Phrase::term("En passant is possible on").text(" ").text(square.as_str())),
    );
    let seats = state.iter().flat_map(|state| &state.seats);
    if seats.clone().any(|seat| seat.points() > 0) {
        let points = seats.map(|seat| format!("{} {}", capitalized(seat.player.as_str()), seat.points()));
        notes.push(format!("Points: {}", points.collect::<Vec<_>>().join(", ")).into());
    }
    notes
}

/// The number of solutions that the author intends, or else those of help play if there are several.
pub(super) fn solution_count(twin: ResolvedTwin) -> Option<Phrase> {
    let several = |count: String| Phrase::from(count + " ").with(Role::Term, "solutions");
    if let Some(scheme) = twin.intended_solutions().filter(|scheme| scheme.solutions > 1) {
        let branches = if scheme.has_branches() { format!(" ({scheme})") } else { String::new() };
        return Some(several(scheme.solutions.to_string()).text(branches));
    }
    let is_help = matches!(twin.stipulation()?.play(), StipulationPlay::Help | StipulationPlay::Series);
    let count = solutions(twin);
    (is_help && count > 1).then(|| several(count.to_string()))
}

pub(super) fn intended_or_recorded(twin: ResolvedTwin) -> Option<usize> {
    let intended = twin.intended_solutions().and_then(|scheme| scheme.solutions.try_into().ok());
    intended.or_else(|| Some(solutions(twin)).filter(|count| *count > 0 && twin.stipulation().is_some()))
}

/// How many first moves solve the twin.
pub(super) fn solutions(twin: ResolvedTwin) -> usize {
    twin.roots().filter(|root| root.model().r#type == MoveType::Solution).count()
}

/// Who moves, unless the stipulation says it.
pub(super) fn turn(twin: ResolvedTwin) -> Option<String> {
    if let Some(player) = twin.state().and_then(|state| state.turn) {
        return Some(format!("{} to move", capitalized(player.as_str())));
    }
    let implied = match twin.stipulation() {
        Some(written) => stipulation::parse(&stipulation::spell(written)).atmove,
        None => twin.state().is_none().then_some(Side::White),
    };
    let is_implied = implied == Some(twin.to_move()) || twin.model().r#type == Some(TwinType::Zeroposition);
    (!is_implied).then(|| side_to_move(twin))
}

pub(super) fn side_to_move(twin: ResolvedTwin) -> String {
    format!("{} to move", capitalized(twin.to_move().as_str()))
}
