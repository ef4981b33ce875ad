//! Writes problems as an English input.

use xsdkit_runtime::diagnostics::quoted;

use super::heading::Heading;
use crate::Finding;
use crate::formats::codec::Export;
use crate::model::{PieceColor, Problem};
use crate::popeye::{
    Command, Fault, Language, Placed, Properties, Setup, Square, Twinning, Words, is_stipulation,
    read_conditions, read_options,
};

/// Popeye reads a line in pieces of 256 bytes, and would take the rest of a longer text for commands.
const LONGEST_TEXT: usize = 200;
const LONGEST_COMMAND: usize = 80;

#[derive(Default)]
pub(super) struct InputWriter {
    has_begun: bool,
}

impl Export for InputWriter {
    fn write(&mut self, problem: &Problem, out: &mut String) -> Result<Vec<Finding>, Vec<Finding>> {
        let (setup, mut findings) = Setup::from_problem(problem).map_err(|finding| vec![finding])?;
        let commands = commands(&setup, &mut findings).map_err(|finding| vec![finding])?;
        findings.extend(left_out(problem));
        out.push_str(if std::mem::replace(&mut self.has_begun, true) {
            "NextProblem\n"
        } else {
            "BeginProblem\n"
        });
        for (command, text) in Heading::commands(problem) {
            for line in text.split(['\n', '\r']).flat_map(|line| wrapped(line, LONGEST_TEXT)) {
                out.extend([command, " ", &line.replace(char::is_control, " "), "\n"]);
            }
        }
        for command in commands {
            out.extend([&wrapped(&command, LONGEST_COMMAND).join("\n    "), "\n"]);
        }
        Ok(findings)
    }

    fn finish(&mut self, out: &mut String) {
        if self.has_begun {
            out.push_str("EndProblem\n");
        }
    }
}

/// Fails on text that Popeye would take for something else.
fn commands(setup: &Setup, findings: &mut Vec<Finding>) -> Result<Vec<String>, Finding> {
    let mut commands = pieces(&setup.first_diagram);
    let stipulation = setup.stipulation.as_ref().map(|text| Command::Stipulation(text.value.clone()));
    let known = stipulation.as_ref().filter(|command| check(command, findings).is_ok());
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
    commands.extend((setup.invisibles > 0).then(|| format!("Pieces TotalInvisible {}", setup.invisibles)));
    commands.extend(pieces(&setup.pieces));
    for condition in &setup.conditions {
        let command = Command::Conditions(vec![condition.clone()]);
        check(&command, findings)?;
        commands.push(command.to_string());
    }
    for option in &setup.options {
        match reads_as(option, read_options, findings) {
            true => commands.push(format!("Option {option}")),
            false => {
                findings.push(Finding::warning("dropped", format!("Popeye has no option {}", quoted(option))))
            }
        }
    }
    for (index, twin) in setup.twins.iter().enumerate() {
        twin.commands.iter().try_for_each(|command| check(&command.value, findings))?;
        let keyword = if index == 0 && setup.zero_position { "ZeroPosition" } else { "Twin" };
        // Without any command Popeye would not go back to the diagram.
        let idle = known.filter(|_| twin.commands.is_empty() && !twin.continued).map(ToString::to_string);
        commands.push(format!("{keyword} {}", idle.unwrap_or_else(|| Twinning::to_string(twin))));
    }
    Ok(commands)
}

fn check(command: &Command, findings: &mut Vec<Finding>) -> Result<(), Finding> {
    let unknown = match command {
        Command::Stipulation(text) => Some(("stipulation", text)).filter(|_| !is_stipulation(text)),
        Command::Conditions(texts) => texts
            .iter()
            .find(|text| !reads_as(text, read_conditions, findings))
            .map(|text| ("condition", text)),
        _ => None,
    };
    unknown.map_or(Ok(()), |(what, text)| {
        Err(Finding::error("unsupported", format!("Popeye has no {what} {}", quoted(text))))
    })
}

type Read = fn(&mut Words<'_>, &mut Vec<Fault>) -> Result<Vec<String>, Fault>;

/// Whether all of `text` is read by `read`, so that none of it is left to be a command.
fn reads_as(text: &str, read: Read, findings: &mut Vec<Finding>) -> bool {
    let (mut words, mut unknown) = (Words::new(text, 0, Language::English), Vec::new());
    words.in_twin = true;
    let is_plain = |word: &str| word.len() < LONGEST_TEXT && word.bytes().all(|byte| byte.is_ascii_graphic());
    let fits =
        text.split(' ').all(is_plain) && read(&mut words, &mut unknown).is_ok() && words.peek().is_none();
    findings.extend(unknown.into_iter().filter(|_| fits).map(|fault| fault.finding));
    fits
}

/// The order in which problemists list pieces. Those whose square is given again stay before the rest.
pub(super) fn listing_order(pieces: &[Placed]) -> Vec<Placed> {
    let mut taken = foldhash::HashSet::default();
    let (mut pieces, hidden): (Vec<_>, Vec<_>) =
        pieces.iter().rev().cloned().partition(|piece| taken.insert(piece.square));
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
        ("fields of other formats", !problem.fields.is_empty()),
    ];
    let lost: Vec<_> = parts.into_iter().filter(|(_, present)| *present).map(|(name, _)| name).collect();
    (!lost.is_empty())
        .then(|| Finding::warning("dropped", format!("Popeye's input has no place for {}", lost.join(", "))))
}
