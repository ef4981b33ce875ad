//! Files of FEN4 positions, each on one line or broken after its slashes.

use std::io;
use std::iter::Peekable;

use xsdkit_runtime::diagnostics::limit_reached;

use super::codec::{Codec, Entries, Entry, Input, ReadOptions};
use super::common::dropped::{Dropped, Part};
use super::common::output::{Output, exporter};
use super::common::record;
use super::common::twins;
use super::lines::{Line, Lines};
use crate::Finding;
use crate::fen4::{Board, FIELD_GROUP, Standings};
use crate::model::Problem;
use crate::source_map::{Built, Fault, Spans};

pub(super) const CODEC: Codec = Codec { sniff, read: positions, export: || exporter(export) };

const NAME: &str = "FEN4";

fn sniff(head: &str) -> bool {
    head.split(['\n', '\r']).any(|line| starts_position(line) && line.matches('-').count() >= 4)
}

/// Whether a line starts with a turn and a list, or like them.
fn starts_position(line: &str) -> bool {
    let mut letters = line.chars().filter(|c| !c.is_whitespace() && *c != '"');
    let start = [letters.next(), letters.next(), letters.next(), letters.next()];
    matches!(start, [Some('A'..='Z' | 'a'..='z'), Some('-'), Some('0'..='9'), Some(',')])
}

fn positions(input: Input<'_>, options: ReadOptions) -> Entries<'_> {
    Box::new(Positions { lines: Lines::new(input, options.clone()).peekable(), options })
}

struct Positions<'a> {
    lines: Peekable<Lines<'a>>,
    options: ReadOptions,
}

impl Positions<'_> {
    /// Adds the lines that continue the position begun in `first`.
    fn complete(&mut self, first: Line) -> Entry {
        let Line { number, mut text } = first;
        let limit = self.options.base.limits.value_size;
        let goes_on = |line: &str| line.trim_end().ends_with(['/', '-', ',']);
        let mut open = goes_on(&text);
        while open && text.len() <= limit {
            let continues = |line: &Line| !starts_position(&line.text) && !line.text.starts_with('#');
            let Some(Ok(line)) = self.lines.next_if(|line| line.as_ref().is_ok_and(continues)) else { break };
            open = line.text.trim().is_empty() || goes_on(&line.text);
            text.extend(["\n", &line.text]);
        }
        let read = match text.len() > limit {
            true => Err(Fault::new(limit_reached("the size of this position", "value_size", limit), 0..0)),
            false => import(&text),
        };
        record::entry(self.options.source(text, number, 1), read)
    }
}

impl Iterator for Positions<'_> {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        let first = self.lines.find(|line| record::holds_data(line, &self.options))?;
        Some(first.map_or_else(record::interrupted, |line| Ok(self.complete(line))))
    }
}

fn import(text: &str) -> Result<Built, Fault> {
    let span = record::unquoted(text);
    let board = text[span.clone()].parse::<Board>().map_err(|error| {
        Fault::syntax(error.to_string(), span.start + error.span().start..span.start + error.span().end)
    })?;
    Ok(Built { problem: board.to_problem(), spans: Spans::default(), warnings: Vec::new() })
}

fn export(problem: &Problem, out: &mut Output<'_>) -> Result<Vec<Finding>, Finding> {
    let play = out.play(problem)?;
    let mut standings = Standings::new(&play);
    for twin in twins(&play, NAME)? {
        out.line(&standings.at(twin, None)?.to_string())?;
    }
    Ok(Dropped::all_but(&[Part::Fields(FIELD_GROUP)], problem, NAME).into_warnings())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::common::testing::*;

    const SAMPLE: &str = include_str!("../../../examples/endgame.fen4");

    #[test]
    fn a_broken_position_is_written_on_one_line() {
        assert!(sniff(SAMPLE));
        assert_eq!(
            write(&CODEC, &read(&CODEC, SAMPLE)),
            Ok((SAMPLE.replace('\n', "") + "\n", String::new()))
        );
    }

    #[test]
    fn a_bad_position_does_not_stop_the_others() {
        let cut = &SAMPLE[..SAMPLE.find("9,yS").unwrap()];
        let text = format!("# four\n{}\n{cut}\"{}\"\n{SAMPLE}", SAMPLE.replace("yS", "wS"), Board::default());
        assert_eq!(checked(&CODEC, &text), "syntax:8:3 syntax:23:12");
        let read: Vec<_> = entries(&CODEC, &text).iter().map(|entry| entry.problem.is_some()).collect();
        assert_eq!(read, [false, false, true, true]);
    }

    #[test]
    fn refuses_other_boards() {
        let refusal = write(&CODEC, &Problem::from_xml(TWO_MOVER).unwrap()).unwrap_err();
        assert_eq!(refusal, "FEN4 cannot hold this problem: its board is 8 by 8, not 14 by 14");
    }
}
