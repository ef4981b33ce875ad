//! A schema's prose as rustdoc. It stays prose: it never becomes a link, a list or a doctest.

use proc_macro2::TokenStream;
use quote::quote;
use xsdkit_runtime::diagnostics::printable;

const WIDTH: usize = 92;
const LONGEST_LIST: usize = 6;

/// Markdown that shows `prose`, with one line for each paragraph.
pub fn from_prose(prose: &str) -> String {
    let lines: Vec<_> = prose.lines().collect();
    let paragraphs = lines.split(|line| line.trim().is_empty()).filter(|lines| !lines.is_empty());
    let escape = |lines: &[&str]| {
        lines.iter().flat_map(|line| line.split_whitespace()).map(escape_word).collect::<Vec<_>>().join(" ")
    };
    paragraphs.map(escape).collect::<Vec<_>>().join("\n")
}

fn escape_word(word: &str) -> String {
    let word = printable(word);
    if let Some(start) = ["http://", "https://"].iter().filter_map(|scheme| word.find(scheme)).min() {
        let url = word[start..].split(['<', '>', '"', '`']).next().unwrap_or_default();
        let url = url.trim_end_matches(['.', ',', ';', ')', ']', '\'']);
        return format!(
            "{}<{url}>{}",
            escape_marks(&word[..start]),
            escape_marks(&word[start + url.len()..])
        );
    }
    escape_marks(&word)
}

fn escape_marks(text: &str) -> String {
    let mut escaped = String::new();
    for (at, c) in text.char_indices() {
        let starts_emphasis = c == '_' && !text[..at].ends_with(char::is_alphanumeric);
        if starts_emphasis || "\\`*[]<~|".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// The first sentence of `markdown`, if there is one and it is short enough to be a summary.
pub fn first_sentence(markdown: &str) -> Option<&str> {
    let paragraph = markdown.lines().next()?;
    let mut stops = paragraph.match_indices(". ").map(|(at, _)| at + 1);
    let end = stops.find(|&end| paragraph[end + 1..].starts_with(char::is_uppercase));
    Some(&paragraph[..end.unwrap_or(paragraph.len())]).filter(|sentence| sentence.len() < 2 * WIDTH)
}

/// `text` as a code span.
pub fn code(text: &str) -> String {
    match printable(text).replace('`', "'") {
        text if text.trim().is_empty() => format!("`\"{text}\"`"),
        text => format!("`{text}`"),
    }
}

/// An XPath expression as a paragraph of its own, which is not wrapped.
pub fn expression(text: &str) -> String {
    code(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// `a`, `b` and `c`, clipped if the list is long.
pub fn listed<'a>(names: impl ExactSizeIterator<Item = &'a str>, conjunction: &str) -> String {
    let is_long = names.len() > LONGEST_LIST;
    let mut shown: Vec<_> = names.take(LONGEST_LIST).map(code).collect();
    let last = shown.pop().filter(|_| !is_long).unwrap_or_else(|| "others".to_owned());
    format!("{} {conjunction} {last}", shown.join(", "))
}

/// The lines of one paragraph, none of which starts a heading, a quote or a list.
fn wrap(paragraph: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split(' ') {
        match lines.last_mut() {
            Some(line)
                if line.len() + word.len() < WIDTH
                    || paragraph.starts_with('`') && paragraph.ends_with('`') =>
            {
                line.push(' ');
                line.push_str(word);
            }
            _ => {
                let (number, rest) =
                    word.split_at(word.len() - word.trim_start_matches(|c: char| c.is_ascii_digit()).len());
                let is_mark = if number.is_empty() {
                    rest.starts_with(['#', '>', '-', '+', '='])
                } else {
                    matches!(rest, "." | ")")
                };
                lines.push(format!(" {number}{}{rest}", if is_mark { "\\" } else { "" }));
            }
        }
    }
    lines
}

/// `#[doc]` attributes for `markdown`, which has one line for each paragraph.
pub fn attributes(markdown: &str) -> TokenStream {
    let lines = markdown.lines().map(wrap).collect::<Vec<_>>().join(&String::new());
    quote!(#(#[doc = #lines])*)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prose_never_becomes_markup() {
        let cases = [
            ("  One\n   line.\n\n      let indented = 1;", vec![" One line.", " let indented = 1;"]),
            ("```\ncode", vec![r" \`\`\` code"]),
            ("a[0] <b> snake_case _x_", vec![r" a\[0\] \<b> snake_case \_x_"]),
            ("See (http://example.org/a).", vec![" See (<http://example.org/a>)."]),
            ("- item\n\n1. item\n\n# 3", vec![r" \- item", r" 1\. item", r" \# 3"]),
        ];
        for (prose, lines) in cases {
            assert_eq!(from_prose(prose).lines().flat_map(wrap).collect::<Vec<_>>(), lines);
        }
    }
}
