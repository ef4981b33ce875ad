//! Takes off what mail and word processors add to a line.

/// `line` with spaces for its quoting marks and bullets, and plain characters for their look-alikes.
/// Whatever can be seen keeps its column.
pub(super) fn plain(line: &str) -> String {
    let mut text: String = line.chars().filter_map(plain_char).collect();
    let margin = text.len() - text.trim_start_matches([' ', '>', '|']).len();
    text.replace_range(..margin, &" ".repeat(margin));
    if text[margin..].starts_with("**") {
        text = text.replacen("**", "  ", 2);
    }
    if ["- ", "* "].iter().any(|bullet| text[margin..].starts_with(bullet)) {
        text.replace_range(margin..=margin, " ");
    }
    text.truncate(text.trim_end().len());
    text
}

fn plain_char(c: char) -> Option<char> {
    Some(match c {
        // Soft hyphens, zero-width characters, marks of direction and variation selectors.
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' => {
            return None;
        }
        '\u{FE0E}' | '\u{FE0F}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}' => return None,
        '•' | '◦' | '▪' | '\u{F0B7}' => ' ',
        '‐' | '‑' | '‒' => '-',
        // Word puts arrows in the private characters of the font Wingdings.
        '\u{F0E0}' | '\u{F0E8}' | '➔' | '➝' | '⟶' | '🡪' => '→',
        '\u{F0F3}' | '⟷' => '↔',
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(u32::from(c) - 0xFEE0)?,
        _ if c.is_whitespace() || c.is_control() => ' ',
        _ => c,
    })
}

/// The first word of `text`, after any spaces: a run of letters.
pub(super) fn first_word(text: &str) -> &str {
    let text = text.trim_start();
    &text[..text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len())]
}

/// Whether `word` is among the words of `list`, which are in lower case and parted by spaces.
pub(super) fn is_among(word: &str, list: &str) -> bool {
    let is_same = |own: &str| own.chars().eq(word.chars().flat_map(char::to_lowercase));
    !word.is_empty() && list.split(' ').any(is_same)
}

/// What follows the longest of `phrases` that `text` starts with, in any case and as whole words.
pub(super) fn after_phrase<'a>(text: &'a str, phrases: &[&str]) -> Option<&'a str> {
    let after = |phrase: &&str| {
        let mut rest = text;
        for wanted in phrase.chars() {
            rest = rest.strip_prefix(|c: char| c.to_lowercase().next() == Some(wanted))?;
            rest = if wanted == ' ' { rest.trim_start() } else { rest };
        }
        (!(phrase.ends_with(char::is_alphabetic) && rest.starts_with(char::is_alphabetic))).then_some(rest)
    };
    phrases.iter().filter_map(after).min_by_key(|rest| rest.len())
}

/// The number that `text` starts with, after any spaces, and what follows it.
pub(super) fn leading_number(text: &str) -> Option<(usize, &str)> {
    let text = text.trim_start();
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}
