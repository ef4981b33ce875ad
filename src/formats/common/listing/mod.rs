//! Lays out moves as the text of a solution.

mod move_text;
mod twin_headings;

use std::fmt::Write;

pub(in crate::formats) use self::move_text::unplayable;
use self::move_text::{full_name, write_comment, write_move, write_short_move};
use self::twin_headings::Headings;
use crate::Finding;
use crate::model::{MoveType, StipulationPlay, TwinType};
use crate::play::{Piece, Play, ResolvedTwin, Step};
use crate::popeye::{Setup, twin_label};

/// Deeper moves are indented no further, so that the text stays linear in the moves.
const DEEPEST_INDENT: usize = 24;
/// Olive reads no round brackets, so those of a side line are comments.
pub(in crate::formats) const SIDE_LINE: [&str; 2] = ["{(}", "{)}"];

/// Puts what `part` gives for each twin of the first release under that twin's letter, and with
/// a `setup` under its commands too.
fn by_twin(
    play: &Play<'_>,
    setup: Option<&Setup>,
    part: impl Fn(ResolvedTwin<'_>) -> Result<String, Finding>,
) -> Result<String, Finding> {
    let problem = play.problem();
    let count = problem.releases.first().map_or(0, |release| release.twins.len());
    let mut parts = Vec::<String>::new();
    let mut owners = foldhash::HashMap::default();
    for twin in play.twins().take(count).filter(|twin| twin.model().r#type != Some(TwinType::Zeroposition)) {
        let text = part(twin)?;
        let half_of =
            twin.model().base.as_deref().filter(|_| is_other_half(twin)).and_then(|base| owners.get(base));
        match half_of.map(|index: &usize| &mut parts[*index]) {
            Some(_) if text.is_empty() => {}
            Some(first) => *first += &format!("\n\n{text}"),
            None => {
                owners.insert(twin.id(), parts.len());
                parts.push(text);
            }
        }
    }
    if parts.len() < 2 && setup.is_none_or(|setup| !setup.zero_position) {
        return Ok(parts.concat());
    }
    let (mut headings, mut whole) = (setup.map(Headings::new), String::new());
    for (index, text) in parts.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
        let heading = match &mut headings {
            Some(headings) => headings.heading(index),
            None => format!("{})", twin_label(index)),
        };
        // After a move without a sign, Olive would take the `+` of a continued twin for a check.
        if heading.starts_with('+')
            && !whole.ends_with(['#', '+', '!', '?', '}'])
            && !whole.ends_with("zugzwang.")
        {
            whole.push_str(" {}");
        }
        whole.extend([if whole.is_empty() { "" } else { "\n\n" }, &heading, "\n", text]);
    }
    Ok(whole)
}

fn is_other_half(twin: ResolvedTwin<'_>) -> bool {
    let twin = twin.model();
    twin.r#type == Some(TwinType::Duplex)
        && twin.position.is_none()
        && twin.stipulation.is_none()
        && twin.conditions.is_none()
}

