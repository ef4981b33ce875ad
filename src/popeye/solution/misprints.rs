//! Two stipulations that Popeye prints as series play of another length, and that only the moves reveal.

use super::{Solution, Tree};
use crate::chess::catalogue::{Trait, Traits};
use crate::chess::stipulation::{Form, Intro, Length, Play, Series, Stipulation};
use crate::model::Side;
use crate::popeye::move_syntax::{Step, Traveller};
use crate::popeye::{Fault, Setup, usual_starter};

impl Solution {
    /// Puts the stipulation that was solved in place of the printed one. Warns if that takes a guess.
    pub fn correct_stipulation(&self, setup: &mut Setup) -> Option<Fault> {
        let printed = setup.stipulation.clone()?;
        let form = plain_series(&printed.value)?;
        let moves = form.length?.moves;
        let of_length = |moves| Some(Length { moves, half: false });
        let tree = self.trees.first()?;
        let by_series_side =
            (first_mover(tree, setup)? == usual_starter(&printed.value)) != setup.has_option("HalfDuplex");
        if setup.has_option("Duplex") || Traits::of(&setup.conditions).has(Trait::BorrowedPieces) {
            return None;
        }
        let (meant, warning) = match (tree.nodes.first()?.ply, by_series_side) {
            (2, true) => {
                setup.options.push("WhiteToPlay".to_owned());
                let is_one_short = !matches!(form.play, Play::SelfPlay | Play::Reflex);
                (Form { length: of_length(moves.saturating_add(is_one_short.into())), ..form }, None)
            }
            (1, false) => {
                let (intro, length) =
                    (Some(Intro { moves, exact: false }), of_length(length_after_introduction(tree)));
                let meant = Form { intro, series: None, length, ..form };
                let message = format!(
                    "the moves show an introduction, which Popeye prints as {}; it is read as {meant}, by the longest line",
                    printed.value
                );
                let warning = Fault::warning("incomplete", message, printed.span);
                (meant, Some(warning.with_help("give the input too, before the output")))
            }
            _ => return None,
        };
        setup.stipulation.as_mut()?.value = meant.to_string();
        warning
    }

    /// Under WhiteToPlay the lines of a series start with `1...`, and are no set play.
    pub fn renumber_short_series(&mut self, setup: &Setup) {
        if setup.stipulation.as_ref().is_some_and(|text| plain_series(&text.value).is_some())
            && setup.has_option("WhiteToPlay")
        {
            let nodes = self.trees.iter_mut().flat_map(|tree| &mut tree.nodes);
            nodes.filter(|node| node.depth == 0 && node.ply == 2).for_each(|node| node.ply = 1);
        }
    }
}

/// Series play with no introduction, to a goal other than a diagram.
fn plain_series(stipulation: &str) -> Option<Form> {
    let form = stipulation.parse::<Stipulation>().ok()?.form()?.plain();
    (form.series == Some(Series::Plain) && form.intro.is_none() && !form.goal.is_diagram()).then_some(form)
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
