//! Writes problems as an English input.

use xsdkit_runtime::diagnostics::quoted;

use super::heading::Heading;
use crate::chess::catalogue::name_of;
use crate::formats::codec::Export;
use crate::model::{Field, PieceColor, Problem};
use crate::play::{self, Play};
use crate::popeye::{
    Command, FIELD_GROUP, Fault, Language, Placed, Properties, Setup, Square, Words, is_stipulation,
    read_conditions, read_options, unprinted, with_annotations,
};
use crate::{Finding, Limits};

/// Popeye reads a line in pieces of 256 bytes, and would take the rest of a longer text for commands.
const LONGEST_TEXT: usize = 200;
/// Popeye keeps all lines of the authors, of the source and of the title in 256 bytes each, and does not check.
const LONGEST_HEADING: usize = 255;
const LONGEST_COMMAND: usize = 80;

#[derive(Default)]
pub(super) struct InputWriter {
    has_begun: bool,
    limits: play::Limits,
}

impl Export for InputWriter {
    fn write(&mut self, problem: &Problem, out: &mut String) -> Result<Vec<Finding>, Vec<Finding>> {
        let play = Play::with_limits(problem, &self.limits).map_err(|finding| vec![finding])?;
        let (mut setup, mut findings) = Setup::from_play(&play, false).map_err(|finding| vec![finding])?;
        let unknown = problem.fields.iter().any(Field::is_from_output).then(|| not_printed(&setup));
        setup.edit_conditions(|conditions| findings.extend(remove_incomplete(conditions)));
        let commands = commands(&setup, &mut findings).map_err(|finding| vec![finding])?;
        findings.extend(with_annotations(&play).map(|text| {
            let message =
                format!("Popeye's input has no place for the star, tries or scheme of {}", quoted(&text));
            Finding::warning("dropped", message)
                .with_help("the options SetPlay and Try make it show such play")
        }));
        findings.extend(left_out(problem).into_iter().chain(unknown));
        out.push_str(if std::mem::replace(&mut self.has_begun, true) {
            "NextProblem\n"
        } else {
            "BeginProblem\n"
        });
        write_heading(problem, out, &mut findings);
        for command in commands {
            out.extend([&wrapped(&command, LONGEST_COMMAND).join("\n    "), "\n"]);
        }
        Ok(findings)
    }

    fn set_limits(&mut self, _: &Limits, limits: &play::Limits) {
        self.limits = limits.clone();
    }

    fn finish(&mut self, out: &mut String) {
        if self.has_begun {
            out.push_str("EndProblem\n");
        }
    }
}

/// The commands that have `setup` solved. Fails unless every word of it is known, and none is left out.
pub(crate) fn exact_commands(setup: &Setup) -> Result<Vec<String>, Finding> {
    let (mut setup, mut findings) = (setup.clone(), Vec::new());
    setup.edit_conditions(|conditions| findings.extend(remove_incomplete(conditions)));
    let commands = commands(&setup, &mut findings)?;
    findings.into_iter().next().map_or(Ok(()), Err)?;
    Ok(commands.iter().map(|command| wrapped(command, LONGEST_COMMAND).join("\n    ")).collect())
}

/// Fails on text that Popeye would take for something else.
fn commands(setup: &Setup, findings: &mut Vec<Finding>) -> Result<Vec<String>, Finding> {
    let mut commands = pieces(&setup.first_diagram);
    let mut conditions = setup.conditions.clone();
    if !setup.target_imitators.is_empty() {
        let of_target = format!("Imitator {}", Square::join(setup.target_imitators.iter().copied()));
        let of_start = conditions.extract_if(.., |text| name_of(text) == "Imitator").collect::<Vec<_>>();
        commands.extend(condition_commands(&of_start, findings)?);
        conditions.push(of_target);
    }
    let stipulation = setup.stipulation.as_ref().map(|text| Command::Stipulation(text.value.clone()));
    let known = stipulation.as_ref().filter(|command| check_stipulation(command).is_ok());
    match (known, &setup.stipulation) {
        (None, Some(text)) => {
            let message =
                format!("Popeye has no stipulation {}: add one before solving", quoted(&text.value));
            findings.push(Finding::warning("dropped", message));
        }
        (None, None) => findings
            .push(Finding::warning("incomplete", "the problem has no stipulation: add one before solving")),
        (Some(command), _) => commands.push(command.to_string()),
    }
    if commands.is_empty() && setup.pieces.is_empty() {
        return Err(Finding::error(
            "unsupported",
            "Popeye needs pieces or a stipulation, and this problem has neither",
        ));
    }
    commands.extend(pieces(&[setup.underworld.as_slice(), &setup.pieces].concat()));
    // Each Pieces command starts by forgetting the invisible ones.
    commands.extend((setup.invisibles > 0).then(|| format!("Pieces TotalInvisible {}", setup.invisibles)));
    commands.extend(condition_commands(&conditions, findings)?);
    for option in &setup.options {
        match read_whole(option, read_options, findings) {
            Some(_) => commands.push(format!("Option {option}")),
            None => {
                findings.push(Finding::warning("dropped", format!("Popeye has no option {}", quoted(option))))
            }
        }
    }
    for (index, twin) in setup.twins.iter().enumerate() {
        let mut twin = twin.clone();
        for command in &mut twin.commands {
            check_stipulation(&command.value)?;
            if let Command::Conditions(conditions) = &mut command.value {
                *conditions = spelt_conditions(conditions, findings)?;
            }
        }
        let keyword = if index == 0 && setup.zero_position { "ZeroPosition" } else { "Twin" };
        // Without any command Popeye would not go back to the diagram.
        let idle = known.filter(|_| twin.commands.is_empty() && !twin.continued).map(ToString::to_string);
        commands.push(format!("{keyword} {}", idle.unwrap_or_else(|| twin.to_string())));
    }
    Ok(commands)
}

