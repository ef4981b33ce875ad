//! Finds lists of pieces, such as `White: Kc8, Ra1, pawns a2, b6 (4)`, before their language is known.

use std::ops::Range;
use std::sync::LazyLock;

use super::alphabet::{ALPHABETS, Alphabet, ENGLISH, GERMAN, may_be_king};
use super::plain::{first_word, is_among, leading_number};
use super::words::{AFTER_COLOR, AND, EITHER_NUMBER, FAIRY_PIECES, NEUTRAL, ON, PIECES, UNITS};
use crate::popeye::{Language, Properties, Square, Walk};

/// More than a board has room for, which bounds the work of a list that turns out to be none.
pub(super) const MOST_GROUPS: usize = 128;

/// A colour as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Color {
    White,
    Black,
    Neutral,
    /// Black, or blanc.
    B,
    /// Neutral, or noir.
    N,
}

#[derive(Default)]
pub(super) struct List {
    pub label: Option<Color>,
    /// The language that the words suggest.
    pub language: Option<&'static Alphabet>,
    pub groups: Vec<Group>,
    pub stated_size: Option<(usize, Range<usize>)>,
}

/// `Pa2b2`, `pawns a2` or a bare `b2`.
pub(super) struct Group {
    pub color: Option<Color>,
    pub properties: Properties,
    pub name: Name,
    /// Whether the name is plural, if its form tells.
    pub is_plural: Option<bool>,
    pub squares: Vec<Square>,
    /// How strongly it is parted from the group before.
    pub gap: Gap,
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Name {
    None,
    Code(String),
    /// A word or a figurine.
    Known(Walk),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    TightComma,
    Space,
    Comma,
    Semicolon,
}

impl List {
    pub fn size(&self) -> usize {
        self.groups.iter().map(|group| group.squares.len()).sum()
    }

    /// The colour that it starts with.
    pub fn color(&self) -> Option<Color> {
        self.groups.first().and_then(|group| group.color).or(self.label)
    }

    pub fn has_two_colors(&self) -> bool {
        self.groups.iter().any(|group| group.color.is_some() && group.color != self.color())
    }

