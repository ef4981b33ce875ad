//! A Forsyth string with the other fields of FEN, and the guesses that reading it takes.

use std::ops::Range;

use crate::chess::Board;
use crate::model::{Field, Problem, State};
use crate::play::build;
use crate::popeye::forsyth::{self, Cell, Dialect, Figure};
use crate::popeye::{Fault, Language, Setup, Square, Walk};

/// The field that holds Olive's own keys, and its key for the figures of fairy pieces.
pub(in crate::formats) const OLIVE: &str = "olive";
const GLYPHS: &str = "glyphs";

pub(in crate::formats) struct Diagram {
    pub cells: Vec<Cell>,
    /// What the fields after the placement say, if there are any.
    pub state: Option<State>,
}

/// Whether `word` is a whole board. Without slashes it must have both kings.
pub(in crate::formats) fn is_board(word: &str) -> bool {
    (word.contains('/') || word.contains('K') && word.contains('k') && word.contains(char::is_numeric))
        && word.contains(char::is_alphabetic)
        && forsyth::read(word, 0, Dialect::of(word).0, true).is_ok()
}

/// Reads the `fields` of `text`. Without a `dialect`, their signs tell it.
pub(in crate::formats) fn read(
    text: &str,
    fields: Range<usize>,
    dialect: Option<Dialect>,
    warnings: &mut Vec<Fault>,
) -> Result<Diagram, Fault> {
    let own = &text[fields.clone()];
    let (placement, rest) = own.split_at(own.find(char::is_whitespace).unwrap_or(own.len()));
    let read_as = dialect.unwrap_or_else(|| Dialect::of(placement).0);
    let cells = forsyth::read(placement, fields.start, read_as, true)?;
    if dialect.is_none() {
        warnings.extend(doubt(placement, &cells, fields.start..fields.start + placement.len()));
    }
    let state = match rest.trim().is_empty() {
        true => None,
        false => {
            // The rights to castle depend on the orthodox pieces alone.
            let is_orthodox = |cell: &&Cell| {
                cell.piece.spec.walk.kind().is_some()
                    && cell.piece.color() != Some(crate::model::PieceColor::Neutral)
            };
            let orthodox: Vec<_> = cells.iter().filter(is_orthodox).cloned().collect();
            let board = Board::from_fen(&(forsyth::write(&orthodox, Dialect::FenTool) + rest));
            Some(board.map_err(|reason| Fault::syntax(reason.to_string(), fields))?.state())
        }
    };
    Ok(Diagram { cells, state })
}

/// What is unsure in a placement whose dialect nobody named.
pub(in crate::formats) fn doubt(placement: &str, cells: &[Cell], span: Range<usize>) -> Option<Fault> {
    let has = |walk| cells.iter().any(|cell| cell.piece.spec.walk == walk);
    let (code, message, help) = match Dialect::of(placement) {
        (Dialect::Popeye(_), _)
            if has(Walk::NIGHTRIDER) && !has(Walk::letter(b'S')) && !placement.contains('+') =>
        {
            (
                "ambiguous",
                "is N a knight? It is read as a nightrider, as Popeye reads it",
                "write S for a knight",
            )
        }
        (_, true) => return None,
        (Dialect::FenTool, _) => (
            "ambiguous",
            "does - mean black, as in Popeye? It is read as neutral, as in fen-tool",
            "name the dialect with --from forsyth or --from ffen",
        ),
        (Dialect::Olive, _) if placement.contains(['n', 'N']) => (
            "ambiguous",
            "is N a nightrider? Both N and S are read as knights",
            "write a nightrider as +N, or as (S2) or (s2)",
        ),
        (Dialect::Olive, _) => {
            ("guess", "the letters are read as Olive's figures", "check that none is a slip")
        }
        (Dialect::Popeye(Language::German), _) => {
            ("guess", "the letters are read as German", "L is then a bishop, and B a pawn")
        }
        (Dialect::Popeye(Language::French), _) => {
            ("guess", "the letters are read as French", "R is then a king, and F a bishop")
        }
        (Dialect::Popeye(Language::English), _) => {
            ("guess", "the letters are read as Popeye's codes of fairy pieces", "check that none is a slip")
        }
    };
    Some(Fault::warning(code, message, span).with_help(help))
}

/// The first cell of each kind of piece that is written as a figure.
pub(in crate::formats) fn pictured(cells: &[Cell]) -> impl Iterator<Item = (&Cell, Figure)> {
    let mut seen = foldhash::HashSet::default();
    let pictured = cells.iter().filter_map(|cell| Some((cell, cell.figure?)));
    pictured.filter(move |(cell, _)| seen.insert(cell.piece.spec.walk))
}

/// Says what the figure of `cell` was taken for.
pub(in crate::formats) fn figure_guess(cell: &Cell) -> Fault {
    let name = cell.piece.spec.walk.name().unwrap_or_default();
    let message = format!("this figure does not say how the piece moves; it is read as: {name}");
    Fault::warning("guess", message, cell.piece.span.clone())
}

/// Adds the pieces. Imitators are a condition.
pub(in crate::formats) fn place(cells: &[Cell], setup: &mut Setup) {
    let (imitators, pieces): (Vec<_>, Vec<_>) =
        cells.iter().map(|cell| cell.piece.clone()).partition(|piece| piece.spec.walk == Walk::IMITATOR);
    setup.pieces.extend(pieces);
    let squares = Square::join(imitators.iter().map(|piece| piece.square));
    setup.conditions.extend((!squares.is_empty()).then(|| format!("Imitator {squares}")));
}

/// Puts `state` on the diagram of a problem that was just built.
pub(in crate::formats) fn set_state(problem: &mut Problem, state: State) {
    let first = problem.releases.iter_mut().flat_map(|release| &mut release.twins).next();
    if let Some(position) = first.and_then(|twin| twin.position.as_mut()) {
        build::with_state(position, state);
    }
}

/// The field that keeps the figures, as Olive's key `glyphs` is kept.
pub(in crate::formats) fn glyphs(cells: &[Cell]) -> Option<Field> {
    let members = pictured(cells)
        .map(|(cell, figure)| (cell.piece.spec.walk.code().to_ascii_lowercase(), Some(figure.to_string())));
    let glyphs = Field::group(GLYPHS, members);
    (!glyphs.fields.is_empty()).then(|| Field { fields: vec![glyphs], ..Field::group(OLIVE, []) })
}

/// The figure that `problem` keeps for a kind of piece.
pub(in crate::formats) fn kept_figure(problem: &Problem, walk: Walk) -> Option<Figure> {
    fn child<'a>(fields: &'a [Field], name: &str) -> Option<&'a Field> {
        fields.iter().find(|field| field.name.as_deref().is_some_and(|own| own.eq_ignore_ascii_case(name)))
    }
    let glyphs = child(&child(&problem.fields, OLIVE)?.fields, GLYPHS)?;
    Figure::parse(child(&glyphs.fields, walk.code())?.value.as_deref()?.trim_matches('\''))
}

/// Whether Olive's field holds no more than figures.
pub(in crate::formats) fn keeps_only_figures(problem: &Problem) -> bool {
    problem.kept_fields(OLIVE).all(|(name, _)| name == GLYPHS)
}
