//! Twins in words, and twins that have a diagram of their own.

use std::ops::Range;

use crate::chess::catalogue::Language;
use crate::chess::stipulation::Scheme;
use crate::latex::words;
use crate::popeye::{Command, Fault, Placed, Setup, Spanned, Twinning, twin_label};
use crate::typed::twins::{self, NamedPiece};

/// A twin as the diagram gives it.
pub(super) struct Twin {
    pub label: String,
    pub change: Change,
    pub span: Range<usize>,
}

pub(super) enum Change {
    /// With the language of its letters.
    Words(String, Language),
    Diagram(Box<Setup>),
}

/// The letter and the changes of `b) …` or `+c) …`. A `+` stays with the changes.
pub(super) fn labelled(line: &str) -> Option<(String, String)> {
    let (label, changes) = line.split_once(')')?;
    let (sign, letter) = label.strip_prefix('+').map_or(("", label), |letter| ("continued, ", letter));
    let number = letter.strip_prefix(|c: char| c.is_ascii_alphabetic())?;
    (number.len() < 5 && number.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| (letter.to_ascii_lowercase(), format!("{sign}{}", changes.trim())))
}

/// Adds the twins up to the first that cannot be read, and says what is wrong with that one.
pub(super) fn add(twins: &[Twin], setup: &mut Setup, named: &mut Vec<Vec<NamedPiece>>) -> Result<(), Fault> {
    let is_diagram = |twin: &&Twin| {
        twin.label == "a"
            && matches!(&twin.change, Change::Words(text, _) if text.is_empty() || words::after(text, "diagram") == Some(""))
    };
    let is_duplex = |twin: &Twin| matches!(&twin.change, Change::Words(text, _) if words::after(text, "duplex") == Some(""));
    let mut twins: Vec<_> = twins.iter().filter(|twin| !is_diagram(twin)).collect();
    twins.sort_by_key(|twin| (twin.label.len(), &twin.label));
    setup.zero_position = twins.iter().any(|twin| twin.label == "a" && !is_duplex(twin));
    let mut previous = "a";
    for twin in twins {
        let span = || twin.span.clone();
        let (twinning, pieces) = match &twin.change {
            // Each twin of a duplex is listed again for the other side.
            _ if is_duplex(twin) => {
                setup.add_option("Duplex".to_owned(), span());
                continue;
            }
            Change::Words(text, language) => in_words(text, *language, previous, span())?,
            Change::Diagram(other) => (difference(setup, other, span()), Vec::new()),
        };
        let expected = twin_label(setup.twins.len() + usize::from(!setup.zero_position));
        if twin.label != expected {
            return Err(Fault::syntax(format!("expected twin {expected}), found {})", twin.label), span()));
        }
        setup.twins.push(twinning);
        named.push(pieces);
        previous = &twin.label;
    }
    Ok(())
}

fn in_words(
    text: &str,
    language: Language,
    previous: &str,
    span: Range<usize>,
) -> Result<(Twinning, Vec<NamedPiece>), Fault> {
    let (mut parts, mut commands) = (Vec::new(), Vec::new());
    for part in text.split(", ").map(words::in_english) {
        match part.as_str() {
            "swap colours" => parts.push("polish".to_owned()),
            "orthodox" => commands.push(Command::Conditions(Vec::new())),
            "diagram" => {}
            _ if solution_count(&part).is_some() => {}
            _ if matches!(part.as_str(), "Win" | "Draw") || part.starts_with("Proof game") => {
                commands.push(Command::Stipulation(part));
            }
            _ => parts.push(part),
        }
    }
    let (mut twinning, named) = match parts.is_empty() || parts == ["continued"] {
        true => (Twinning { continued: !parts.is_empty(), commands: Vec::new() }, Vec::new()),
        false => twins::read(&parts.join(", "), span.start, language, previous)
            .map_err(|fault| Fault { span: span.clone(), ..fault })?,
    };
    twinning.commands.extend(commands.into_iter().map(|value| Spanned { value, span: span.clone() }));
    twinning.commands.iter_mut().for_each(|command| command.span = span.clone());
    Ok((twinning, named))
}

/// Reads `2 solutions`, `2.1.1.1` or `2 Lösungen (2.1.1.1)`, and gives the most exact spelling.
pub(super) fn solution_count(text: &str) -> Option<String> {
    let bracketed = text.strip_suffix(')').and_then(|text| text.split_once(" ("));
    let (count, scheme) = bracketed.unwrap_or((text, text));
    let is_bare_number = text.parse::<u32>().is_ok();
    count
        .parse::<Scheme>()
        .ok()
        .filter(|_| !is_bare_number)
        .and(scheme.parse::<Scheme>().ok())
        .map(|it| it.to_string())
}

/// The commands that make `other` of `first`.
fn difference(first: &Setup, other: &Setup, span: Range<usize>) -> Twinning {
    let lacks = |setup: &Setup, piece: &Placed| {
        !setup.pieces.iter().any(|it| (it.square, it.spec) == (piece.square, piece.spec))
    };
    let gone: Vec<_> =
        first.pieces.iter().filter(|piece| lacks(other, piece)).map(|piece| piece.square).collect();
    let come: Vec<_> = other.pieces.iter().filter(|piece| lacks(first, piece)).cloned().collect();
    let stipulation = |setup: &Setup| setup.stipulation.as_ref().map(|text| text.value.clone());
    let commands = [
        (!gone.is_empty()).then_some(Command::Remove(gone)),
        (first.conditions != other.conditions).then(|| Command::Conditions(other.conditions.clone())),
        (!come.is_empty()).then_some(Command::Add(come)),
        stipulation(other).filter(|_| stipulation(first) != stipulation(other)).map(Command::Stipulation),
    ];
    let commands = commands.into_iter().flatten().map(|value| Spanned { value, span: span.clone() });
    Twinning { continued: false, commands: commands.collect() }
}
