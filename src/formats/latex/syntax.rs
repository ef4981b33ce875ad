//! Just enough of TeX's syntax: comments, commands and their arguments. No macro is expanded.

use std::ops::Range;

use crate::popeye::Fault;

/// Bounds the work on nested arguments, and the recursion into them.
const DEEPEST: isize = 32;

/// `\name[option]{argument}`. The ranges index the record, and leave the brackets out.
pub(super) struct Command<'a> {
    pub name: &'a str,
    pub option: Option<Range<usize>>,
    /// The first one. It is empty if there is none.
    pub argument: Range<usize>,
    pub span: Range<usize>,
}

/// One `diagram` environment.
pub(super) struct Environment<'a> {
    pub text: &'a str,
    /// The first is `\begin`, whose option is the size of the board.
    pub commands: Vec<Command<'a>>,
    /// Those of the form `% Name: value`.
    pub comments: Vec<(&'a str, &'a str)>,
}

impl<'a> Environment<'a> {
    /// The last command with one of these names, as that is the one that counts.
    pub fn command(&self, names: &[&str]) -> Option<&Command<'a>> {
        self.commands.iter().rfind(|command| names.contains(&command.name))
    }

    pub fn argument(&self, names: &[&str]) -> Option<Range<usize>> {
        self.command(names).map(|command| command.argument.clone())
    }

    pub fn comment(&self, name: &str) -> Option<&'a str> {
        self.comments.iter().find(|(own, _)| *own == name).map(|(_, value)| *value)
    }

    /// The parts of a command's argument between the separators that no braces hide.
    pub fn items(&self, names: &[&str], separator: u8) -> Vec<Range<usize>> {
        self.argument(names).map(|within| split(self.text, within, separator)).unwrap_or_default()
    }

    pub fn span(&self) -> Range<usize> {
        self.commands.first().map_or(0..0, |begin| begin.span.clone())
    }
}

pub(super) fn without_comment(line: &str) -> &str {
    let mut is_escaped = false;
    let start = line.bytes().position(|byte| {
        let is_comment = byte == b'%' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_comment
    });
    &line[..start.unwrap_or(line.len())]
}

/// The bytes within `span` that are neither escaped nor in a comment, with their places.
fn significant(text: &str, span: Range<usize>) -> impl Iterator<Item = (usize, u8)> {
    let (mut is_escaped, mut in_comment) = (false, false);
    span.clone().zip(text[span].bytes()).filter(move |&(_, byte)| {
        let was_escaped = std::mem::take(&mut is_escaped);
        in_comment = if in_comment { byte != b'\n' } else { byte == b'%' && !was_escaped };
        is_escaped = byte == b'\\' && !was_escaped && !in_comment;
        !was_escaped && !in_comment
    })
}

/// What stands between the brace at `open` and its partner before `end`.
pub(super) fn group(text: &str, open: usize, end: usize) -> Option<Range<usize>> {
    text[open..end].starts_with('{').then_some(())?;
    let mut depth = 0;
    let (close, _) = significant(text, open..end).find(|(_, byte)| {
        depth += isize::from(*byte == b'{') - isize::from(*byte == b'}');
        depth == 0 || depth > DEEPEST
    })?;
    (depth == 0).then_some(open + 1..close)
}

/// The groups that `within` starts with.
pub(super) fn groups(text: &str, mut within: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let found = group(text, skip_blanks(text, within.clone()), within.end)?;
        within.start = found.end + 1;
        Some(found)
    })
}

fn skip_blanks(text: &str, within: Range<usize>) -> usize {
    significant(text, within.clone())
        .find(|(_, byte)| !byte.is_ascii_whitespace())
        .map_or(within.end, |(at, _)| at)
}

pub(super) fn split(text: &str, within: Range<usize>, separator: u8) -> Vec<Range<usize>> {
    let (mut parts, mut start, mut depth) = (Vec::new(), within.start, 0);
    for (at, byte) in significant(text, within.clone()).chain([(within.end, separator)]) {
        depth += isize::from(byte == b'{') - isize::from(byte == b'}');
        if byte == separator && depth <= 0 || at == within.end {
            parts.extend(Some(skip_blanks(text, start..at)..at).filter(|part| !part.is_empty()));
            start = at + 1;
        }
    }
    parts
}

/// The name of the command whose backslash is at `at`: letters, or one other character.
pub(super) fn name_at(text: &str, at: usize) -> &str {
    let rest = &text[at + 1..];
    let letters = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
    &rest[..letters.max(rest.chars().next().map_or(0, char::len_utf8))]
}

/// The environments of a record, which has nothing but comments before the first.
pub(super) fn environments(text: &str) -> Result<Vec<Environment<'_>>, Fault> {
    let (mut all, mut comments, mut at, mut is_open) = (Vec::<Environment>::new(), Vec::new(), 0, false);
    while let Some(start) = text[at..].find(['\\', '%']).map(|offset| at + offset) {
        if text[start..].starts_with('%') {
            let line = text[start + 1..].lines().next().unwrap_or_default();
            comments.extend(line.split_once(':').map(|(name, value)| (name.trim(), value.trim())));
            at = start + 1 + line.len();
            continue;
        }
        let command = command(text, start)?;
        at = command.span.end;
        let is_edge = super::records::ENVIRONMENTS.contains(&&text[command.argument.clone()]);
        if is_edge && command.name == "begin" {
            all.push(Environment { text, commands: Vec::new(), comments: Vec::new() });
            is_open = true;
        }
        let Some(current) = all.last_mut().filter(|_| is_open) else { continue };
        match is_edge && command.name == "end" {
            true => (current.comments, is_open) = (std::mem::take(&mut comments), false),
            false => current.commands.push(command),
        }
    }
    match all.last() {
        Some(last) if is_open => Err(Fault::syntax("no \\end{diagram} closes this diagram", last.span())),
        _ => Ok(all),
    }
}

fn command(text: &str, start: usize) -> Result<Command<'_>, Fault> {
    let name = name_at(text, start);
    let mut end = start + 1 + name.len();
    let (mut option, mut argument) = (None, None);
    loop {
        let next = skip_blanks(text, end..text.len());
        match text.as_bytes().get(next) {
            Some(b'*') if next == end => end += 1,
            Some(b'+' | b'-') if name == "Co" && argument.is_none() => {
                (argument, end) = (Some(next..next + 1), next + 1)
            }
            Some(b'[') => {
                let Some(length) = text[next..].bytes().take(64).position(|byte| byte == b']') else { break };
                (option, end) = (Some(next + 1..next + length), next + length + 1);
            }
            Some(b'{') => {
                let unclosed = || {
                    Fault::syntax(format!("no }} closes this brace within {DEEPEST} levels"), next..next + 1)
                };
                let inside = group(text, next, text.len()).ok_or_else(unclosed)?;
                end = inside.end + 1;
                argument.get_or_insert(inside);
            }
            _ => break,
        }
    }
    Ok(Command { name, option, argument: argument.unwrap_or(end..end), span: start..end })
}
