//! The regular expressions of XPath, which are searched for in a text and have groups.

use std::ops::Range;

use regex::Regex;

use super::alphabet::Alphabet;
use super::syntax::Flags;
use super::{Piece, Translation, build};
use crate::datatypes::SPACES;
use crate::finding::quoted;
use crate::{Finding, Limits};

#[derive(Debug)]
pub(crate) struct Search {
    alphabet: Alphabet,
    regex: Regex,
    multiline: bool,
    width: usize,
    may_look_far_ahead: bool,
}

impl Flags {
    pub(crate) fn read(letters: &str) -> Option<Self> {
        letters.chars().all(|letter| "smix".contains(letter)).then(|| Self {
            dot_matches_all: letters.contains('s'),
            multiline: letters.contains('m'),
            ignore_case: letters.contains('i'),
            ignore_spaces: letters.contains('x'),
        })
    }
}

/// `source` without the white space outside its classes.
fn without_spaces(source: &str) -> String {
    let (mut kept, mut depth, mut is_escaped) = (String::new(), 0_usize, false);
    for c in source.chars() {
        match c {
            _ if depth == 0 && SPACES.contains(&c) => continue,
            '[' if !is_escaped => depth += 1,
            ']' if !is_escaped => depth = depth.saturating_sub(1),
            _ => {}
        }
        is_escaped = c == '\\' && !is_escaped;
        kept.push(c);
    }
    kept
}

impl Translation {
    /// Its anchors are the sets spelt `^` and `$`.
    pub(crate) fn of_xpath(source: &str, flags: Flags, limits: &Limits) -> Result<Self, Finding> {
        let source = if flags.ignore_spaces { &without_spaces(source) } else { source };
        let mut translation = Self::default();
        translation.parse(source, Some(flags), limits)?;
        match &translation.unknown_block {
            Some(name) => Err(Finding::error("invalid-pattern", format!("{} is no block", quoted(name)))),
            None => Ok(translation),
        }
    }
}

impl Search {
    /// `None` if it is too large. The pattern has no back-references.
    pub fn new(translation: &Translation, flags: Flags, limits: &Limits) -> Option<Self> {
        let (alphabet, mut sets) = Alphabet::new(&translation.sets, limits.pattern_size)?;
        for anchor in ["^", "$"] {
            if let Some(index) = translation.set_spelt(anchor) {
                sets[index] = format!("(?{}:{anchor})", if flags.multiline { "m" } else { "" });
            }
        }
        let pieces = &translation.pieces;
        let regex = build(pieces, &sets, ["", "(", ""], limits)?;
        let choices = pieces.iter().filter(|piece| matches!(piece, Piece::Or | Piece::Repeat(..))).count();
        let is_unbounded = pieces.iter().any(|piece| matches!(piece, Piece::Repeat(_, None)));
        Some(Self {
            alphabet,
            regex,
            multiline: flags.multiline,
            width: width(pieces),
            may_look_far_ahead: is_unbounded && choices > 1,
        })
    }

    /// How many atoms it has once its counts are spelt out. Each character can cost so much.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Whether finding each match may mean reading all the rest of the text.
    pub fn may_look_far_ahead(&self) -> bool {
        self.may_look_far_ahead
    }

    pub fn groups(&self) -> usize {
        self.regex.captures_len() - 1
    }

    pub fn is_found(&self, text: &str) -> bool {
        let encoded = self.alphabet.encode(text);
        match text.ends_with('\n') {
            // In XPath no line starts after the last line feed.
            true if self.multiline => {
                self.regex.find(&encoded).is_some_and(|found| found.start() < encoded.len())
            }
            _ => self.regex.is_match(&encoded),
        }
    }

    /// Visits each match: the bytes of the whole, and then those of each group.
    pub fn for_each<E>(
        &self,
        text: &str,
        mut visit: impl FnMut(&[Range<usize>]) -> Result<(), E>,
    ) -> Result<(), E> {
        let encoded = self.alphabet.encode(text);
        // A stand-in may be shorter than its character. These are the places where the two texts drift.
        let ends = |(at, c): (usize, char)| (at + c.len_utf8(), c.len_utf8());
        let pairs = encoded.char_indices().map(ends).zip(text.char_indices().map(ends));
        let drifts: Vec<_> = pairs
            .filter(|(ours, theirs)| ours.1 != theirs.1)
            .map(|(ours, theirs)| (ours.0, theirs.0))
            .collect();
        let original = |at: usize| {
            let before = &drifts[..drifts.partition_point(|(end, _)| *end <= at)];
            before.last().map_or(at, |(ours, theirs)| at - ours + theirs)
        };
        self.regex.captures_iter(&encoded).try_for_each(|captures| {
            let range = |group: regex::Match| original(group.start())..original(group.end());
            visit(&captures.iter().map(|group| group.map_or(0..0, range)).collect::<Vec<_>>())
        })
    }
}

fn width(pieces: &[Piece]) -> usize {
    // `latest` is the width of the last atom or group, which `total` already counts once.
    let (mut outer, mut total, mut latest) = (Vec::new(), 0_usize, 0_usize);
    for piece in pieces {
        match *piece {
            Piece::Open => outer.push(std::mem::take(&mut total)),
            Piece::Close => (latest, total) = (total, total.saturating_add(outer.pop().unwrap_or(0))),
            Piece::Or => {}
            Piece::Repeat(min, max) => {
                total = total.saturating_add(latest.saturating_mul(max.unwrap_or(min).saturating_sub(1)));
            }
            Piece::Set(_) => (latest, total) = (1, total.saturating_add(1)),
        }
    }
    total
}
