//! Splits a typed solution into numbers, moves, marks and words.

use super::shorthand;
use super::tokens::{Kind, Token};
use super::vocabulary::{AND, BUT, GLYPHS, HEADINGS, IGNORED, MARKS, OR, SET, THREAT, TRY, ZUGZWANG};
use crate::chess::san::{DASHES, TILDES, after_any};
use crate::chess::{Dialect, San};
use crate::popeye::Fault;

/// How far a line is searched for a move before it counts as one that may hold some.
const LONGEST_REMARK: usize = 1024;

/// `twins` is how many the problem has.
pub(super) fn tokenize(text: &str, twins: usize, dialect: Dialect) -> Result<Vec<Token<'_>>, Fault> {
    Lexer::run(text, twins, dialect)
}

struct Lexer<'a> {
    text: &'a str,
    twins: usize,
    dialect: Dialect,
    rest: &'a str,
    /// Where the word that is being read starts.
    start: usize,
    tokens: Vec<Token<'a>>,
    /// How many brackets are open.
    depth: usize,
    starts_line: bool,
    last_move: Option<San>,
    last_number: Option<usize>,
}

fn after_digits(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_ascii_digit())
}

fn starts_move(text: &str) -> bool {
    San::read(text, Dialect::Mixed).is_some()
}

/// Whether `text` starts with a move's number.
fn starts_number(text: &str) -> bool {
    let rest = after_digits(text);
    rest.len() < text.len() && rest.starts_with(['.', '…'])
}

/// Whether `text` starts with a number and its move.
fn starts_numbered_move(text: &str) -> bool {
    let rest = after_digits(text);
    rest.len() < text.len() && starts_move(rest.trim_start_matches(['.', '…', ' ', '-']))
}

/// Whether the changes in a twin's heading have ended, and its play begins.
fn starts_play(text: &str) -> bool {
    starts_number(text)
        || text.starts_with("1 ") && starts_numbered_move(text)
        || San::read(text, Dialect::Mixed)
            .is_some_and(|(_, rest)| rest.trim_start_matches(['+', '#']).starts_with(['!', '?']))
}

