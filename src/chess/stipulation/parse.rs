//! Reads a stipulation as Popeye, magazines and databases spell it.

use std::str::FromStr;

use xsdkit_runtime::diagnostics::nearest;

use super::{Form, GOALS, Goal, Intro, Length, Play, Scheme, Series, Stipulation};
use crate::chess::{Side, Square};

/// The text is no stipulation, or no scheme.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unknown;

/// Twice this, in plies, still fits a length of the model.
const MOST_MOVES: u32 = (1 << 30) - 1;

const QUOTES: [char; 13] = ['"', '\'', '‘', '’', '‚', '“', '”', '„', '«', '»', '‹', '›', '`'];
const WIN: [&str; 7] = ["+", "win", "white wins", "white to play and win", "gewinn", "gain", "выигрыш"];
const DRAW: [&str; 7] = ["=", "draw", "white draws", "white to play and draw", "remis", "nulle", "ничья"];

const SERIES: [(&str, Option<Series>); 5] = [
    ("", None),
    ("ser", Some(Series::Plain)),
    ("series", Some(Series::Plain)),
    ("pser", Some(Series::Parry)),
    ("phser", Some(Series::HelpfulParry)),
];

/// Series play as German magazines abbreviate it.
const SHORT_SERIES: [(&str, Play); 3] = [("sh", Play::Help), ("sd", Play::Direct), ("ss", Play::SelfPlay)];

const PLAYS: [(&str, Play); 17] = [
    ("", Play::Direct),
    ("h", Play::Help),
    ("s", Play::SelfPlay),
    ("r", Play::Reflex),
    ("hs", Play::HelpSelf),
    ("hr", Play::HelpReflex),
    ("semi-r", Play::SemiReflex),
    ("semi-hr", Play::HelpSemiReflex),
    ("reci-h", Play::Reciprocal(None)),
    ("help", Play::Help),
    ("hilfs", Play::Help),
    ("self", Play::SelfPlay),
    ("selbst", Play::SelfPlay),
    ("reflex", Play::Reflex),
    ("semi-reflex", Play::SemiReflex),
    ("helpself", Play::HelpSelf),
    ("help-self", Play::HelpSelf),
];

const GOAL_WORDS: [(&str, Goal); 13] = [
    ("mate", Goal::Mate),
    ("matt", Goal::Mate),
    ("mat", Goal::Mate),
    ("мат", Goal::Mate),
    ("stalemate", Goal::Stalemate),
    ("patt", Goal::Stalemate),
    ("pat", Goal::Stalemate),
    ("pg", Goal::ProofGame),
    ("spg", Goal::ProofGame),
    ("bp", Goal::ProofGame),
    ("proof game", Goal::ProofGame),
    ("proofgame", Goal::ProofGame),
    ("a->b", Goal::AToB),
];

impl FromStr for Stipulation {
    type Err = Unknown;

    fn from_str(text: &str) -> Result<Self, Unknown> {
        let text = text.trim_matches(|c: char| c.is_whitespace() || QUOTES.contains(&c));
        let folded = fold(text);
        match folded.as_str() {
            word if WIN.contains(&word) => Ok(Self::Win),
            word if DRAW.contains(&word) => Ok(Self::Draw),
            other => form(other).map(Self::Form).or_else(|| structured(text)).ok_or(Unknown),
        }
    }
}

impl Stipulation {
    /// The usual stipulation that a mistyped one is closest to, if one is close.
    pub fn nearest(text: &str) -> Option<String> {
        let folded = fold(text);
        let length = folded.trim_matches(|c: char| !c.is_ascii_digit());
        let usual =
            ["h#", "#", "s#", "r#", "h=", "s=", "hs#", "ser-h#", "ser-#", "ser-s#", "semi-r#", "reci-h#"];
        let words = ["mate in ", "helpmate in ", "selfmate in ", "proof game in "];
        let mut candidates: Vec<_> =
            usual.iter().chain(&words).map(|start| format!("{start}{length}")).collect();
        candidates.retain(|candidate| !length.is_empty() && form(candidate).is_some());
        nearest(&folded, candidates.iter().map(String::as_str).chain(["win", "draw"])).map(str::to_owned)
    }
}