/// The texts that the twins keep of their solutions. Olive's own is one text for them all.
pub(in crate::formats) fn stored_texts(play: &Play<'_>) -> Result<Option<String>, Finding> {
    let problem = play.problem();
    let twins = problem.releases.iter().take(1).flat_map(|release| &release.twins);
    let mut texts =
        twins.enumerate().filter_map(|(index, twin)| Some((index, twin.solution.as_ref()?.text.as_ref()?)));
    let first_solved = problem
        .releases
        .first()
        .and_then(|release| release.twins.iter().position(|twin| twin.r#type.is_none()));
    match (texts.next(), texts.next()) {
        (None, _) => Ok(None),
        (Some((index, text)), None) if Some(index) == first_solved => Ok(Some(text.clone())),
        _ => by_twin(play, None, |twin| {
            Ok(twin.model().solution.as_ref().and_then(|it| it.text.clone()).unwrap_or_default())
        })
        .map(Some),
    }
}

/// The moves of all twins, as Olive reads them.
pub(in crate::formats) fn list(play: &Play<'_>, setup: Option<&Setup>) -> Result<String, Finding> {
    list_as(play, setup, false)
}

/// The moves of an orthodox problem, as people write them.
pub(in crate::formats) fn list_short(play: &Play<'_>) -> Result<String, Finding> {
    list_as(play, None, true)
}

fn list_as(play: &Play<'_>, setup: Option<&Setup>, is_short: bool) -> Result<String, Finding> {
    by_twin(play, setup, |twin| {
        let style =
            match twin.stipulation().filter(|stipulation| stipulation.length.is_some()).map(|it| it.play()) {
                None => Style::Game,
                Some(StipulationPlay::Help | StipulationPlay::Series) => Style::Lines,
                Some(_) => Style::Tree,
            };
        let mut listing = Listing {
            style,
            is_short,
            text: String::new(),
            depth: None,
            root: String::new(),
            shift: 0,
            brackets: Vec::new(),
            refuted: None,
        };
        // Set play comes first, or its `1...` would answer the move above it.
        for set_play in [true, false] {
            let mut walk = twin.walk()?;
            while let Some(step) = walk.next_step() {
                let step = step?;
                match step.depth() > 0 || (step.model().r#type == MoveType::Set) == set_play {
                    true => listing.add(&step),
                    false => walk.skip_children(),
                }
            }
        }
        listing.close_brackets(0);
        Ok(listing.text)
    })
}

/// For each move, the pieces that it touches as they were and as they are. Neither ids nor order play a part.
pub(in crate::formats) fn outcomes(play: &Play<'_>) -> Result<Vec<[Vec<String>; 2]>, Finding> {
    let (problem, mut outcomes) = (play.problem(), Vec::new());
    for twin in play.twins().take(problem.releases.first().map_or(0, |release| release.twins.len())) {
        let mut walk = twin.walk()?;
        while let Some(step) = walk.next_step() {
            outcomes.push(outcome(&step?));
        }
    }
    outcomes.sort();
    Ok(outcomes)
}

/// The pieces that a move touches, before it and after it.
pub(in crate::formats) fn outcome(step: &Step<'_, '_>) -> [Vec<String>; 2] {
    let mut outcome: [Vec<_>; 2] = [
        step.effects().filter_map(|effect| effect.before).map(describe).collect(),
        step.effects().filter_map(|effect| effect.after).map(describe).collect(),
    ];
    outcome.iter_mut().for_each(|pieces| pieces.sort());
    outcome
}

/// A piece and its square, whatever its id.
pub(in crate::formats) fn describe(piece: Piece<'_>) -> String {
    let mut properties = piece.properties().to_vec();
    properties.sort();
    format!("{:?} {properties:?}", full_name(&piece))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    /// A move a line, indented.
    Tree,
    /// A solution a line.
    Lines,
    /// As `Lines`, with what is not the main line in brackets.
    Game,
}

struct Listing {
    style: Style,
    is_short: bool,
    text: String,
    /// The depth of the last move.
    depth: Option<usize>,
    /// The last first move, as it was written.
    root: String,
    /// 1 if the line starts with a move before move 1.
    shift: u64,
    /// The depths at which the open brackets were opened.
    brackets: Vec<usize>,
    /// The depth of the refutations that `but` has been written for.
    refuted: Option<usize>,
}

impl Listing {
    fn close_brackets(&mut self, depth: usize) {
        while self.brackets.pop_if(|opened| *opened >= depth).is_some() {
            self.text.push_str(if self.is_short { ")" } else { SIDE_LINE[1] });
        }
    }

    fn add(&mut self, step: &Step<'_, '_>) {
        let (depth, kind) = (step.depth(), step.model().r#type);
        let follows = self.depth.replace(depth).is_some_and(|last| depth == last + 1);
        self.close_brackets(depth);
        if depth == 0 {
            self.shift = u64::from(step.number() == 0);
        }
        if kind == MoveType::Threat && (follows || self.text.is_empty()) {
            self.text.push_str(" threat:");
        }
        self.refuted = self.refuted.filter(|refuted| *refuted <= depth);
        if kind == MoveType::Refutation && self.refuted.replace(depth) != Some(depth) {
            self.text.push_str("\n  but");
        }
        let in_line = follows && self.style != Style::Tree;
        // At the start of a line of help play, `1...` would mean set play.
        let repeats_root = !follows && depth == 1 && self.style == Style::Lines && !step.opens_number();
        self.text += &match self.style {
            _ if self.text.is_empty() => String::new(),
            _ if in_line => " ".to_owned(),
            _ if repeats_root => format!("\n{} ", self.root),
            Style::Tree if depth == 0 => "\n\n".to_owned(),
            _ => format!("\n{}", "  ".repeat(depth.min(DEEPEST_INDENT))),
        };
        let leaves_main_line = kind == MoveType::Variation
            && step.node().parent().is_some_and(|it| it.model().r#type == MoveType::Solution);
        let opens = self.style == Style::Game && leaves_main_line && step.is_orthodox();
        if opens {
            self.brackets.push(depth);
            self.text.push_str(if self.is_short { "(" } else { SIDE_LINE[0] });
        }
        let start = self.text.len();
        if step.opens_number() || opens || !(in_line || repeats_root) || kind == MoveType::Refutation {
            let _ = write!(
                self.text,
                "{}{}",
                step.number().saturating_add(self.shift),
                if step.opens_number() { "." } else { "..." }
            );
        }
        match self.is_short {
            true => write_short_move(step, &mut self.text),
            false => write_move(step, &mut self.text),
        }
        if depth == 0 {
            self.root = self.text[start..].to_owned();
        }
        write_comment(step, &mut self.text);
    }
}