impl<'a> Lexer<'a> {
    fn run(text: &'a str, twins: usize, dialect: Dialect) -> Result<Vec<Token<'a>>, Fault> {
        let mut lexer = Self {
            text,
            twins,
            dialect,
            rest: text,
            start: 0,
            tokens: Vec::with_capacity(text.len().min(1 << 16) / 8),
            depth: 0,
            starts_line: true,
            last_move: None,
            last_number: None,
        };
        loop {
            lexer.skip_blanks();
            if lexer.rest.is_empty() {
                return Ok(lexer.tokens);
            }
            lexer.start = lexer.offset();
            if let Some(kind) = lexer.token()? {
                lexer.push(kind);
            }
        }
    }

    fn skip_blanks(&mut self) {
        loop {
            // Indentation makes up most of a long solution.
            self.take(self.rest.bytes().take_while(|byte| *byte == b' ').count());
            let Some(rest) = self.rest.strip_prefix(char::is_whitespace) else { return };
            self.starts_line |= self.rest.starts_with('\n');
            self.rest = rest;
        }
    }

    fn push(&mut self, kind: Kind<'a>) {
        match kind {
            Kind::Move(san) => self.last_move = Some(san),
            Kind::Number(ply) => self.last_number = Some(ply / 2 + 1),
            // `(or Rd5)` and `Bg6#, and Rh7#` say it twice.
            Kind::Or if matches!(self.previous(), Some(Kind::Or | Kind::Open)) => return,
            _ => {}
        }
        let span = self.start..self.start + self.text[self.start..self.offset()].trim_ascii_end().len();
        self.tokens.push(Token { kind, span, starts_line: std::mem::take(&mut self.starts_line) });
    }

    fn previous(&self) -> Option<Kind<'a>> {
        self.tokens.last().map(|token| token.kind)
    }

    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()))
    }

    /// Takes `word` unless it is only the start of a longer one.
    #[inline(always)]
    fn take_whole(&mut self, word: &str) -> bool {
        let runs_on =
            |rest: &str| word.ends_with(char::is_alphabetic) && rest.starts_with(char::is_alphanumeric);
        self.rest.as_bytes().first() == word.as_bytes().first()
            && self
                .rest
                .strip_prefix(word)
                .filter(|rest| !runs_on(rest))
                .map(|rest| self.rest = rest)
                .is_some()
    }

    fn unreadable(&mut self) -> Kind<'a> {
        let in_brackets = self.depth > 0;
        self.take(self.rest.chars().next().map_or(0, char::len_utf8));
        self.take_while(|c| !(c.is_whitespace() || in_brackets && matches!(c, ')' | ']')));
        Kind::Unreadable
    }

    /// Takes the next word, which may mean nothing.
    fn token(&mut self) -> Result<Option<Kind<'a>>, Fault> {
        let first = self.rest.chars().next().unwrap_or_default();
        if first != '0' && starts_number(self.rest) {
            return Ok(Some(self.number()));
        }
        if first == '#' {
            self.take(1);
            return Ok(Some(Kind::Mark("#")));
        }
        if let Some((san, rest)) = shorthand::usual(self.rest, self.dialect).filter(|_| !self.is_word()) {
            self.rest = rest;
            return Ok(Some(Kind::Move(san)));
        }
        if let Some(heading) = self.heading() {
            return Ok(heading);
        }
        let is_alternative = matches!(self.previous(), Some(Kind::Or | Kind::Open));
        if is_alternative && let Some((san, rest)) = shorthand::bare_capture(self.rest, self.dialect) {
            self.rest = rest;
            return Ok(Some(Kind::Move(san)));
        }
        if !first.is_ascii_uppercase() && IGNORED.iter().any(|word| self.take_whole(word)) {
            return Ok(None);
        }
        if !matches!(first, '+' | '!' | '?' | '/') && !self.is_word() && self.moves().is_some() {
            return Ok(None);
        }
        if let Some((_, mark)) = MARKS.iter().find(|(word, _)| self.take_whole(word)) {
            return Ok(Some(Kind::Mark(mark)));
        }
        let kind = match first {
            '0'..='9' => return Ok(Some(self.number())),
            '{' => return self.comment('}').map(Some),
            '(' | '[' => return self.bracket(first).map(Some),
            '.' | '…' => {
                let dots = self.take_while(|c| c == '.' || c == '…');
                return Ok((dots != ".").then_some(Kind::Skip));
            }
            '$' => {
                self.take(1);
                let number = self.take_while(|c| c.is_ascii_digit()).parse::<usize>().ok();
                let glyph = number.and_then(|number| GLYPHS.get(number.checked_sub(1)?));
                return Ok(glyph.map(|mark| Kind::Mark(mark)));
            }
            _ if first.is_alphabetic() => return Ok(self.word()),
            ')' | ']' if self.depth > 0 => {
                self.depth -= 1;
                Some(Kind::Close)
            }
            '/' | ',' => {
                self.take(1);
                return Ok(Some(self.or()));
            }
            '>' if let Some(link) = self.link() => return Ok(Some(link)),
            '>' | '→' | '△' | 'Δ' => Some(Kind::Threat),
            // A backslash is what is left of a line break of LaTeX.
            ';' | ':' | '\\' => None,
            _ if DASHES.contains(&first) => None,
            _ => return Ok(Some(self.unreadable())),
        };
        self.take(first.len_utf8());
        Ok(kind)
    }

    /// Takes a word that stands for one move or several.
    fn moves(&mut self) -> Option<()> {
        let (text, dialect) = (self.rest, self.dialect);
        if let Some((moves, rest)) = shorthand::with_choices(text, dialect) {
            self.rest = rest;
            self.push(Kind::Move(moves[0]));
            self.push_alternatives(moves.into_iter().skip(1));
            return Some(());
        }
        if let Some((san, line, rest)) = shorthand::along_line(text, dialect) {
            self.rest = rest;
            self.push(Kind::Move(san));
            self.push(Kind::Comment(line));
            return Some(());
        }
        // `2Sf6` has a number, unless it follows one or lies too far ahead.
        let follows_number = matches!(self.previous(), Some(Kind::Number(_)));
        let is_far = |(san, _): &(San, _)| {
            san.rank.zip(self.last_number).is_some_and(|(rank, number)| rank.index() > number)
        };
        // Away from a number, `other` is more likely to open a sentence.
        let word = after_any(text).filter(|_| follows_number || !text.starts_with("other"));
        let any = word.or(text.strip_prefix(TILDES).filter(|rest| starts_number(rest)));
        let (san, rest) = (any.map(|rest| (San::default(), rest)))
            .or_else(|| San::read(text, dialect))
            .or_else(|| shorthand::rank_first(text, dialect).filter(|read| follows_number || is_far(read)))
            .or_else(|| shorthand::from_anywhere(text, dialect))
            .or_else(|| shorthand::lower_case(text, dialect))?;
        self.rest = rest;
        self.push(Kind::Move(san));
        if let Some((kinds, rest)) = san.promotion.and_then(|_| shorthand::other_promotions(rest, dialect)) {
            self.rest = rest;
            self.push_alternatives(kinds.into_iter().map(|kind| San { promotion: Some(kind), ..san }));
        }
        Some(())
    }

    fn push_alternatives(&mut self, moves: impl Iterator<Item = San>) {
        moves.flat_map(|san| [Kind::Or, Kind::Move(san)]).for_each(|kind| self.push(kind));
    }

    /// Whether what could be a pawn's capture, such as `be`, is a word of a sentence.
    fn is_word(&self) -> bool {
        matches!(self.previous(), Some(Kind::Prose(_)))
            && self.rest.chars().take(3).all(|c| !c.is_ascii_digit())
    }

    /// Takes `>>123`, YACPDB's link to another problem.
    fn link(&mut self) -> Option<Kind<'a>> {
        let id = self.rest.strip_prefix(">>").filter(|id| !starts_numbered_move(id))?;
        let rest = after_digits(id);
        (rest.len() < id.len()).then(|| Kind::Comment(self.take(self.rest.len() - rest.len())))
    }

    /// Takes `b)`, `+c)` or `a2)` with the changes that follow it, or the `II)` that numbers a solution.
    fn heading(&mut self) -> Option<Option<Kind<'a>>> {
        // In mid-line, `(b)` is a label.
        let is_prefix = |c| c == '+' || c == '*' || c == '(' && self.starts_line;
        let unsigned = self.rest.strip_prefix(is_prefix).unwrap_or(self.rest);
        let length = unsigned.bytes().take(5).take_while(u8::is_ascii_alphanumeric).count();
        let (label, rest) = unsigned.split_at(length);
        let has_colon = self.starts_line && self.twins > 1 && length == 1 && rest.starts_with(": ");
        let rest = rest.strip_prefix(|c| c == ')' || has_colon)?;
        if self.depth > 0 || label.is_empty() {
            return None;
        }
        let (letter, number) = label.split_at(1);
        let is_ordinal = after_digits(label).is_empty()
            || label.bytes().all(|byte| b"IVX".contains(&byte))
            || label.bytes().all(|byte| b"iv".contains(&byte)) && (length > 1 || self.twins < 9);
        // After a number or a move, `b1)` is a square and a stray bracket.
        let is_square = !number.is_empty()
            && !self.starts_line
            && matches!(self.previous(), Some(Kind::Number(_) | Kind::Or | Kind::Prose(_)));
        let is_twin =
            letter.as_bytes()[0].is_ascii_alphabetic() && after_digits(number).is_empty() && !is_square;
        if !is_ordinal && !is_twin {
            return None;
        }
        let has_star = self.rest.starts_with('*');
        self.rest = rest;
        if is_ordinal {
            return Some(has_star.then_some(Kind::Set));
        }
        while !self.rest.is_empty() && !starts_play(self.rest) {
            self.take_while(|c| !c.is_whitespace());
            let blank = self.take_while(char::is_whitespace);
            let next_heading = self.rest.trim_start_matches('+').bytes().take(4).any(|byte| byte == b')');
            if blank.contains('\n') && (next_heading || self.rest.starts_with('{')) {
                break;
            }
        }
        // The twin after `z` is `z1`. Any other number counts the solutions of one twin.
        Some(Some(Kind::Twin(if letter == "z" && self.twins > 26 { label } else { letter })))
    }

    fn number(&mut self) -> Kind<'a> {
        let before = self.rest;
        // Move 0 is the one that led to the diagram.
        if let Some(last) = before.strip_prefix("0.").or(before.strip_prefix("0…"))
            && let Some((_, rest)) = San::read(last.trim_start_matches(['.', '…', ' ']), self.dialect)
        {
            return Kind::Comment(self.take(before.len() - rest.len()));
        }
        let digits = self.take_while(|c| c.is_ascii_digit());
        let mut after = self.rest.trim_start_matches(' ');
        if !after.starts_with(['.', '…']) && !starts_move(after) {
            // `2 solutions`, and `mate in 8`
            let counts_something = after.len() < self.rest.len()
                && after.chars().take(3).filter(|c| c.is_lowercase()).count() == 3;
            let ends_phrase = matches!(self.previous(), Some(Kind::Prose(_)))
                && !self.rest.starts_with(char::is_alphabetic);
            if counts_something || ends_phrase {
                return Kind::Prose(digits);
            }
            self.rest = before;
            return self.unreadable();
        }
        let Some(number) = digits.parse::<u16>().ok().and_then(|number| number.checked_sub(1)) else {
            self.rest = before;
            return self.unreadable();
        };
        let mut dots = 0;
        // `1. ...` and `1.-` are `1...`, but in `1... ...` the second dots stand for a move.
        while dots < 2 && (after.starts_with(['.', '…']) || after.starts_with(DASHES)) {
            self.rest = after;
            let run = self.take_while(|c| c == '.' || c == '…' || DASHES.contains(&c));
            dots += if run == "." { 1 } else { 2 };
            after = self.rest.trim_start_matches(' ');
        }
        Kind::Number(usize::from(number) * 2 + usize::from(dots >= 2))
    }

    /// Takes everything up to `closing`, and gives what is between the brackets.
    fn comment(&mut self, closing: char) -> Result<Kind<'a>, Fault> {
        let unclosed =
            || Fault::syntax(format!("no {closing} closes this bracket"), self.start..self.start + 1);
        let length = self.rest.find(closing).ok_or_else(unclosed)?;
        let whole = self.take(length + 1);
        Ok(Kind::Comment(if closing == '}' { whole[1..length].trim() } else { whole }))
    }

    /// Brackets hold moves, or else a label or a remark.
    fn bracket(&mut self, opening: char) -> Result<Kind<'a>, Fault> {
        let closing = if opening == '(' { ')' } else { ']' };
        let inside = &self.rest[1..];
        let inside = &inside[..inside.find(['(', ')', '[', ']']).unwrap_or(inside.len())];
        let has_square = inside.as_bytes().windows(2).any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']));
        let has_number =
            inside.split(|c: char| !c.is_ascii_digit() && c != '.' && c != '…').any(starts_number);
        // `(Sd5?)` names a move that is avoided, of either side.
        if (!has_square || inside.contains('?'))
            && !has_number
            && self.rest[1 + inside.len()..].starts_with(closing)
        {
            return self.comment(closing);
        }
        if opening == '[' && !has_number {
            return Ok(self.unreadable());
        }
        self.take(1);
        self.depth += 1;
        Ok(Kind::Open)
    }

    /// Goes on after a slash, a comma or the word `or`, with another promotion if one follows.
    fn or(&mut self) -> Kind<'a> {
        let promoted = self.last_move.filter(|san| san.promotion.is_some());
        let other =
            promoted.and_then(|san| Some((san, shorthand::other_promotion(self.rest, self.dialect)?)));
        let Some((san, (kind, rest))) = other else { return Kind::Or };
        self.push(Kind::Or);
        self.rest = rest;
        Kind::Move(San { promotion: Some(kind), ..san })
    }

    /// The rest of the line from `start`, if it can only be a remark: it stands alone or after a mate,
    /// and no move in it has a number.
    fn remark(&self, start: &'a str) -> Option<&'a str> {
        if self.depth > 0 || !self.starts_line && self.previous() != Some(Kind::Mark("#")) {
            return None;
        }
        let length = start.bytes().take(LONGEST_REMARK).position(|byte| matches!(byte, b'\n' | b'{'));
        let line = &start[..length.or((start.len() < LONGEST_REMARK).then_some(start.len()))?];
        let mut words = line.match_indices([' ', '(', '[', ':', ',']).map(|(at, _)| &start[at + 1..]);
        let has_play = words.any(|word| starts_numbered_move(word) || word.get(1..2) == Some(")"));
        (!has_play).then(|| line.trim_end().trim_end_matches('"'))
    }

    fn word(&mut self) -> Option<Kind<'a>> {
        let before = self.rest;
        let word = self.take_while(|c| c.is_alphabetic() || c == '\'');
        let lower = word.to_lowercase();
        let is_in = |words: &[&str]| words.contains(&lower.as_str());
        let known = if is_in(&THREAT) {
            Some(Some(Kind::Threat))
        } else if is_in(&ZUGZWANG) {
            Some(Some(Kind::Comment("zugzwang")))
        } else if is_in(&BUT) {
            Some(Some(Kind::But))
        } else if is_in(&SET) {
            Some(Some(Kind::Set))
        } else {
            is_in(&HEADINGS).then_some(None)
        };
        let next = self.rest.trim_start_matches([' ', ':']);
        // A slip such as Qz4 or Qh9 must not pass for a word.
        let after_sign =
            self.rest.trim_start_matches(['-', '*', ':', '=']).trim_start_matches(char::is_alphabetic);
        let wants_move = matches!(self.previous(), Some(Kind::Number(_)));
        if known.is_none() && (wants_move || after_sign.starts_with(|c: char| c.is_ascii_digit())) {
            self.rest = before;
            return Some(self.unreadable());
        }
        if is_in(&TRY) && starts_numbered_move(next) {
            return Some(Kind::Try);
        }
        if let Some(kind) = known {
            return kind;
        }
        let lists = is_in(&AND) && matches!(self.previous(), Some(Kind::Mark("#" | "!") | Kind::Or));
        if (lists || is_in(&OR)) && !self.is_word() {
            let kind = self.or();
            // In `2.Qa1# and be done`, `be` is no capture by a pawn.
            let has_square = !lists || next.chars().take(6).any(|c| c.is_ascii_digit());
            if kind != Kind::Or || has_square && starts_move(next) {
                return Some(kind);
            }
        }
        // One letter is a label, but C+ says that a computer has tested the problem.
        let may_open_remark = word.chars().count() > 1 || before.starts_with("C+");
        if let Some(remark) = may_open_remark.then(|| self.remark(before)).flatten() {
            self.rest = &before[remark.len()..];
            return Some(Kind::Prose(remark));
        }
        Some(if word.len() == 1 { Kind::Comment(word) } else { Kind::Prose(word) })
    }
}
