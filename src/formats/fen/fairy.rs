//! Positions with fairy pieces, one on each line, in a dialect of Forsyth notation.

use std::ops::Range;

use super::ends_after;
use crate::Finding;
use crate::formats::codec::Codec;
use crate::formats::common::dropped::{Dropped, Part};
use crate::formats::common::forsyth::{self as shared, Diagram, OLIVE};
use crate::formats::common::output::{Output, exporter};
use crate::formats::common::record;
use crate::formats::common::{twins, unsupported};
use crate::model::{PieceColor, Problem, Side};
use crate::play::ResolvedTwin;
use crate::popeye::forsyth::{self, Cell, Dialect, Figure};
use crate::popeye::{self, Language, PieceSpec, Placed, Properties, Setup, Square, Walk};
use crate::source_map::{Built, Fault};

const NAME: &str = "Forsyth notation";
const POPEYE: Dialect = Dialect::Popeye(Language::English);

macro_rules! codec {
    ($dialect:expr) => {
        Codec {
            sniff,
            read: |input, options| record::each_line(input, options, |line, _| import_as(line, $dialect)),
            export: || exporter(|problem, out| export(problem, out, Some($dialect))),
        }
    };
}

pub(in crate::formats) const FORSYTH: Codec = codec!(POPEYE);
pub(in crate::formats) const XFEN: Codec = codec!(Dialect::Olive);
pub(in crate::formats) const FFEN: Codec = codec!(Dialect::FenTool);

pub(super) fn sniff(head: &str) -> bool {
    let first = head.split(['\n', '\r']).find(|line| !record::is_filler(line));
    first
        .and_then(|line| line[record::unquoted(line)].split_whitespace().next())
        .is_some_and(shared::is_board)
}

/// Whether a placement that is no FEN has more than a FEN with a slip would.
pub(super) fn is_dialect(placement: &str) -> bool {
    let has_sign = placement.contains(['(', '*', '\'', '.', '+', '-', '=']);
    let is_like_fen = placement.matches('/').count() >= 7
        && placement.chars().all(|c| !c.is_alphabetic() || "KQRBNSPkqrbnsp".contains(c));
    has_sign || !is_like_fen && shared::is_board(placement)
}

fn import_as(line: &str, dialect: Dialect) -> Result<Built, Fault> {
    let inside = record::unquoted(line);
    let fields = record::fields_within(line, inside.clone());
    let imported = import(line, fields.clone(), Some(dialect))?;
    ends_after(line, fields, inside).map(|()| imported)
}

pub(super) fn import(line: &str, fields: Range<usize>, dialect: Option<Dialect>) -> Result<Built, Fault> {
    let (mut setup, mut warnings) = (Setup::default(), Vec::new());
    let Diagram { cells, state } = shared::read(line, fields, dialect, &mut warnings)?;
    warnings.extend(shared::pictured(&cells).map(|(cell, _)| shared::figure_guess(cell)));
    shared::place(&cells, &mut setup);
    let mut built = popeye::build(&setup, None)?;
    state.into_iter().for_each(|state| shared::set_state(&mut built.problem, state));
    built.problem.fields.extend(shared::glyphs(&cells));
    built.warnings.splice(..0, warnings);
    Ok(built)
}

/// Whether a diagram on the usual board has a fairy piece or a neutral one.
pub(super) fn has_fairy_piece(twin: ResolvedTwin<'_>) -> bool {
    twin.position().is_ok_and(|position| {
        position.board().sizes() == [8, 8]
            && position
                .pieces()
                .any(|piece| piece.kind().is_none() || piece.color() == Some(PieceColor::Neutral))
    })
}