    pub fn starts_with_king(&self) -> bool {
        self.groups.first().is_some_and(|group| match &group.name {
            Name::Code(code) => may_be_king(code),
            name => *name == Name::Known(Walk::KING),
        })
    }
}

/// Every name of a fairy piece in lower case, the longest first.
static FAIRY_NAMES: LazyLock<Vec<(String, Walk)>> = LazyLock::new(|| {
    let english = Walk::all().filter(|walk| walk.kind().is_none());
    let english = english.filter_map(|walk| Some((walk.name()?.to_lowercase(), walk)));
    let others = FAIRY_PIECES.iter().flat_map(|(code, names)| {
        names.split(' ').filter_map(|name| Some((name.to_owned(), Walk::parse(code, Language::English)?)))
    });
    let mut names: Vec<_> = english.chain(others).collect();
    names.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
    names
});

/// The piece whose name `text` starts with, whether that is plural, and what follows it.
pub(super) fn piece_name(text: &str) -> Option<(Walk, Option<bool>, &str)> {
    let word = first_word(text);
    let fairy = FAIRY_NAMES.iter().find_map(|(name, walk)| {
        let (start, rest) = text.split_at_checked(name.len())?;
        let is_same = start.eq_ignore_ascii_case(name) || !name.is_ascii() && is_among(start, name);
        let after = rest.strip_prefix('s').unwrap_or(rest);
        let is_plural = (after.len() < rest.len()).then_some(true);
        (is_same && !after.starts_with(char::is_alphanumeric)).then_some((*walk, is_plural, after))
    });
    fairy.or_else(|| {
        let (letter, _, plural) = PIECES.iter().find(|row| is_among(word, row.1) || is_among(word, row.2))?;
        let is_plural = (!is_among(word, EITHER_NUMBER)).then(|| is_among(word, plural));
        let rest = &text.trim_start()[word.len()..];
        (!rest.starts_with(char::is_numeric)).then_some((Walk::letter(*letter), is_plural, rest))
    })
}

/// The square at the end of `word`. A Russian keyboard gives letters that only look like a, c and e,
/// and French writes é for the file e.
fn last_square(word: &str, any_case: bool) -> Option<(&str, Square)> {
    let mut chars = word.chars();
    let (rank, file) = (chars.next_back()?, chars.next_back()?);
    let file = match if any_case { file.to_ascii_lowercase() } else { file } {
        'а' => 'a',
        'с' => 'c',
        'е' | 'é' => 'e',
        other => other,
    };
    Some((chars.as_str(), Square::parse(&String::from_iter([file, rank]))?))
}

/// Parts `Pa2b2` into its code and its squares.
pub(super) fn split_squares(mut word: &str) -> (&str, Vec<Square>) {
    let mut squares = Vec::new();
    // `KC8` is in capitals throughout, but `G2` is a code.
    let any_case = word.len() > 2 && !word.contains(char::is_lowercase);
    while let Some((before, square)) = last_square(word, any_case).filter(|_| squares.len() < 64) {
        squares.push(square);
        word = before;
    }
    squares.reverse();
    (word, squares)
}

/// Reads within one line, which ends where `text` does.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub text: &'a str,
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn rest(self) -> &'a str {
        &self.text[self.at..]
    }

    /// Moves to `rest`, which ends the text.
    pub fn go_to(&mut self, rest: &str) {
        self.at = self.text.len() - rest.len();
    }

    fn eat(&mut self, any_of: &[char]) -> bool {
        self.rest().trim_start().strip_prefix(any_of).map(|rest| self.go_to(rest)).is_some()
    }

    fn eat_word(&mut self, words: &str) -> bool {
        let word = first_word(self.rest());
        let rest = &self.rest().trim_start()[word.len()..];
        let is_found = is_among(word, words) && !rest.starts_with(char::is_numeric);
        is_found.then(|| self.go_to(rest)).is_some()
    }

    /// Takes letters and digits, with the slash of a hunter.
    fn token(&mut self) -> &'a str {
        let text = self.rest().trim_start();
        let run = |text: &str| text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len());
        let mut size = run(text);
        if (1..=3).contains(&size)
            && text[size..].starts_with('/')
            && !text[..size].ends_with(char::is_numeric)
        {
            size += 1 + run(&text[size + 1..]);
        }
        self.go_to(&text[size..]);
        &text[..size]
    }

    /// Takes `White:`, with a count that may stand before the colon. Says whether there is a colon.
    pub fn label(&mut self) -> Option<(List, bool)> {
        let mut ahead = *self;
        ahead.eat_word("les il las os");
        let word = ahead.token();
        let spelt = ALPHABETS.iter().find_map(|alphabet| {
            let color = [(alphabet.white, Color::White), (alphabet.black, Color::Black)];
            color
                .into_iter()
                .find(|(words, _)| is_among(word, words))
                .map(|(_, color)| (color, Some(alphabet)))
        });
        let short = [("w б", Color::White), ("s z ч", Color::Black), ("b", Color::B), ("n", Color::N)];
        let (color, language) = spelt.or_else(|| {
            let (_, color) =
                short.into_iter().chain([(NEUTRAL, Color::Neutral)]).find(|it| is_among(word, it.0))?;
            let language = [("s", "German"), ("z", "Dutch"), ("b", "English")]
                .into_iter()
                .find(|it| is_among(word, it.0));
            Some((color, language.and_then(|(_, name)| Alphabet::named(name))))
        })?;
        ahead.eat_word(AFTER_COLOR);
        let stated_size = ahead.size(|_| false);
        let has_colon = ahead.eat(&[':']);
        if !has_colon {
            ahead.eat(&['-', '–', '—', '.', '=']);
        }
        *self = ahead;
        Some((List { label: Some(color), language, groups: Vec::new(), stated_size }, has_colon))
    }

    /// Takes `(3)`, `- 3 pieces`, or `= 3` where `is_count` says that it is no stipulation.
    fn size(&mut self, is_count: impl Fn(usize) -> bool) -> Option<(usize, Range<usize>)> {
        let mut ahead = *self;
        ahead.eat(&[',', '.', ';', '-', '–', '—']);
        let start = self.text.len() - ahead.rest().trim_start().len();
        let (in_brackets, has_sign) = (ahead.eat(&['(', '[']), ahead.eat(&['=']));
        let (size, rest) = leading_number(ahead.rest())?;
        ahead.go_to(rest);
        let has_unit = ahead.eat_word(UNITS);
        let is_size =
            if in_brackets { ahead.eat(&[')', ']']) } else { has_unit || has_sign && is_count(size) };
        is_size.then(|| {
            *self = ahead;
            (size, start..ahead.at)
        })
    }

    /// Takes the groups that follow, and any count after them.
    pub fn groups(&mut self, list: &mut List) {
        while list.groups.len() < MOST_GROUPS {
            let mut ahead = *self;
            let gap = match () {
                () if ahead.eat(&[';']) => Gap::Semicolon,
                () if ahead.eat(&[',', '&']) && ahead.rest().starts_with(' ') => Gap::Comma,
                () if ahead.at > self.at => Gap::TightComma,
                () => Gap::Space,
            };
            // A lone capital is a piece, as the Spanish A is.
            while first_word(ahead.rest()) != "A" && ahead.eat_word(AND) {}
            ahead.go_to(ahead.rest().trim_start());
            // `B: Ka8` starts another list, where `B a8` would be a piece.
            let mut next = ahead;
            let is_label = next.label().is_some_and(|(_, has_colon)| {
                next.group(gap).is_some_and(|group| group.name != Name::None)
                    || has_colon && next.rest().is_empty()
            });
            let Some(group) = ahead.group(gap).filter(|_| !is_label) else { break };
            // Without labels, a second king starts Black's list.
            let is_same_king = list.starts_with_king() && list.groups[0].name == group.name;
            if is_same_king && list.color().is_none() && group.color.is_none() {
                break;
            }
            let by_prefix = match (group.color, ahead.text[group.span.clone()].chars().next()) {
                (Some(Color::Black), Some('s')) => Some(GERMAN),
                (Some(Color::B), _) => Some(ENGLISH),
                _ => None,
            };
            list.language = list.language.or(by_prefix);
            list.groups.push(group);
            *self = ahead;
        }
        let (size, is_white) = (list.size(), list.label == Some(Color::White));
        list.stated_size = self.size(|stated| stated == size || is_white).or(list.stated_size.take());
    }

    fn group(&mut self, gap: Gap) -> Option<Group> {
        self.go_to(self.rest().trim_start());
        let (start, mut properties) = (self.at, Properties::NONE);
        while let Some(property) = Language::ALL
            .into_iter()
            .find_map(|language| Properties::named(first_word(self.rest()), language))
        {
            properties = properties.with(property);
            self.token();
            self.go_to(self.rest().trim_start());
        }
        let (mut color, mut is_plural, mut squares) = (None, None, Vec::new());
        let figurine =
            self.rest().chars().next().and_then(|c| "♔♕♖♗♘♙♚♛♜♝♞♟".chars().position(|own| own == c));
        let name = if let Some(index) = figurine {
            self.at += '♔'.len_utf8();
            color = Some(if index < 6 { Color::White } else { Color::Black });
            Name::Known(Walk::letter(b"KQRBSP"[index % 6]))
        } else if let Some((walk, number, rest)) = piece_name(self.rest()) {
            self.go_to(rest);
            is_plural = number;
            Name::Known(walk)
        } else {
            let code;
            (code, squares) = split_squares(self.token());
            let name;
            (color, name, is_plural) = read_code(code, !squares.is_empty())?;
            name
        };
        if squares.is_empty() {
            self.eat(&['.', ':']);
            self.eat_word(ON);
            squares = Some(split_squares(self.token())).filter(|(code, _)| code.is_empty())?.1;
        }
        // `Ra1-a6` and `Kb2!` are moves.
        let after = self.rest().trim_start_matches(['-', '–', '*', ':', '×', '>']);
        let is_move = self.rest().starts_with(['!', '?', '→']) || Square::leading(after).is_some();
        (!squares.is_empty() && !is_move).then_some(Group {
            color,
            properties,
            name,
            is_plural,
            squares,
            gap,
            span: start..self.at,
        })
    }
}

