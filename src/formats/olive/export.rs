//! One problem to one document.

use super::import::interpret;
use super::yaml::{Map, Node};
use super::{GROUPS, credits, diagram, kept, known_keys, listing, options, solution};
use crate::chess::catalogue::Properties;
use crate::formats::codec::Export;
use crate::model::{Field, Problem, Side};
use crate::play::{self, Play, stipulation};
use crate::popeye::{Command, FIELD_GROUP, Placed, Setup, Spanned, unprinted, with_annotations};
use crate::{Finding, Limits};

pub(super) struct Exporter {
    limits: play::Limits,
    /// Appends one problem's keys, as YAML or as JSON.
    print: fn(&Map, &mut String),
}

impl Exporter {
    pub fn new(print: fn(&Map, &mut String)) -> Self {
        Self { limits: play::Limits::default(), print }
    }
}

fn dropped(message: String) -> Finding {
    Finding::warning("dropped", message)
}

fn not_in_olive(message: String) -> Finding {
    Finding::warning("not-in-olive", message)
}

fn no_place_for(what: &str) -> Finding {
    dropped(format!("Olive has no place for {what}"))
}

impl Export for Exporter {
    fn write(&mut self, problem: &Problem, out: &mut String) -> Result<Vec<Finding>, Vec<Finding>> {
        let limits = &self.limits;
        let play = Play::with_limits(problem, limits).map_err(|finding| vec![finding])?;
        let (setup, mut warnings) = Setup::from_play(&play, true).map_err(|finding| vec![finding])?;
        let described = keys(problem, &setup);
        let refusal = diagram::unreadable_twin(&described).map(|why| (why, described.get("twins").cloned()));
        let mut map = with_kept_keys(described, problem, limits, &mut warnings);
        // Kept twins are written as they were read, whatever they say.
        if let Some((why, _)) = refusal.filter(|(_, twins)| map.get("twins") == twins.as_ref()) {
            return Err(vec![Finding::error("unsupported", format!("Olive cannot hold a twin: {why}"))]);
        }
        let text =
            solution_text(&play, &setup, &map, limits, &mut warnings).map_err(|finding| vec![finding])?;
        if let Some(text) = text.filter(|text| map.str("solution") != Some(text)) {
            map.replace("solution", Node::text(text));
        }
        // A solution that starts with `1...` tells that Black has the move, which no option can.
        let is_about_turn = |warning: &Finding| warning.message().ends_with("has the move");
        if warnings.iter().any(is_about_turn)
            && read_back(&map, map.str("solution"), limits)
                .is_some_and(|again| turns(&again, limits) == turns(problem, limits))
        {
            warnings.retain(|warning| !is_about_turn(warning));
        }
        let credits_lost =
            problem.releases.iter().take(1).flat_map(|release| credits::left_out(problem, release));
        let is_ours = |field: &&Field| field.is_from_output() || field.name.as_deref() == Some(FIELD_GROUP);
        let fields = || problem.fields.iter().filter(|field| !is_ours(field));
        let fields_lost = fields().filter(|field| kept::is_kept(field)).take(1).count() < fields().count();
        warnings.extend(setup_warnings(&play, &setup, &map));
        let lost = credits_lost.chain(fields_lost.then_some("the fields of another format"));
        warnings.extend(lost.map(no_place_for));
        map.0.sort_by_key(|(key, _)| known_keys().position(|known| known == key).unwrap_or(usize::MAX));
        (self.print)(&map, out);
        Ok(warnings)
    }

    fn set_limits(&mut self, _: &Limits, limits: &play::Limits) {
        self.limits = limits.clone();
    }
}

/// The keys that the model gives, all but the solution.
pub(super) fn describe(problem: &Problem, limits: &play::Limits) -> Result<Map, Finding> {
    Ok(keys(problem, &Setup::from_play(&Play::with_limits(problem, limits)?, true)?.0))
}

/// As [`describe`] without the options, for a problem that was built from a `setup` with no twins and no
/// options. Orthodox pieces come back as they were given, so no position need be set up. None for any
/// other pieces, and for a diagram that is a target.
pub(super) fn describe_bare(problem: &Problem, mut setup: Setup) -> Option<Map> {
    let is_orthodox =
        |piece: &Placed| piece.spec.walk.kind().is_some() && piece.spec.properties == Properties::NONE;
    let stated = problem.releases.first()?.twins.first()?.stipulation.as_ref();
    if !setup.pieces.iter().all(is_orthodox)
        || stated.is_some_and(|it| stipulation::endstate(it).target.is_some())
    {
        return None;
    }
    setup.stipulation = stated.map(|it| Spanned { value: stipulation::spell_plain(it), span: 0..0 });
    setup.check_size().ok()?;
    Some(keys(problem, &setup))
}

fn keys(problem: &Problem, setup: &Setup) -> Map {
    let mut map = Map::default();
    diagram::describe(setup, &mut map);
    problem.releases.iter().take(1).for_each(|release| credits::describe(problem, release, &mut map));
    map
}

