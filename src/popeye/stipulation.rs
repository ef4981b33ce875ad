//! What reading a solution needs to know about a stipulation.

use super::language::COLORS;
use super::{Fault, Spanned, Square, Words};
use crate::chess::catalogue::{Language, starts_with};
use crate::model::{PieceColor, Side};
use crate::play::stipulation::{DIAGRAM, endstate, parse, starter};

/// The goals, longest first where one starts another. Two more take a square: `z` and `k`.
const GOALS: [&str; 21] = [
    "a=>b", "dia", "##!", "##", "#=", "#", "==", "=", "!#", "!=", "+", "x", "%", "~", "00", "ep", "ctr",
    "ct", "<>r", "<>", "c81",
];

/// Which diagram a stipulation asks to reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// A proof game: the diagram, from the game array.
    FromGameArray,
    /// `a=>b`: the second diagram, from the first.
    FromFirstDiagram,
}

pub(crate) fn target_of(stipulation: &str) -> Option<Target> {
    let text = stipulation.to_ascii_lowercase();
    match () {
        () if text.contains("a=>b") => Some(Target::FromFirstDiagram),
        () if is_structured(&text) && text.contains("dia") || endstate(&parse(&text)).r#type == DIAGRAM => {
            Some(Target::FromGameArray)
        }
        () => None,
    }
}

/// How the solutions of a stipulation are numbered and laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Manner {
    /// The side whose moves follow `1.`.
    pub first: Side,
    /// Whether the stipulated play starts with `1...`.
    pub starts_late: bool,
    /// Whether a line holds one whole solution. None if only the layout can tell.
    pub in_lines: Option<bool>,
    /// Whether a structure starts with help or series play. That must tell where the layout is lost.
    pub opens_without_battle: bool,
    /// Whether the numbers may start again in mid-line.
    pub restarts: bool,
}

impl Manner {
    pub fn of(stipulation: &str) -> Self {
        let text = stipulation.to_ascii_lowercase();
        if let Some((form, _)) = Form::parse(&text) {
            return form.manner();
        }
        let first = if starts_with(&text, "black ") { Side::Black } else { Side::White };
        let in_lines = (!is_structured(&text) && target_of(&text).is_some()).then_some(true);
        let mut play = text.chars().skip_while(|c| !c.is_ascii_digit()).filter(char::is_ascii_alphabetic);
        let opens_without_battle = is_structured(&text) && matches!(play.next(), Some('h' | 's'));
        Self { first, starts_late: false, in_lines, opens_without_battle, restarts: is_structured(&text) }
    }
}

/// The side that starts the stipulated play.
pub(super) fn usual_starter(stipulation: &str) -> Side {
    match Manner::of(stipulation) {
        _ if !is_stipulation(stipulation) => starter(&parse(stipulation)),
        Manner { first, starts_late: true, .. } => first.opponent(),
        Manner { first, .. } => first,
    }
}

/// A stipulation of the traditional kind, such as `2->ser-h#4`.
struct Form<'a> {
    has_intro: bool,
    is_series: bool,
    play: &'a str,
    goal: &'a str,
    has_half: bool,
}

impl<'a> Form<'a> {
    /// The form of `text`, which is in lower case, and its length.
    fn parse(text: &'a str) -> Option<(Self, &'a str)> {
        let mut rest = text.strip_prefix("exact-").unwrap_or(text);
        let intro = rest.split_once("->").filter(|(count, _)| count.parse::<u32>().is_ok());
        rest = intro.map_or(rest, |(_, after)| after.strip_prefix("exact-").unwrap_or(after));
        let mut take = |choices: &[&'a str]| {
            let found = choices.iter().copied().find(|choice| rest.starts_with(choice))?;
            rest = &rest[found.len()..];
            Some(found)
        };
        let is_series = take(&["ser-", "pser-", "phser-"]).is_some();
        let play = take(&["reci-h", "semi-r", "hs", "hr", "h", "s", "r"]).unwrap_or("");
        if play == "reci-h" && rest.starts_with('(') {
            rest = rest.split_once(')')?.1;
        }
        let to_square = || rest.strip_prefix(['z', 'k']).and_then(Square::leading).map(|_| &rest[..3]);
        let goal = GOALS.into_iter().find(|goal| rest.starts_with(goal)).or_else(to_square)?;
        let length = &rest[goal.len()..];
        let whole = length.strip_suffix(".5").unwrap_or(length);
        let form = Self { has_intro: intro.is_some(), is_series, play, goal, has_half: whole != length };
        whole.bytes().all(|byte| byte.is_ascii_digit()).then_some((form, length))
    }

    fn is_help(&self) -> bool {
        matches!(self.play, "h" | "reci-h" | "hs" | "hr")
    }

    fn manner(&self) -> Manner {
        let is_help = self.is_help();
        let black_starts = match (self.play, self.goal) {
            (_, "dia") if self.play.is_empty() || self.is_series => false,
            ("", "a=>b") => !self.is_series,
            ("hs", _) => self.is_series,
            (play, _) => matches!(play, "h" | "reci-h"),
        };
        Manner {
            first: if black_starts == self.has_intro { Side::White } else { Side::Black },
            starts_late: self.has_half && is_help && !self.is_series,
            in_lines: Some(
                is_help || self.is_series || self.has_intro || matches!(self.goal, "dia" | "a=>b"),
            ),
            opens_without_battle: false,
            restarts: self.has_intro,
        }
    }
}

