//! Sets one diagram with its captions, as a magazine does.

use super::board::{Drawing, MARGIN, SQUARE};
use crate::render::article::{Article, Heading, Twin};
use crate::render::diagram::Sprite;
use crate::render::prose::{Escaped, char_columns, put, wrap};

const STANDARD_WIDTH: usize = 8 * SQUARE + 2 * MARGIN;
const FONT: usize = 40;
const LEADING: usize = 50;
const LEGEND_FIGURE: usize = 56;

pub(super) struct Card {
    pub body: String,
    pub width: usize,
    /// Down to the last line's baseline.
    pub height: usize,
    pub board_top: usize,
    pub sprites: Vec<Sprite>,
}

/// A card for each diagram of the article. Twins that are described in words go under the first.
pub(super) fn cards(article: &Article) -> impl Iterator<Item = Card> {
    let drawn = article.twins.iter().enumerate().filter(|(_, twin)| twin.needs_diagram);
    let heading_alone = article.twins.is_empty().then(|| Card::headed(&article.heading, STANDARD_WIDTH));
    drawn.map(|(index, twin)| Card::new(article, twin, index == 0)).chain(heading_alone)
}

impl Card {
    fn new(article: &Article, twin: &Twin, is_first: bool) -> Self {
        let drawing = Drawing::new(&twin.diagram);
        // A large board shrinks a little, so that its captions keep their proportion.
        let percent = (100 * 100 * STANDARD_WIDTH / drawing.width()).isqrt().clamp(60, 100);
        let scaled = |length: usize| (length * percent).div_ceil(100);
        let width = scaled(drawing.width()).max(STANDARD_WIDTH);
        let mut card = Self::headed(&article.heading, width);
        card.sprites.extend(twin.sprites());
        if !is_first {
            card.centred(&twin.label, "");
        }

        let (left, top) = ((width - scaled(drawing.width())) / 2, card.height - 10);
        card.board_top = top;
        let scale = percent as f64 / 100.0;
        put!(&mut card.body, "<g transform=\"translate({left} {top}) scale({scale})\" role=\"img\">\n");
        put!(&mut card.body, "<title>{}</title>\n", Escaped(&twin.diagram.description));
        drawing.squares(&mut card.body);
        let mut below = scaled(drawing.height() - MARGIN);
        if !twin.diagram.is_standard() {
            drawing.coordinates(&mut card.body);
            below += scaled(MARGIN) - 10;
        }
        drawing.pieces(&mut card.body, "xlink:href");
        card.body.push_str("</g>\n");
        card.height = top + below + 6;

        // Captions start under the frame, unless the board is too narrow for them.
        let margin = (left + scaled(MARGIN)).min(2 * SQUARE);
        card.terms(twin, margin);
        if is_first {
            article.twinning().for_each(|line| card.paragraph(&line, margin, ""));
        }
        card.legend(twin, margin);
        card
    }

    fn headed(heading: &Heading, width: usize) -> Self {
        let mut card = Self { body: String::new(), width, height: 20, board_top: 0, sprites: Vec::new() };
        if let Some(title) = &heading.title {
            card.centred(title, r#" font-style="italic""#);
        }
        card.centred(&heading.authors, r#" font-weight="bold""#);
        heading.credits.iter().for_each(|credit| card.centred(credit, ""));
        card
    }

    fn terms(&mut self, twin: &Twin, margin: usize) {
        let room = self.width - 2 * margin;
        let fits = measure(&twin.stipulation) + measure(&twin.count) + FONT <= room;
        if !fits {
            self.paragraph(&twin.stipulation, margin, r#" font-weight="bold""#);
        }
        self.height += LEADING;
        if fits {
            self.text(&twin.stipulation, margin, r#" font-weight="bold""#);
        }
        self.text(&twin.count, self.width - margin, r#" text-anchor="end""#);
        for note in &twin.notes {
            self.paragraph(note, margin, "");
        }
    }

    fn legend(&mut self, twin: &Twin, margin: usize) {
        for entry in &twin.legend {
            self.height += 8;
            let mut left = margin;
            for sprite in &entry.sprites {
                let (top, scale) = (self.height + 8, LEGEND_FIGURE as f64 / SQUARE as f64);
                put!(&mut self.body, "<use xlink:href=\"#{sprite}\" ");
                put!(&mut self.body, "transform=\"translate({left} {top}) scale({scale})\"/>\n");
                left += LEGEND_FIGURE;
            }
            self.paragraph(&entry.caption(), left + 10, "");
        }
    }

    fn centred(&mut self, text: &str, style: &str) {
        for line in wrap(text, self.width - 2 * MARGIN, advance) {
            self.height += LEADING;
            self.text(&line, self.width / 2, &format!(r#" text-anchor="middle"{style}"#));
        }
    }

    fn paragraph(&mut self, text: &str, left: usize, style: &str) {
        for line in wrap(text, self.width.saturating_sub(left + MARGIN), advance) {
            self.height += LEADING;
            self.text(&line, left, style);
        }
    }

    fn text(&mut self, text: &str, x: usize, style: &str) {
        if !text.is_empty() {
            put!(&mut self.body, "<text x=\"{x}\" y=\"{}\"{style}>{}</text>\n", self.height, Escaped(text));
        }
    }
}

/// A generous guess at a character's width, since the reader's font is unknown.
fn advance(c: char) -> usize {
    let percent = match c {
        ' ' | '.' | ',' | ':' | ';' | '(' | ')' | 'i' | 'j' | 'l' => 30,
        'f' | 'r' | 't' => 40,
        'm' | 'w' => 80,
        'M' | 'W' | '→' | '↔' => 100,
        _ if c.is_uppercase() => 75,
        _ => 55 * char_columns(c),
    };
    FONT * percent / 100
}

fn measure(text: &str) -> usize {
    text.chars().map(advance).sum()
}

/// The attributes that the captions inherit.
pub(super) fn font() -> String {
    format!(r#"font-family="'Times New Roman', Times, 'Liberation Serif', serif" font-size="{FONT}""#)
}
