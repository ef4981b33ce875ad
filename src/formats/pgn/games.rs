//! Cuts a PGN file into games.

use std::collections::VecDeque;
use std::ops::Range;

use xsdkit_runtime::diagnostics::{LineCounter, SourceText};

use super::lexer::{Lexer, Token, has_open_tag};
use crate::Error;
use crate::formats::lines::{Line, Lines};

/// How many lines a tag may run on to.
const MOST_TAG_LINES: usize = 4;

/// A game's text, and its tokens with their places in it.
pub(super) struct Game {
    pub source: SourceText,
    pub tokens: Vec<(Token, Range<usize>)>,
}

pub(super) struct Games<'a> {
    lines: Lines<'a>,
    /// Lines that were read in search of the end of a tag.
    ahead: VecDeque<Result<Line, Error>>,
    /// A line on which the next game starts.
    held: Option<Cursor>,
}

struct Cursor {
    text: String,
    at: usize,
    place: LineCounter,
}

impl<'a> Games<'a> {
    pub fn new(lines: Lines<'a>) -> Self {
        Self { lines, ahead: VecDeque::new(), held: None }
    }

    /// The next line, joined to those that finish a tag on it.
    fn next_line(&mut self, in_comment: bool) -> Result<Option<Cursor>, Error> {
        let Some(Line { number, mut text }) =
            self.ahead.pop_front().or_else(|| self.lines.next()).transpose()?
        else {
            return Ok(None);
        };
        if !in_comment && text.starts_with('%') && text.contains(char::is_alphanumeric) {
            self.lines.options().note_comment_line(number, &text);
        }
        if !in_comment && has_open_tag(&text) {
            self.ahead.extend(self.lines.by_ref().take(MOST_TAG_LINES - self.ahead.len()));
            let mut joined = text.clone();
            let later = self.ahead.iter().map_while(|line| line.as_ref().ok());
            let last = later.take_while(|line| !line.text.trim_start().starts_with('[')).position(|line| {
                joined.extend(["\n", &line.text]);
                !has_open_tag(&joined)
            });
            if let Some(last) = last {
                self.ahead.drain(..=last);
                text = joined;
            }
        }
        Ok(Some(Cursor { text, at: 0, place: LineCounter::at(number, 1) }))
    }

    fn read(&mut self) -> Result<Option<Game>, Error> {
        let mut game = Lexer::new(self.lines.options().play.moves);
        let mut start = LineCounter::at(1, 1);
        while !game.is_complete() {
            let held = self.held.take().map(|cursor| Ok(Some(cursor)));
            let Some(mut cursor) = held.unwrap_or_else(|| self.next_line(game.is_in_comment()))? else {
                break;
            };
            if game.tokens.is_empty() && !game.is_in_comment() {
                game.text.clear();
                start = cursor.place;
            }
            let rest = &cursor.text[cursor.at..];
            let used = game.line(rest);
            game.text.push_str(&rest[..used]);
            if used < rest.len() {
                cursor.place.advance(&rest.as_bytes()[..used]);
                cursor.at += used;
                self.held = Some(cursor);
            } else {
                game.text.push('\n');
            }
            if let Err(finding) = self.lines.admit_record(start.line, game.text.len()) {
                // There is no telling where the next game starts.
                (self.held, self.ahead) = Default::default();
                self.lines.stop();
                return Err(finding.into());
            }
        }
        game.abandon_comment();
        let options = self.lines.options();
        let source = options.source(game.text, start.line, start.column);
        match game.surplus {
            Some(span) => Err(source.place(options.play.too_many_moves(), span).into()),
            None => Ok((!game.tokens.is_empty()).then_some(Game { source, tokens: game.tokens })),
        }
    }
}

impl Iterator for Games<'_> {
    type Item = Result<Game, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
