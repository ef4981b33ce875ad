//! What reading a solution needs to know about a stipulation.

use super::language::COLORS;
use super::{Fault, Language, Spanned, Words};
use crate::chess::stipulation::{Form, Goal, Length, Play, Stipulation};
use crate::model::{PieceColor, Side};
use crate::play::stipulation::{parse, starter};

/// Which diagram a stipulation asks to reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// A proof game: the diagram, from the game array.
    FromGameArray,
    /// `a=>b`: the second diagram, from the first.
    FromFirstDiagram,
}

pub(crate) fn target_of(stipulation: &str) -> Option<Target> {
    let stipulation: Stipulation = stipulation.parse().ok()?;
    let targets = [(Goal::AToB, Target::FromFirstDiagram), (Goal::ProofGame, Target::FromGameArray)];
    targets
        .into_iter()
        .find(|(wanted, _)| stipulation.has_goal(|goal| goal == *wanted))
        .map(|(_, target)| target)
}

/// How the solutions of a stipulation are numbered and laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SolutionLayout {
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

impl SolutionLayout {
    pub fn of(stipulation: &str) -> Self {
        let unknown = Self {
            first: Side::White,
            starts_late: false,
            in_lines: None,
            opens_without_battle: false,
            restarts: false,
        };
        match stipulation.parse() {
            Ok(Stipulation::Form(form)) => Self::of_form(&form),
            Ok(Stipulation::Structured(first, structure)) => {
                let play =
                    structure.chars().skip_while(|c| !c.is_ascii_digit()).find(char::is_ascii_alphabetic);
                let opens_without_battle = matches!(play, Some('h' | 's' | 'H' | 'S'));
                Self { first, opens_without_battle, restarts: true, ..unknown }
            }
            Ok(Stipulation::Win | Stipulation::Draw) => Self { in_lines: Some(false), ..unknown },
            Err(_) => unknown,
        }
    }

    fn of_form(form: &Form) -> Self {
        let (is_help, is_series, has_intro) =
            (form.play.is_help(), form.series.is_some(), form.intro.is_some());
        let black_starts = match (form.play, form.goal) {
            (play, Goal::ProofGame) if play == Play::Direct || is_series => false,
            (Play::Direct, Goal::AToB) => !is_series,
            (Play::HelpSelf, _) => is_series,
            (play, _) => matches!(play, Play::Help | Play::Reciprocal(_)) || form.by_black,
        };
        Self {
            first: if black_starts == has_intro { Side::White } else { Side::Black },
            starts_late: form.length.is_some_and(|length| length.half) && is_help && !is_series,
            in_lines: Some(is_help || is_series || has_intro || form.goal.is_diagram()),
            opens_without_battle: false,
            restarts: has_intro,
        }
    }
}

/// The side that starts the stipulated play.
pub(crate) fn usual_starter(stipulation: &str) -> Side {
    match SolutionLayout::of(stipulation) {
        SolutionLayout { in_lines: None, .. } => starter(&parse(stipulation)),
        SolutionLayout { first, starts_late: true, .. } => first.opponent(),
        SolutionLayout { first, .. } => first,
    }
}

/// The form, if `text` has one with a length and spells it as Popeye does.
fn popeye_form(text: &str) -> Option<Form> {
    let form = text.parse::<Stipulation>().ok()?.form()?.plain();
    (form.length.is_some() && form.to_string().eq_ignore_ascii_case(text)).then_some(form)
}

/// Whether Popeye would take `text` for a stipulation, in English.
pub(crate) fn is_stipulation(text: &str) -> bool {
    popeye_form(text).is_some() || is_structured(text)
}

/// Whether `text` is a side and then a structure, in English: `Black 4h[#]`.
pub(crate) fn is_structured(text: &str) -> bool {
    matches!(text.parse(), Ok(whole @ Stipulation::Structured(..)) if whole.to_string().eq_ignore_ascii_case(text))
}

/// A printed stipulation as we keep it. Any other text comes back as it is.
pub(crate) fn in_english(text: &str, language: Language) -> String {
    // Older releases echo what was typed, such as `DIA6.0`.
    if let Some(form) = popeye_form(text.strip_suffix(".0").unwrap_or(text)) {
        return form.to_string();
    }
    let translated = text.split_once(' ').and_then(|(side, structure)| {
        Some(format!("{} {structure}", COLORS.exact(side, language)?.english()))
    });
    translated.unwrap_or_else(|| text.to_owned())
}

/// What the option WhiteToPlay makes of a help stipulation: `h#3.5` of `h#4`.
pub(crate) fn shortened(stipulation: &str) -> Option<String> {
    let form = popeye_form(stipulation)
        .filter(|form| form.play.is_help() && form.series.is_none() && form.intro.is_none())?;
    let moves = form.length.filter(|length| !length.half)?.moves.checked_sub(1)?;
    Some(Form { length: Some(Length { moves, half: true }), ..form }.to_string())
}

/// Reads what follows the command `stipulation`.
pub(crate) fn read_stipulation(words: &mut Words<'_>) -> Result<Spanned<String>, Fault> {
    let what = "a stipulation such as #2 or ser-h=5";
    let word = words.expect(what, |word| word.parse::<Stipulation>().is_ok().then(|| word.to_owned()))?;
    let start = words.span().start;
    let whole = |length: &str| {
        let stipulation: Stipulation = format!("{word}{length}").parse().ok()?;
        stipulation.form()?.length.map(|_| stipulation.to_string())
    };
    let value = match whole("") {
        Some(value) => value,
        None => words.expect("the stipulation's length", whole)?,
    };
    Ok(Spanned { value, span: start..words.span().end })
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
        let is_closed = depth <= 0 && is_structured(&format!("{side} {structure}"));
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
            let layout = SolutionLayout::of(text);
            assert!(is_stipulation(text), "{text}");
            assert_eq!(
                (layout.first, layout.starts_late, layout.in_lines),
                (first, starts_late, in_lines),
                "{text}"
            );
        }
        for text in ["", "#", "Circe", "h#two", "see text", "White 2 x"] {
            assert!(!is_stipulation(text), "{text}");
        }
    }
}
