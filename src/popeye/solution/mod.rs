//! The text of a solution, read into one tree of moves for each twin. Nothing is played yet.

mod alternatives;
mod misprints;
mod tokens;
mod tree;

use std::ops::Range;

pub(super) use tree::{Node, Tree};

use self::tokens::{Token, tokenize};
use self::tree::TreeBuilder;
use super::language::TWINNINGS;
use super::move_syntax::Cursor;
use super::stipulation::SolutionLayout;
use super::{COMMANDS, Language, starts_printed_condition};
use super::{Command, Fault, Properties, Setup, Square, Twinning, lines_at, twin_label};

#[derive(Debug, Default)]
pub(crate) struct Solution {
    pub(super) language: Language,
    /// Whether Popeye printed it, and nobody edited it.
    pub(super) printed: bool,
    /// The play of each twin that is solved, from `a`.
    pub(super) trees: Vec<Tree>,
    /// What the headings of a printed solution say.
    pub zero_position: bool,
    pub twins: Vec<Twinning>,
    /// Where a printed solution has text that is no part of it.
    pub messages: Vec<Range<usize>>,
}

/// How many of Popeye's messages are reported for one problem.
pub(crate) const MOST_MESSAGES: usize = 64;

/// The lines of one twin's play.
#[derive(Default)]
struct Part<'a> {
    twin: usize,
    lines: Vec<(usize, &'a str)>,
}

impl Solution {
    /// Reads what Popeye prints below a diagram, from text that begins at `at`. The twins of `setup`
    /// are not looked at.
    pub fn parse_printed(text: &str, at: usize, language: Language, setup: &Setup) -> Result<Self, Fault> {
        let mut solution = Self { language, printed: true, ..Self::default() };
        let parts = solution.split_printed(text, at, setup.properties())?;
        let outline =
            Setup { twins: solution.twins.clone(), zero_position: solution.zero_position, ..setup.clone() };
        solution.add_trees(parts, &outline)?;
        Ok(solution)
    }

    /// Reads a solution in English as people keep it: rewrapped, with comments, and with any text
    /// after the letter of a twin.
    pub fn parse_stored(text: &str, at: usize, setup: &Setup) -> Result<Self, Fault> {
        let mut solution = Self::default();
        let solved = setup.twins.len() + usize::from(!setup.zero_position);
        let mut parts = vec![Part::default()];
        for (start, line) in stored_lines(text, at)? {
            let mut moves = (start, line);
            if let Some(heading) = Heading::of(line) {
                let twin = heading.index().filter(|twin| *twin < solved).ok_or_else(|| {
                    Fault::syntax(
                        format!("the problem has no twin {})", heading.label),
                        start..start + line.len(),
                    )
                })?;
                parts.push(Part { twin, lines: Vec::new() });
                let first = first_number(heading.rest).unwrap_or("");
                moves = (start + line.len() - first.len(), first);
            }
            let is_skipped = is_move_count(moves.1)
                || Language::English.phrases().closes(moves.1)
                || is_zero_position(moves.1, Language::English);
            let under_heading = parts.len() > 1 && parts.last().is_some_and(|part| part.lines.is_empty());
            let goes_on_heading = under_heading && first_number(moves.1).is_none() && !moves.1.contains('{');
            if let Some(part) = parts.last_mut().filter(|_| !is_skipped && !goes_on_heading) {
                part.lines.push(moves);
            }
        }
        solution.add_trees(parts, setup)?;
        Ok(solution)
    }

