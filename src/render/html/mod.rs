//! A page that holds everything it needs, written one problem at a time.
//!
//! A collection must stay small, so the markup holds only what there is to read. The script adds
//! the boards and the buttons of a problem when it comes into sight.

mod definitions;
mod play;
mod solution;

use super::article::{Article, Twin};
use super::diagram::Diagram;
use super::layout::Phase;
use super::phrase::Phrase;
use super::prose::{Escaped, put};
use super::svg::Drawing;
use definitions::Definitions;

const STYLE: &str = concat!(include_str!("page.css"), include_str!("print.css"));
const SCRIPT: &str = concat!(
    "\"use strict\";\n",
    include_str!("board.js"),
    include_str!("viewer.js"),
    include_str!("finder.js"),
    include_str!("print.js"),
    include_str!("page.js"),
);
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
/// So many problems have their diagram in the markup, for a reader without scripts and while the
/// page loads. The others have their pieces in words.
const DRAWN_ARTICLES: usize = 100;

#[derive(Default)]
pub(super) struct Page {
    definitions: Definitions,
    articles: usize,
}

impl Page {
    pub fn open(out: &mut String, title: Option<&str>) -> Self {
        let title = Escaped(title.unwrap_or("Chess problems"));
        put!(
            out,
            r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{title}</title>
<style>
{STYLE}</style>
<script>
{SCRIPT}</script>
</head>
<body>
<header class="masthead"><h1>{title}</h1>
<div class="finder" role="search" hidden><input type="search" autocomplete="off" aria-label="Filter the problems"
placeholder="Author, source, stipulation"><output></output></div></header>
<main>
"#
        );
        Self::default()
    }

    pub fn close(out: &mut String) {
        out.push_str("</main>\n</body>\n</html>\n");
    }

    pub fn add(&mut self, out: &mut String, article: &Article) {
        // Outside the article, which the filter may hide.
        let boards = self.definitions.add(out, &article.twins);
        self.articles += 1;
        let number = self.articles;
        let is_wide = |twin: &Twin| twin.diagram.files.len() > 10 || twin.diagram.layers.len() > 1;
        let wide = if article.twins.iter().any(is_wide) { " class=\"wide\"" } else { "" };
        put!(out, "<article id=\"p{number}\"{wide}>\n<div class=\"setting\">\n");
        heading(out, article, number);
        let phases: Vec<_> = article.twins.iter().map(|twin| twin.solution.phases()).collect();
        for (index, (phases, board)) in phases.iter().zip(boards).enumerate() {
            self.figure(out, article, index, phases, board);
        }
        twin_buttons(out, &article.twins);
        out.push_str("</div>\n");
        solution::write(out, article, &phases);
        out.push_str("</article>\n");
    }

    fn figure(&self, out: &mut String, article: &Article, index: usize, phases: &[Phase], board: usize) {
        let twin = &article.twins[index];
        put!(out, "<figure data-play=\"{}\"", play::packed(twin, phases, board, &self.definitions));
        if let Some(notes) = play::notes(twin) {
            put!(out, " data-notes=\"{}\"", Escaped(&notes));
        }
        if index > 0 && twin.needs_diagram {
            put!(out, " data-printed-as=\"{}\"", Escaped(&twin.label));
        }
        out.push_str(if index == 0 { ">\n" } else { " hidden>\n" });
        match index == 0 && self.articles <= DRAWN_ARTICLES {
            true => drawn_board(out, &twin.diagram, board),
            false => paragraph(out, "board", &twin.diagram.description),
        }
        caption(out, article, index);
        out.push_str("</figure>\n");
    }
}

fn paragraph(out: &mut String, class: &str, text: &str) {
    put!(out, "<p class=\"{class}\">{}</p>\n", Escaped(text));
}

fn heading(out: &mut String, article: &Article, number: usize) {
    let heading = &article.heading;
    out.push_str("<header>\n");
    let name = match (&heading.title, heading.authors.as_str()) {
        (None, "") => "",
        (Some(title), "") => title,
        (title, authors) => {
            title.iter().for_each(|title| paragraph(out, "title", title));
            authors
        }
    };
    match name {
        "" => put!(out, "<h2><a class=\"title\" href=\"#p{number}\">Problem {number}</a></h2>\n"),
        name => {
            put!(out, "<h2><a class=\"number\" href=\"#p{number}\">{number}</a> {}</h2>\n", Escaped(name))
        }
    }
    for credit in &heading.credits {
        paragraph(out, "credit", credit);
    }
    out.push_str("</header>\n");
}

fn drawn_board(out: &mut String, diagram: &Diagram, board: usize) {
    let drawing = Drawing::new(diagram);
    put!(out, r#"<svg class="board" viewBox="0 0 {} {}" "#, drawing.width(), drawing.height());
    put!(out, "role=\"img\" aria-label=\"{}\">\n", Escaped(&diagram.description));
    put!(out, "<use href=\"#board-{board}\"/><g class=\"pieces\">\n");
    drawing.pieces(out, "href");
    out.push_str("</g></svg>\n");
}

fn caption(out: &mut String, article: &Article, index: usize) {
    let twin = &article.twins[index];
    let passing: foldhash::HashSet<_> = twin.passing_notes.iter().map(Phrase::as_str).collect();
    let class = if passing.contains(twin.stipulation.as_str()) { " class=\"passing\"" } else { "" };
    let (stipulation, count) = (Escaped(&twin.stipulation), Escaped(&twin.count));
    put!(out, "<figcaption><p class=\"terms\"><b{class}>{stipulation}</b> <span>{count}</span></p>\n");
    for note in &twin.notes {
        paragraph(out, if passing.contains(note.as_str()) { "note passing" } else { "note" }, note);
    }
    if index == 0 {
        // On the screen, the buttons of several twins say the same.
        let class = if article.twins.len() > 1 { "twinning" } else { "note" };
        article.twinning().for_each(|line| paragraph(out, class, &line));
    }
    for entry in &twin.legend {
        out.push_str("<p class=\"legend\">");
        for sprite in &entry.sprites {
            put!(out, r##"<svg viewBox="0 0 100 100" aria-hidden="true"><use href="#{sprite}"/></svg>"##);
        }
        // The legend omits the pieces' squares, which change as moves are played.
        put!(out, " {}</p>\n", Escaped(&entry.name));
    }
    out.push_str("</figcaption>");
}

fn twin_buttons(out: &mut String, twins: &[Twin]) {
    if twins.len() > 1 {
        out.push_str("<div class=\"twins\" role=\"group\" aria-label=\"Twins\">\n");
        for (index, twin) in twins.iter().enumerate() {
            put!(out, "<button aria-pressed=\"{}\">{}</button>\n", index == 0, Escaped(&twin.caption()));
        }
        out.push_str("</div>\n");
    }
}
