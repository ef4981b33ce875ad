//! What Popeye is told about a problem.

use std::ops::Range;

use xsdkit_runtime::diagnostics::quoted;

use super::conditions::unknown_words;
use super::{Command, Fault, Language, Placed, Properties, Spanned, Square, Twinning, Words, read_options};
use crate::chess::catalogue::{OPTIONS, has_condition, name_of};
use crate::play::Limits;

/// A problem without its solution and its heading. All words are English.
#[derive(Clone, Debug, Default)]
pub(crate) struct Setup {
    /// The diagram. Of two pieces on one square, the later counts.
    pub pieces: Vec<Placed>,
    /// Where `a=>b` starts.
    pub first_diagram: Vec<Placed>,
    /// Where the imitators of the target of `a=>b` stand. Those of its start are a condition.
    pub target_imitators: Vec<Square>,
    /// The pieces that wait under others in Ghost chess and its like, the lowest first.
    pub underworld: Vec<Placed>,
    pub invisibles: u8,
    pub stipulation: Option<Spanned<String>>,
    /// With imitators and holes.
    pub conditions: Vec<String>,
    pub options: Vec<String>,
    /// Whether only the twins are solved.
    pub zero_position: bool,
    /// Those that follow the diagram.
    pub twins: Vec<Twinning>,
    /// Properties that an output names though no piece has them yet.
    pub other_properties: Properties,
    /// They bound the board and the moves that are built from it.
    pub limits: Limits,
}

/// Far above real use. Each twin repeats work on the whole problem, so the product must be bounded.
const MOST_PIECES: usize = 1024;
const MOST_INVISIBLES: usize = 64;
const MOST_OPTIONS: usize = 1024;
const MOST_TWINS: usize = 10_000;
const MOST_COMMANDS: usize = 50_000;
const MOST_CONDITION_BYTES: usize = 8192;

impl Setup {
    pub fn check_size(&self) -> Result<(), Fault> {
        let bytes = |conditions: &[String]| conditions.iter().map(|text| text.len() + 1).sum();
        let (mut invisibles, mut conditions) = (self.invisibles, bytes(&self.conditions));
        for command in self.commands() {
            match command {
                Command::Invisibles(count) => invisibles = invisibles.max(*count),
                Command::Conditions(later) => conditions = usize::max(conditions, bytes(later)),
                Command::Stipulation(text) => conditions = conditions.max(text.len()),
                _ => {}
            }
        }
        let stipulation = self.stipulation.clone().unwrap_or_default();
        let sizes = [
            ("pieces", self.pieces.len() + self.first_diagram.len() + self.underworld.len(), MOST_PIECES),
            ("invisible pieces", invisibles.into(), MOST_INVISIBLES),
            ("options", self.options.len(), MOST_OPTIONS),
            ("twins", self.twins.len(), MOST_TWINS),
            ("commands in its twins", self.commands().count(), MOST_COMMANDS),
            (
                "bytes of conditions, or of a stipulation",
                conditions.max(stipulation.value.len()),
                MOST_CONDITION_BYTES,
            ),
        ];
        match sizes.into_iter().find(|(_, size, most)| size > most) {
            Some((what, _, most)) => Err(Fault::error(
                "limit",
                format!("this problem has more than {most} {what}"),
                stipulation.span,
            )),
            None => Ok(()),
        }
    }

    /// Adds an option as Popeye does, which has one list of lost castlings and one kind of duplex.
    /// Returns a warning if that leaves an option out.
    pub fn add_option(&mut self, text: String, span: Range<usize>) -> Option<Fault> {
        let group = |text: &str| match OPTIONS.abbreviated(name_of(text), Language::English)?.english() {
            "Duplex" | "HalfDuplex" => Some("Duplex"),
            "NoCastling" => Some("NoCastling"),
            _ => None,
        };
        // Past the limit the problem is refused, so the search is not worth its time.
        let own = group(&text).filter(|_| self.options.len() <= MOST_OPTIONS);
        let Some(earlier) = own.and_then(|_| self.options.iter_mut().rfind(|other| group(other) == own))
        else {
            self.options.push(text);
            return None;
        };
        let lost = if own == Some("NoCastling") { std::mem::replace(earlier, text) } else { text };
        let message = format!("{} is left out: Popeye takes only {}", quoted(&lost), quoted(earlier));
        let warning = Fault::warning("dropped", message, span);
        (lost != *earlier).then(|| match own {
            Some("NoCastling") => {
                warning.with_help("list all the squares in one word, as in NoCastling a1h1")
            }
            _ => warning,
        })
    }

    /// Warnings about the twins' conditions that are not in the catalogue.
    pub fn unknown_in_twins(&self) -> impl Iterator<Item = Fault> {
        self.twins.iter().flat_map(|twin| &twin.commands).filter_map(|command| match &command.value {
            Command::Conditions(texts) => texts.iter().find_map(|text| unknown_words(text, &command.span)),
            _ => None,
        })
    }

    /// Whether an option has this full English name.
    pub fn has_option(&self, name: &str) -> bool {
        self.spelt_options().iter().any(|option| name_of(option) == name)
    }

    /// The options with their names in full, whatever way they were written.
    pub fn spelt_options(&self) -> Vec<String> {
        let spelt =
            |text: &String| read_options(&mut Words::new(text, 0, Language::English), &mut Vec::new());
        self.options.iter().flat_map(|text| spelt(text).unwrap_or_default()).collect()
    }

    /// The commands of all twins.
    pub fn commands(&self) -> impl Iterator<Item = &Command> + Clone {
        self.twins.iter().flat_map(|twin| &twin.commands).map(|command| &command.value)
    }

    /// Every property that the problem mentions.
    pub(super) fn properties(&self) -> Properties {
        let added = self.commands().flat_map(|command| match command {
            Command::Add(pieces) => pieces.as_slice(),
            _ => &[],
        });
        let pieces = self.pieces.iter().chain(&self.first_diagram).chain(added);
        pieces.fold(self.other_properties, |all, piece| all.with(piece.spec.properties))
    }

    /// The conditions of the diagram, and those of each twin that has its own.
    pub fn condition_lists(&self) -> impl Iterator<Item = &[String]> {
        let later = self.commands().filter_map(|command| match command {
            Command::Conditions(conditions) => Some(conditions.as_slice()),
            _ => None,
        });
        std::iter::once(self.conditions.as_slice()).chain(later)
    }

    /// Whether any twin has this condition.
    pub fn has_condition(&self, name: &str) -> bool {
        self.condition_lists().any(|conditions| has_condition(conditions, name))
    }

    /// Changes the conditions of the diagram, and those of each twin that has its own.
    pub fn edit_conditions(&mut self, mut edit: impl FnMut(&mut Vec<String>)) {
        edit(&mut self.conditions);
        for command in self.twins.iter_mut().flat_map(|twin| &mut twin.commands) {
            if let Command::Conditions(conditions) = &mut command.value {
                edit(conditions);
            }
        }
    }

    /// Whether the problem needs the two boards of Alice chess.
    pub(super) fn is_alice(&self) -> bool {
        self.properties().meets(Properties::ALICE) || self.has_condition("AliceChess")
    }
}
