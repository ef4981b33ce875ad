//! Olive knows an option by its whole first word, and sends any other word to Popeye as a condition.

use crate::chess::catalogue::{Language, OPTIONS, name_of, olive_word};
use crate::popeye::{Words, read_options};

/// The options in `text`, each as Olive needs it, or as an `Err` if Olive has no word for it.
pub(super) fn in_olives_words(text: &str) -> Vec<Result<String, String>> {
    let olives = |text: &str| OPTIONS.abbreviated(name_of(text), Language::English).map(olive_word);
    if olives(text).is_none_or(|word| word.is_some_and(|word| word.eq_ignore_ascii_case(name_of(text)))) {
        return vec![Ok(text.to_owned())];
    }
    let mut words = Words::new(text, 0, Language::English);
    let spelt = read_options(&mut words, &mut Vec::new()).ok().filter(|_| words.peek().is_none());
    let respelt = |option: String| match olives(&option) {
        Some(Some(word)) => Ok(format!("{word}{}", &option[name_of(&option).len()..])),
        Some(None) => Err(option),
        None => Ok(option),
    };
    spelt.unwrap_or_else(|| vec![text.to_owned()]).into_iter().map(respelt).collect()
}
