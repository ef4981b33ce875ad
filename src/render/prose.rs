//! Makes a user's text safe to write, and fits it to a width.

use std::fmt::{self, Write};

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};
use xsdkit_runtime::diagnostics::printable;

/// Appends formatted text to a `String`, which cannot fail.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {{
        let _ = std::fmt::Write::write_fmt(&mut *$out, format_args!($($format)*));
    }};
}
pub(super) use put;

/// Displays as text or an attribute value of HTML and XML, whatever it holds.
pub(super) struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        printable(self.0).chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\u{FFFE}' | '\u{FFFF}' => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(c),
        })
    }
}

/// `text` on one line, with single spaces and no control characters.
pub(super) fn one_line(text: &str) -> String {
    printable(&text.split_whitespace().collect::<Vec<_>>().join(" ")).into_owned()
}

/// The columns that `text` takes in a terminal.
pub(super) fn columns(text: &str) -> usize {
    text.width()
}

/// The columns that `c` takes in a terminal.
pub(super) fn char_columns(c: char) -> usize {
    c.width().unwrap_or(0)
}

/// Breaks `text` into printable lines no wider than `width`, at spaces where there are any.
pub(super) fn wrap(text: &str, width: usize, measure: impl Fn(char) -> usize) -> Vec<String> {
    let mut lines = Vec::new();
    let (mut line, mut used) = (String::new(), 0);
    for word in text.split_whitespace().map(printable) {
        if !line.is_empty() {
            used += measure(' ');
            match used + word.chars().map(&measure).sum::<usize>() <= width {
                true => line.push(' '),
                false => used = width + 1,
            }
        }
        for c in word.chars() {
            if used + measure(c) > width && !line.is_empty() {
                lines.push(std::mem::take(&mut line));
                used = 0;
            }
            line.push(c);
            used += measure(c);
        }
    }
    lines.extend(Some(line).filter(|line| !line.is_empty()));
    lines
}

/// `text` with a capital first letter.
pub(super) fn capitalized(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wraps_at_spaces_and_breaks_only_what_cannot_fit() {
        let cases: [(&str, &[&str]); 6] = [
            ("", &[]),
            ("ab cd", &["ab cd"]),
            (" ab\n\tcde f", &["ab", "cde f"]),
            ("a bcdefgh i", &["a", "bcdef", "gh i"]),
            ("詰将棋 a", &["詰将", "棋 a"]),
            ("\u{7}", &["\\u{7}"]),
        ];
        for (text, lines) in cases {
            assert_eq!(wrap(text, 5, char_columns), lines, "{text:?}");
        }
    }

    #[test]
    fn markup_and_control_characters_become_text() {
        let escaped = Escaped("<a b=\"&\">\u{1b}\u{FFFF}").to_string();
        assert_eq!(escaped, "&lt;a b=&quot;&amp;&quot;&gt;\\u{1b}\u{FFFD}");
    }
}
