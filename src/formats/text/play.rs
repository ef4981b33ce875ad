//! The twins and the solution of a problem in a letter.

use std::ops::Range;

use super::alphabet::{Alphabet, ENGLISH};
use super::item::{Item, Kind, Part};
use super::plain::is_among;
use super::stipulation;
use crate::formats::common::typed::{add_moves, keep_text};
use crate::popeye::{Built, Command, Fault, Setup, Spanned, Twinning, twin_label};
use crate::typed::twins::{self, NamedPiece};

const DIAGRAM: &str = "diagram diagramm diagramme diagrama diagramma diag dia диаграмма";

/// Adds the twins, up to the first that cannot be read. `named` gets the pieces that each names.
pub(super) fn read_twins(
    part: &Part<'_>,
    alphabet: &Alphabet,
    setup: &mut Setup,
    named: &mut Vec<Vec<NamedPiece>>,
    findings: &mut Vec<Fault>,
) -> Result<(), Fault> {
    let mut seen = foldhash::HashSet::default();
    for item in part.iter() {
        let Kind::Twin { label, is_continued, changes } = &item.kind else { continue };
        let text = &part.text[changes.clone()];
        // The solution repeats the labels.
        if text.is_empty()
            || !seen.insert(label)
            || label == "a" && is_among(text.trim_matches(['(', ')']), DIAGRAM)
        {
            continue;
        }
        let previous = twin_label(setup.twins.len().saturating_sub(usize::from(setup.zero_position)));
        let read = read_changes(text, changes.clone(), &previous, alphabet, findings);
        if label == "a" && setup.twins.is_empty() {
            // `a) #2` only says what the diagram is.
            let is_change = |command: &Spanned<Command>| {
                !matches!(command.value, Command::Stipulation(_) | Command::Conditions(_))
            };
            let is_zero = part.iter().any(|item| matches!(item.kind, Kind::Zero));
            if !is_zero
                && let Some((first, _)) =
                    read.as_ref().ok().filter(|(it, _)| !it.commands.iter().any(is_change))
            {
                for Spanned { value, span } in first.commands.iter().cloned() {
                    match value {
                        Command::Stipulation(value) => setup.stipulation = Some(Spanned { value, span }),
                        Command::Conditions(conditions) => setup.conditions.extend(conditions),
                        _ => {}
                    }
                }
                continue;
            }
            setup.zero_position = true;
        }
        let expected = twin_label(setup.twins.len() + usize::from(!setup.zero_position));
        if *label != expected {
            return Err(Fault::syntax(format!("expected twin {expected}, found {label}"), item.span.clone()));
        }
        let (mut twinning, pieces) = read?;
        twinning.continued |= is_continued;
        setup.twins.push(twinning);
        named.push(pieces);
    }
    Ok(())
}

fn read_changes(
    text: &str,
    span: Range<usize>,
    previous: &str,
    alphabet: &Alphabet,
    findings: &mut Vec<Fault>,
) -> Result<(Twinning, Vec<NamedPiece>), Fault> {
    if let Some((spelt, "")) = stipulation::leading(text, str::is_empty) {
        let commands = vec![Spanned { value: Command::Stipulation(spelt), span }];
        return Ok((Twinning { continued: false, commands }, Vec::new()));
    }
    let mut own = if alphabet.language().is_some() { text.to_owned() } else { alphabet.in_english(text) };
    let prefixes = || {
        let is_prefix = |at: usize| {
            !text[..at].ends_with(char::is_alphabetic) && text[at + 1..].starts_with(char::is_uppercase)
        };
        text.match_indices(['w', 'b', 'n']).filter(move |(at, _)| is_prefix(*at))
    };
    if alphabet.has_b_for_white()
        && prefixes().next().is_some()
        && prefixes().all(|(_, letter)| letter != "w")
    {
        prefixes().for_each(|(at, letter)| own.replace_range(at..=at, if letter == "b" { "w" } else { "b" }));
        let message = format!("b is read as white and n as black, as in {}", alphabet.name);
        findings.push(Fault::warning("guess", message, span.clone()));
    }
    twins::read(&own, span.start, alphabet.language().unwrap_or_default(), previous)
}

/// The parts of the page that make up the solution, with the labels of its twins.
fn solution_spans(part: &Part<'_>, findings: &mut Vec<Fault>) -> Vec<Range<usize>> {
    let is_moves = |item: &Item| matches!(item.kind, Kind::Moves);
    let is_labelled = |index: usize| index > 0 && matches!(part.items[index - 1].kind, Kind::SolutionLabel);
    let is_apart =
        |index: usize| is_moves(part.items[index]) && (!part.items[index].is_in_prose || is_labelled(index));
    let position = part.position();
    if !(position..part.items.len()).any(is_apart) {
        let mention = part.iter().skip(position).find(|item| is_moves(item));
        let guess = |item: &Item| {
            Fault::warning("guess", "these moves are taken for the solution", item.span.clone())
        };
        findings.extend(mention.map(guess));
        return mention.map(|item| item.span.clone()).into_iter().collect();
    }
    let (mut spans, mut has_begun) = (Vec::new(), false);
    for (index, item) in part.iter().enumerate().skip(position) {
        match &item.kind {
            Kind::SolutionLabel => has_begun = true,
            Kind::Moves if is_apart(index) => {
                has_begun = true;
                spans.push(item.span.clone());
            }
            Kind::Twin { label, .. } => {
                let heads =
                    |next: &&&Item| is_moves(next) && (has_begun || next.line == item.line || label == "a");
                spans.extend(part.items.get(index + 1).filter(heads).map(|_| item.span.clone()));
            }
            _ => {}
        }
    }
    spans
}

/// Adds the moves, or else keeps their text. Without a `setup` they cannot be played.
pub(super) fn add_solution(
    part: &Part<'_>,
    alphabet: &Alphabet,
    setup: Option<&Setup>,
    built: &mut Built,
) -> Result<(), Fault> {
    let spans = solution_spans(part, &mut built.warnings);
    let Some(whole) = spans.first().zip(spans.last()).map(|(first, last)| first.start..last.end) else {
        return Ok(());
    };
    // Blanks stand for all else, so that every move keeps its place.
    let mut text = String::with_capacity(whole.len());
    for span in spans {
        let between = &part.text[whole.start + text.len()..span.start];
        text.extend(between.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
        text.push_str(&part.text[span]);
    }
    if let Some(setup) = setup {
        // The moves are most likely in the letters of the lists, but need not be.
        let english = if alphabet == ENGLISH { text.clone() } else { alphabet.in_english(&text) };
        let known = built.warnings.len();
        if english != text && add_moves(built, setup, &english, whole.start)? {
            return Ok(());
        }
        built.warnings.truncate(known);
        if add_moves(built, setup, &text, whole.start)? {
            return Ok(());
        }
    }
    // Indentation shows the tree, so only the margin of the first line is taken off.
    let margin = part.text[..whole.start].chars().rev().take_while(|c| *c != '\n').count();
    let indent = |line: &str| line.bytes().take(margin).take_while(|byte| *byte == b' ').count();
    let lines: Vec<_> = text.lines().map(|line| line[indent(line)..].trim_end()).collect();
    keep_text(built, &lines.join("\n"), whole);
    Ok(())
}
