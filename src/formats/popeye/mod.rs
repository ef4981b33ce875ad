//! Popeye's input and output. The notation itself is in `crate::popeye`.

mod caption;
mod diagram;
mod grid;
mod input;
mod merge;
mod output;
mod records;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use self::write::exact_commands;

use self::merge::Merger;
use self::records::{Records, begins_input, is_banner};
use super::codec::{Codec, Entries, Input, ReadOptions};
use super::common::heading;

pub(super) const CODEC: Codec = Codec {
    sniff: |head| is_input(head) || is_output(head),
    read: |input, options| Box::new(Merger::new(Records::new(input, options), None)),
    export: || Box::new(write::InputWriter::default()),
};

/// A title or a prompt may come first. A line that merely says "begin" is then not enough.
fn is_input(head: &str) -> bool {
    let mut lines = head.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    let is_plain = |line: &&str| !line.starts_with(' ') && line.trim_end().len() >= "BeginProblem".len();
    lines.next().into_iter().chain(lines.filter(is_plain)).any(|line| begins_input(line).is_some())
}

/// Olive files quote Popeye's solutions, but indented, and without its diagram.
fn is_output(head: &str) -> bool {
    let closes = |line: &str| !line.starts_with(' ') && output::closing_language(line).is_some();
    head.split(['\n', '\r']).any(|line| is_banner(line) || diagram::is_border(line) || closes(line))
}

/// Whether two files, by their starts, are an input and an output.
pub(super) fn is_pair(input_head: &str, output_head: &str) -> bool {
    is_input(input_head) && !is_output(input_head) && !is_input(output_head) && is_output(output_head)
}

/// Reads the problems of an input, each with its solution from the output.
pub(super) fn read_pair<'a>(
    input: Input<'a>,
    input_options: ReadOptions,
    output: Input<'a>,
    output_options: ReadOptions,
) -> Entries<'a> {
    Box::new(Merger::new(Records::new(output, output_options), Some(Records::new(input, input_options))))
}
