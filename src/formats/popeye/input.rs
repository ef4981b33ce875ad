//! Reads the commands of one problem of an input.

use xsdkit_runtime::diagnostics::{nearest, one_of, quoted};

use super::heading::Heading;
use crate::chess::catalogue::{Trait, Traits, has_condition, name_of};
use crate::popeye::{
    COMMANDS, Command, Fault, Language, Placed, Properties, Setup, Spanned, Square, Target, Twinning, Walk,
    Words, game_array, read_conditions, read_forsyth, read_options, read_pieces, read_stipulation,
    read_structured_stipulation, shortened, target_of,
};

#[derive(Default)]
pub(super) struct Commands {
    pub setup: Setup,
    pub heading: Heading,
    pub warnings: Vec<Fault>,
    /// Whether invisible pieces were counted before any other, as an earlier release wrote them.
    has_early_invisibles: bool,
}

impl Commands {
    pub fn parse(text: &str, language: Language) -> Result<Self, Fault> {
        let mut read = Self::default();
        let mut words = Words::new(text, 0, language);
        while let Some(word) = words.next() {
            let command = COMMANDS.abbreviated(word, language).ok_or_else(|| no_command(word, &words))?;
            if command.english() == "Option" && !read.setup.twins.is_empty() {
                let message = "Popeye stops reading at an option that follows a twin, so the rest of this problem is left out";
                let warning = Fault::warning("dropped", message, words.span());
                read.warnings.push(warning.with_help("put the options before the first twin"));
                break;
            }
            read.read_command(command.english(), &mut words)?;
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
        fill_underworld(&mut read.setup);
        name_alice_chess(&mut read.setup);
        Ok(read)
    }

    fn read_command(&mut self, command: &str, words: &mut Words<'_>) -> Result<(), Fault> {
        let Self { setup, heading, warnings, has_early_invisibles } = self;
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
        let forgets = matches!(command, "Pieces" | "Forsyth") && setup.invisibles > 0;
        if forgets && setup.pieces.is_empty() && setup.first_diagram.is_empty() && !*has_early_invisibles {
            *has_early_invisibles = true;
            let message =
                format!("the invisible pieces are kept, though Popeye itself would forget them at {command}");
            let warning = Fault::warning("dropped", message, words.span());
            warnings.push(warning.with_help("`problemkit convert --to popeye` mends the file"));
        } else if forgets && !*has_early_invisibles {
            setup.invisibles = 0;
            let message =
                format!("the invisible pieces are left out, since Popeye forgets them at {command}");
            let warning = Fault::warning("dropped", message, words.span());
            warnings.push(warning.with_help("put TotalInvisible in the last Pieces command"));
        }
        match command {
            "BeginProblem" if setup.pieces.is_empty() => {}
            "Remark" | "Author" | "Origin" | "Title" | "Award" => heading.add(command, words.rest_of_line()),
            "Pieces" => setup.invisibles = read_pieces(words, &mut setup.pieces)?.unwrap_or(setup.invisibles),
            "Forsyth" => {
                let added = read_forsyth(words, warnings)?;
                warnings.extend(remove_covered(&mut setup.pieces, &added));
                setup.pieces.extend(added);
                setup.check_size()?;
            }
            "InitialGameArray" => {
                let lost = std::mem::replace(&mut setup.pieces, game_array(&[], words.span()));
                warnings.extend(lost.first().map(|first| {
                    let message =
                        "the pieces before InitialGameArray are left out, since it sets every square";
                    Fault::warning("dropped", message, first.span.clone())
                }));
            }
            "Stipulation" => stipulate(setup, read_stipulation(words)?),
            "SStipulation" => stipulate(setup, read_structured_stipulation(words)?),
            "Condition" => {
                for condition in read_conditions(words, warnings)? {
                    // After `a=>b`, imitators are given again for the target.
                    let is_for_target = name_of(&condition) == "Imitator"
                        && !setup.first_diagram.is_empty()
                        && has_condition(&setup.conditions, "Imitator");
                    match condition.split_once(' ').filter(|_| is_for_target) {
                        Some((_, squares)) => {
                            setup.target_imitators = Square::list(squares).unwrap_or_default()
                        }
                        None => setup.conditions.push(condition),
                    }
                }
            }
            "Option" => {
                let start = words.span().start;
                for option in read_options(words, warnings)? {
                    warnings.extend(setup.add_option(option, start..words.span().end));
                }
            }
            "Twin" | "ZeroPosition" => {
                setup.zero_position |= command == "ZeroPosition";
                setup.twins.push(Twinning::read(words, warnings)?);
            }
            "Protocol" | "LaTeX" | "LaTeXPieces" => {
                let message = format!("{command} only concerns a file that Popeye writes, and is left out");
                warnings.push(Fault::warning("dropped", message, words.span()));
                if command != "LaTeXPieces" {
                    words.rest_of_line();
                }
                let language = words.language;
                while command != "Protocol" && words.take_if(|code| Walk::known(code, language)).is_some() {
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

/// Unlike `Pieces`, `Forsyth` sends no piece to the underworld.
fn remove_covered(pieces: &mut Vec<Placed>, added: &[Placed]) -> Vec<Fault> {
    let covered = pieces.extract_if(.., |piece| added.iter().any(|new| new.square == piece.square));
    covered.map(|piece| piece.covered()).collect()
}

/// A piece whose square is given again waits under it, if the conditions ever bring it up.
fn fill_underworld(setup: &mut Setup) {
    if setup.condition_lists().any(|conditions| Traits::of(conditions).has(Trait::Underworld)) {
        let pieces = std::mem::take(&mut setup.pieces);
        for (index, piece) in pieces.iter().enumerate() {
            let is_covered = pieces[index + 1..].iter().any(|later| later.square == piece.square);
            if is_covered { &mut setup.underworld } else { &mut setup.pieces }.push(piece.clone());
        }
    }
}

/// A piece on one of Alice's boards turns that condition on.
fn name_alice_chess(setup: &mut Setup) {
    if setup.pieces.iter().any(|piece| piece.spec.properties.meets(Properties::ALICE)) {
        setup.edit_conditions(|conditions| {
            conditions.extend((!has_condition(conditions, "AliceChess")).then(|| "AliceChess".to_owned()));
        });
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
