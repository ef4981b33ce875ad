//! Writes a problem as a letter would give it, and reads it back to see what is lost.

use super::{read, sniff, stipulation};
use crate::Finding;
use crate::chess::Stipulation;
use crate::formats::codec::ReadOptions;
use crate::formats::common::dropped::{Dropped, Part};
use crate::formats::common::heading::Heading;
use crate::formats::common::output::Output;
use crate::formats::common::{listing, tidy, unsupported};
use crate::model::{PieceColor, Problem, Side};
use crate::play::{self, Play, build};
use crate::popeye::{Command, Language, Placed, Setup, Square, Twinning, twin_label};
use crate::typed::{has_moves, twins};

const NAME: &str = "a letter";
const KEPT: [Part; 10] = [
    Part::Title,
    Part::Heading,
    Part::Authors,
    Part::Source,
    Part::Award,
    Part::Stipulation,
    Part::Conditions,
    Part::Moves,
    Part::Annotations,
    Part::Remarks,
];

pub(super) fn export(problem: &Problem, out: &mut Output<'_>) -> Result<Vec<Finding>, Finding> {
    let refusal = |reason| unsupported(NAME, reason, crate::Address::root());
    let play = out.play(problem)?;
    let (setup, mut warnings) = Setup::from_play(&play, true)?;
    if !setup.first_diagram.is_empty() || !setup.underworld.is_empty() || setup.invisibles > 0 {
        return Err(refusal("it has a second diagram, or pieces that are not seen"));
    }
    let mut lines = statement(&play, &setup);
    let moves = listing::list(&play, None)?;
    let solutions = solutions(&play, &setup)?;
    let with = |lines: &[String], solution: &str| {
        let moves = solution.lines().filter(|line| !line.trim().is_empty()).map(|line| format!("  {line}"));
        let label = (!solution.trim().is_empty()).then(|| "Solution:".to_owned());
        lines.iter().cloned().chain(label).chain(moves).collect::<Vec<_>>().join("\n")
    };
    let is_faithful = |text: &str| read_back(text).filter(|again| again.terms == terms(&play, &setup));
    if is_faithful(&with(&lines, "")).is_none_or(|again| again.doubts_letters) {
        lines.push("Letters: English".to_owned());
    }
    let texts: Vec<_> = solutions.iter().map(|solution| with(&lines, solution)).collect();
    let exact = texts.iter().find(|text| is_faithful(text).is_some_and(|again| again.moves == moves));
    let text = exact.unwrap_or(&texts[0]);
    let mut dropped = Dropped::all_but(&KEPT, problem, NAME);
    if exact.is_none() {
        let again = read_back(text).filter(|again| again.terms[0] == terms(&play, &setup)[0]);
        let again = again.ok_or_else(|| refusal("its position would not be read back"))?;
        dropped.add_if(again.terms != terms(&play, &setup), "the exact stipulation, conditions or twins");
        dropped.add_if(again.moves != moves, "the exact tree of the moves");
    }
    // Olive's text of a solution is in the moves, and these have lines of their own.
    for part in ["sources", "awards", "keywords", "solver options", "the solution's text"] {
        dropped.remove(part);
    }
    warnings.retain(|warning| exact.is_none() || !warning.message().ends_with("has the move"));
    out.line(text)?;
    out.line("")?;
    warnings.extend(dropped.into_warnings());
    Ok(warnings)
}

/// The ways to write the solution, the best first.
fn solutions(play: &Play<'_>, setup: &Setup) -> Result<Vec<String>, Finding> {
    let stored = listing::stored_texts(play)?;
    if !has_moves(play.problem()) {
        return Ok(vec![stored.unwrap_or_default()]);
    }
    let is_orthodox = play.twins().all(|twin| twin.starts_orthodox());
    let short = is_orthodox.then(|| listing::list_short(play)).transpose()?;
    Ok(short.into_iter().chain([listing::list(play, Some(setup))?]).chain(stored).collect())
}