/// What `map` lacks of `setup`, and what it has that Olive cannot use.
fn setup_warnings(play: &Play<'_>, setup: &Setup, map: &Map) -> Vec<Finding> {
    let (problem, mut warnings) = (play.problem(), Vec::new());
    let is_plain = map.str("stipulation") == setup.stipulation.as_ref().map(|text| text.value.as_str());
    let annotated = with_annotations(play).filter(|_| is_plain);
    warnings.extend(annotated.map(|text| no_place_for(&format!("the star, tries or scheme of {text}"))));
    warnings.extend((!setup.first_diagram.is_empty()).then(|| no_place_for("the first diagram of a=>b")));
    warnings.extend((!setup.underworld.is_empty()).then(|| no_place_for("pieces that start under others")));
    let is_kept = |text: &&String| map.items("options").iter().any(|node| node.as_str() == Some(text));
    let options =
        setup.options.iter().filter(|text| !is_kept(text)).flat_map(|text| options::in_olives_words(text));
    warnings
        .extend(options.filter_map(Result::err).map(|option| no_place_for(&format!("the option {option}"))));

    let added = setup.commands().flat_map(|command| match command {
        Command::Add(pieces) => pieces.as_slice(),
        _ => &[],
    });
    let specs = || setup.pieces.iter().chain(added.clone()).map(|piece| piece.spec);
    let properties = specs().fold(Properties::NONE, |all, spec| all.with(spec.properties.not_in_olive()));
    let unknown = specs().find(|spec| !spec.walk.is_in_olive());
    warnings.extend(unknown.map(|spec| not_in_olive(format!("Olive cannot draw the piece {}", spec.walk))));
    warnings.extend(properties.names().map(|name| not_in_olive(format!("Olive has no property {name}"))));

    let unknown =
        if problem.fields.iter().any(Field::is_from_output) { unprinted(setup) } else { Vec::new() };
    let message =
        || format!("this problem comes from an output, which does not print {}", unknown.join("; "));
    warnings.extend((!unknown.is_empty()).then(|| Finding::warning("incomplete", message())));
    warnings
}

fn turns(problem: &Problem, limits: &play::Limits) -> Option<Vec<Side>> {
    Some(Play::with_limits(problem, limits).ok()?.twins().map(|twin| twin.to_move()).collect())
}

/// The problem that `map` would give with this solution.
fn read_back(map: &Map, solution: Option<&str>, limits: &play::Limits) -> Option<Problem> {
    let mut map = map.clone();
    map.replace("solution", solution.map(Node::text));
    interpret(&map, &play::Limits { moves: usize::MAX, ..limits.clone() })
        .ok()
        .map(|(_, imported)| imported.problem)
}

/// Puts the kept keys in place of the described ones, unless the problem has been edited since and
/// they no longer mean the same.
fn with_kept_keys(
    described: Map,
    problem: &Problem,
    limits: &play::Limits,
    warnings: &mut Vec<Finding>,
) -> Map {
    let kept = kept::restore(problem);
    let mut map = described.clone();
    let replace = |map: &mut Map, group: &[&str]| {
        group.iter().for_each(|key| map.replace(key, kept.get(key).cloned()));
    };
    let means_the_same = |map: &Map| {
        // The solution counts too, as it can imply an option.
        read_back(map, solution::stored(problem), limits)
            .and_then(|problem| describe(&problem, limits).ok())
            .is_some_and(|again| again == described)
    };
    let groups: Vec<_> =
        GROUPS.into_iter().filter(|group| group.iter().any(|key| kept.get(key).is_some())).collect();
    groups.iter().for_each(|group| replace(&mut map, group));
    if !groups.is_empty() && !means_the_same(&map) {
        map = described.clone();
        for group in groups {
            let mut candidate = map.clone();
            replace(&mut candidate, group);
            match means_the_same(&candidate) {
                true => map = candidate,
                false => warnings.push(dropped(format!(
                    "the value of {} that was kept from Olive no longer fits the problem, and is left out",
                    group[0]
                ))),
            }
        }
    }
    map.0.extend(kept.0.into_iter().filter(|(key, _)| kept::group_of(key).is_none()));
    map
}

/// The text that the problem came with if it still gives the problem's moves, or else the moves written out.
fn solution_text(
    play: &Play<'_>,
    setup: &Setup,
    map: &Map,
    limits: &play::Limits,
    warnings: &mut Vec<Finding>,
) -> Result<Option<String>, Finding> {
    let stored = listing::stored_texts(play)?;
    if !crate::typed::has_moves(play.problem()) {
        return Ok(stored);
    }
    let listed = listing::list(play, None)?;

    let reads_back = |text: &str, is_alike: &dyn Fn(&Play<'_>) -> bool| {
        read_back(map, Some(text), limits).is_some_and(|again| {
            Play::with_limits(&again, limits).is_ok_and(|again| {
                listing::list(&again, None).is_ok_and(|it| it == listed) && is_alike(&again)
            })
        })
    };
    let gives_the_moves = |text: &&str| reads_back(text, &|_| true);
    if let Some(text) = stored.as_deref().filter(gives_the_moves) {
        return Ok(Some(text.to_owned()));
    }
    if stored.is_some() {
        warnings
            .push(dropped("the solution is written from its moves, and its own text is left out".to_owned()));
    }
    let text = listing::list(play, Some(setup))?;
    warnings.extend(listing::unplayable(play, &text).map(|form| {
        not_in_olive(format!("Olive shows this solution as text only, since its board cannot play {form}"))
    }));
    // The notation does not show every change, so equal texts are not enough.
    if !reads_back(&text, &|again| listing::outcomes(again).ok() == listing::outcomes(play).ok()) {
        warnings.push(dropped(
            "the solution is written as a text that will not read back as the same moves".to_owned(),
        ));
    }
    Ok(Some(text))
}
