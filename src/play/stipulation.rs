//! Converts between a stipulation's parts in the model and the typed [`chess::Stipulation`].

use crate::chess;
use crate::chess::stipulation::{self as typed, Form, Play, Series};
use crate::model::{
    Endstate, Goal, Length, LengthType, Side, Stipulation, StipulationOrder, StipulationPlay,
};

/// The end state of a proof game or of `a=>b`.
pub(crate) const DIAGRAM: &str = "diagram";
const UNKNOWN: &str = "unknown";

/// The stipulation that `spelling` stands for. What the format's parts cannot say is kept in
/// `@structure`, beside the nearest parts.
pub(crate) fn parse(spelling: &str) -> Stipulation {
    let only = |goal: &str, side, structure| Stipulation {
        atmove: Some(side),
        structure,
        ..Stipulation::new(Goal::Endstate(Endstate::new(goal)))
    };
    match spelling.parse() {
        Ok(chess::Stipulation::Win) => only("win", Side::White, None),
        Ok(chess::Stipulation::Draw) => only("draw", Side::White, None),
        Ok(chess::Stipulation::Structured(side, _)) => only(UNKNOWN, side, Some(spelling.trim().to_owned())),
        Ok(chess::Stipulation::Form(form)) => {
            let mut parts = parts_of(&form);
            let form = Form { by_black: false, ..form };
            let says_all = fits_the_parts(&form) && form_of(&parts).is_some_and(|read| read == form);
            parts.structure = (!says_all).then(|| form.to_string());
            parts
        }
        Err(_) => only(UNKNOWN, Side::White, Some(spelling.trim().to_owned())),
    }
}

/// Whether the format's parts can hold all the play that a form asks for.
fn fits_the_parts(form: &Form) -> bool {
    let is_whole = form.length.is_none_or(|length| !length.half);
    let has_last_move = form.length.is_some_and(|length| length.moves > 0);
    let fits = match (form.series, form.play) {
        (None, play) if form.goal.is_diagram() => play == Play::Direct,
        (None, Play::Help) => true,
        (None, Play::HelpSelf | Play::HelpReflex | Play::HelpSemiReflex) => has_last_move,
        (None, Play::Direct | Play::SelfPlay | Play::Reflex | Play::SemiReflex) => is_whole,
        (Some(Series::Plain), Play::Direct) => is_whole,
        (Some(Series::Plain), Play::SelfPlay) => is_whole && has_last_move,
        (Some(Series::Plain), Play::Help) => is_whole && !form.goal.is_diagram(),
        _ => false,
    };
    fits && form.intro.is_none() && has_a_part(form.goal)
}

/// Whether the format's own list of end states has this goal.
fn has_a_part(goal: typed::Goal) -> bool {
    use typed::Goal::{AToB, Capture, Check, Mate, ProofGame, Stalemate};
    matches!(goal, Mate | Stalemate | Check | Capture | ProofGame | AToB)
}

