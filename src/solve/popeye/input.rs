//! Writes what Popeye is told of one twin: no heading, no remark, and only words that we know.

use xsdkit_runtime::diagnostics::quoted;

use crate::Finding;
use crate::chess::catalogue::name_of;
use crate::formats::popeye_commands;
use crate::popeye::{COMMANDS, Language, Setup};
use crate::solve::demand::{Demand, RULE_OPTIONS};
use crate::solve::search::Detail;

/// The commands that a problem needs. Of the others, two write files and the rest start another problem.
const NEEDED: [&str; 5] = ["Pieces", "Stipulation", "SStipulation", "Condition", "Option"];

pub(super) fn write(demand: &Demand<'_>, detail: Detail) -> Result<String, Finding> {
    if demand.is_after_key {
        return Err(Finding::error("unsupported", "its key is already in the diagram"));
    }
    // The problem's other options only shape the output, or cut the search short.
    let kept = demand.options.iter().filter_map(|option| match name_of(option) {
        name if RULE_OPTIONS.contains(&name) || name == "WhiteToPlay" => Some(option.clone()),
        "Intelligent" => Some("Intelligent".to_owned()),
        _ => None,
    });
    let wanted = [
        // A position may lack a king.
        Some("NoBoard NoWk NoBk".to_owned()),
        detail.variations.then(|| "Variations".to_owned()),
        detail.set_play.then(|| "SetPlay".to_owned()),
        (detail.refutations > 0 && demand.is_forced()).then(|| format!("Defence {}", detail.refutations)),
    ];
    let setup = Setup::of_twin(demand.twin, kept.chain(wanted.into_iter().flatten()).collect())?;
    let commands = popeye_commands(&setup)?;
    commands.iter().try_for_each(|command| check(command))?;
    Ok(format!("BeginProblem\n{}\nEndProblem\n", commands.join("\n")))
}

/// Refuses a command of which Popeye could take any part for another, even after a fault of its own.
fn check(command: &str) -> Result<(), Finding> {
    let mut words = command.split([' ', '\n', ',', ';']).filter(|word| !word.is_empty());
    let is_needed = words.next().is_some_and(|first| NEEDED.contains(&first));
    // Two letters are the code of a piece, which has its place in a condition.
    let is_command = |word: &str| word.len() > 2 && !COMMANDS.completions(word, Language::English).is_empty();
    match words.find(|word| is_command(word) || !word.bytes().all(|byte| byte.is_ascii_graphic())) {
        None if is_needed => Ok(()),
        word => Err(Finding::error(
            "unsupported",
            format!("{} could be a command", quoted(word.unwrap_or(command))),
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_word_may_start_a_command() {
        for command in ["Pieces white Ka1 Gb2", "Condition Circe\n    RexInclusive", "Stipulation h#2"] {
            assert_eq!(check(command), Ok(()), "{command}");
        }
        for command in [
            "Protocol out",
            "Condition Circe protocol out",
            "Condition Circe,Prot out",
            "SStipulation White 2h[#] LaTeX out",
            "Option Try Twin",
            "Option Try\rNextProblem",
        ] {
            assert!(check(command).is_err(), "{command}");
        }
    }
}