/// Without a `dialect`, in one that its signs will tell.
pub(super) fn export(
    problem: &Problem,
    out: &mut Output<'_>,
    dialect: Option<Dialect>,
) -> Result<Vec<Finding>, Finding> {
    let has_figures = shared::keeps_only_figures(problem) && !matches!(dialect, Some(Dialect::Popeye(_)));
    let kept: &[_] = if has_figures { &[Part::Fields(OLIVE)] } else { &[] };
    let mut dropped = Dropped::all_but(kept, problem, NAME);
    for twin in twins(&out.play(problem)?, NAME)? {
        let refusal = |reason| unsupported(NAME, reason, twin.address());
        let mut cells = cells_of(twin)?;
        let was_pictured =
            cells.iter().any(|cell| shared::kept_figure(problem, cell.piece.spec.walk).is_some());
        let chosen = dialect.unwrap_or(if was_pictured && has_figures { Dialect::Olive } else { POPEYE });
        if chosen != POPEYE {
            choose_figures(&mut cells, problem, chosen)
                .ok_or_else(|| refusal("it has too many kinds of pieces"))?;
        } else if cells.iter().any(|cell| cell.piece.spec.walk.code().contains('/')) {
            return Err(refusal("Popeye's dialect has no hunters"));
        }
        let is_unclear = |(cell, figure): (&Cell, Figure)| figure.meaning() != Some(cell.piece.spec.walk);
        dropped.add_if(shared::pictured(&cells).any(is_unclear), "which pieces the figures stand for");
        let mut text = forsyth::write(&cells, chosen);
        if dialect.is_none() && chosen == POPEYE {
            text =
                with_proof(text, &cells).ok_or_else(|| refusal("only --to forsyth can tell these pieces"))?;
        }
        let state = twin.state();
        let has_more = state.is_some_and(|state| state.castling.is_some() || state.enpassant.is_some());
        dropped.add_if(has_more, "the rights to castle and to take en passant");
        // Popeye and the editors take the placement alone.
        let is_blacks = twin.to_move() == Side::Black;
        dropped.add_if(is_blacks && dialect.is_some() && twin.stipulation().is_none(), "the side to move");
        out.line(&(text + if is_blacks && dialect.is_none() { " b" } else { "" }))?;
    }
    Ok(dropped.into_warnings())
}

fn cells_of(twin: ResolvedTwin<'_>) -> Result<Vec<Cell>, Finding> {
    let (position, refusal) = (twin.position()?, |reason| unsupported(NAME, reason, twin.address()));
    let board = position.board();
    if board.sizes() != [8, 8] || !board.holes().is_empty() || !board.walls().is_empty() {
        return Err(refusal("its board is not a plain one of 8 by 8"));
    }
    let cell = |piece| {
        let spec = PieceSpec::of(&piece).ok_or_else(|| refusal("it has a piece with no code of Popeye's"))?;
        let square = Square::of(piece.square()).ok_or_else(|| refusal("a piece has no definite square"))?;
        match spec.normalized().properties == Properties::NONE {
            true => Ok(Cell { piece: Placed { spec, square, span: 0..0 }, figure: None }),
            false => Err(refusal("a piece has a property, such as Royal")),
        }
    };
    position.pieces().map(cell).collect()
}

/// Gives each kind of fairy piece a figure of its own. None if they run out.
fn choose_figures(cells: &mut [Cell], problem: &Problem, dialect: Dialect) -> Option<()> {
    let mut chosen: Vec<(Walk, Figure)> = Vec::new();
    for cell in cells.iter_mut().filter(|cell| cell.piece.spec.walk.kind().is_none()) {
        let walk = cell.piece.spec.walk;
        let is_free =
            |figure: &Figure| chosen.iter().all(|(owner, taken)| (taken == figure) == (*owner == walk));
        let figure = Figure::choices(walk, shared::kept_figure(problem, walk), dialect).find(is_free)?;
        chosen.push((walk, figure));
        cell.figure = Some(figure);
    }
    Some(())
}

/// Popeye's `text`, with a `+` on a white piece if it could pass for another dialect.
fn with_proof(mut text: String, cells: &[Cell]) -> Option<String> {
    if Dialect::of(&text) != (POPEYE, true) || shared::doubt(&text, cells, 0..0).is_some() {
        let read = forsyth::read(&text, 0, POPEYE, true).ok()?;
        let white = read.iter().find(|cell| cell.piece.color() == Some(PieceColor::White));
        white.into_iter().for_each(|cell| text.insert(cell.piece.span.start, '+'));
    }
    (Dialect::of(&text).0 == POPEYE).then_some(text)
}

#[cfg(test)]
mod tests {
    use super::super::CODEC;
    use super::*;
    use crate::formats::Format;
    use crate::formats::common::testing::*;

    fn in_popeyes(codec: &Codec, text: &str) -> String {
        write(&FORSYTH, &read(codec, text)).unwrap().0.trim().to_owned()
    }

