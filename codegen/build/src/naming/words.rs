//! Turns XML names and values into Rust identifiers.
//!
//! Identifiers are ASCII, as the lints against look-alike letters cannot be allowed in one module.

use heck::{ToSnakeCase, ToUpperCamelCase};

/// These cannot even be raw identifiers.
const UNUSABLE: [&str; 5] = ["self", "Self", "super", "crate", "_"];

fn ascii(text: &str) -> String {
    let letter = |c: char| match deunicode::deunicode_char(c) {
        _ if c.is_ascii() => c.to_string(),
        Some(letters) if letters.contains(|c: char| c.is_ascii_graphic()) => letters.to_owned(),
        _ if c.is_alphanumeric() => format!(" u{:x} ", u32::from(c)),
        _ => " ".to_owned(),
    };
    text.chars().map(letter).collect()
}

/// `UpperCamelCase`, which may be empty or start with a digit. Numbers stay apart: `1.5` is `1_5`.
pub fn camel_part(text: &str) -> String {
    let mut name = String::new();
    for word in ascii(text).split(|c: char| !c.is_ascii_alphanumeric()) {
        if name.ends_with(|c: char| c.is_ascii_digit()) && word.starts_with(|c: char| c.is_ascii_digit()) {
            name.push('_');
        }
        name.push_str(&word.to_upper_camel_case());
    }
    name
}

/// The name of a type or variant.
pub fn camel(text: &str) -> String {
    match camel_part(text) {
        name if name.is_empty() => "Unnamed".to_owned(),
        name if name.starts_with(|c: char| c.is_ascii_digit()) => format!("V{name}"),
        name => name,
    }
}

/// The name of a field, method or argument. It may be a keyword that can be written raw.
pub fn snake(text: &str) -> String {
    match ascii(text).to_snake_case() {
        name if name.is_empty() => "unnamed".to_owned(),
        name if name.starts_with(|c: char| c.is_ascii_digit()) => format!("v{name}"),
        name if UNUSABLE.contains(&name.as_str()) => name + "_",
        name => name,
    }
}

pub fn is_identifier(name: &str) -> bool {
    let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_word && name.starts_with(|c: char| !c.is_ascii_digit()) && !UNUSABLE.contains(&name)
}

/// A path that starts with `crate` or the name of a crate.
pub fn is_full_path(path: &str) -> bool {
    path == "crate" || path.strip_prefix("crate::").unwrap_or(path).split("::").all(is_identifier)
}

/// `book_type`, `book-type` and `BookType` are all `book`, but `prototype` stays.
pub fn without_type_suffix(name: &str) -> &str {
    let suffixes = ["_type", "-type", ".type", "_Type", "-Type", ".Type", "_TYPE", "Type"];
    let stem = suffixes.iter().find_map(|suffix| name.strip_suffix(suffix));
    stem.filter(|stem| stem.contains(char::is_alphanumeric)).unwrap_or(name)
}

/// The English plural of a name in snake case. One that looks plural or uncountable stays.
pub fn plural(name: &str) -> String {
    let name = name.trim_end_matches('_');
    let ends = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    let last_word = name.rsplit('_').next().unwrap_or(name);
    match last_word {
        "child" => format!("{name}ren"),
        "any" | "data" | "metadata" | "info" | "information" | "by" | "of" | "to" => name.to_owned(),
        _ if ends(&["xis", "sis"]) => format!("{}es", &name[..name.len() - 2]),
        _ if ends(&["ss", "us", "alias", "x", "z", "ch", "sh"]) && last_word.len() > 1 => format!("{name}es"),
        _ if ends(&["s"]) || name.ends_with(|c: char| c.is_ascii_digit()) => name.to_owned(),
        _ if ends(&["y"]) && !ends(&["ay", "ey", "oy", "uy"]) && last_word.len() > 1 => {
            format!("{}ies", &name[..name.len() - 1])
        }
        _ => format!("{name}s"),
    }
}

#[rustfmt::skip]
const SYMBOLS: [(char, &str); 33] = [
    ('+', "plus"), ('-', "minus"), ('*', "star"), ('/', "slash"), ('\\', "backslash"), ('%', "percent"),
    ('=', "equal"), ('<', "less"), ('>', "greater"), ('!', "bang"), ('?', "question"), ('#', "hash"),
    ('&', "and"), ('|', "bar"), ('^', "caret"), ('~', "tilde"), ('@', "at"), ('$', "dollar"),
    ('.', "dot"), (',', "comma"), (':', "colon"), (';', "semicolon"), ('_', "underscore"), (' ', "space"),
    ('\'', "apostrophe"), ('"', "quote"), ('`', "backtick"), ('(', "open"), (')', "close"),
    ('[', "open bracket"), (']', "close bracket"), ('{', "open brace"), ('}', "close brace"),
];

/// The names that an enumeration value could have, best first.
pub fn value_names(text: &str) -> Vec<String> {
    if text.is_empty() {
        return vec!["Empty".to_owned()];
    }
    let text = ascii(text);
    let spelt = |silent: &str| {
        let word = |(at, c): (usize, char)| match SYMBOLS.iter().find(|(symbol, _)| *symbol == c) {
            Some((_, word)) if !silent.contains(c) || (at, c) == (0, '-') => format!(" {word} "),
            _ => c.to_string(),
        };
        camel(&text.char_indices().map(word).collect::<String>())
    };
    let has_words = text.contains(|c: char| c.is_ascii_alphanumeric());
    let plain = if has_words { spelt("-_.:/,;' \"()[]{}") } else { spelt("") };
    let has = |is_case: fn(&char) -> bool| text.chars().any(|c| is_case(&c));
    let marked = match (has(char::is_ascii_lowercase), has(char::is_ascii_uppercase)) {
        _ if plain == "Self" => "SelfValue".to_owned(),
        (true, false) => format!("Lower{plain}"),
        (false, true) => format!("Upper{plain}"),
        _ => plain.clone(),
    };
    vec![plain, spelt(""), marked]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_get_names_that_can_be_read() {
        let cases = [
            ("semi-reflex", "SemiReflex"),
            ("90", "V90"),
            ("1.5", "V1_5"),
            ("-1", "Minus1"),
            ("", "Empty"),
            ("<=", "LessEqual"),
            ("C++", "CPlusPlus"),
            ("größe", "Grosse"),
            ("text/html", "TextHtml"),
            ("\t", "Unnamed"),
        ];
        for (text, name) in cases {
            assert_eq!(value_names(text)[0], name, "{text:?}");
        }
    }

    #[test]
    fn plurals_follow_english() {
        let cases = [
            ("move", "moves"),
            ("axis", "axes"),
            ("entry", "entries"),
            ("key", "keys"),
            ("address", "addresses"),
            ("pieces", "pieces"),
            ("first_child", "first_children"),
            ("y", "ys"),
        ];
        for (one, many) in cases {
            assert_eq!(plural(one), many);
        }
    }

    #[test]
    fn only_a_separate_word_is_a_type_suffix() {
        for (name, stem) in
            [("a_type", "a"), ("BookType", "Book"), ("prototype", "prototype"), ("_type", "_type")]
        {
            assert_eq!(without_type_suffix(name), stem);
        }
    }
}
