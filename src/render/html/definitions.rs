//! The empty boards and the pieces' pictures, which a page defines once and then names by number.

use foldhash::HashMap;

use super::play::Packed;
use crate::render::article::Twin;
use crate::render::diagram::{Diagram, Sprite};
use crate::render::prose::put;
use crate::render::svg::{Drawing, Sprites};

/// Beyond this many kinds of board, one may be defined twice, so that memory stays bounded.
const REMEMBERED_BOARDS: usize = 32;

#[derive(Default)]
pub(super) struct Definitions {
    sprites: Sprites,
    sprite_numbers: HashMap<Sprite, usize>,
    /// By their markup.
    board_numbers: HashMap<String, usize>,
    boards: usize,
}

impl Definitions {
    /// Writes what `twins` need and the page lacks, and returns the number of each twin's board.
    pub fn add(&mut self, out: &mut String, twins: &[Twin]) -> Vec<usize> {
        let mut new = Vec::new();
        for sprite in twins.iter().flat_map(|twin| twin.moved_sprites().chain(twin.sprites())) {
            let next = self.sprite_numbers.len() + 1;
            if *self.sprite_numbers.entry(sprite).or_insert(next) == next {
                new.push(sprite);
            }
        }
        let names = new.iter().map(Sprite::to_string).collect::<Vec<_>>().join(" ");
        let mut markup = self.sprites.define(new);
        let boards = twins.iter().map(|twin| self.board(&mut markup, &twin.diagram)).collect();
        if !markup.is_empty() {
            put!(out, "<svg class=\"definitions\" aria-hidden=\"true\" data-sprites=\"{names}\">");
            put!(out, "<defs>\n{markup}</defs></svg>\n");
        }
        boards
    }

    /// Sprites count from 1, in the order of the page's `data-sprites`. An empty square is 0.
    pub fn sprite_number(&self, sprite: Option<Sprite>) -> usize {
        sprite.and_then(|sprite| self.sprite_numbers.get(&sprite).copied()).unwrap_or(0)
    }

    fn board(&mut self, out: &mut String, diagram: &Diagram) -> usize {
        let (drawing, mut markup) = (Drawing::new(diagram), String::new());
        drawing.squares(&mut markup);
        drawing.coordinates(&mut markup);
        if let Some(number) = self.board_numbers.get(&markup) {
            return *number;
        }
        let mut geometry = Packed::default();
        geometry.extend([drawing.width(), drawing.height()]);
        for cell in (0..diagram.layers.len()).flat_map(|layer| diagram.cells(layer)) {
            geometry.extend(<[usize; 2]>::from(drawing.corner(cell)));
        }
        self.boards += 1;
        put!(out, "<g id=\"board-{}\" data-geometry=\"{geometry}\">\n{markup}</g>\n", self.boards);
        if self.board_numbers.len() == REMEMBERED_BOARDS {
            self.board_numbers.clear();
        }
        self.board_numbers.insert(markup, self.boards);
        self.boards
    }
}
