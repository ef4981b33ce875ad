//! Verdicts as the model stores them, and as one line of text.

use crate::model::{Correctness, CorrectnessState};

const US: &str = "problemkit";
const WORDS: [(CorrectnessState, &str); 5] = [
    (CorrectnessState::Sound, "C+"),
    (CorrectnessState::Cooked, "Cooked"),
    (CorrectnessState::Dualed, "Has duals"),
    (CorrectnessState::Unsolvable, "No solution"),
    (CorrectnessState::Illegal, "Illegal position"),
];
/// With its word and solver, a text this long still fits a line of Popeye's.
const LONGEST_TEXT: usize = 120;

impl Correctness {
    /// A verdict that problemkit has reached with `solver`.
    pub(crate) fn ours(state: CorrectnessState, solver: &str, text: Option<&str>) -> Self {
        let by = if solver.contains(US) { solver.to_owned() } else { format!("{solver}, run by {US}") };
        let shortened = |text: &str| match text.len() > LONGEST_TEXT {
            true => {
                let start = &text[..text.floor_char_boundary(LONGEST_TEXT)];
                format!("{} ...", start.rsplit_once(' ').map_or(start, |(words, _)| words))
            }
            false => text.to_owned(),
        };
        Self { state, by: Some(by), text: text.map(shortened) }
    }

    /// Whether problemkit has reached it, and so may replace it.
    pub(crate) fn is_ours(&self) -> bool {
        self.by.as_ref().is_some_and(|by| by.contains(US))
    }

    /// `Cooked (problemkit 0.1.1): 1.Qa2 also solves`
    pub(crate) fn to_line(&self) -> String {
        let word = WORDS.iter().find(|(state, _)| *state == self.state).map_or("", |(_, word)| word);
        let by = self.by.as_ref().map_or(String::new(), |by| format!(" ({by})"));
        let text = self.text.as_deref().map(str::trim).filter(|text| !text.is_empty());
        format!("{word}{by}{}", text.map_or(String::new(), |text| format!(": {text}")))
    }

    /// The inverse of [`to_line`](Self::to_line), for a verdict of ours.
    pub(crate) fn from_line(line: &str) -> Option<Self> {
        let (word, rest) = line.split_once(" (")?;
        let (state, _) = WORDS.into_iter().find(|(_, known)| *known == word)?;
        let (by, rest) = rest.split_once(')')?;
        let text = if rest.is_empty() { None } else { Some(rest.strip_prefix(": ")?.to_owned()) };
        Some(Self { state, by: Some(by.to_owned()), text }).filter(Self::is_ours)
    }
}
