//! Orthodox moves as an importer collects them, and the problem made from them.

use std::ops::Range;

use super::claim::Claim;
use crate::Address;
use crate::chess::Board;
use crate::model::{Solution, Twin};
use crate::play::build;
use crate::source_map::{Built, Fault, Spans};
use crate::tree::{Branch, Builder, Genre, depth_first};

/// A diagram, what is claimed of it, and its moves.
pub(in crate::formats) struct Tree {
    pub start: Board,
    pub start_span: Range<usize>,
    pub claim: Option<(Claim, Range<usize>)>,
    pub branches: Vec<Branch>,
}

/// The address of the only twin of an imported problem.
pub(in crate::formats) fn twin_address() -> Address {
    Address::root().child("release", 0).child("twin", 0)
}

impl Tree {
    pub fn new(start: Board, start_span: Range<usize>) -> Self {
        Self { start, start_span, claim: None, branches: Vec::new() }
    }

    pub fn genre(&self) -> Genre {
        Claim::genre(self.claim.as_ref().map(|(claim, _)| claim))
    }

    /// A problem with one twin, `a`.
    pub fn into_imported(self) -> Result<Built, Fault> {
        let (mut draft, mut spans) = (self.start.draft(), Spans::default());
        let mut position = draft.to_model("pa");
        build::with_state(&mut position, self.start.state());
        spans.insert(twin_address().child("position", 0), self.start_span.clone());
        let mut builder = Builder::unlimited();
        builder
            .add_orthodox(self.start, &draft, depth_first(self.branches))
            .map_err(|(finding, span)| Fault::new(finding, span))?;
        let built = builder.finish_twin();
        spans.insert_moves(0, built.spans);
        let moves = built.moves;
        let solution = (!moves.is_empty()).then(|| Solution { moves, ..Solution::default() });
        let mut twin = Twin { position: Some(position), solution, ..Twin::new("a") };
        if let Some((claim, span)) = self.claim {
            twin.stipulation =
                Some(claim.into_stipulation(&mut draft).map_err(|fault| Fault::new(fault, span.clone()))?);
            spans.insert(twin_address().child("stipulation", 0), span);
        }
        Ok(Built {
            problem: build::problem(draft.into_piecedecls(), vec![twin]),
            spans,
            warnings: Vec::new(),
        })
    }
}