fn parts_of(form: &Form) -> Stipulation {
    use StipulationPlay::{Direct, Help};
    let stage = |play, length: Option<u32>, side: Side, exact: bool, goal| {
        let mut stage = Stipulation::new(goal);
        let r#type = if exact { LengthType::Exact } else { LengthType::Maximum };
        (stage.play, stage.atmove) = (Some(play), Some(if form.by_black { side.opponent() } else { side }));
        stage.length = length.map(|value| Length::new(r#type, value));
        stage
    };
    let ending = match form.play {
        Play::Direct | Play::Help | Play::Reciprocal(_) => Direct,
        Play::SelfPlay | Play::HelpSelf => StipulationPlay::SelfPlay,
        Play::Reflex | Play::HelpReflex => StipulationPlay::Reflex,
        Play::SemiReflex | Play::HelpSemiReflex => StipulationPlay::Semireflex,
    };
    let end = Goal::Endstate(Endstate::new(form.goal.name()));
    let last = |end| Goal::Stipulation(Box::new(stage(ending, Some(1), Side::White, false, end)));
    let (moves, half) =
        (form.length.map(|length| length.moves), form.length.is_some_and(|length| length.half));
    let plies = moves.map(|moves| 2 * moves + u32::from(half));
    let turned = |side: Side| if half { side.opponent() } else { side };
    let less = |length: Option<u32>, by| length.map(|length| length.saturating_sub(by));
    let (play, length, side, goal) = match (form.series.is_some(), form.play.is_help()) {
        (false, _) if form.goal == typed::Goal::ProofGame => (Help, plies, Side::White, end),
        (false, _) if form.goal == typed::Goal::AToB => (Help, plies, Side::Black, end),
        (false, false) => (ending, moves, Side::White, end),
        (false, true) if ending == Direct => (Help, plies, turned(Side::Black), end),
        (false, true) => (Help, less(plies, 2), turned(Side::White), last(end)),
        (true, false) if ending == Direct => (StipulationPlay::Series, moves, Side::White, end),
        (true, false) => (StipulationPlay::Series, less(moves, 1), Side::White, last(end)),
        (true, true) => (StipulationPlay::Series, moves, Side::Black, last(end)),
    };
    stage(play, length, side, form.exact, goal)
}

/// The form of one stage, without what is nested in it.
fn stage_form(stage: &Stipulation, goal: typed::Goal) -> Form {
    let (series, play, goal) = match stage.play() {
        StipulationPlay::Help if goal.is_diagram() && starter(stage) == Side::Black => {
            (None, Play::Direct, typed::Goal::AToB)
        }
        StipulationPlay::Help if goal.is_diagram() => (None, Play::Direct, goal),
        StipulationPlay::Help => (None, Play::Help, goal),
        StipulationPlay::Direct => (None, Play::Direct, goal),
        StipulationPlay::SelfPlay => (None, Play::SelfPlay, goal),
        StipulationPlay::Reflex => (None, Play::Reflex, goal),
        StipulationPlay::Semireflex => (None, Play::SemiReflex, goal),
        StipulationPlay::Series => (Some(Series::Plain), Play::Direct, goal),
    };
    let length = stage.length.as_ref().map(|length| match stage.play() {
        StipulationPlay::Help => typed::Length { moves: length.value / 2, half: length.value % 2 == 1 },
        _ => typed::Length { moves: length.value, half: false },
    });
    let exact = stage.length.as_ref().is_some_and(|length| length.r#type == LengthType::Exact);
    Form { series, exact, ..Form::new(play, goal, length) }
}

/// What the parts say, if a form can say it. It ignores `@structure` and which side starts.
fn form_of(outer: &Stipulation) -> Option<Form> {
    use StipulationPlay::{Direct, Help, Reflex, SelfPlay, Semireflex};
    let goal = typed::Goal::named(&endstate(outer).r#type).filter(|&goal| has_a_part(goal))?;
    let form = Some(stage_form(outer, goal)).filter(|_| outer.order() == StipulationOrder::Alternating)?;
    let Goal::Stipulation(inner) = &outer.goal else { return Some(form) };
    let is_last = matches!(inner.goal, Goal::Endstate(_)) && inner.structure.is_none();
    inner.length.as_ref().filter(|length| length.value == 1 && is_last)?;
    let length = form.length?;
    let (play, added) = match (outer.play(), inner.play(), starter(outer) == starter(inner)) {
        (StipulationPlay::Series, Direct, false) => (Play::Help, 0),
        (StipulationPlay::Series, SelfPlay, true) => (Play::SelfPlay, 1),
        (Help, SelfPlay, same) if same != length.half => (Play::HelpSelf, 1),
        (Help, Reflex, same) if same != length.half => (Play::HelpReflex, 1),
        (Help, Semireflex, same) if same != length.half => (Play::HelpSemiReflex, 1),
        _ => return None,
    };
    let length = Some(typed::Length { moves: length.moves.checked_add(added)?, ..length });
    Some(Form { play, goal, length, ..form })
}

/// The stipulation as a value, unless it has no usual spelling. It does not say which side starts.
pub(crate) fn typed(stipulation: &Stipulation) -> Option<chess::Stipulation> {
    let is_study = stipulation.length.is_none()
        && (stipulation.play(), stipulation.order())
            == (StipulationPlay::Direct, StipulationOrder::Alternating);
    match (&stipulation.structure, &stipulation.goal) {
        (Some(structure), _) => structure.parse().ok(),
        (None, Goal::Endstate(end)) if is_study && end.r#type == "win" => Some(chess::Stipulation::Win),
        (None, Goal::Endstate(end)) if is_study && end.r#type == "draw" => Some(chess::Stipulation::Draw),
        (None, _) => form_of(stipulation).map(chess::Stipulation::Form),
    }
}

/// Whether the parts of a stage hold all its play. They do without a `@structure`, and with one
/// that only adds stars, tries or a scheme, or tells `ser-a=>b` from `ser-dia`.
pub(crate) fn parts_suffice(stage: &Stipulation) -> bool {
    let Some(structure) = &stage.structure else { return true };
    let Ok(chess::Stipulation::Form(form)) = structure.parse() else { return false };
    // A structure that merely repeats the parts marks play that an option alters, such as Quodlibet.
    fits_the_parts(&form)
        && form_of(stage).is_some_and(|parts| parts != form && Some(parts) == form_of(&parts_of(&form)))
}

/// A stipulation, then the one nested in it, and so on.
pub(crate) fn stages(stipulation: &Stipulation) -> impl Iterator<Item = &Stipulation> {
    std::iter::successors(Some(stipulation), |stage| match &stage.goal {
        Goal::Stipulation(nested) => Some(nested),
        Goal::Endstate(_) => None,
    })
}

/// The goal of the innermost stipulation.
pub(crate) fn endstate(mut stipulation: &Stipulation) -> &Endstate {
    loop {
        match &stipulation.goal {
            Goal::Stipulation(nested) => stipulation = nested,
            Goal::Endstate(endstate) => return endstate,
        }
    }
}

pub(crate) fn endstate_mut(mut stipulation: &mut Stipulation) -> &mut Endstate {
    loop {
        match &mut stipulation.goal {
            Goal::Stipulation(nested) => stipulation = nested,
            Goal::Endstate(endstate) => return endstate,
        }
    }
}

/// The side that starts one stage, taken by itself.
pub(crate) fn starter(stage: &Stipulation) -> Side {
    let even = stage.length.as_ref().is_some_and(|length| length.value % 2 == 0);
    stage.atmove.unwrap_or(if even && stage.play() == StipulationPlay::Help {
        Side::Black
    } else {
        Side::White
    })
}

/// The usual spelling. It does not say which side starts, where that is not the usual one.
pub(crate) fn spell(stipulation: &Stipulation) -> String {
    if let Some(structure) = &stipulation.structure {
        return structure.clone();
    }
    if let Some(usual) = typed(stipulation) {
        return usual.to_string();
    }
    let name = &endstate(stipulation).r#type;
    let goal = typed::Goal::named(name).filter(|&goal| has_a_part(goal));
    let spell_stage = |stage: &Stipulation| {
        let unnamed = stage_form(stage, typed::Goal::Any);
        match (&stage.goal, goal) {
            (Goal::Stipulation(_), _) => unnamed.with_sign("").to_string(),
            (Goal::Endstate(_), None) => unnamed.with_sign(format!("({name})")).to_string(),
            (Goal::Endstate(_), Some(goal)) => stage_form(stage, goal).to_string(),
        }
    };
    stages(stipulation).map(spell_stage).collect::<Vec<_>>().join(", then ")
}

/// As [`spell`], without the stars, tries and scheme, which Popeye does not read.
pub(crate) fn spell_plain(stipulation: &Stipulation) -> String {
    match typed(stipulation) {
        Some(chess::Stipulation::Form(form)) => form.plain().to_string(),
        _ => spell(stipulation),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(stipulation: &Stipulation) -> String {
        let stage = |stage: &Stipulation| {
            let length = stage.length.as_ref().map_or("-".into(), |length| length.value.to_string());
            format!("{} {length} {}", stage.play(), starter(stage))
        };
        format!(
            "{}: {}",
            stages(stipulation).map(stage).collect::<Vec<_>>().join(", "),
            endstate(stipulation).r#type
        )
    }

    #[test]
    fn usual_spellings_become_parts_and_come_back() {
        for (spelling, expected) in [
            ("#2", "direct 2 white: mate"),
            ("s=3", "self 3 white: stalemate"),
            ("r+2", "reflex 2 white: check"),
            ("semi-r#2", "semireflex 2 white: mate"),
            ("h#2", "help 4 black: mate"),
            ("exact-hx3.5", "help 7 white: capture"),
            ("ser-#9", "series 9 white: mate"),
            ("ser-h#5", "series 5 black, direct 1 white: mate"),
            ("ser-s#4", "series 3 white, self 1 white: mate"),
            ("hs#3", "help 4 white, self 1 white: mate"),
            ("hs#2.5", "help 3 black, self 1 white: mate"),
            ("hr#1", "help 0 white, reflex 1 white: mate"),
            ("dia4.5", "help 9 white: diagram"),
            ("a=>b3", "help 6 black: diagram"),
            ("+", "direct - white: win"),
            ("=", "direct - white: draw"),
        ] {
            let stipulation = parse(spelling);
            assert_eq!(
                (parts(&stipulation).as_str(), &stipulation.structure),
                (expected, &None),
                "{spelling}"
            );
            assert_eq!(spell(&stipulation), spelling);
        }
        assert_eq!(spell(&parse("PG 9.0")), "dia9");
    }

    #[test]
    fn other_spellings_are_kept_beside_the_nearest_parts() {
        for (spelling, expected) in [
            ("h==2", "help 4 black: doublestalemate"),
            ("ser-h008", "series 8 black, direct 1 white: castling"),
            ("ze43", "direct 3 white: target-square"),
            ("2->ser-#4", "series 4 white: mate"),
            ("reci-h(=)#2", "help 4 black: mate"),
            ("ser-r#5", "series 4 white, reflex 1 white: mate"),
            ("exact-2->ser-#4", "series 4 white: mate"),
            ("h#2* 2.1.1.1", "help 4 black: mate"),
            ("ser-a=>b2", "series 2 white: diagram"),
            ("#2.5", "direct 2 white: mate"),
            ("h#4000000000", "direct - white: unknown"),
            ("zéé", "direct - white: unknown"),
            ("Black 3h[#]", "direct - black: unknown"),
            ("See text", "direct - white: unknown"),
        ] {
            let stipulation = parse(spelling);
            assert_eq!(parts(&stipulation), expected, "{spelling}");
            assert_eq!(stipulation.structure.as_deref(), Some(spelling));
            assert_eq!(spell(&stipulation), spelling);
        }
    }
}