/// All the lines but the solution's.
fn statement(play: &Play<'_>, setup: &Setup) -> Vec<String> {
    let field = |key: &str, text: &str| format!("{key}: {}", tidy(text));
    let (remarks, heading): (Vec<_>, Vec<_>) =
        Heading::commands(play.problem()).into_iter().partition(|(key, _)| *key == "Remark");
    let mut lines: Vec<_> =
        heading.iter().map(|(key, text)| field(&key.replace("Origin", "Source"), text)).collect();
    let mut pieces = setup.pieces.clone();
    pieces.sort_by_key(|piece| {
        let code = piece.spec.walk.code();
        (
            ["K", "Q", "R", "B", "S"]
                .iter()
                .position(|own| *own == code)
                .unwrap_or(5 + usize::from(code == "P")),
            piece.square,
        )
    });
    for (label, color) in
        [("White", PieceColor::White), ("Black", PieceColor::Black), ("Neutral", PieceColor::Neutral)]
    {
        let own: Vec<_> =
            pieces.iter().filter(|piece| piece.color() == Some(color)).map(Placed::to_string).collect();
        match own.len() {
            0 if color == PieceColor::Neutral => {}
            size => lines.push(format!("{label}: {} ({size})", own.join(", ")).replace("  ", " ")),
        }
    }
    let mut seen = foldhash::HashSet::default();
    let fairy =
        pieces.iter().map(|piece| piece.spec.walk).filter(|walk| walk.kind().is_none() && seen.insert(*walk));
    lines.extend(
        fairy
            .filter(|walk| walk.code().len() <= 2)
            .filter_map(|walk| Some(format!("{walk} = {}", walk.name()?))),
    );
    if let Some(text) = spelt_stipulation(play, setup) {
        let is_plain = stipulation::leading(&text, str::is_empty).is_some_and(|(_, rest)| rest.is_empty());
        lines.push(if is_plain { text } else { field("Stipulation", &text) });
    }
    let has_form =
        setup.stipulation.as_ref().is_some_and(|it| matches!(it.value.parse(), Ok(Stipulation::Form(_))));
    if !has_form && play.twins().next().is_some_and(|twin| twin.to_move() == Side::Black) {
        lines.push("Black to move".to_owned());
    }
    lines.extend(setup.conditions.iter().map(|text| field("Condition", text)));
    lines.extend(setup.options.iter().map(|text| field("Option", text)));
    lines.extend(setup.zero_position.then(|| "Zeroposition".to_owned()));
    for (index, twin) in setup.twins.iter().enumerate() {
        let label = twin_label(index + usize::from(!setup.zero_position));
        lines.push(format!(
            "{}{label}) {}",
            if twin.continued { "+" } else { "" },
            tidy(&changes(twin, setup))
        ));
    }
    lines.extend(play.problem().keywords.iter().map(|text| field("Keyword", text)));
    lines.extend(remarks.iter().map(|(key, text)| field(key, text)));
    lines
}

/// With its star and its number of solutions. Who starts is said by an option.
fn spelt_stipulation(play: &Play<'_>, setup: &Setup) -> Option<String> {
    let plain = &setup.stipulation.as_ref()?.value;
    let whole = play::stipulation::spell(play.twins().next()?.stipulation()?).replace(" by Black", "");
    Some(if whole.starts_with(plain.as_str()) { whole } else { plain.clone() })
}

/// A twin as magazines write it, or in Popeye's commands where they have no way.
fn changes(twin: &Twinning, setup: &Setup) -> String {
    let commands = Twinning { continued: false, ..twin.clone() }.to_string();
    let name = |piece: &Placed| format!("{}{piece}", build::color_prefix(piece.color()));
    let on = |index: usize, square: &Square| {
        let piece = setup.pieces.iter().find(|piece| piece.square == *square);
        piece.filter(|_| index == 0 && !twin.continued).map_or_else(|| square.to_string(), name)
    };
    let spelt = twin.commands.iter().enumerate().map(|(index, command)| match &command.value {
        Command::Move(from, to) => format!("{}->{to}", on(index, from)),
        Command::Exchange(one, other) => format!("{}<->{}", on(index, one), on(index, other)),
        Command::Remove(squares) if squares.len() == 1 => format!("-{}", on(index, &squares[0])),
        Command::Add(pieces) if pieces.len() == 1 => format!("+{}", name(&pieces[0])),
        Command::Stipulation(text) => text.clone(),
        other => other.to_string(),
    });
    let spelt = spelt.collect::<Vec<_>>().join(", ");
    let is_same =
        twins::read(&spelt, 0, Language::English, "a").is_ok_and(|(again, _)| again.to_string() == commands);
    if is_same { spelt } else { commands }
}

/// The position, and then all else that is asked, in a form that can be compared.
fn terms(play: &Play<'_>, setup: &Setup) -> [String; 2] {
    let mut pieces: Vec<_> = setup.pieces.iter().map(|piece| format!("{:?}{piece}", piece.color())).collect();
    pieces.sort();
    let twins: Vec<_> = setup.twins.iter().map(Twinning::to_string).collect();
    let turns: Vec<_> = play.twins().map(|twin| twin.to_move()).collect();
    let stipulation = spelt_stipulation(play, setup)
        .map(|text| text.parse::<Stipulation>().map_or(text, |it| it.to_string()));
    let others = format!("{:?}", (stipulation, &setup.conditions, &setup.options, twins, turns));
    [pieces.concat(), others.to_lowercase()]
}

struct ReadBack {
    terms: [String; 2],
    moves: String,
    doubts_letters: bool,
}

/// None unless `text` is recognised, and is one problem with no error.
fn read_back(text: &str) -> Option<ReadBack> {
    let mut options = ReadOptions::default();
    options.play.moves = usize::MAX;
    let entries: Vec<_> = read(Box::new(text.as_bytes()), options).collect::<Result<_, _>>().ok()?;
    let [entry] = &entries[..] else { return None };
    let start = text.split("\nSolution:").next().unwrap_or(text);
    let problem =
        entry.problem.as_ref().filter(|_| sniff(start) && !entry.findings.iter().any(Finding::is_error))?;
    let play = Play::new(problem).ok()?;
    Some(ReadBack {
        terms: terms(&play, &Setup::from_play(&play, true).ok()?.0),
        moves: listing::list(&play, None).ok()?,
        doubts_letters: entry
            .findings
            .iter()
            .any(|found| found.help().is_some_and(|help| help.contains("Letters:"))),
    })
}
