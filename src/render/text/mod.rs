//! Problems for the terminal.

mod board;
mod moves;

use xsdkit_runtime::diagnostics::printable;

use super::article::{Article, LegendEntry, Twin};
use super::layout::Phase;
use super::prose::{char_columns, columns, put, wrap};

const WIDTH: usize = 79;

/// The parameters of an ANSI colour sequence. Empty is plain text.
type Ink = &'static str;
const BOLD: Ink = "1";

pub(super) struct Terminal<'a> {
    pub out: &'a mut String,
    pub color: bool,
}

impl Terminal<'_> {
    pub fn separator(&mut self) {
        put!(self.out, "\n{}\n\n", "═".repeat(WIDTH));
    }

    pub fn article(&mut self, article: &Article) {
        let (heading, start) = (&article.heading, self.out.len());
        self.paragraph(heading.title.as_deref().unwrap_or_default(), "");
        self.paragraph(&heading.authors, BOLD);
        heading.credits.iter().for_each(|credit| self.paragraph(credit, ""));
        for (index, twin) in article.twins.iter().enumerate().filter(|(_, twin)| twin.needs_diagram) {
            if self.out.len() > start {
                self.out.push('\n');
            }
            if index > 0 {
                self.paragraph(&twin.label, BOLD);
            }
            self.diagram(twin, article.twinning().take(if index == 0 { usize::MAX } else { 0 }));
        }
        for twin in article.twins.iter().filter(|twin| !twin.solution.is_empty()) {
            self.out.push('\n');
            if article.twins.len() > 1 {
                self.paragraph(&twin.caption(), BOLD);
            }
            self.solution(twin, article.twins.len() > 1);
        }
        if !article.remarks.is_empty() {
            self.out.push('\n');
        }
        article.remarks.iter().for_each(|remark| self.paragraph(remark, ""));
    }

    /// One line of play, and the board that it leads to.
    pub fn line(&mut self, twin: &Twin) {
        for phase in twin.solution.phases() {
            self.rows(&phase.rows, 0);
            self.out.push('\n');
        }
        self.diagram(twin, std::iter::empty());
    }

    fn diagram(&mut self, twin: &Twin, twinning: impl Iterator<Item = String>) {
        let (left, right) = self.board(&twin.diagram);
        put!(self.out, "{:left$}", "");
        self.inked(BOLD, &twin.stipulation);
        let gap = right.saturating_sub(left + columns(&twin.stipulation) + columns(&twin.count)).max(2);
        put!(self.out, "{:gap$}{}\n", "", twin.count);
        let legend = twin.legend.iter().map(LegendEntry::caption);
        for caption in twin.notes.iter().map(ToString::to_string).chain(twinning).chain(legend) {
            wrap(&caption, WIDTH - left, char_columns)
                .iter()
                .for_each(|line| put!(self.out, "{:left$}{line}\n", ""));
        }
    }

    fn solution(&mut self, twin: &Twin, has_heading: bool) {
        let phases = twin.solution.phases();
        let title = |phase: &Phase| if twin.is_game && phase.is_solution { "Moves" } else { phase.title };
        for (index, phase) in phases.iter().enumerate() {
            match has_heading {
                true if phases.len() == 1 && phase.is_solution => {}
                true => put!(self.out, "  {}\n", title(phase)),
                false => {
                    self.out.push_str(if index > 0 { "\n" } else { "" });
                    self.paragraph(title(phase), BOLD);
                }
            }
            self.rows(
                &phase.rows,
                if has_heading && (phases.len() > 1 || !phase.is_solution) { 4 } else { 2 },
            );
        }
        if phases.is_empty() && !has_heading {
            self.paragraph("Solution", BOLD);
        }
        for line in &twin.solution.text {
            put!(self.out, "{}\n", format!("  {}", printable(line)).trim_end());
        }
    }

    fn paragraph(&mut self, text: &str, ink: Ink) {
        for line in wrap(text, WIDTH, char_columns) {
            self.inked(ink, &line);
            self.out.push('\n');
        }
    }

    fn inked(&mut self, ink: Ink, text: &str) {
        match self.color && !ink.is_empty() && !text.is_empty() {
            true => put!(self.out, "\u{1b}[{ink}m{}\u{1b}[0m", printable(text)),
            false => self.out.push_str(&printable(text)),
        }
    }
}