    /// Reads the headings of twins, and leaves out Popeye's messages.
    fn split_printed<'a>(
        &mut self,
        text: &'a str,
        at: usize,
        likely: Properties,
    ) -> Result<Vec<Part<'a>>, Fault> {
        // The input's remarks are echoed at the margin, unless a paste has moved everything there.
        let is_indented =
            text.lines().any(|line| line.starts_with(char::is_whitespace) && is_move_line(line));
        let mut parts = vec![Part::default()];
        let (mut headings, mut in_heading) = (0, false);
        for (start, line) in lines_at(text, at) {
            let heading = Heading::of(line).filter(|heading| heading.label == twin_label(headings));
            let at_margin = !line.is_empty() && !line.starts_with(char::is_whitespace);
            if let Some(heading) = heading {
                let mut twinning = Twinning { continued: heading.continued, ..Twinning::default() };
                let at = start + line.len() - heading.rest.len();
                twinning.add_printed(self.before_message(heading.rest, at), at, self.language, likely)?;
                in_heading = headings > 0 || self.zero_position;
                self.twins.extend(in_heading.then_some(twinning));
                parts.push(Part { twin: headings, lines: Vec::new() });
                headings += 1;
            } else if let Some(heading) =
                Heading::of(line).filter(|_| headings > 0 || line.len() <= 3 || line.contains("-->"))
            {
                let message = format!("expected twin {}), found {})", twin_label(headings), heading.label);
                return Err(Fault::syntax(message, start..start + line.len()));
            } else if is_zero_position(line, self.language) && headings == 0 {
                self.zero_position = true;
            } else if let Some(twinning) =
                self.twins.last_mut().filter(|_| in_heading && goes_on_heading(line))
            {
                twinning.add_printed(line, start, self.language, likely)?;
            } else if let Some(part) = parts.last_mut() {
                in_heading = false;
                let is_remark = at_margin && is_indented && !is_counter(line);
                if line.is_empty() || is_counter(line) || !is_remark && is_play(line, self.language) {
                    part.lines.push((start, line));
                } else if !is_progress(line) && !self.language.phrases().complains(line) {
                    self.note_message(start..start + line.len());
                }
            }
        }
        Ok(parts)
    }

    fn note_message(&mut self, span: Range<usize>) {
        self.messages.extend((self.messages.len() < MOST_MESSAGES).then_some(span));
    }

    /// A twin's heading without a message that has been printed onto its end.
    fn before_message<'a>(&mut self, heading: &'a str, at: usize) -> &'a str {
        let (changes, last) = heading.rsplit_once("  ").unwrap_or(("", heading));
        let mut words = last.split_whitespace();
        let is_known = words.next().is_some_and(|first| {
            starts_printed_condition(first, self.language) || TWINNINGS.exact(first, self.language).is_some()
        });
        if is_known || !is_prose(last) {
            return heading;
        }
        self.note_message(at + heading.len() - last.len()..at + heading.len());
        changes
    }

    /// Popeye ends a line of play only when the next one begins, so a message may be glued to it.
    fn tokenize(&mut self, line: &str, at: usize, alice: bool) -> Result<Vec<Token>, Fault> {
        const LONGEST_MESSAGE: usize = 200;
        let language = self.language;
        let read = |text| tokenize(Cursor::new(text, at, language, alice));
        read(line).or_else(|fault| {
            let may_have_message =
                self.printed && fault.finding.code() == "syntax" && self.messages.len() < MOST_MESSAGES;
            let cuts = line.char_indices().rev().take(if may_have_message { LONGEST_MESSAGE } else { 0 });
            let mut cuts = cuts.filter(|(cut, first)| first.is_alphabetic() && is_prose(&line[*cut..]));
            let found = cuts.find_map(|(cut, _)| Some((cut, read(&line[..cut]).ok()?)));
            let (cut, tokens) = found
                .filter(|(_, tokens)| !matches!(tokens.last(), None | Some(Token::Ply(_))))
                .ok_or(fault)?;
            self.note_message(at + cut..at + line.len());
            Ok(tokens)
        })
    }

    fn add_trees(&mut self, parts: Vec<Part<'_>>, setup: &Setup) -> Result<(), Fault> {
        let (layouts, alice) = (layouts(setup), setup.is_alice());
        self.trees.resize_with(layouts.len(), Tree::default);
        for part in parts {
            let mut lines = Vec::new();
            for (start, line) in part.lines {
                let tokens = match is_counter(line) {
                    true => vec![Token::EndOfSearch],
                    false => self.tokenize(line, start, alice)?,
                };
                lines.push((line, tokens));
            }
            let Some((tree, layout)) = self.trees.get_mut(part.twin).zip(layouts.get(part.twin)) else {
                continue;
            };
            let in_lines = layout.in_lines.unwrap_or_else(|| match self.printed {
                true => looks_like_lines(&lines),
                false => layout.opens_without_battle,
            });
            let mut builder = TreeBuilder::new(tree, *layout, in_lines, self.printed);
            lines.into_iter().try_for_each(|(_, tokens)| builder.add_line(tokens))?;
        }
        let mut room = setup.limits.moves;
        for tree in &mut self.trees {
            tree.share_replies(room, &setup.limits)?;
            room = room.saturating_sub(tree.nodes.len());
        }
        Ok(())
    }
}

/// The layout of each twin that is solved.
fn layouts(setup: &Setup) -> Vec<SolutionLayout> {
    let first = SolutionLayout::of(setup.stipulation.as_ref().map_or("", |text| &text.value));
    let mut layouts = vec![first];
    for twin in &setup.twins {
        let base = layouts.last().copied().filter(|_| twin.continued).unwrap_or(first);
        layouts.push(twin.commands.iter().fold(base, |layout, command| match &command.value {
            Command::Stipulation(text) => SolutionLayout::of(text),
            _ => layout,
        }));
    }
    layouts.split_off(usize::from(setup.zero_position && layouts.len() > 1))
}

