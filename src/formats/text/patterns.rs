//! Recognises one item at the start of a text, whatever came before it.

use super::item::Kind;
use super::lists::{Color, Cursor, List, piece_name, split_squares};
use super::plain::{first_word, is_among, leading_number};
use super::terms;
use super::words::SOLUTIONS;
use crate::chess::stipulation::Scheme;

pub(super) fn first_token(text: &str) -> &str {
    &text[..text.find(' ').unwrap_or(text.len())]
}

/// Whether the first word is a move, in any language.
pub(super) fn starts_with_move(text: &str) -> bool {
    let word = first_token(text.trim_start_matches([' ', '.', '…']));
    let word = &word[..word.floor_char_boundary(12)];
    let has_square = word.match_indices(|c| matches!(c, '1'..='8')).any(|(at, _)| {
        word[..at].ends_with(|c| matches!(c, 'a'..='h' | 'а' | 'с' | 'е')) && word[..at].chars().count() <= 6
    });
    has_square && !word.contains("/8")
        || word.contains('~')
        || word.starts_with("0-0")
        || word.starts_with("O-O")
}

pub(super) fn starts_with_numbered_move(text: &str) -> bool {
    starts_with_move(text) || leading_number(text).is_some_and(|(_, rest)| starts_with_move(rest))
}

pub(super) fn has_move(text: &str) -> bool {
    starts_with_move(text.trim_start_matches('.'))
}

pub(super) fn is_first_move(text: &str) -> bool {
    text.strip_prefix('1').is_some_and(|rest| rest.starts_with(['.', '…']) && starts_with_move(rest))
}

/// The letter of `b)`, `(b)` or `+c)`, whether it has the plus, and what follows.
pub(super) fn twin_label(text: &str) -> Option<(String, bool, &str)> {
    let inside = text.strip_prefix(['+', '(']).unwrap_or(text);
    let (label, rest) = inside.split_at(inside.bytes().take(6).position(|byte| byte == b')')?);
    let is_label = match label.as_bytes() {
        [letter] => letter.is_ascii_alphabetic() && !b"IV".contains(letter),
        [b'z', digits @ ..] => digits.iter().all(u8::is_ascii_digit),
        _ => false,
    };
    is_label.then(|| (label.to_ascii_lowercase(), text.starts_with('+'), &rest[1..]))
}

/// A list with its side's name, and its end. Without a colon, it takes more to tell it from a sentence.
pub(super) fn labelled_list(mut cursor: Cursor<'_>, is_expected: bool) -> Option<(List, usize)> {
    let is_short = first_word(cursor.rest()).chars().count() == 1;
    let (mut list, has_colon) = cursor.label()?;
    cursor.groups(&mut list);
    let rest = cursor.rest().trim_start();
    let is_list = match has_colon {
        true => {
            !list.groups.is_empty()
                || is_expected && (rest.is_empty() || terms::is_mistyped_piece(first_token(rest)))
        }
        false => {
            let is_plain = list.starts_with_king() || list.label == Some(Color::Neutral) && list.size() > 0;
            let runs_on = rest.starts_with(char::is_lowercase) && list.size() < 3 && cursor.label().is_none();
            is_plain && !runs_on && (is_expected || !is_short && list.size() > 1)
        }
    };
    let end = list
        .stated_size
        .iter()
        .map(|(_, span)| span.end)
        .chain(list.groups.last().map(|it| it.span.end))
        .max();
    let end = end.filter(|_| !has_colon).unwrap_or(cursor.at);
    is_list.then_some((list, end))
}

/// `Kc8 Ra1 b6 - Ka8 a7`: two lists with no labels, and their ends.
pub(super) fn paired_lists(mut cursor: Cursor<'_>) -> Option<[(List, usize); 2]> {
    let (mut white, mut black) = (List::default(), List::default());
    cursor.groups(&mut white);
    let (middle, rest) = (cursor.at, cursor.rest().trim_start());
    if !white.starts_with_king() || white.color().is_some() {
        return None;
    }
    cursor.go_to(rest.strip_prefix(['-', '–', '—', '/', ';', ':', '|'])?);
    cursor.groups(&mut black);
    let is_pair = black.groups.first().is_some_and(|king| king.name == white.groups[0].name);
    (is_pair && white.size() + black.size() > 2).then_some([(white, middle), (black, cursor.at)])
}

/// `(3+4)` or `3+4+1`
pub(super) fn count(text: &str) -> Option<(Kind, &str)> {
    let (first, mut rest) = leading_number(text.strip_prefix(['(', '[']).unwrap_or(text))?;
    let mut sizes = vec![first];
    while let Some((size, after)) =
        rest.trim_start().strip_prefix('+').and_then(leading_number).filter(|_| sizes.len() < 3)
    {
        sizes.push(size);
        rest = after;
    }
    let rest = rest.strip_prefix('n').unwrap_or(rest);
    (sizes.len() > 1 && !rest.starts_with(char::is_alphanumeric))
        .then(|| (Kind::Count(sizes), rest.strip_prefix([')', ']']).unwrap_or(rest)))
}

/// `2 solutions` or `2.1.1.1`
pub(super) fn scheme(text: &str) -> Option<(Kind, &str)> {
    let text = text.trim_start_matches('(');
    let word = first_token(text);
    let (rest, numbers) = (&text[word.len()..], word.trim_end_matches([')', ',', ';']));
    let spelt = ["two zwei deux dos due", "three drei trois tres tre", "four vier quatre"];
    let number =
        word.parse().ok().or_else(|| Some(spelt.iter().position(|words| is_among(word, words))? + 2));
    match (number, first_word(rest)) {
        (Some(number), unit) if is_among(unit, SOLUTIONS) => {
            Some((Kind::Scheme(format!("{number} solutions")), &rest.trim_start()[unit.len()..]))
        }
        _ => {
            let is_short = numbers.split(['.', ';']).all(|number| number.len() <= 1);
            let is_scheme =
                numbers.matches(['.', ';']).count() >= 3 && is_short && numbers.parse::<Scheme>().is_ok();
            is_scheme.then(|| (Kind::Scheme(numbers.to_owned()), rest))
        }
    }
}

/// `G = Grasshopper`, `c3 = Grasshopper` or `Grasshopper c3`
pub(super) fn legend(text: &str) -> Option<(Kind, &str)> {
    let text = text.strip_prefix('(').filter(|inside| !inside.starts_with(char::is_numeric)).unwrap_or(text);
    if let Some((walk, _, mut rest)) = piece_name(text).filter(|(walk, ..)| walk.kind().is_none()) {
        let mut squares = Vec::new();
        loop {
            let next = rest.trim_start_matches([' ', ':', ',']);
            let word = &next[..next.find(|c: char| !c.is_alphanumeric()).unwrap_or(next.len())];
            match split_squares(word) {
                ("", more) if !more.is_empty() => squares.extend(more),
                _ => return (!squares.is_empty()).then_some((Kind::SquareLegend(squares, walk), rest)),
            }
            rest = &next[word.len()..];
        }
    }
    let (subject, name) = text.split_at(text.bytes().take(40).position(|byte| byte == b'=' || byte == b':')?);
    let (walk, _, rest) = piece_name(name[1..].trim_start())?;
    let joined = subject.replace([' ', ','], "");
    match split_squares(&joined) {
        ("", squares) if !squares.is_empty() => Some((Kind::SquareLegend(squares, walk), rest)),
        _ if (1..=2).contains(&joined.chars().count()) => {
            Some((Kind::Legend(joined.to_uppercase(), walk), rest))
        }
        _ => None,
    }
}