/// In lower case, with plain signs for typographic ones.
fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '‡' | '≠' | '♯' | '＃' => folded.push('#'),
            '–' | '—' | '−' | '‑' => folded.push('-'),
            '×' => folded.push('x'),
            '∗' | '✱' => folded.push('*'),
            '√' | '✓' => folded.push('v'),
            '→' => folded.push_str("->"),
            '⇒' => folded.push_str("=>"),
            '½' => folded.push_str(".5"),
            '…' => folded.push_str("..."),
            _ if c.is_whitespace() => folded.push(' '),
            _ => folded.extend(c.to_lowercase()),
        }
    }
    folded
}

/// Takes the first of `words` that `rest` starts with, after any spaces.
fn eat(rest: &mut &str, words: &[&str]) -> bool {
    words.iter().find_map(|word| rest.trim_start().strip_prefix(word)).map(|after| *rest = after).is_some()
}

fn take_number(rest: &mut &str) -> Option<u32> {
    let text = rest.trim_start();
    let after = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = text[..text.len() - after.len()].parse().ok().filter(|&number| number <= MOST_MOVES)?;
    *rest = after;
    Some(number)
}

fn take_length(rest: &mut &str) -> Option<Length> {
    let moves = take_number(rest)?;
    Some(Length { moves, half: !eat(rest, &[".0", ",0"]) && eat(rest, &[".5", ",5"]) })
}

/// Takes the longest sign of a goal, or one of `words`.
fn take_goal(rest: &mut &str, words: &[(&str, Goal)]) -> Option<Goal> {
    let text = rest.trim_start();
    let signs = GOALS.iter().map(|&(goal, sign, _)| (sign, goal)).chain(words.iter().copied());
    let longest = signs.filter(|(sign, _)| text.starts_with(sign)).max_by_key(|(sign, _)| sign.len());
    let on = |letter| Square::leading(text.strip_prefix(letter)?);
    let (size, goal) = match longest {
        Some((sign, goal)) => (sign.len(), goal),
        None => ("za1".len(), on('z').map(Goal::Target).or(on('k').map(Goal::Kiss))?),
    };
    *rest = &text[size..];
    Some(goal)
}

/// The goals that a structure in lower case names.
pub(super) fn goals_in(mut rest: &str) -> impl Iterator<Item = Goal> {
    std::iter::from_fn(move || {
        loop {
            if let Some(goal) = take_goal(&mut rest, &[]) {
                return Some(goal);
            }
            rest = rest.strip_prefix(|_| true)?;
        }
    })
}

fn structured(text: &str) -> Option<Stipulation> {
    let (side, structure) = text.split_once(' ')?;
    let side = match side.to_ascii_lowercase().as_str() {
        "white" | "weiss" | "blanc" => Side::White,
        "black" | "schwarz" | "noir" => Side::Black,
        _ => return None,
    };
    let mut after_goal = structure;
    let has_goal =
        structure.contains('[') || take_goal(&mut after_goal, &[]).is_some() && after_goal.is_empty();
    let is_part = |c: char| c.is_ascii_graphic() && !matches!(c, ',' | ';');
    (has_goal && structure.chars().all(is_part)).then(|| Stipulation::Structured(side, structure.to_owned()))
}

