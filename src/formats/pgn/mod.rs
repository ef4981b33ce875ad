//! PGN: games, and problems as games from a set-up position.

mod annotation;
mod export;
mod games;
mod import;
mod layout;
mod lexer;
mod marks;
mod movetext;
mod prefaces;
mod tags;
#[cfg(test)]
mod tests;

use super::codec::Codec;
use super::common::{output, record};
use super::lines::Lines;

pub(super) const CODEC: Codec = Codec {
    sniff,
    read: |input, options| {
        Box::new(games::Games::new(Lines::new(input, options)).map(|game| match game {
            Ok(game) => Ok(import::entry(game)),
            Err(error) => record::interrupted(error),
        }))
    },
    export: || output::exporter(export::export),
};

/// A tag at the start of a line, or bare moves from the first.
fn sniff(head: &str) -> bool {
    let mut lines = head.split(['\n', '\r']).map(str::trim_start).filter(|line| !record::is_filler(line));
    let first_move = lines.next().and_then(|line| line.strip_prefix("1.")).map(str::trim_start);
    first_move.is_some_and(|text| {
        matches!(text.as_bytes(), [b'a'..=b'h', b'2'..=b'4', ..] | [b'N' | b'S', b'a'..=b'h', ..])
    }) || tag_starts(head)
        .any(|start| lexer::tag(&head[start..head.floor_char_boundary(start + 1000)]).is_some())
}

/// The places of the brackets that start a line.
fn tag_starts(head: &str) -> impl Iterator<Item = usize> {
    let starts_line = |at: &usize| {
        head[..*at].trim_end_matches([' ', '\t']).chars().next_back().is_none_or(|c| c.is_whitespace())
    };
    head.match_indices('[').map(|(at, _)| at).filter(starts_line)
}