    #[test]
    fn each_dialect_is_told_by_its_signs_and_each_guess_is_shown() {
        let cases = [
            ("7k/8/8/3(q2)4/8/2(!N1)5/8/KN6", "7k/8/8/3g4/8/2=.ma5/8/KS6", "guess:1:9 guess:1:18"),
            ("7k/8/8/3*2q4/8/2-*3B5/8/KN6", "7k/8/8/3g4/8/2=.va5/8/KS6", "guess:1:9 guess:1:17"),
            ("7k/8/8/3.le4/8/2=G5/8/K7 b - - 0 1", "7k/8/8/3.le4/8/2=g5/8/K7", ""),
            ("(Q2)(Q2)(Q2)(Q2)3k/8/8/8/8/8/8/K7", "GGGG3k/8/8/8/8/8/8/K7", "guess:1:1"),
            ("7k15-.15/32K7", "7k/8/7-.15/8/8/8/8/K7", ""),
            ("7k/8/8/3-q4/8/8/8/K7", "7k/8/8/3=q4/8/8/8/K7", "ambiguous:1:1"),
            ("7k/8/8/3.PA4/8/8/8/KN6", "7k/8/8/3.PA4/8/8/8/KN6", "ambiguous:1:1"),
            ("7k/8/8/3g4/8/8/8/K7", "7k/8/8/3g4/8/8/8/K7", "guess:1:1"),
            ("7k/7b/8/3d4/8/8/8/KL6", "7k/7p/8/3q4/8/8/8/KB6", "guess:1:1"),
        ];
        for (text, meant, findings) in cases {
            assert_eq!(Format::detect(text), Some(Format::Fen), "{text}");
            assert_eq!(
                (in_popeyes(&CODEC, text).as_str(), checked(&CODEC, text).as_str()),
                (meant, findings)
            );
            assert_survives_damage(&CODEC, text, 100);
        }
    }

    #[test]
    fn a_named_dialect_settles_the_doubt() {
        let text = "7k/8/8/3-Q4/8/8/8/KN6";
        assert_eq!(in_popeyes(&FORSYTH, text), "7k/8/8/3q4/8/8/8/KN6");
        assert_eq!(in_popeyes(&FFEN, text), "7k/8/8/3=q4/8/8/8/KS6");
        assert_eq!(checked(&FORSYTH, text) + &checked(&FFEN, text), "");
    }

    #[test]
    fn a_fault_has_its_place() {
        let cases = [
            ("7k/8/8/3(q2)5/8/8/8/K7", "syntax:1:8"),
            ("7k/8/8/3(y2)4/8/8/8/K7", "syntax:1:9"),
            ("7k/8/8/3(q2)4/8/8/K7", "syntax:1:1"),
            ("7k/8/8/3'A4/8/8/8/K7", "unsupported:1:9"),
            ("7k/8/8/3=G4/8/8/8/K7 x", "syntax:1:1"),
        ];
        for (text, finding) in cases {
            assert_eq!(checked(&CODEC, text), finding, "{text}");
        }
    }

    #[test]
    fn writes_each_dialect_and_says_what_a_figure_cannot() {
        let problem = read(&FORSYTH, "7k/8/8/3g4/8/2=n5/8/KS5.CA");
        let cases = [
            (&CODEC, "7k/8/8/3g4/8/2=n5/8/KS5.CA\n", false),
            (&XFEN, "7k/8/8/3(q2)4/8/2(!s2)5/8/KS5(S3)\n", true),
            (&FFEN, "7k/8/8/3*2q4/8/2-*2n5/8/KN5*3N\n", true),
        ];
        for (codec, text, loses) in cases {
            let (written, warning) = write(codec, &problem).unwrap();
            assert_eq!((written.as_str(), warning.contains("figures stand for")), (text, loses));
        }
        let turned = "7k/8/8/3(q2)4/8/2(!s1)5/8/K7\n";
        assert_eq!(write(&CODEC, &read(&CODEC, turned)), Ok((turned.to_owned(), String::new())));
        assert!(write(Format::Olive.codec(), &read(&CODEC, turned)).unwrap().0.contains("g: q2"));
    }

    #[test]
    fn any_fairy_position_comes_back_from_fen() {
        let mut rng = fastrand::Rng::with_seed(5);
        let walks: Vec<_> =
            Walk::all().filter(|walk| ![Walk::IMITATOR, Walk::INVISIBLE].contains(walk)).collect();
        for _ in 0..200 {
            let walk = pick(&mut rng, &[walks[0], Walk::NIGHTRIDER, walks[walks.len() / 2]]);
            let walk = if rng.bool() { walk } else { pick(&mut rng, &walks) };
            let spec = PieceSpec::plain(Some(pick(&mut rng, PieceColor::ALL)), walk);
            let square = Square { file: rng.u8(1..=8), rank: rng.u8(2..8) };
            let mut cells = forsyth::read("7k/8/8/8/8/8/8/K7", 0, POPEYE, true).unwrap();
            cells.push(Cell { piece: Placed { spec, square, span: 0..0 }, figure: None });
            let text = forsyth::write(&cells, POPEYE);
            let (fen, _) = write(&CODEC, &read(&FORSYTH, &text)).unwrap();
            assert_eq!(in_popeyes(&CODEC, &fen), text);
            assert!(entries(&CODEC, &fen)[0].findings.is_empty(), "{fen}");
        }
    }
}
