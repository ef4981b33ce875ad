//! Two stipulations that Popeye prints as series play of another length, and that only the moves reveal.

use super::{Solution, Tree};
use crate::chess::catalogue::{Trait, Traits};
use crate::model::Side;
use crate::popeye::move_syntax::{Step, Traveller};
use crate::popeye::{Fault, Setup, target_of, usual_starter};

impl Solution {
    /// Puts the stipulation that was solved in place of the printed one. Warns if that takes a guess.
    pub fn correct_stipulation(&self, setup: &mut Setup) -> Option<Fault> {
        let printed = setup.stipulation.clone()?;
        let (kind, length) = split_length(printed.value.strip_prefix("ser-")?)?;
        let tree = self.trees.first()?;
        let by_series_side =
            (first_mover(tree, setup)? == usual_starter(&printed.value)) != setup.has_option("HalfDuplex");
        if setup.has_option("Duplex")
            || target_of(&printed.value).is_some()
            || Traits::of(&setup.conditions).has(Trait::BorrowedPieces)
        {
            return None;
        }
        let (meant, warning) = match (tree.nodes.first()?.ply, by_series_side) {
            (2, true) => {
                setup.options.push("WhiteToPlay".to_owned());
                let is_one_short = !kind.starts_with(['s', 'r']);
                (format!("ser-{kind}{}", length.saturating_add(is_one_short.into())), None)
            }
            (1, false) => {
                let meant = format!("{length}->{kind}{}", length_after_introduction(tree));
                let message = format!(
                    "the moves show an introduction, which Popeye prints as {}; it is read as {meant}, by the longest line",
                    printed.value
                );
                let warning = Fault::warning("incomplete", message, printed.span);
                (meant, Some(warning.with_help("give the input too, before the output")))
            }
            _ => return None,
        };
        setup.stipulation.as_mut()?.value = meant;
        warning
    }

    /// Under WhiteToPlay the lines of a series start with `1...`, and are no set play.
    pub fn renumber_short_series(&mut self, setup: &Setup) {
        let is_series = |text: &str| text.starts_with("ser-") && target_of(text).is_none();
        if setup.stipulation.as_ref().is_some_and(|text| is_series(&text.value))
            && setup.has_option("WhiteToPlay")
        {
            let nodes = self.trees.iter_mut().flat_map(|tree| &mut tree.nodes);
            nodes.filter(|node| node.depth == 0 && node.ply == 2).for_each(|node| node.ply = 1);
        }
    }
}

/// `h#` and 3 of `h#3`. A goal may end in digits too: `00`, `c81`, `za1`.
fn split_length(text: &str) -> Option<(&str, u32)> {
    let letters = text.trim_end_matches(|c: char| c.is_ascii_digit());
    let of_goal = match letters.as_bytes() {
        [.., b'z' | b'k', b'a'..=b'h'] => 1,
        [.., b'c'] => 2,
        _ => 2 * usize::from(text[letters.len()..].starts_with("00")),
    };
    let (kind, length) = text.split_at_checked(letters.len() + of_goal)?;
    Some((kind, length.parse().ok()?))
}

/// The side of the first move, if its piece stands in the diagram. Castling does not tell.
fn first_mover(tree: &Tree, setup: &Setup) -> Option<Side> {
    let first = tree.nodes.first()?.ply;
    let roots = tree.nodes.iter().filter(|node| node.depth == 0 && node.ply == first);
    roots.flat_map(|root| root.steps.first()).find_map(|step| {
        let Step::Travel { who: Traveller::Mover(mover), .. } = step else { return None };
        let mut pieces = setup.pieces.iter().filter(|_| !setup.zero_position);
        pieces.find(|piece| (piece.square, piece.spec.walk) == (mover.square, mover.walk))?.color()?.side()
    })
}

/// The numbers start again after an introduction, unless a single move follows it.
fn length_after_introduction(tree: &Tree) -> u32 {
    let (mut longest, mut has_restarted, mut last) = (1, false, 0);
    for node in &tree.nodes {
        has_restarted = node.depth > 0 && (has_restarted || node.ply <= last);
        last = node.ply;
        longest = longest.max(if has_restarted { node.ply.div_ceil(2) } else { 1 });
    }
    longest
}