/// The colour, name and number that `wK`, `Ps` or `пп` give. Apart from its squares, a word is seldom a code.
fn read_code(code: &str, has_squares: bool) -> Option<(Option<Color>, Name, Option<bool>)> {
    let colors = [('w', Color::White), ('s', Color::Black), ('b', Color::B), ('n', Color::N)];
    let prefixed = colors.into_iter().find_map(|(letter, color)| {
        Some((color, code.strip_prefix(letter).filter(|rest| rest.starts_with(char::is_uppercase))?))
    });
    let (color, code) = (prefixed.map(|it| it.0), prefixed.map_or(code, |it| it.1));
    let letters: Vec<_> = code.chars().collect();
    let (name, is_plural) = match letters[..] {
        [] => return Some((color, Name::None, None)),
        [one, 's'] if !has_squares => (one.to_string(), Some(true)),
        [one, other] if one == other && (one.is_lowercase() || !has_squares && one.is_alphabetic()) => {
            (one.to_string(), Some(true))
        }
        [one] if one.is_uppercase() || has_squares && one.is_alphabetic() || "pп".contains(one) => {
            (code.to_owned(), None)
        }
        [_, _] if is_among(code, "kt кр kp кp kр pi gy") => (code.to_owned(), None),
        [_, _] | [_, '/', ..] | [_, _, '/', ..]
            if has_squares && letters.len() <= 5 && !code.contains(char::is_lowercase) =>
        {
            (code.to_owned(), None)
        }
        _ => return None,
    };
    Some((color, Name::Code(name.to_uppercase()), is_plural))
}
