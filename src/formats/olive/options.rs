//! The key `options`, which mixes Popeye's options with its conditions. Olive knows an option by its
//! whole first word, and sends any other word to Popeye as a condition.

use std::ops::Range;

use xsdkit_runtime::diagnostics::{nearest, quoted};

use crate::chess::catalogue::{CONDITIONS, Language, OPTIONS, VARIANTS, name_of, olive_word};
use crate::popeye::{Fault, Setup, Words, read_options, unknown_option, unknown_words};

/// Files English text such as `Defence 1` or `Circe RexInclusive` where it belongs, as it is written.
/// Returns a warning if it is not understood in full.
pub(super) fn add(setup: &mut Setup, text: &str, span: Range<usize>) -> Option<Fault> {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let (name, english) = (name_of(&text), Language::English);
    if name.eq_ignore_ascii_case("TotalInvisible")
        && let Ok(count) = text[name.len()..].trim().parse()
    {
        setup.invisibles = count;
        return None;
    }
    let is_condition = CONDITIONS.abbreviated(name, english).is_some();
    if OPTIONS.exact(name, english).is_some() || !is_condition && OPTIONS.abbreviated(name, english).is_some()
    {
        let fault = unknown_option(&text, &span);
        return setup.add_option(text, span).or(fault);
    }
    // Olive joins the conditions with spaces, and offers `RexInclusiv` as one of its own.
    if !is_condition
        && VARIANTS.abbreviated(name, english).is_some()
        && let Some(last) = setup.conditions.last_mut()
        && unknown_words(&format!("{last} {text}"), &span).is_none()
    {
        last.extend([" ", &text]);
        return None;
    }
    // A slip in an option must not make the problem fairy.
    let known = || OPTIONS.words(english).chain(CONDITIONS.words(english));
    let meant = if is_condition { None } else { nearest(name, known()) };
    if let Some(meant) = meant.filter(|meant| OPTIONS.exact(meant, english).is_some()) {
        let message =
            format!("{} is no option or condition that we know, and is kept as an option", quoted(name));
        setup.options.push(text);
        return Some(
            Fault::warning("unknown-word", message, span).with_help(format!("did you mean {meant}?")),
        );
    }
    let warning = unknown_words(&text, &span);
    setup.conditions.push(text);
    warning
}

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
