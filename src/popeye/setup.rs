//! What Popeye is told about a problem.

use super::{
    Command, Fault, Language, Placed, Properties, Spanned, Twinning, Words, read_conditions, read_options,
};
use crate::chess::catalogue::{OPTIONS, name_of};

/// A problem without its solution and its heading. All words are English.
#[derive(Clone, Debug, Default)]
pub(crate) struct Setup {
    /// The diagram. Of two pieces on one square, the later counts.
    pub pieces: Vec<Placed>,
    /// Where `a=>b` starts.
    pub first_diagram: Vec<Placed>,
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
}

/// Far above real use. Each twin repeats work on the whole problem, so the product must be bounded.
const MOST_PIECES: usize = 1024;
const MOST_INVISIBLES: usize = 64;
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
            ("pieces", self.pieces.len() + self.first_diagram.len(), MOST_PIECES),
            ("invisible pieces", invisibles.into(), MOST_INVISIBLES),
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

    /// Files English text such as `Defence 1` or `Circe RexInclusive` where it belongs, as it is written.
    pub fn add_option_or_condition(&mut self, text: &str) {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let words = Words::new(&text, 0, Language::English);
        let mut unknown = Vec::new();
        let is_condition = read_conditions(&mut words.clone(), &mut unknown).is_ok() && unknown.is_empty();
        let is_option = OPTIONS.exact(name_of(&text), Language::English).is_some()
            || !is_condition && OPTIONS.abbreviated(name_of(&text), Language::English).is_some();
        if is_option { self.options.push(text) } else { self.conditions.push(text) }
    }

    /// The options with their names in full, whatever way they were written.
    pub(super) fn spelt_options(&self) -> Vec<String> {
        let spelt =
            |text: &String| read_options(&mut Words::new(text, 0, Language::English), &mut Vec::new());
        self.options.iter().flat_map(|text| spelt(text).unwrap_or_default()).collect()
    }

    /// The commands of all twins.
    pub(super) fn commands(&self) -> impl Iterator<Item = &Command> {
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

    /// Whether any twin has this condition.
    pub(super) fn has_condition(&self, name: &str) -> bool {
        let later = self.commands().flat_map(|command| match command {
            Command::Conditions(conditions) => conditions.as_slice(),
            _ => &[],
        });
        self.conditions.iter().chain(later).any(|text| name_of(text).eq_ignore_ascii_case(name))
    }

    /// Whether the problem needs the two boards of Alice chess.
    pub(super) fn is_alice(&self) -> bool {
        self.properties().meets(Properties::ALICE) || self.has_condition("AliceChess")
    }
}
