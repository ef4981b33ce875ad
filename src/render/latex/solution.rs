//! The solution and the remarks, which the package gathers and prints later.

use super::command;
use super::heading::lines;
use super::text::{Speller, escape};
use crate::latex::words;
use crate::model::{CorrectnessState, Problem};
use crate::popeye::is_move_line;
use crate::render::article::{Article, Twin, credits};
use crate::render::layout::{Row, Step, Token};
use crate::render::prose::put;

/// A narrow column has no room for more.
const DEEPEST_INDENT: usize = 5;

pub(super) fn write(problem: &Problem, article: &Article, speller: &Speller) -> String {
    let solved = article.twins.iter().filter(|twin| !twin.solution.is_empty());
    let rows: Vec<_> = solved.flat_map(|twin| twin_rows(twin, speller)).collect();
    let release = &problem.releases[article.release];
    let faults =
        release.correctnesses.iter().filter(|it| it.state != CorrectnessState::Sound || it.text.is_some());
    let mut remarks: Vec<_> = faults.map(|verdict| verdict.to_line()).collect();
    remarks.extend(credits::comments(problem, release));
    remarks.extend(credits::references(problem, false));
    let (mut out, remarks) = (String::new(), lines(&remarks));
    // The package prints remarks only after a solution.
    if !rows.is_empty() || !remarks.is_empty() {
        put!(&mut out, "\\solution{{{}}}\n", rows.join("\\newline\n  "));
    }
    command(&mut out, "comment", &remarks);
    out
}

fn twin_rows(twin: &Twin, speller: &Speller) -> Vec<String> {
    let title = |english| format!("\\textit{{{}:}} ", escape(words::translated(english, speller.language)));
    let mut rows = Vec::new();
    for phase in twin.solution.unpaired_phases() {
        let first = rows.len();
        rows.extend(phase.rows.iter().map(|it| row(it, &twin.solution.steps, speller)));
        if phase.title == "Set play" {
            rows[first].insert_str(0, &title(phase.title));
        }
    }
    rows.extend(twin.solution.text.iter().map(|line| escape(line)).filter(|line| !line.is_empty()));
    // A solution that is only text has the letters of all twins in it.
    if let Some(first) = rows.first_mut().filter(|_| !twin.solution.steps.is_empty()) {
        if twin.change.ends_with("duplex") {
            first.insert_str(0, &title("Duplex"));
        }
        if twin.label.ends_with(')') {
            first.insert_str(0, &format!("\\textbf{{{}}} ", escape(twin.label.trim_start_matches('+'))));
        }
    }
    rows
}

fn closes_threat(tokens: &[Token]) -> bool {
    matches!(tokens.last(), Some(Token::Move(shown)) if shown.close == ")")
}

fn row(row: &Row, steps: &[Step], speller: &Speller) -> String {
    let word = |english| escape(words::translated(english, speller.language));
    let spell = |token: &Token| match token {
        Token::Word(english) => word(english),
        Token::Comment(comment) if comment == "zugzwang" => word("zugzwang"),
        Token::Comment(comment) if comment.starts_with(['(', '[']) && comment.ends_with([')', ']']) => {
            format!("\\pklabel{{{}}}", escape(comment))
        }
        Token::Comment(comment) => format!("\\pknote{{{}}}", escape(comment)),
        // Without its number, `~` would announce a threat.
        Token::Move(shown) if shown.text.starts_with('~') && !steps[shown.steps[0]].opens_number => {
            let number = steps[shown.steps[0]].number;
            format!("{}{number}...{}{}", shown.open, speller.phrase(&shown.text), shown.close)
        }
        Token::Move(shown) if shown.is_key => {
            format!("{}\\textbf{{{}}}{}", shown.open, speller.phrase(&shown.text), shown.close)
        }
        Token::Move(shown) => format!("{}{}{}", shown.open, speller.phrase(&shown.text), shown.close),
    };
    let mut tokens = String::new();
    for (place, token) in row.tokens.iter().enumerate() {
        // After a comment a reply has its number, so a move without one is an alternative.
        tokens.push_str(match (row.tokens[..place].last(), token) {
            (None, _) => "",
            (Some(Token::Comment(_)), Token::Move(shown)) if !is_move_line(&shown.text) => ", ",
            _ => " ",
        });
        // A note on the last threat stays inside the bracket, or it would pass for one on the key.
        match (token, tokens.strip_suffix(") ").filter(|_| closes_threat(&row.tokens[..place]))) {
            (Token::Comment(_), Some(open)) => {
                tokens.replace_range(open.len().., &format!(" {})", spell(token)))
            }
            _ => tokens.push_str(&spell(token)),
        }
    }
    match row.indent.min(DEEPEST_INDENT) {
        0 => tokens,
        indent => format!("\\hspace*{{{indent}em}}{tokens}"),
    }
}
