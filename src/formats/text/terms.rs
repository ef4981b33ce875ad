//! What is asked of a position: the stipulation, the conditions and the options.

use xsdkit_runtime::diagnostics::quoted;

use super::item::{Item, Key, Kind, Part};
use super::lists::split_squares;
use crate::chess::Stipulation;
use crate::chess::catalogue::CONDITIONS;
use crate::popeye::{Fault, Language, Setup, Spanned, Words, read_conditions, read_options, unknown_words};

/// A line that is longer is no list of conditions.
const LONGEST: usize = 2000;

/// The English name of a condition as people write it: `Anti-Circe`, or `Andernach` without `Chess`.
fn condition_named(name: &str) -> Option<&'static str> {
    let joined: String =
        name.chars().filter(|c| c.is_alphanumeric() || *c == '&').collect::<String>().to_lowercase();
    let bare = ["chess", "schach"].iter().find_map(|word| joined.strip_suffix(word)).unwrap_or(&joined);
    let spellings = [joined.clone(), format!("{bare}chess"), format!("{bare}schach"), bare.to_owned()];
    let found = |spelling: &String| {
        Language::ALL.into_iter().find_map(|language| CONDITIONS.exact(spelling, language))
    };
    spellings.iter().find_map(found).map(|row| row.english())
}

/// The conditions of a text that holds nothing else.
pub(super) fn known_conditions(text: &str) -> Option<Vec<String>> {
    let one = |text: &str| {
        let text = text.trim_matches([' ', '.', '(', ')']);
        let by_popeye = |language| {
            CONDITIONS.exact(text.split(' ').next()?, language)?;
            let (mut words, mut unknown) = (Words::new(text, 0, language), Vec::new());
            read_conditions(&mut words, &mut unknown)
                .ok()
                .filter(|_| unknown.is_empty() && words.peek().is_none())
        };
        Language::ALL
            .into_iter()
            .find_map(by_popeye)
            .or_else(|| Some(vec![condition_named(text)?.to_owned()]))
    };
    let parts = (text.len() <= LONGEST)
        .then(|| text.split([',', ';', '+']).filter(|part| !part.trim().is_empty()))?;
    Some(parts.map(one).collect::<Option<Vec<_>>>()?.concat())
}

/// Whether `word` is close to a piece and its square, as `Ra9` and `Kj2` are.
pub(super) fn is_mistyped_piece(word: &str) -> bool {
    let word = word.trim_end_matches([',', ';', '.']);
    let before = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let has_shape = (1..=4).contains(&before.chars().count()) && before.chars().all(char::is_alphabetic);
    has_shape && (1..=2).contains(&(word.len() - before.len()))
}

/// Whether what follows `B)` heads a problem, and is no twin's change.
pub(super) fn is_heading(text: &str) -> bool {
    let has_square = text.split(|c: char| !c.is_alphanumeric()).any(|word| !split_squares(word).1.is_empty());
    text.contains(' ') && !has_square && crate::typed::twins::read(text, 0, Language::English, "a").is_err()
}

/// Fills in the stipulation, the conditions and the options.
pub(super) fn read(part: &Part<'_>, setup: &mut Setup, findings: &mut Vec<Fault>) -> Result<(), Fault> {
    setup.stipulation = stipulation(part, findings);
    for item in part.iter() {
        let (text, span) = (part.text_of(item), item.span.clone());
        match &item.kind {
            Kind::Conditions(conditions) => {
                let message = || format!("{} is read as a fairy condition", quoted(text));
                findings.extend(item.is_in_prose.then(|| Fault::warning("guess", message(), span)));
                setup.conditions.extend(conditions.iter().cloned());
            }
            Kind::Field(Key::Condition)
                if !matches!(text.to_lowercase().as_str(), "" | "-" | "none" | "keine") =>
            {
                setup.conditions.extend(known_conditions(text).unwrap_or_else(|| {
                    findings.extend(unknown_words(text, &span));
                    vec![text.to_owned()]
                }));
            }
            Kind::Field(Key::Option) => {
                let mut words = Words::new(text, span.start, Language::English);
                let options = read_options(&mut words, findings).ok().filter(|_| words.peek().is_none());
                for option in options.unwrap_or_else(|| vec![text.to_owned()]) {
                    findings.extend(setup.add_option(option, span.clone()));
                }
            }
            Kind::Duplex => findings.extend(setup.add_option("Duplex".to_owned(), span)),
            _ => continue,
        }
        setup.check_size()?;
    }
    if setup.conditions.is_empty() {
        findings.extend(part.iter().find_map(|item| mentioned_condition(part, item)));
    }
    Ok(())
}

/// Asks about the name of a condition in a sentence.
fn mentioned_condition(part: &Part<'_>, item: &Item) -> Option<Fault> {
    let words =
        matches!(item.kind, Kind::Prose).then(|| part.text_of(item).split([' ', ',', '.', ':', '(', ')']))?;
    let mut capitalised =
        words.skip(1).filter(|word| word.len() > 4 && word.starts_with(char::is_uppercase)).take(50);
    let name = capitalised.find_map(condition_named)?;
    let message = format!("is {name} a condition of this problem? It is read without it");
    let help = format!("if so, add the line `Condition: {name}`");
    Some(Fault::warning("ambiguous", message, item.span.clone()).with_help(help))
}

/// One that stands apart counts before one in a sentence, and then the nearest to the position.
fn stipulation(part: &Part<'_>, findings: &mut Vec<Fault>) -> Option<Spanned<String>> {
    let position = part.items[part.position()];
    let stated = part.iter().filter_map(|item| match &item.kind {
        Kind::Stipulation(spelt) => Some((spelt.as_str(), item)),
        Kind::Field(Key::Stipulation) if !item.span.is_empty() => Some((part.text_of(item), item)),
        _ => None,
    });
    let rank = |item: &Item| {
        (item.is_in_prose, item.paragraph.abs_diff(position.paragraph), item.line < position.line)
    };
    let Some((spelt, item)) = stated.clone().min_by_key(|(_, item)| rank(item)) else {
        let message = "what is the stipulation? None was found";
        findings.push(
            Fault::warning("ambiguous", message, position.span.clone()).with_help("add a line such as `#2`"),
        );
        return None;
    };
    let plain =
        |text: &str| text.parse::<Stipulation>().ok().and_then(|it| it.form().map(|form| form.plain()));
    let differs = |other: &str| other != spelt && (plain(other).is_none() || plain(other) != plain(spelt));
    let is_rival = |rival: &Item| !rival.is_in_prose || item.is_in_prose;
    if let Some((other, rival)) = stated.into_iter().find(|(other, rival)| is_rival(rival) && differs(other))
    {
        let message =
            format!("is the stipulation {} or {}? It is read as the first", quoted(spelt), quoted(other));
        findings.push(Fault::warning("ambiguous", message, rival.span.clone()));
    } else if item.is_in_prose {
        let message = format!("the stipulation {spelt} is taken from these words");
        findings.push(Fault::warning("guess", message, item.span.clone()));
    }
    let mut value = spelt.to_owned();
    for item in part.iter() {
        if let Kind::Scheme(scheme) = &item.kind {
            match format!("{spelt} {scheme}").parse::<Stipulation>() {
                Ok(whole) => value = whole.to_string(),
                Err(_) => {
                    let message = format!(
                        "this number of solutions does not go with {}, and is left out",
                        quoted(spelt)
                    );
                    findings.push(Fault::warning("dropped", message, item.span.clone()));
                }
            }
        }
    }
    Some(Spanned { value, span: item.span.clone() })
}
