//! Names the anonymous type of an alternative after its test.

const MOST_WORDS: usize = 6;

#[rustfmt::skip]
const OPERATORS: [(&str, &str); 5] = [("!=", "ne"), ("<=", "le"), (">=", "ge"), ("<", "lt"), (">", "gt")];

/// Its literals, names and signs. Only a literal holds white space or a quote.
fn tokens(test: &str) -> Vec<&str> {
    let is_name = |c: char| c.is_alphanumeric() || "_-.:".contains(c);
    let (mut tokens, mut rest) = (Vec::new(), test.trim_start());
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '"' | '\'' => rest[1..].find(first).map_or(rest.len(), |end| end + 2),
            '!' | '<' | '>' if rest[1..].starts_with('=') => 2,
            _ if is_name(first) => rest.find(|c| !is_name(c)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        tokens.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    tokens
}

fn literal(token: &str) -> Option<&str> {
    Some(token.strip_prefix(['"', '\''])?.trim_end_matches(['"', '\'']))
}

/// `test` in one spelling, whatever its white space and quotes.
pub fn normalized(test: &str) -> String {
    let spelt = |token: &str| match literal(token) {
        Some(text) if !text.contains('\'') => format!("'{text}'"),
        _ => token.to_owned(),
    };
    tokens(test).into_iter().map(spelt).collect::<Vec<_>>().join(" ").replace("@ ", "@")
}

/// The words for what `test` selects: the strings that it asks for, or else its own words.
pub fn stem(test: &str) -> String {
    let tokens = tokens(test);
    let has_letters = |word: &&str| word.contains(char::is_alphanumeric);
    let is_inequality =
        |token: &&str| *token == "not" || OPERATORS.iter().any(|(sign, word)| token == sign || token == word);
    let mut words: Vec<_> = tokens.iter().filter_map(|token| literal(token)).filter(has_letters).collect();
    if words.is_empty() || tokens.iter().any(is_inequality) {
        let word = |token| match OPERATORS.iter().find(|(sign, _)| *sign == token) {
            Some((_, word)) => *word,
            None => literal(token).or_else(|| token.rsplit(':').next()).unwrap_or_default(),
        };
        words = tokens.into_iter().map(word).filter(has_letters).collect();
    }
    let words: Vec<_> = words.into_iter().flat_map(str::split_whitespace).take(MOST_WORDS).collect();
    if words.is_empty() { "selected".to_owned() } else { words.join(" ") }
}

#[cfg(test)]
mod tests {
    use super::{normalized, stem};

    #[test]
    fn a_test_gives_its_telling_words() {
        let cases = [
            ("@kind = 'circle'", "circle"),
            ("@kind eq \"a b\" or @kind='c'", "a b c"),
            ("@kind != 'circle'", "kind ne circle"),
            ("not(@xml:lang)", "not lang"),
            ("@min<=@max", "min le max"),
            ("@sides = 3", "sides 3"),
            ("@é = ''", "é"),
            ("()", "selected"),
            ("'unclosed", "unclosed"),
        ];
        for (test, words) in cases {
            assert_eq!(stem(test), words);
        }
    }

    #[test]
    fn layout_and_quotes_do_not_change_a_test() {
        assert_eq!(normalized(" @kind=\"a  b\"\nor @n<=1"), "@kind = 'a  b' or @n <= 1");
    }
}
