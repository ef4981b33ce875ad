//! Authors, source, award and remarks, whether they are labelled or only stand near a position.

use std::ops::Range;

use xsdkit_runtime::diagnostics::quoted;

use super::item::{Item, Key, Kind, Part};
use super::lists::split_squares;
use super::plain::{first_word, is_among};
use super::words::{AWARDS, BY, CLOSINGS, GREETINGS, ORIGINAL, PARTICLES};
use crate::formats::common::heading::{Heading, names};
use crate::model::{Author, Problem};
use crate::popeye::Fault;

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn has_word(text: &str, list: &str) -> bool {
    words(text).any(|word| is_among(word, list))
}

/// The people of `A. Quillon (Utrecht) & Bo Tessel`. What is in brackets is a remark on its author.
fn authors(line: &str) -> Vec<Author> {
    let mut line = line.to_owned();
    for and in [" and ", " und ", " et ", " и ", ";"] {
        line = outside_brackets(&line, and).join("&");
    }
    let mut found = Vec::new();
    for person in outside_brackets(&line, "&").into_iter().map(str::trim).filter(|person| !person.is_empty())
    {
        let bracketed =
            person.strip_suffix(')').and_then(|rest| rest.split_once('(')).filter(|it| !it.0.is_empty());
        found.extend(names(bracketed.map_or(person, |it| it.0.trim())).into_iter().map(Author::new));
        if let Some((author, (_, remark))) = found.last_mut().zip(bracketed) {
            author.remark = Some(remark.to_owned());
        }
    }
    found
}

/// `text` split at each `separator` that is in no brackets.
fn outside_brackets<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (at, c) in text.char_indices() {
        depth = (depth + usize::from(c == '(')).saturating_sub(usize::from(c == ')'));
        if depth == 0 && at >= start && text[at..].starts_with(separator) {
            parts.push(&text[start..at]);
            start = at + separator.len();
        }
    }
    parts.push(&text[start..]);
    parts
}

/// The names that `text` starts with, with their places in brackets, and what follows them.
fn leading_names(text: &str) -> Option<(&str, &str)> {
    let (mut end, mut at, mut parts) = (0, 0, 0);
    while at < text.len() && at < 300 {
        let rest = &text[at..];
        let size =
            if rest.starts_with('(') { rest.find(')')? + 1 } else { rest.find(' ').unwrap_or(rest.len()) };
        let word = rest[..size].trim_end_matches([',', ':', ';']);
        let is_initials = word.split('.').all(|part| part.chars().count() <= 2);
        let bare = if is_initials { word } else { word.trim_end_matches('.') };
        let is_name = bare.starts_with(char::is_uppercase)
            && bare.chars().all(|c| c.is_alphabetic() || ".-'’".contains(c))
            && [GREETINGS, CLOSINGS, ORIGINAL, AWARDS].iter().all(|list| !is_among(bare, list));
        if is_name || word.starts_with('(') && end > 0 {
            parts += if is_name { words(bare).count() } else { 0 };
            end = at + bare.len();
        } else if end == 0 || !is_among(word, PARTICLES) && !is_among(word, "& + and und et и") {
            break;
        }
        // After a comma comes a town, unless initials show another name.
        let next = rest[size..].trim_start();
        let is_another = next.chars().nth(1) == Some('.') && rest[..size].ends_with(',');
        if bare.len() < size && !is_another {
            break;
        }
        at = text.len() - next.len();
    }
    (parts >= 2).then(|| text.split_at(end))
}

/// The names after `by` in a sentence.
fn names_after_by(text: &str) -> Option<&str> {
    let starts = std::iter::once(0).chain(text.match_indices(' ').map(|(at, _)| at + 1));
    starts.take(200).find_map(|at| {
        let word = first_word(&text[at..]);
        let rest = text[at..].trim_start()[word.len()..].trim_start();
        is_among(word, BY).then(|| leading_names(rest))?.map(|(names, _)| names)
    })
}

/// The names of a line that has little else, and the rest: a town, or a source.
fn name_line(text: &str) -> Option<(&str, &str)> {
    let (names, rest) = leading_names(text)?;
    let is_apart = rest.is_empty() || rest.trim_start().starts_with([',', '-', '–', '—', ':', ';', '.']);
    // `On Tue, 3 March, Bo wrote:` is a sentence.
    let is_apart = is_apart && (rest.len() <= 1 || !rest.ends_with(':'));
    let rest = rest.trim_matches([' ', ',', '-', '–', '—', ':', ';', '.']);
    (is_apart && words(rest).count() <= 8).then_some((names, rest))
}

/// Whether `item`, in the page `text`, looks as if it named an author.
pub(super) fn may_name_author(text: &str, item: &Item) -> bool {
    let text = &text[item.span.clone()];
    matches!(item.kind, Kind::Prose) && (name_line(text).is_some() || names_after_by(text).is_some())
}

fn is_closing(text: &str) -> bool {
    words(text).count() <= 6 && has_word(text, CLOSINGS)
}

