//! Turns one position into a diagram, a piece count and a legend.

use std::collections::{BTreeMap, BTreeSet};

use super::symbols::Symbols;
use super::{Budget, LegendEntry, grid};
use crate::chess;
use crate::play::{Board, Piece, Position, Square, file_name};
use crate::render::diagram::{Cell, Diagram, DrawnPiece, Paint, Shape, Sprite};
use crate::render::phrase::Phrase;
use crate::render::prose::{capitalized, one_line};
use crate::{Address, Finding};

/// Enough for the largest flat board.
const MOST_SQUARES: usize = 1 << 16;
/// Every twin repeats the kinds that are not on its board, so their number is bounded.
const MOST_ABSENT_KINDS: usize = 42;
const BYTES_A_SQUARE: usize = 16;
const BYTES_A_PIECE: usize = 96;

pub(super) struct PiecePlacement<'a> {
    board: &'a Board,
    symbols: &'a Symbols<'a>,
    /// In the order in which problemists list them.
    pieces: Vec<(Sprite, Piece<'a>)>,
}

impl<'a> PiecePlacement<'a> {
    pub fn new(
        position: &'a Position,
        symbols: &'a Symbols<'a>,
        budget: &mut Budget,
    ) -> Result<Self, Finding> {
        let board = position.board();
        let squares = board.sizes().iter().fold(1, |all: usize, size| all.saturating_mul(usize::from(*size)));
        if squares > MOST_SQUARES {
            let message = format!("the board has {squares} squares, and a diagram at most {MOST_SQUARES}");
            let help = "`problemkit replay --format json` lists the pieces of any board";
            return Err(Finding::error("limit", message)
                .with_help(help)
                .at(Address::root().child("board", 0)));
        }
        let mut pieces: Vec<_> = position.pieces().map(|piece| (symbols.sprite(piece), piece)).collect();
        let properties = pieces.iter().flat_map(|(_, piece)| piece.properties()).count();
        let names = (pieces.len() + properties + squares / 8) * board.sizes().len();
        budget.spend(squares * BYTES_A_SQUARE + (pieces.len() + properties) * BYTES_A_PIECE + names)?;
        pieces.sort_by_key(|(sprite, piece)| listing_order(*sprite, *piece, symbols));
        Ok(Self { board, symbols, pieces })
    }

    pub fn diagram(&self, conditions: &[String]) -> Diagram {
        let sizes = self.board.sizes();
        let [files, ranks] = [0, 1].map(|dimension| sizes.get(dimension).copied().unwrap_or(1));
        let cells =
            |squares: Vec<Square>| squares.iter().filter_map(|square| cell(self.board, square)).collect();
        let men = self.pieces.iter().filter_map(|&(sprite, piece)| {
            Some(DrawnPiece {
                cell: cell(self.board, piece.square())?,
                sprite,
                letters: self.symbols.letters(piece),
            })
        });
        Diagram {
            files: (1..=files).map(file_name).collect(),
            ranks: ranks.into(),
            layers: layer_names(sizes.get(2..).unwrap_or_default()),
            holes: cells(self.board.holes()),
            walls: cells(self.board.walls()),
            grid: grid::lines(conditions, files.into(), ranks.into()),
            men: men.collect(),
            description: self.description(),
        }
    }

    /// `White: Ke1 Ra1. Black: Ke8.`
    fn description(&self) -> String {
        let sides = self.pieces.chunk_by(|a, b| a.0.paint == b.0.paint).map(|side| {
            let pieces =
                side.iter().map(|(_, piece)| format!("{}{}", self.symbols.letters(*piece), piece.square()));
            format!("{}: {}.", capitalized(side[0].0.paint.name()), pieces.collect::<Vec<_>>().join(" "))
        });
        Some(sides.collect::<Vec<_>>().join(" "))
            .filter(|text| !text.is_empty())
            .unwrap_or("An empty board.".into())
    }

    /// `(9+7)`, `(3+4+2n)`, or `(16r+16b+16y+16g)`. An imitator is not counted.
    pub fn count(&self) -> String {
        let mut counts = BTreeMap::new();
        for (sprite, _) in self.pieces.iter().filter(|(sprite, _)| sprite.paint != Paint::Colorless) {
            *counts.entry(sprite.paint).or_insert(0) += 1;
        }
        if counts.keys().all(|paint| *paint <= Paint::Neutral) {
            counts.entry(Paint::White).or_insert(0);
            counts.entry(Paint::Black).or_insert(0);
        }
        let parts = counts.into_iter().map(|(paint, count): (_, usize)| match paint {
            Paint::White | Paint::Black => count.to_string(),
            _ => format!("{count}{}", paint.initial()),
        });
        format!("({})", parts.collect::<Vec<_>>().join("+"))
    }

