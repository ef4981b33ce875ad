//! The moves and remarks of a problem. Rows and moves are most of a page, so their markup is the
//! shortest that HTML allows: a row is a `p` with no end tag, and a move an `a` with no address.

use super::paragraph;
use crate::render::article::{Article, Twin};
use crate::render::layout::{Phase, Token};
use crate::render::prose::{Escaped, put};

const GAME_TITLE: &str = "Moves";

/// `phases` has those of each twin.
pub(super) fn write(out: &mut String, article: &Article, phases: &[Vec<Phase>]) {
    let solved: Vec<_> = article.twins.iter().filter(|twin| !twin.solution.is_empty()).collect();
    let summary = match solved[..] {
        [] if article.remarks.is_empty() => return,
        [] => "Remarks",
        _ if solved.iter().all(|twin| twin.is_game && !twin.solution.steps.is_empty()) => GAME_TITLE,
        _ => "Solution",
    };
    put!(out, "<details><summary>{summary}</summary>\n");
    if !solved.is_empty() {
        out.push_str("<div class=\"lines\">\n");
        let has_twins = article.twins.len() > 1;
        for (index, (twin, phases)) in article.twins.iter().zip(phases).enumerate() {
            if has_twins && !twin.solution.is_empty() {
                put!(out, "<h3 data-twin=\"{index}\">{}</h3>\n", Escaped(&twin.caption()));
            }
            twin_lines(out, twin, phases, if has_twins { 4 } else { 3 });
        }
        out.push_str("</div>\n");
    }
    for remark in &article.remarks {
        paragraph(out, "remark", remark);
    }
    out.push_str("</details>\n");
}

fn twin_lines(out: &mut String, twin: &Twin, phases: &[Phase], level: u8) {
    for phase in phases {
        if phases.len() > 1 || !phase.is_solution {
            let title = if twin.is_game && phase.is_solution { GAME_TITLE } else { phase.title };
            put!(out, "<h{level} class=\"phase\">{title}</h{level}>\n");
        }
        rows(out, phase);
    }
    if !twin.solution.text.is_empty() {
        out.push_str("<pre>\n");
        twin.solution.text.iter().for_each(|line| put!(out, "{}\n", Escaped(line)));
        out.push_str("</pre>\n");
    }
}

fn rows(out: &mut String, phase: &Phase) {
    for row in &phase.rows {
        match row.indent {
            0 => out.push_str("<p>"),
            indent => put!(out, "<p class=in{indent}>"),
        }
        // The defences that open a row share a `span`, so that the answers stand in a column.
        let head = row.head.filter(|head| *head < row.tokens.len() && phase.rows.len() > 1);
        out.push_str(if head.is_some() { "<span>" } else { "" });
        for (place, token) in row.tokens.iter().enumerate() {
            out.push_str(if head == Some(place) { "</span>" } else { "" });
            out.push_str(if place > 0 { " " } else { "" });
            match token {
                Token::Word(word) => out.push_str(word),
                Token::Comment(comment) => put!(out, "<i>{}</i>", Escaped(comment)),
                Token::Move(shown) => {
                    let class = if shown.is_key { " class=key" } else { "" };
                    put!(out, "{}<a{class}>{}</a>{}", shown.open, Escaped(&shown.text), shown.close);
                }
            }
        }
        out.push('\n');
    }
}