/// Who signed the letter, or else who sent it.
pub(super) fn sender(text: &str, items: &[Item]) -> Option<(String, Range<usize>)> {
    let text_of = |item: &Item| &text[item.span.clone()];
    let is_prose = |item: &Item| matches!(item.kind, Kind::Prose);
    let signed = items.iter().enumerate().filter(|(_, item)| is_prose(item) && is_closing(text_of(item)));
    let signed = signed.filter_map(|(index, closing)| {
        let inline = text_of(closing).split_once(',').and_then(|(_, rest)| name_line(rest.trim()));
        let below = || {
            items.get(index + 1).filter(|it| is_prose(it)).and_then(|it| Some((name_line(text_of(it))?, it)))
        };
        inline.map(|names| (names, closing)).or_else(below).map(|((names, _), item)| (names, item))
    });
    let headers = items.iter().rev().filter(|item| item.has_key(Key::Sender));
    let sent = headers
        .filter_map(|item| Some((leading_names(text_of(item).replace('"', "").trim())?.0.to_owned(), item)));
    let mut found = signed.map(|(names, item)| (names.to_owned(), item)).chain(sent);
    found.next().map(|(names, item)| (names, item.span.clone()))
}

fn has_year(text: &str) -> bool {
    words(text).any(|word| word.parse().is_ok_and(|year: u16| (1400..2200).contains(&year)))
}

/// Puts on `problem` what its part says of it. Without an author there, it is the `sender`'s.
pub(super) fn read(
    part: &Part<'_>,
    sender: Option<&(String, Range<usize>)>,
    problem: &mut Problem,
    findings: &mut Vec<Fault>,
) {
    let (mut heading, mut people) = (Heading::default(), Vec::new());
    for item in part.iter() {
        let text = part.text_of(item);
        match item.kind {
            Kind::Field(Key::Author) => people.extend(authors(text)),
            Kind::Field(Key::Source) => heading.add("Origin", text),
            Kind::Field(Key::Award) => heading.add("Award", text),
            Kind::Field(Key::Title) => heading.add("Title", text),
            Kind::Field(Key::Remark) => heading.add("Remark", text),
            Kind::Field(Key::Keyword) if !text.is_empty() => problem.keywords.push(text.to_owned()),
            // It is the sender's word, and no verdict of ours.
            Kind::Tested => heading.add("Remark", "C+"),
            _ => {}
        }
    }
    let guess = |what: &str, text: &str, span: &Range<usize>| {
        Fault::warning("guess", format!("{} is taken for the {what}", quoted(text)), span.clone())
    };
    let (index, position) = (part.position(), part.items[part.position()]);
    let number = part.items[..index].iter().rfind(|item| matches!(item.kind, Kind::Number(_)));
    let last_said =
        part.iter().rfind(|item| !matches!(item.kind, Kind::Prose) && !item.is_in_prose).unwrap_or(position);
    let mut is_closed = false;
    for item in part.iter().filter(|item| matches!(item.kind, Kind::Prose)) {
        let text = part.text_of(item);
        let is_above = item.span.start < position.span.start;
        let is_near = match is_above {
            true => {
                number.map_or(item.paragraph + 1 >= position.paragraph, |number| item.line >= number.line)
            }
            false => item.paragraph == position.paragraph || item.line <= last_said.line,
        };
        is_closed |= !is_above && is_closing(text);
        if !is_near || is_closed {
            continue;
        }
        let is_short =
            words(text).count() <= 8 && !is_among(first_word(text), GREETINGS) && !text.ends_with(':');
        let mut rest = text;
        let named = name_line(text).or_else(|| Some((names_after_by(text)?, "")));
        if let Some((names, after)) =
            named.filter(|_| people.is_empty() && (is_above || item.paragraph == position.paragraph))
        {
            people = authors(names);
            findings.push(guess("author", names, &item.span));
            rest = after;
            if let Some(author) =
                people.last_mut().filter(|it| it.remark.is_none() && (1..=2).contains(&words(rest).count()))
                && !has_year(rest)
                && !has_word(rest, ORIGINAL)
            {
                author.remark = Some(std::mem::take(&mut rest).to_owned());
            }
        }
        let is_short = is_short || rest.len() < text.len();
        let has_square = words(rest).any(|word| !split_squares(word).1.is_empty());
        let stands_apart = item.paragraph == position.paragraph || number.is_some() && is_above;
        match () {
            () if rest.is_empty() => {}
            () if is_short
                && has_word(rest, AWARDS)
                && (has_year(rest) || rest.starts_with(char::is_numeric)) =>
            {
                heading.add("Award", rest);
                findings.push(guess("award", rest, &item.span));
            }
            () if is_short && (has_year(rest) && stands_apart || is_among(first_word(rest), ORIGINAL)) => {
                heading.add("Origin", rest);
                findings.push(guess("source", rest, &item.span));
            }
            // A sentence is the letter's own. Anything else here may be a part of the problem.
            () if stands_apart
                && (is_short
                    && !text.ends_with(['.', ',', '!'])
                    && words(rest).any(|word| word.len() > 3)
                    && item.line != position.line
                    || has_square && !is_above) =>
            {
                heading.add("Remark", rest);
                let message = format!("{} is not understood, and is kept as a remark", quoted(rest));
                findings.push(Fault::warning("unread-line", message, item.span.clone()));
            }
            () => {}
        }
    }
    if let Some((names, span)) = sender.filter(|_| people.is_empty()) {
        people = authors(names);
        let message = format!("no author is named, so the sender {} is taken for it", quoted(names));
        findings.push(Fault::warning("guess", message, span.clone()));
    }
    heading.put_on(problem);
    problem.releases.iter_mut().take(1).for_each(|release| release.authors = std::mem::take(&mut people));
}
