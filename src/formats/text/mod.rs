//! Letters and mail: problems as people type them, with prose around them.
//!
//! `scan` finds the items of each line, `page` deals them out to problems, and `import` makes each problem.

mod alphabet;
mod credits;
mod export;
mod import;
mod item;
mod lists;
mod mail;
mod page;
mod patterns;
mod pieces;
mod plain;
mod play;
mod scan;
mod stipulation;
mod terms;
#[cfg(test)]
mod tests;
mod words;

use std::io::BufReader;

use self::item::Kind;
use self::page::Page;
use super::codec::{Codec, Entries, Input, ReadOptions};
use super::common::output::exporter;
use super::common::record::{after_fen_fields, interrupted, is_filler};
use super::encoding::look_ahead;
use super::lines::Lines;

pub(super) const CODEC: Codec = Codec { sniff, read, export: || exporter(export::export) };

fn sniff(head: &str) -> bool {
    if mail::is_mail(head.as_bytes()) { is_letter(&mail::decode_head(head)) } else { is_letter(head) }
}

/// A letter has lists of pieces, or else a Forsyth string and a stipulation among other text.
fn is_letter(head: &str) -> bool {
    let lines = || head.split(['\n', '\r']).filter(|line| !is_filler(line));
    let is_tag = |line: &str| line.trim_start().starts_with('[') && line.trim_end().ends_with("\"]");
    let is_olives = |line: &str| {
        line.split_once("algebraic").is_some_and(|(before, after)| {
            !before.trim_end().ends_with(char::is_alphabetic)
                && after.trim_start_matches([' ', '"', '\'']).starts_with(':')
        })
    };
    if head.contains('\0') || lines().any(|line| is_tag(line) || is_olives(line)) {
        return false;
    }
    let positions = after_fen_fields(head).count();
    let others = lines().count() - positions;
    if others == 0 {
        return false;
    }
    let mut page = Page::new(1);
    for line in head.lines().flat_map(|line| line.split('\r')) {
        page.push(line);
    }
    let has = |test: fn(&Kind) -> bool| page.items.iter().any(|item| test(&item.kind));
    let lists = page.items.iter().filter(|item| item.list().is_some()).count();
    let has_stipulation = has(|kind| matches!(kind, Kind::Stipulation(_)));
    let has_both_sides = lists > 1 || has(|kind| matches!(kind, Kind::List(list) if list.has_two_colors()));
    let has_pieces = has(|kind| matches!(kind, Kind::List(list) if list.size() > 0));
    has_pieces && (has_both_sides || has_stipulation)
        || has_stipulation && (others >= positions && has(|kind| matches!(kind, Kind::Forsyth)))
}

fn read(input: Input<'_>, options: ReadOptions) -> Entries<'_> {
    let mut input = BufReader::new(input);
    match look_ahead(&mut input) {
        Ok(head) if mail::is_mail(&head) => mail::read(input, options, read_letter),
        Ok(_) => read_letter(Box::new(input), options),
        Err(error) => Box::new(std::iter::once(Err(error))),
    }
}

fn read_letter(input: Input<'_>, options: ReadOptions) -> Entries<'_> {
    let mut lines = Lines::new(input, options.clone());
    let mut open = Some(Page::new(1));
    let pages = std::iter::from_fn(move || {
        loop {
            let line = match lines.next() {
                None => return open.take().map(Ok),
                Some(Ok(line)) => line,
                // The last problem may be cut short, so it is not read.
                Some(Err(error)) => return open.take().map(|page| Err(Box::new((page, error)))),
            };
            let page = open.as_mut()?;
            let size = page.text.len() + line.text.len();
            let admitted = lines.admit_record(page.first_line, size).map(|()| page.push(&line.text));
            if let Err(finding) = admitted.and_then(|()| page.admit(lines.options())) {
                lines.stop();
                return open.take().map(|page| Err(Box::new((page, finding.into()))));
            }
            if let Some(full) = page.split_off_full() {
                return Some(Ok(full));
            }
        }
    });
    Box::new(pages.flat_map(move |page| {
        let (page, error) = match page {
            Ok(page) => (page, None),
            Err(stopped) => (stopped.0.without_last(), Some(stopped.1)),
        };
        import::entries(page, options.clone()).map(Ok).chain(error.map(interrupted))
    }))
}