/// Whether Popeye would take `text` for a stipulation, in English.
pub(crate) fn is_stipulation(text: &str) -> bool {
    is_structured(text)
        || Form::parse(&text.to_ascii_lowercase()).is_some_and(|(_, length)| !length.is_empty())
}

/// Whether `text` is a side and then a structure, in English: `Black 4h[#]`.
pub(crate) fn is_structured(text: &str) -> bool {
    let Some((side, structure)) = text.split_once(' ') else { return false };
    let is_part = |c: char| c.is_ascii_graphic() && !matches!(c, ',' | ';');
    ["white", "black"].contains(&side.to_ascii_lowercase().as_str())
        && structure.contains('[')
        && structure.chars().all(is_part)
}

/// A printed stipulation as we keep it. Any other text comes back as it is.
pub(crate) fn in_english(text: &str, language: Language) -> String {
    // Older releases echo what was typed, such as `DIA6.0`.
    let plain = text.strip_suffix(".0").unwrap_or(text).to_ascii_lowercase();
    if Form::parse(&plain).is_some_and(|(_, length)| !length.is_empty()) {
        return plain;
    }
    let translated = text.split_once(' ').and_then(|(side, structure)| {
        Some(format!("{} {structure}", COLORS.exact(side, language)?.english()))
    });
    translated.unwrap_or_else(|| text.to_owned())
}

/// What the option WhiteToPlay makes of a help stipulation: `h#3.5` of `h#4`.
pub(crate) fn shortened(stipulation: &str) -> Option<String> {
    let (form, length) = Form::parse(stipulation).filter(|(form, _)| form.is_help() && !form.is_series)?;
    let moves = length.parse::<u32>().ok()?.checked_sub(1).filter(|_| !form.has_intro)?;
    Some(format!("{}{moves}.5", stipulation.strip_suffix(length)?))
}

/// Reads what follows the command `stipulation`.
pub(crate) fn read_stipulation(words: &mut Words<'_>) -> Result<Spanned<String>, Fault> {
    let what = "a stipulation such as #2 or ser-h=5";
    let mut text = words.expect(what, |word| {
        Some(word.trim_end_matches(".0").to_ascii_lowercase()).filter(|text| Form::parse(text).is_some())
    })?;
    let start = words.span().start;
    if !is_stipulation(&text) {
        let whole = |length: &str| {
            Some(format!("{text}{}", length.trim_end_matches(".0"))).filter(|whole| is_stipulation(whole))
        };
        text = words.expect("the stipulation's length", whole)?;
    }
    Ok(Spanned { value: text, span: start..words.span().end })
}

/// Reads what follows the command `sstipulation`. The structure may have spaces in it.
pub(crate) fn read_structured_stipulation(words: &mut Words<'_>) -> Result<Spanned<String>, Fault> {
    let language = words.language;
    let side = words.expect("the side that starts", |word| match language.color(word)? {
        PieceColor::White => Some("White"),
        PieceColor::Black => Some("Black"),
        PieceColor::Neutral => None,
    })?;
    let start = words.span().start;
    let (mut structure, mut depth) = (String::new(), 0);
    while let Some(word) = words.peek() {
        let is_closed = depth <= 0 && structure.contains('[');
        let goes_on = word.contains(|c: char| !c.is_alphabetic()) || word.chars().all(|c| "adhs".contains(c));
        if is_closed && !goes_on || structure.len() > LONGEST_STRUCTURE {
            break;
        }
        depth += word.matches(['[', '{', '(']).count() as i64 - word.matches([']', '}', ')']).count() as i64;
        structure.push_str(word);
        words.next();
    }
    let (value, span) = (format!("{side} {structure}"), start..words.span().end);
    match depth == 0 && is_structured(&value) {
        true => Ok(Spanned { value, span }),
        false => Err(Fault::syntax("this structured stipulation lacks a goal or a closing bracket", span)),
    }
}

const LONGEST_STRUCTURE: usize = 1000;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn knows_who_moves_after_the_first_number() {
        let cases = [
            ("#2", Side::White, false, Some(false)),
            ("semi-r+3", Side::White, false, Some(false)),
            ("h#2.5", Side::Black, true, Some(true)),
            ("h002", Side::Black, false, Some(true)),
            ("hs=3.5", Side::White, true, Some(true)),
            ("dia4.5", Side::White, false, Some(true)),
            ("a=>b2", Side::Black, false, Some(true)),
            ("ser-hzb17", Side::Black, false, Some(true)),
            ("2->ser-h#3", Side::White, false, Some(true)),
            ("ser-reci-h(=)#4", Side::Black, false, Some(true)),
            ("Black 4h[#]", Side::Black, false, None),
        ];
        for (text, first, starts_late, in_lines) in cases {
            let manner = Manner::of(text);
            assert!(is_stipulation(text), "{text}");
            assert_eq!(
                (manner.first, manner.starts_late, manner.in_lines),
                (first, starts_late, in_lines),
                "{text}"
            );
        }
        for text in ["", "#", "Circe", "h#two", "see text", "White 2 x"] {
            assert!(!is_stipulation(text), "{text}");
        }
    }
}
