//! The commands that make a twin: as an input gives them, and as an output prints them.

use std::fmt;

use xsdkit_runtime::diagnostics::quoted;

use super::Language;
use super::language::TWINNINGS;
use super::stipulation::{in_english, is_stipulation};
use super::{
    Fault, PieceSpec, Placed, Properties, Spanned, Square, Walk, Words, is_structured, printed_condition,
    read_conditions, read_pieces, read_stipulation, read_structured_stipulation,
};
use crate::model::RotationAngle;

#[derive(Clone, Debug, Default)]
pub(crate) struct Twinning {
    /// Whether it starts from the twin before it, not from the diagram.
    pub continued: bool,
    pub commands: Vec<Spanned<Command>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Command {
    Move(Square, Square),
    Exchange(Square, Square),
    /// Replaces whatever stands there.
    Add(Vec<Placed>),
    /// How many invisible pieces there now are.
    Invisibles(u8),
    Remove(Vec<Square>),
    Substitute(Walk, Walk),
    Rotate(RotationAngle),
    Mirror(Mirror),
    Shift(Square, Square),
    SwapColors,
    Stipulation(String),
    /// Replaces all the conditions.
    Conditions(Vec<String>),
}

/// A reflection, named by two corners that it swaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mirror {
    pub name: &'static str,
    /// Two points of the axis, as files and ranks.
    pub axis: [[&'static str; 2]; 2],
}

impl Mirror {
    pub const ALL: [Self; 4] = [
        Self { name: "a1<-->h1", axis: [["4.5", "1"], ["4.5", "8"]] },
        Self { name: "a1<-->a8", axis: [["1", "4.5"], ["8", "4.5"]] },
        Self { name: "a1<-->h8", axis: [["1", "8"], ["8", "1"]] },
        Self { name: "a8<-->h1", axis: [["1", "1"], ["8", "8"]] },
    ];
}

/// The letter of a twin, from 0: after `z` comes `z1`.
pub(crate) fn twin_label(index: usize) -> String {
    match u8::try_from(index) {
        Ok(index @ ..26) => char::from(b'a' + index).to_string(),
        _ => format!("z{}", index - 25),
    }
}

impl Twinning {
    /// Reads English commands and nothing else, from text that begins at `at`.
    pub fn parse(text: &str, at: usize) -> Result<Self, Fault> {
        let mut words = Words::new(text, at, Language::English);
        let twinning = Self::read(&mut words, &mut Vec::new())?;
        match words.peek() {
            Some(_) => Err(words.expected("a twin's command, such as move or add")),
            None => Ok(twinning),
        }
    }

    /// Reads what follows the command `twin`.
    pub fn read(words: &mut Words<'_>, warnings: &mut Vec<Fault>) -> Result<Self, Fault> {
        let mut twinning = Self::default();
        let language = words.language;
        words.in_twin = true;
        while let Some(row) = words.take_if(|word| TWINNINGS.abbreviated(word, language)) {
            let start = words.span().start;
            let mut pieces = Vec::new();
            let command = match row.english() {
                "Continued" => {
                    twinning.continued = true;
                    None
                }
                "Add" => read_pieces(words, &mut pieces)?.map(Command::Invisibles),
                name => Some(Command::read(name, words, warnings)?),
            };
            let commands = command.into_iter().chain((!pieces.is_empty()).then_some(Command::Add(pieces)));
            twinning.commands.extend(commands.map(|value| Spanned { value, span: start..words.span().end }));
        }
        words.in_twin = false;
        Ok(twinning)
    }

    /// Adds one line of the heading that an output prints, without its letter. `likely` are the
    /// problem's properties.
    pub(super) fn add_printed(
        &mut self,
        line: &str,
        at: usize,
        language: Language,
        likely: Properties,
    ) -> Result<(), Fault> {
        // A condition has gaps as wide as those between changes, so it takes what is no change.
        let mut condition: Option<std::ops::Range<usize>> = None;
        let mut start = 0;
        for part in line.split("  ").map(Some).chain([None]) {
            let span = start..start + part.map_or(0, str::len);
            start = span.end + 2;
            if part.is_some_and(|part| part.trim().is_empty()) {
                continue;
            }
            let printed = |part: &str| Command::printed(part.trim(), at + span.start, language, likely);
            let command = part.map(printed).transpose()?.flatten();
            if part.is_some() && command.is_none() {
                condition = Some(condition.map_or(span.start, |so_far| so_far.start)..span.end);
                continue;
            }
            if let Some(span) = condition.take() {
                self.add_condition(
                    printed_condition(&line[span.clone()], language),
                    at + span.start..at + span.end,
                );
            }
            self.commands
                .extend(command.map(|value| Spanned { value, span: at + span.start..at + span.end }));
        }
        Ok(())
    }

    fn add_condition(&mut self, condition: String, span: std::ops::Range<usize>) {
        match self.commands.last_mut() {
            Some(Spanned { value: Command::Conditions(conditions), .. }) => conditions.push(condition),
            _ => self.commands.push(Spanned { value: Command::Conditions(vec![condition]), span }),
        }
    }
}

impl Command {
    fn read(name: &str, words: &mut Words<'_>, warnings: &mut Vec<Fault>) -> Result<Self, Fault> {
        let language = words.language;
        let walk = |words: &mut Words<'_>| words.expect("a piece's code", |code| Walk::parse(code, language));
        let skip_arrow = |words: &mut Words<'_>| words.take_if(|word| (word == "==>").then_some(()));
        Ok(match name {
            "Move" => Self::Move(words.square()?, words.square()?),
            "Exchange" => Self::Exchange(words.square()?, words.square()?),
            "Shift" => {
                let from = words.square()?;
                skip_arrow(words);
                Self::Shift(from, words.square()?)
            }
            "Remove" => Self::Remove(words.expect("squares such as a1h1", Square::list)?),
            "Substitute" => Self::Substitute(walk(words)?, walk(words)?),
            "Rotate" => Self::Rotate(words.expect("90, 180 or 270", |word| word.parse().ok())?),
            "Mirror" => Self::Mirror(words.expect("a1<-->h1, a1<-->a8, a1<-->h8 or a8<-->h1", |word| {
                Mirror::ALL.into_iter().find(|mirror| mirror.name.eq_ignore_ascii_case(word))
            })?),
            "PolishType" => Self::SwapColors,
            "Stipulation" => Self::Stipulation(read_stipulation(words)?.value),
            "SStipulation" => Self::Stipulation(read_structured_stipulation(words)?.value),
            _ => Self::Conditions(read_conditions(words, warnings)?),
        })
    }

    /// One change in a printed heading. None if it can only be a condition, or part of one.
    fn printed(text: &str, at: usize, language: Language, likely: Properties) -> Result<Option<Self>, Fault> {
        let span = at..at + text.len();
        let unreadable =
            || Fault::syntax(format!("cannot read the twin's change {}", quoted(text)), span.clone());
        let mut words = Words::new(text, at, language);
        let keyword = words.take_if(|word| TWINNINGS.exact(word, language)).map(|row| row.english());
        if let Some(name @ ("Rotate" | "Mirror" | "Shift" | "PolishType")) = keyword {
            return Self::read(name, &mut words, &mut Vec::new()).map(Some);
        }
        let stipulation = in_english(text, language);
        if is_stipulation(&stipulation) {
            return Ok(Some(Self::Stipulation(stipulation)));
        }
        let last_square = |text: &str| {
            text.get(text.len().saturating_sub(2)..).and_then(Square::parse).ok_or_else(unreadable)
        };
        let piece = |text| printed_piece(text, language, likely);
        Ok(if let Some((from, to)) = text.split_once("<-->") {
            Some(Self::Exchange(last_square(from)?, last_square(to)?))
        } else if let Some((from, to)) = text.split_once("-->") {
            Some(Self::Move(last_square(from)?, last_square(to)?))
        } else if let Some((old, new)) = text.split_once(" ==> ") {
            let walk = |code| Walk::parse(code, language).ok_or_else(unreadable);
            Some(Self::Substitute(walk(old)?, walk(new)?))
        } else if text.starts_with('-') {
            Some(Self::Remove(vec![last_square(text)?]))
        } else {
            let added = match text.strip_prefix('+') {
                Some(text) => Some(piece(text).ok_or_else(unreadable)?),
                None => piece(text),
            };
            added.map(|(spec, square)| Self::Add(vec![Placed { spec, square, span: span.clone() }]))
        })
    }
}

/// Reads `wrGa1`: the colour, the properties, the code and the square.
fn printed_piece(text: &str, language: Language, likely: Properties) -> Option<(PieceSpec, Square)> {
    let (piece, square) = text.split_at_checked(text.len().checked_sub(2)?)?;
    let (letters, code) = piece.split_at(piece.find(|c: char| !c.is_ascii_lowercase())?);
    let (color, letters) = letters.split_at_checked(1)?;
    let color = language.color_of_letter(color.chars().next()?)?;
    let walk = Walk::parse(code, language)?;
    let properties = Properties::from_letters(letters, language, walk, &[likely])?;
    Some((PieceSpec { color: Some(color), walk, properties }, Square::parse(square)?))
}

/// The English commands, without the word `twin`.
impl fmt::Display for Twinning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let continued = self.continued.then(|| "Continued".to_owned());
        let commands = self.commands.iter().map(|command| command.value.to_string());
        f.write_str(&continued.into_iter().chain(commands).collect::<Vec<_>>().join(" "))
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(from, to) => write!(f, "Move {from} {to}"),
            Self::Exchange(one, other) => write!(f, "Exchange {one} {other}"),
            Self::Add(pieces) => {
                f.write_str("Add")?;
                pieces.iter().try_for_each(|piece| match piece.color() {
                    Some(color) => write!(f, " {color} {piece}"),
                    None => Ok(()),
                })
            }
            Self::Invisibles(count) => write!(f, "Add TotalInvisible {count}"),
            Self::Remove(squares) => write!(f, "Remove {}", Square::join(squares.iter().copied())),
            Self::Substitute(old, new) => write!(f, "Substitute {old} {new}"),
            Self::Rotate(angle) => write!(f, "Rotate {angle}"),
            Self::Mirror(mirror) => write!(f, "Mirror {}", mirror.name),
            Self::Shift(from, to) => write!(f, "Shift {from} {to}"),
            Self::SwapColors => f.write_str("PolishType"),
            Self::Stipulation(text) if is_structured(text) => write!(f, "SStipulation {text}"),
            Self::Stipulation(text) => write!(f, "Stipulation {text}"),
            Self::Conditions(conditions) => write!(f, "Condition {}", conditions.join(" ")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_printed_heading_gives_the_commands_that_made_it() {
        let cases = [
            ("wKc2-->b2  sKb5<-->sBa5  ", Language::German, "Move c2 b2 Exchange b5 a5"),
            ("+wrSa5  -wPb5  bSb5", Language::English, "Add white Royal Sa5 Remove b5 Add black Sb5"),
            (
                "T ==> L  Verschiebung a1 ==> a2  Drehung 90",
                Language::German,
                "Substitute R B Shift a1 a2 Rotate 90",
            ),
            ("CouleurEchange  miroir a8<-->h1", Language::French, "PolishType Mirror a8<-->h1"),
            (
                "+2  Isardam    TypeB  -bB1a1",
                Language::English,
                "Stipulation +2 Condition Isardam TypeB Remove a1",
            ),
            ("Schwarz 4h[#]  ", Language::German, "SStipulation Black 4h[#]"),
        ];
        for (line, language, commands) in cases {
            let mut twinning = Twinning::default();
            twinning.add_printed(line, 0, language, Properties::NONE).unwrap();
            assert_eq!(twinning.to_string(), commands);
            assert_eq!(Twinning::parse(commands, 0).unwrap().to_string(), commands);
        }
    }

    #[test]
    fn letters_go_on_past_z() {
        assert_eq!([0, 25, 26, 300].map(twin_label), ["a", "z", "z1", "z275"]);
    }
}
