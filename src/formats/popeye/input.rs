//! Reads the commands of one problem of an input.

use xsdkit_runtime::diagnostics::{nearest, one_of, quoted};

use super::heading::Heading;
use crate::popeye::{
    COMMANDS, Command, Fault, Language, Setup, Spanned, Target, Twinning, Walk, Words, game_array,
    read_conditions, read_forsyth, read_options, read_pieces, read_stipulation, read_structured_stipulation,
    shortened, target_of,
};

#[derive(Default)]
pub(super) struct Commands {
    pub setup: Setup,
    pub heading: Heading,
    pub warnings: Vec<Fault>,
    has_imitators: bool,
}

impl Commands {
    pub fn parse(text: &str, language: Language) -> Result<Self, Fault> {
        let mut read = Self::default();
        let mut words = Words::new(text, 0, language);
        while let Some(word) = words.next() {
            let command = COMMANDS.abbreviated(word, language).ok_or_else(|| no_command(word, &words))?;
            read.obey(command.english(), &mut words)?;
        }
        let Setup { pieces, first_diagram, stipulation, .. } = &read.setup;
        if pieces.is_empty() && first_diagram.is_empty() && stipulation.is_none() {
            let start = text.len() - text.trim_start().len();
            return Err(Fault::syntax(
                "this problem has neither pieces nor a stipulation",
                start..text.len(),
            ));
        }
        read.setup.check_size()?;
        let_white_start(&mut read.setup);
        Ok(read)
    }

    fn obey(&mut self, command: &str, words: &mut Words<'_>) -> Result<(), Fault> {
        let Self { setup, heading, warnings, has_imitators } = self;
        let changes_diagram = !matches!(
            command,
            "Twin"
                | "Remark"
                | "Author"
                | "Origin"
                | "Title"
                | "Award"
                | "Protocol"
                | "LaTeX"
                | "LaTeXPieces"
        );
        if changes_diagram && !setup.twins.is_empty() {
            let message = format!("{command} must come before the first twin");
            return Err(Fault::syntax(message, words.span())
                .with_help("if a new problem starts here, put NextProblem before it"));
        }
        match command {
            "BeginProblem" if setup.pieces.is_empty() => {}
            "Remark" | "Author" | "Origin" | "Title" | "Award" => heading.add(command, words.rest_of_line()),
            "Pieces" => setup.invisibles = read_pieces(words, &mut setup.pieces)?.unwrap_or(setup.invisibles),
            "Forsyth" => setup.pieces = read_forsyth(words, warnings)?,
            "InitialGameArray" => setup.pieces = game_array(&[], words.span()),
            "Stipulation" => stipulate(setup, read_stipulation(words)?),
            "SStipulation" => stipulate(setup, read_structured_stipulation(words)?),
            "Condition" => {
                for condition in read_conditions(words, warnings)? {
                    // After `a=>b`, imitators are given again for the target.
                    if condition.starts_with("Imitator") && !setup.first_diagram.is_empty() && *has_imitators
                    {
                        warnings.push(Fault::warning(
                            "dropped",
                            "the imitators of the target are not kept",
                            words.span(),
                        ));
                        continue;
                    }
                    *has_imitators |= condition.starts_with("Imitator");
                    setup.conditions.push(condition);
                }
            }
            "Option" => setup.options.extend(read_options(words, warnings)?),
            "Twin" | "ZeroPosition" => {
                setup.zero_position |= command == "ZeroPosition";
                setup.twins.push(Twinning::read(words, warnings)?);
            }
            // These only say where and how Popeye is to write.
            "Protocol" => drop(words.expect("the name of a file", Some)?),
            "LaTeX" | "LaTeXPieces" => {
                if command == "LaTeX" {
                    words.expect("the name of a file", Some)?;
                }
                let language = words.language;
                while words.take_if(|code| Walk::known(code, language)).is_some() {
                    words.rest_of_line();
                }
            }
            _ => {
                let help = "write NextProblem in full between problems, and EndProblem after the last";
                return Err(
                    Fault::syntax(format!("{command} is out of place here"), words.span()).with_help(help)
                );
            }
        }
        Ok(())
    }
}

/// Popeye prints `h#4` under the option WhiteToPlay as `h#3.5`, and so that is what we keep.
fn let_white_start(setup: &mut Setup) {
    let commands = setup.twins.iter_mut().flat_map(|twin| &mut twin.commands);
    let later = commands.filter_map(|command| match &mut command.value {
        Command::Stipulation(text) => Some(text),
        _ => None,
    });
    let texts: Vec<_> = setup.stipulation.iter_mut().map(|text| &mut text.value).chain(later).collect();
    let halves: Vec<_> = texts.iter().map(|text| shortened(text)).collect();
    if halves.iter().any(Option::is_some)
        && setup.options.extract_if(.., |option| option == "WhiteToPlay").count() > 0
    {
        for (text, half) in texts.into_iter().zip(halves) {
            *text = half.unwrap_or_else(|| text.clone());
        }
    }
}

/// The pieces before `a=>b` are its start, and those after it its target.
fn stipulate(setup: &mut Setup, stipulation: Spanned<String>) {
    if target_of(&stipulation.value) == Some(Target::FromFirstDiagram) {
        setup.first_diagram = std::mem::take(&mut setup.pieces);
    }
    setup.stipulation = Some(stipulation);
}

fn no_command(word: &str, words: &Words<'_>) -> Fault {
    let completions = COMMANDS.completions(word, words.language);
    let fault = Fault::syntax(
        format!("{} is no command, and no part of the one before it", quoted(word)),
        words.span(),
    );
    match nearest(word, COMMANDS.words(words.language)) {
        _ if !completions.is_empty() => {
            fault.with_help(format!("write more of the word: it could be {}", one_of(completions)))
        }
        Some(meant) => fault.with_help(format!("did you mean {meant}?")),
        None => fault,
    }
}