fn unsupported(what: &str, text: &str) -> Finding {
    Finding::error("unsupported", format!("Popeye has no {what} {}", quoted(text)))
}

fn check_stipulation(command: &Command) -> Result<(), Finding> {
    match command {
        Command::Stipulation(text) if !is_stipulation(text) => Err(unsupported("stipulation", text)),
        _ => Ok(()),
    }
}

/// The conditions in full words, with their arguments as an input needs them.
fn spelt_conditions(texts: &[String], findings: &mut Vec<Finding>) -> Result<Vec<String>, Finding> {
    let spelt = |text: &String| {
        read_whole(text, read_conditions, findings).ok_or_else(|| unsupported("condition", text))
    };
    Ok(texts.iter().map(spelt).collect::<Result<Vec<_>, _>>()?.concat())
}

/// After a twin with its own conditions, Popeye goes back to those of the first command alone. So there
/// is a second only where a name would be taken for a variant, as `PWC` is after `Circe`.
fn condition_commands(texts: &[String], findings: &mut Vec<Finding>) -> Result<Vec<String>, Finding> {
    let stay_apart = |one: &String, other: &String| {
        let read = read_whole(&format!("{one} {other}"), read_conditions, &mut Vec::new());
        read.is_some_and(|read| read.len() == 2)
    };
    let conditions = spelt_conditions(texts, findings)?;
    Ok(conditions.chunk_by(stay_apart).map(|group| Command::Conditions(group.to_vec()).to_string()).collect())
}

/// Removes the words that lack their arguments, since Popeye would take the next command for those.
fn remove_incomplete(conditions: &mut Vec<String>) -> Vec<Finding> {
    let mut findings = Vec::new();
    conditions.retain_mut(|text| {
        let (kept, example) = match text.as_str() {
            "LastCapture" => ("", "White Sb6"),
            "GridChess Orthogonal" => ("GridChess", "bdf246"),
            "GridChess Irregular" => ("GridChess", "a1a2 b1b2"),
            _ => return true,
        };
        let message = format!(
            "{text} lacks its arguments, and {} is left out",
            text.rsplit(' ').next().unwrap_or(text)
        );
        let help = format!("add them before solving, as in {text} {example}");
        findings.push(Finding::warning("incomplete", message).with_help(help));
        kept.clone_into(text);
        !kept.is_empty()
    });
    findings
}

fn not_printed(setup: &Setup) -> Finding {
    let options = "options such as SetPlay, Try, Variations, NoCastling and EnPassant";
    let parts: Vec<_> = unprinted(setup).into_iter().chain([options]).collect();
    let message = format!("this problem comes from an output, which does not print {}", parts.join("; "));
    Finding::warning("incomplete", message)
        .with_help("add what applies, or give the input too, before the output")
}