    /// What the diagram cannot show: properties, and pieces whose square is not known.
    pub fn notes(&self) -> Vec<Phrase> {
        piece_notes(self.pieces.iter().map(|(_, piece)| *piece), self.symbols)
    }

    /// The diagram's fairy kinds, and the problem's others too, since a twin or a move may bring one in.
    pub fn legend(&self) -> Vec<LegendEntry> {
        let declared = 0..self.symbols.fairies.len().min(MOST_ABSENT_KINDS);
        let mut kinds: BTreeMap<_, (BTreeSet<_>, Vec<_>)> =
            declared.map(|place| (place, Default::default())).collect();
        for (sprite, piece) in &self.pieces {
            if let Some(place) = self.symbols.place(*piece) {
                let (paints, squares) = kinds.entry(place).or_default();
                paints.insert(sprite.paint);
                squares.extend(piece.square().is_exact().then(|| piece.square().to_string()));
            }
        }
        let entries = kinds.into_iter().map(|(place, (paints, squares))| {
            let fairy = &self.symbols.fairies[place];
            let paints = if paints.is_empty() { &fairy.paints } else { &paints };
            let sprites = paints.iter().map(|&paint| Sprite { paint, shape: fairy.shape }).collect();
            LegendEntry { sprites, name: fairy.name(), squares }
        });
        entries.collect()
    }
}

/// Whether [`piece_notes`] lists the piece.
pub(super) fn has_note(piece: Piece) -> bool {
    !piece.properties().is_empty() || !piece.square().is_exact()
}

/// One line for each property, and one for the pieces on unknown squares.
pub(super) fn piece_notes<'a>(pieces: impl Iterator<Item = Piece<'a>>, symbols: &Symbols) -> Vec<Phrase> {
    let mut pieces: Vec<_> = pieces.filter(|piece| has_note(*piece)).collect();
    pieces.sort_by_key(|piece| listing_order(symbols.sprite(*piece), *piece, symbols));
    let mut lists: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for piece in pieces {
        let somewhere = (!piece.square().is_exact()).then_some("on an unknown square");
        for heading in piece.properties().iter().map(String::as_str).chain(somewhere) {
            lists.entry(heading).or_default().push(symbols.short_name(piece).text(piece.square()));
        }
    }
    let notes =
        lists.into_iter().map(|(heading, pieces)| (capitalized(&one_line(heading)), Phrase::list(&pieces)));
    notes.map(|(heading, pieces)| Phrase::term(&heading).text(": ").and(&pieces)).collect()
}

fn listing_order(sprite: Sprite, piece: Piece, symbols: &Symbols) -> (Paint, Option<usize>, Shape, Square) {
    (sprite.paint, symbols.place(piece), sprite.shape, piece.square().clone())
}

/// Where a square is drawn, unless a coordinate is arbitrary.
pub(super) fn cell(board: &Board, square: &Square) -> Option<Cell> {
    let mut from_zero = square.coordinates().map(|coordinate| usize::from(coordinate?).checked_sub(1));
    let (file, rank) = (from_zero.next()??, from_zero.next().unwrap_or(Some(0))?);
    let mut layer = 0;
    for (coordinate, size) in from_zero.zip(board.sizes().iter().skip(2)) {
        layer = layer * usize::from(*size) + coordinate?;
    }
    Some(Cell { layer, file, rank })
}

/// `Layer 2`, or with more dimensions `Layer 2:1`, as in the names of squares.
fn layer_names(sizes: &[u8]) -> Vec<String> {
    let mut names = vec!["Layer".to_owned()];
    for (dimension, size) in sizes.iter().enumerate() {
        let joint = if dimension == 0 { ' ' } else { ':' };
        names = names.iter().flat_map(|name| (1..=*size).map(move |n| format!("{name}{joint}{n}"))).collect();
    }
    names
}

/// Whether the pieces stand as at the start of a game.
pub(super) fn is_game_array(position: &Position) -> bool {
    let initial = chess::Board::initial();
    chess::Board::from_position(position).is_ok_and(|board| board.first_difference(&initial).is_none())
}