fn form(mut rest: &str) -> Option<Form> {
    let mut exact = eat(&mut rest, &["exact-", "exact"]);
    let (mut after, mut intro) = (rest, None);
    if let Some(moves) = take_number(&mut after).filter(|_| eat(&mut after, &["->"])) {
        (intro, rest) = (Some(Intro { moves, exact }), after);
        exact = eat(&mut rest, &["exact-"]);
    }
    // Prefixes overlap, as in `s#2`, `sh#2`, `ser-#2` and `stalemate in 2`, so each is tried.
    let rest = rest.trim_start();
    let spelt_out = SERIES
        .iter()
        .filter_map(|&(word, series)| Some((series, rest.strip_prefix(word)?)))
        .flat_map(|(series, rest)| {
            let rest = if series.is_some() { rest.trim_start_matches(['-', '.', ' ']) } else { rest };
            PLAYS.iter().filter_map(move |&(word, play)| Some((series, play, rest.strip_prefix(word)?)))
        });
    let short = SHORT_SERIES
        .iter()
        .filter_map(|&(word, play)| Some((Some(Series::Plain), play, rest.strip_prefix(word)?)));
    spelt_out
        .chain(short)
        .find_map(|(series, play, rest)| Some(Form { intro, exact, series, ..after_play(play, rest)? }))
}

fn after_play(mut play: Play, mut rest: &str) -> Option<Form> {
    if play == Play::Reciprocal(None) && eat(&mut rest, &["("]) {
        play = Play::Reciprocal(Some(take_goal(&mut rest, &[]).filter(|_| eat(&mut rest, &[")"]))?));
    }
    let mut form = match take_goal(&mut rest, &GOAL_WORDS) {
        Some(goal) => {
            eat(&mut rest, &["in ", "en ", "в "]);
            Form::new(play, goal, take_length(&mut rest))
        }
        // `2#`
        None => {
            let length = take_length(&mut rest)?;
            let goal =
                take_goal(&mut rest, &[]).filter(|goal| matches!(goal, Goal::Mate | Goal::Stalemate))?;
            Form::new(play, goal, Some(length))
        }
    };
    eat(&mut rest, &["moves", "move", "zügen", "zug", "coups", "coup", "ходов", "хода", "ход"]);
    loop {
        if eat(&mut rest, &["*", "(*)"]) {
            form.set_plays = form.set_plays.checked_add(1)?;
        } else if eat(&mut rest, &["v"]) {
            form.tries = form.tries.checked_add(1)?;
        } else {
            break;
        }
    }
    // `v...` says that there are more tries.
    if form.tries > 0 {
        eat(&mut rest, &["..."]);
    }
    form.by_black = !play.is_help() && eat(&mut rest, &["by black"]);
    if !rest.trim().is_empty() {
        // A second bare number would more likely be a slip than a count of solutions.
        let is_apart = rest.starts_with([' ', '(', ',', ';']) && rest.trim().parse::<u32>().is_err();
        let scheme = rest.trim_start_matches([',', ';']).parse().ok();
        form.scheme = Some(scheme.filter(|_| is_apart && form.length.is_some())?);
    }
    Some(form)
}

/// Reads `2.1.1.1`, `0.2;1.1`, `2.1...`, `2` or `2 solutions`, maybe in brackets.
impl FromStr for Scheme {
    type Err = Unknown;

    fn from_str(text: &str) -> Result<Self, Unknown> {
        let folded = fold(text);
        let text = folded.trim_matches(|c| matches!(c, ' ' | '(' | ')') || QUOTES.contains(&c));
        let words =
            ["solutions", "solution", "sols.", "sols", "sol.", "sol", "lösungen", "lösung", "решения"];
        let text = words.iter().find_map(|word| text.strip_suffix(word)).unwrap_or(text).trim_end();
        let mut solutions = None;
        for branches in text.trim_end_matches('.').split(['.', ';']) {
            // A 0 stands for the ply that set play and half moves leave out.
            match branches.parse::<u32>().map_err(|_| Unknown)? {
                0 => {}
                branches => solutions = Some(branches.checked_mul(solutions.unwrap_or(1)).ok_or(Unknown)?),
            }
        }
        Ok(Self { text: text.to_owned(), solutions: solutions.ok_or(Unknown)? })
    }
}