/// In a tree, Popeye indents the key by three, and gives each move a line.
fn looks_like_lines(lines: &[(&str, Vec<Token>)]) -> bool {
    let moves = |tokens: &[Token]| tokens.iter().filter(|token| matches!(token, Token::Move { .. })).count();
    lines.iter().any(|(line, tokens)| moves(tokens) > 1 || line.starts_with("  1."))
}

/// `b) …` or `+c) …`.
struct Heading<'a> {
    continued: bool,
    label: &'a str,
    rest: &'a str,
}

impl<'a> Heading<'a> {
    fn of(line: &'a str) -> Option<Self> {
        let line = line.trim_start();
        let (continued, line) = line.strip_prefix('+').map_or((false, line), |rest| (true, rest));
        let (label, rest) = line.split_once(')')?;
        let heading = Self { continued, label, rest };
        heading.index().map(|_| heading)
    }

    fn index(&self) -> Option<usize> {
        match *self.label.as_bytes() {
            [letter @ b'a'..=b'z'] => Some(usize::from(letter - b'a')),
            [b'z', ..] => self.label[1..].parse::<u16>().ok().map(|n| usize::from(n) + 25),
            _ => None,
        }
    }
}

fn goes_on_heading(line: &str) -> bool {
    line.strip_prefix("   ").is_some_and(|rest| rest.starts_with(|c: char| c.is_alphabetic() || c == '#'))
        && !is_counter(line)
}

fn is_zero_position(line: &str, language: Language) -> bool {
    COMMANDS.exact(line.trim(), language).is_some_and(|row| row.english() == "ZeroPosition")
}

/// Whether a line starts with the number of a move.
pub(crate) fn is_move_line(line: &str) -> bool {
    let text = line.trim_start();
    let after = text.trim_start_matches(|c: char| c.is_ascii_digit());
    after.len() < text.len() && after.starts_with(['.', '…'])
}

/// What follows the first word of `text` that starts with `1.`.
fn first_number(text: &str) -> Option<&str> {
    let starts_word = |at: usize| text[..at].chars().next_back().is_none_or(char::is_whitespace);
    text.match_indices("1.").map(|(at, _)| at).find(|at| starts_word(*at)).map(|at| &text[at..])
}

/// `play_move: 9088`, which a build for testing prints after each search.
fn is_counter(line: &str) -> bool {
    line.split_once(':').is_some_and(|(name, count)| {
        (name.contains('_') || name.ends_with("decisions")) && count.trim().parse::<u64>().is_ok()
    })
}

/// A line that tells how far the search has come: `12  (Sg4-e3 )`.
fn is_move_count(line: &str) -> bool {
    let text = line.trim_start();
    let after = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == ':');
    after.len() < text.len() && after.starts_with(' ') && after.trim_start().starts_with('(')
}

/// A line about the search and not the problem, such as `12 potential positions in 1+1`.
fn is_progress(line: &str) -> bool {
    line.trim_start().starts_with(|c: char| c.is_ascii_digit()) && !is_move_line(line)
}

/// Several words and no move.
fn is_prose(text: &str) -> bool {
    let is_word = |word: &&str| word.len() > 1 && word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase());
    text.split_whitespace().filter(is_word).count() > 1 && !shows_move(text)
}

fn shows_move(text: &str) -> bool {
    text.match_indices(['-', '*']).any(|(at, _)| {
        text.get(at.saturating_sub(2)..at).and_then(Square::parse).is_some()
            && Square::leading(&text[at + 1..]).is_some()
    })
}

/// Whether a printed line belongs to the play. One that shows a move does, however it starts.
fn is_play(line: &str, language: Language) -> bool {
    let (phrases, text) = (language.phrases(), line.trim_start());
    [phrases.but, phrases.zugzwang, phrases.refutes, "+"].contains(&text)
        || text.starts_with(phrases.threat)
        || !is_move_count(line) && !phrases.complains(line) && (is_move_line(line) || shows_move(text))
}

/// The lines of a stored solution. A comment does not end one, though it may hold line breaks.
fn stored_lines(text: &str, at: usize) -> Result<Vec<(usize, &str)>, Fault> {
    let (mut lines, mut start, mut comment) = (Vec::new(), 0, None);
    for (index, byte) in text.bytes().enumerate().chain([(text.len(), b'\n')]) {
        match byte {
            b'{' => comment = comment.or(Some(index)),
            b'}' => comment = None,
            b'\n' if comment.is_none() => {
                lines.push((at + start, text[start..index].trim_end()));
                start = index + 1;
            }
            _ => {}
        }
    }
    let span = |open: usize| -> Range<usize> { at + open..at + open + 1 };
    comment.map_or(Ok(lines), |open| Err(Fault::syntax("this comment is never closed", span(open))))
}
