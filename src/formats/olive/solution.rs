//! Turns the text of a solution into moves where it can, and keeps the text in any case.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use xsdkit_runtime::diagnostics::SourceText;

use super::listing::SIDE_LINE;
use super::yaml::{Node, Places};
use crate::Finding;
use crate::formats::common::typed::{add_moves, keep_text};
use crate::model::Problem;
use crate::popeye::{Built, Fault, Setup, is_stipulation, is_structured};

/// Spans in the text of a solution start here, so that they are told from those in its document.
const SOLUTION: usize = usize::MAX / 2;

/// A document, and the way into it from the text of its solution.
pub(super) struct Source {
    pub document: SourceText,
    solution: Option<Node>,
    /// Few solutions have a finding, so this is worked out on first use.
    places: OnceLock<Places>,
}

impl Source {
    pub fn new(document: SourceText, solution: Option<Node>) -> Self {
        Self { document, solution, places: OnceLock::new() }
    }

    pub fn place(&self, finding: Finding, mut span: Range<usize>) -> Finding {
        let text = self.document.text();
        if let Some((node, start)) = self.solution.as_ref().zip(span.start.checked_sub(SOLUTION)) {
            let places = self.places.get_or_init(|| Places::new(node, text));
            span = places.span(start..span.end.max(span.start) - SOLUTION);
        }
        self.document.place(finding, text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end))
    }
}

/// The text that an importer kept of the solution.
pub(super) fn stored(problem: &Problem) -> Option<&str> {
    problem.releases.first()?.twins.iter().find_map(|twin| twin.solution.as_ref()?.text.as_deref())
}

/// Keeps the text, and adds its moves if there is a `setup` to play them on.
pub(super) fn add(built: &mut Built, setup: Option<&Setup>, node: Option<&Node>) -> Result<(), Fault> {
    let Some((node, text)) = node.and_then(|node| Some((node, node.as_str()?))) else { return Ok(()) };
    // Python writes None where there is no solution.
    let setup = setup.filter(|_| !matches!(text.trim(), "" | "None"));
    if let Some(setup) = setup {
        add_moves(built, setup, &with_side_lines(text, setup), SOLUTION)?;
    }
    keep_text(built, text, node.span.clone());
    Ok(())
}

/// In a study or a game, makes brackets of the comments that stand for them. Every word keeps its place.
fn with_side_lines<'a>(text: &'a str, setup: &Setup) -> Cow<'a, str> {
    let has_length = || {
        setup.stipulation.as_ref().is_some_and(|it| is_stipulation(&it.value) && !is_structured(&it.value))
    };
    match text.contains(SIDE_LINE[0]) && !has_length() {
        true => text.replace(SIDE_LINE[0], " ( ").replace(SIDE_LINE[1], " ) ").into(),
        false => text.into(),
    }
}
