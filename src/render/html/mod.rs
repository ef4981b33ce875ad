//! A page that holds everything it needs, written one problem at a time.

mod script;

use super::article::{Article, Twin};
use super::diagram::Diagram;
use super::layout::{Phase, Token};
use super::prose::{Escaped, put};
use super::svg::{Drawing, Sprites};
use script::Script;

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
const CONTROLS: [(&str, &str, &str); 5] = [
    ("start", "Back to the diagram (Home)", "↺"),
    ("back", "Previous move (left arrow)", "←"),
    ("forward", "Next move (right arrow)", "→"),
    ("previous", "Previous variation (up arrow)", "↑"),
    ("next", "Next variation (down arrow)", "↓"),
];

#[derive(Default)]
pub(super) struct Page {
    sprites: Sprites,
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
<div class="finder" role="search" hidden><input type="search" aria-label="Filter the problems"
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
        let moved = |twin| Twin::moved_sprites(twin).chain(Twin::sprites(twin));
        let definitions = self.sprites.define(article.twins.iter().flat_map(moved));
        if !definitions.is_empty() {
            put!(out, "<svg class=\"sprites\" aria-hidden=\"true\"><defs>\n{definitions}</defs></svg>\n");
        }
        self.articles += 1;
        let number = self.articles;
        let is_wide = |twin: &Twin| twin.diagram.files.len() > 10 || twin.diagram.layers.len() > 1;
        let wide = if article.twins.iter().any(is_wide) { " wide" } else { "" };
        put!(out, "<article class=\"problem{wide}\" id=\"p{number}\">\n<div class=\"setting\">\n");
        heading(out, article, number);
        for (index, twin) in article.twins.iter().enumerate() {
            figure(out, twin, index == 0);
        }
        twin_buttons(out, &article.twins);
        out.push_str("</div>\n");
        solution(out, article);
        out.push_str("</article>\n");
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

fn figure(out: &mut String, twin: &Twin, is_shown: bool) {
    out.push_str(if is_shown { "<figure>\n" } else { "<figure hidden>\n" });
    board(out, &twin.diagram);
    let (stipulation, count) = (Escaped(&twin.stipulation), Escaped(&twin.count));
    put!(out, "<figcaption>\n<p class=\"terms\"><b>{stipulation}</b> <span>{count}</span></p>\n");
    for note in &twin.notes {
        paragraph(out, "note", note);
    }
    for entry in &twin.legend {
        out.push_str("<p class=\"legend\">");
        for sprite in &entry.sprites {
            put!(out, r##"<svg viewBox="0 0 100 100" aria-hidden="true"><use href="#{sprite}"/></svg>"##);
        }
        // The legend omits the pieces' squares, which change as moves are played.
        put!(out, " {}</p>\n", Escaped(&entry.name));
    }
    out.push_str("</figcaption>\n</figure>\n");
}

fn board(out: &mut String, diagram: &Diagram) {
    let drawing = Drawing::new(diagram);
    put!(out, r#"<svg class="board" viewBox="0 0 {} {}" "#, drawing.width(), drawing.height());
    put!(out, "role=\"img\" aria-label=\"{}\">\n", Escaped(&diagram.description));
    drawing.squares(out);
    drawing.coordinates(out);
    out.push_str("<g class=\"marks\"></g><g class=\"pieces\">\n");
    drawing.pieces(out, "href");
    out.push_str("</g></svg>\n");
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

fn solution(out: &mut String, article: &Article) {
    let has_solution = article.twins.iter().any(|twin| !twin.solution.is_empty());
    if !has_solution && article.remarks.is_empty() {
        return;
    }
    put!(out, "<details>\n<summary>{}</summary>\n", if has_solution { "Solution" } else { "Remarks" });
    let has_moves = article.twins.iter().any(|twin| !twin.solution.steps.is_empty());
    if has_moves {
        out.push_str("<div class=\"controls\">");
        for (go, name, sign) in CONTROLS {
            put!(out, r#"<button data-go="{go}" title="{name}" aria-label="{name}">{sign}</button>"#);
        }
        out.push_str("<output>Diagram</output></div>\n");
    }
    out.push_str("<div class=\"lines\">\n");
    let mut script = Script::default();
    for twin in &article.twins {
        if article.twins.len() > 1 && !twin.solution.is_empty() {
            put!(out, "<h3>{}</h3>\n", Escaped(&twin.caption()));
        }
        let phases = twin.solution.phases();
        for phase in &phases {
            if phases.len() > 1 || !phase.is_solution {
                let level = if article.twins.len() > 1 { 4 } else { 3 };
                put!(out, "<h{level} class=\"phase\">{}</h{level}>\n", phase.title);
            }
            rows(out, phase);
        }
        if !twin.solution.text.is_empty() {
            out.push_str("<pre>\n");
            twin.solution.text.iter().for_each(|line| put!(out, "{}\n", Escaped(line)));
            out.push_str("</pre>\n");
        }
        script.add(twin, &phases);
    }
    out.push_str("</div>\n");
    for remark in &article.remarks {
        paragraph(out, "remark", remark);
    }
    out.push_str("</details>\n");
    if has_moves {
        put!(out, "<script type=\"application/json\">{}</script>\n", script.to_json());
    }
}

fn rows(out: &mut String, phase: &Phase) {
    for row in &phase.rows {
        match row.indent {
            0 => out.push_str("<p class=\"row\">"),
            indent => put!(out, "<p class=\"row\" style=\"--indent:{indent}\">"),
        }
        let head = row.head.filter(|head| *head < row.tokens.len() && phase.rows.len() > 1);
        out.push_str(if head.is_some() { "<span class=\"defences\">" } else { "" });
        for (place, token) in row.tokens.iter().enumerate() {
            out.push_str(if head == Some(place) { "</span> " } else { "" });
            match token {
                Token::Word(word) => put!(out, "{word} "),
                Token::Comment(comment) => put!(out, "<i>{}</i> ", Escaped(comment)),
                Token::Move(shown) => {
                    let class = if shown.is_key { " class=\"key\"" } else { "" };
                    let (open, text, close) = (shown.open, Escaped(&shown.text), shown.close);
                    put!(out, "<span>{open}<button{class}>{text}</button>{close}</span> ");
                }
            }
        }
        out.push_str("</p>\n");
    }
}
