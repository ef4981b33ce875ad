//! Respells a printed solution for the readers of typed ones, which know English letters.

use super::plain::Plain;
use crate::chess::catalogue::{Language, Walk};
use crate::latex::words;

/// `printed` with English letters and words. Comments in braces stay as they are.
pub(super) fn in_english(printed: &Plain, language: Language) -> Plain {
    respelt(printed, |before, rest| {
        let starts_word = !before.ends_with(char::is_alphabetic);
        if starts_word && (before.is_empty() || before.ends_with(['\n', ' '])) {
            for (term, english) in [("Duplex", ""), ("Set play", "Set play:")] {
                if let Some(after) = words::after(rest, term).and_then(|after| after.strip_prefix(':')) {
                    return Some((rest.len() - after.len(), english.to_owned()));
                }
            }
            for term in ["but", "threat:", "zugzwang"] {
                if let Some(after) = words::after(rest, term) {
                    return Some((rest[..rest.len() - after.len()].trim_end().len(), term.to_owned()));
                }
            }
        }
        let capitals = rest.bytes().take_while(u8::is_ascii_uppercase).count();
        let after = &rest[(capitals > 0).then_some(capitals)?..];
        let is_move = before.trim_end_matches(['w', 'b', 'n', 'r']).ends_with('=')
            || after.starts_with(['×', '~'])
            || after.trim_start_matches(['x', ':', '*']).bytes().take(3).any(|byte| byte.is_ascii_digit());
        let walk = Walk::known(&rest[..capitals], language).filter(|_| is_move);
        Some((capitals, walk.map_or(rest[..capitals].to_owned(), |walk| walk.to_string())))
    })
}

/// A magazine's signs as Popeye has them, since only its notation is read for a fairy problem.
pub(super) fn as_popeyes(english: &Plain) -> Plain {
    let in_threat = std::cell::Cell::new(false);
    respelt(english, |_, rest| {
        let is_numbered = |text: &str| crate::popeye::is_move_line(text);
        let (length, text) = match rest.chars().next()? {
            '×' => ('×'.len_utf8(), "*"),
            '(' if is_numbered(&rest[1..]) && !in_threat.replace(true) => (1, "threat:\n"),
            ')' if in_threat.replace(false) => (1, "\n"),
            ',' if rest.starts_with(", ") && !is_numbered(&rest[1..]) => (1, " /"),
            'S' if rest.starts_with("Set play:") => ("Set play:".len(), ""),
            _ => return None,
        };
        Some((length, text.to_owned()))
    })
}

/// `replace` gets the text before and from each place, and may give a length and what to put there.
fn respelt(old: &Plain, replace: impl Fn(&str, &str) -> Option<(usize, String)>) -> Plain {
    let (mut new, mut at, mut in_comment) = (Plain::default(), 0, false);
    while let Some(first) = old.text[at..].chars().next() {
        in_comment = if in_comment { first != '}' } else { first == '{' };
        let (before, rest) = old.text.split_at(at);
        let replaced = if in_comment { None } else { replace(before, rest) };
        let (length, text) = replaced.unwrap_or_else(|| (first.len_utf8(), first.to_string()));
        new.push(&text, old.places[at]);
        at += length;
    }
    new
}