type Read = fn(&mut Words<'_>, &mut Vec<Fault>) -> Result<Vec<String>, Fault>;

/// What `read` makes of `text`, if none of it is left to be a command.
fn read_whole(text: &str, read: Read, findings: &mut Vec<Finding>) -> Option<Vec<String>> {
    let (mut words, mut unknown) = (Words::new(text, 0, Language::English), Vec::new());
    words.in_twin = true;
    let is_plain = |word: &str| word.len() < LONGEST_TEXT && word.bytes().all(|byte| byte.is_ascii_graphic());
    let read = read(&mut words, &mut unknown)
        .ok()
        .filter(|_| words.peek().is_none() && text.split(' ').all(is_plain))?;
    findings.extend(unknown.into_iter().map(|fault| fault.finding));
    Some(read)
}

/// The lines that Popeye has no room for become remarks.
fn write_heading(problem: &Problem, out: &mut String, findings: &mut Vec<Finding>) {
    let mut used = foldhash::HashMap::<_, usize>::default();
    for (command, text) in Heading::commands(problem) {
        for line in text.split(['\n', '\r']).flat_map(|line| wrapped(line, LONGEST_TEXT)) {
            let used = used.entry(command).or_default();
            let did_fit = *used <= LONGEST_HEADING;
            *used += if matches!(command, "Remark" | "Award") { 0 } else { line.len() + 1 };
            let fits = *used <= LONGEST_HEADING;
            if did_fit && !fits {
                let message = format!(
                    "Popeye has {LONGEST_HEADING} bytes for {command}, so the rest is written as a remark"
                );
                findings.push(Finding::warning("dropped", message));
            }
            out.extend([
                if fits { command } else { "Remark" },
                " ",
                &line.replace(char::is_control, " "),
                "\n",
            ]);
        }
    }
}

/// The order in which problemists list pieces. Those whose square is given again stay before the rest.
pub(super) fn listing_order(pieces: &[Placed]) -> Vec<Placed> {
    let mut taken = foldhash::HashSet::default();
    let (mut pieces, mut hidden): (Vec<_>, Vec<_>) =
        pieces.iter().rev().cloned().partition(|piece| taken.insert(piece.square));
    hidden.reverse();
    pieces.sort_by_cached_key(|Placed { spec, square, .. }| {
        let color = PieceColor::ALL.iter().position(|color| Some(*color) == spec.color);
        let rank = ["K", "Q", "R", "B", "S", "P"].iter().position(|code| *code == spec.walk.code());
        let properties = spec.normalized().properties.without(Properties::ALICE_A);
        (
            color,
            properties.names().collect::<Vec<_>>(),
            rank.unwrap_or(usize::MAX),
            spec.walk.to_string(),
            *square,
        )
    });
    [hidden, pieces].concat()
}

/// A command for each colour and set of properties.
fn pieces(pieces: &[Placed]) -> Vec<String> {
    // `Royal` holds only for the word after it.
    let is_one_group = |one: &Placed, other: &Placed| {
        (one.spec.color, one.spec.properties) == (other.spec.color, other.spec.properties)
            && (one.spec.walk == other.spec.walk || !one.spec.properties.meets(Properties::ROYAL))
    };
    let group = |group: &[Placed]| {
        let spec = group[0].spec;
        let walks = group.chunk_by(|one, other| one.spec.walk == other.spec.walk);
        let walks = walks.map(|same| {
            format!("{}{}", same[0].spec.walk, Square::join(same.iter().map(|piece| piece.square)))
        });
        let words = spec
            .color
            .iter()
            .map(ToString::to_string)
            .chain(spec.properties.names().map(str::to_owned))
            .chain(walks);
        format!("Pieces {}", words.collect::<Vec<_>>().join(" "))
    };
    listing_order(pieces).chunk_by(is_one_group).map(group).collect()
}

/// Breaks `text` at spaces, and within a word only if that is longer than any of Popeye's.
fn wrapped(mut text: &str, width: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    loop {
        text = text.trim();
        if text.len() <= width {
            lines.extend(Some(text).filter(|text| !text.is_empty()));
            return lines;
        }
        let space = |width| text[..text.floor_char_boundary(width)].rfind(' ');
        let most = text.floor_char_boundary(LONGEST_TEXT);
        let (line, rest) = text.split_at(space(width).or(text[..most].find(' ')).unwrap_or(most));
        lines.push(line.trim_end());
        text = rest;
    }
}

fn left_out(problem: &Problem) -> Option<Finding> {
    let twins = || problem.releases.iter().flat_map(|release| &release.twins);
    let positions = || twins().filter_map(|twin| twin.position.as_ref());
    let parts = [
        ("the solution", twins().any(|twin| twin.solution.is_some())),
        ("keywords", !problem.keywords.is_empty()),
        ("references", problem.references.is_some()),
        ("reprints", problem.releases.iter().any(|release| !release.reprints.is_empty())),
        ("verdicts on correctness", problem.releases.iter().any(|release| !release.correctnesses.is_empty())),
        ("texts on twins", twins().any(|twin| twin.text.is_some())),
        (
            "remarks on positions",
            positions().any(|position| {
                !position.remarks.is_empty()
                    || position.retro.as_ref().is_some_and(|retro| retro.text.is_some())
            }),
        ),
        (
            "fields of other formats",
            problem
                .fields
                .iter()
                .any(|field| !field.is_from_output() && field.name.as_deref() != Some(FIELD_GROUP)),
        ),
    ];
    let lost: Vec<_> = parts.into_iter().filter(|(_, present)| *present).map(|(name, _)| name).collect();
    (!lost.is_empty())
        .then(|| Finding::warning("dropped", format!("Popeye's input has no place for {}", lost.join(", "))))
}
