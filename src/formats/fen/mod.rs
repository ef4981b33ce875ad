//! FEN: one position on each line. One with fairy pieces is in a dialect of Forsyth notation.

mod fairy;

use std::ops::Range;

use xsdkit_runtime::diagnostics::quoted;

pub(super) use self::fairy::{FFEN, FORSYTH, XFEN};
use super::codec::Codec;
use super::common::dropped::Dropped;
use super::common::output::{Output, exporter};
use super::common::record;
use super::common::tree::Tree;
use super::common::{diagram, forsyth, twins, unsupported};
use crate::chess::Board;
use crate::fen4::Standings;
use crate::model::Problem;
use crate::play::Play;
use crate::source_map::{Built, Fault};
use crate::{Error, Finding};

pub(super) const CODEC: Codec = Codec {
    sniff: |head| record::after_fen_fields(head).next().is_some() || fairy::sniff(head),
    read: |input, options| record::each_line(input, options, |line, _| import(line)),
    export: || exporter(export),
};

const NAME: &str = "FEN";

/// The FEN of a twin's position at its start, or after the move whose id is `after`. On a board of
/// 14 by 14 it is FEN4.
///
/// The side to move, the rights and the clocks are as the play left them.
///
/// # Errors
///
/// If there is no such twin or move, a move cannot be applied, or the notation cannot hold the position.
///
/// ```
/// let problem = problemkit::fen4::Board::default().to_problem();
/// assert!(problemkit::formats::fen_at(&problem, "a", None)?.starts_with("R-0,0,0,0-1,1,1,1-"));
/// # Ok::<(), problemkit::Error>(())
/// ```
pub fn fen_at(problem: &Problem, twin: &str, after: Option<&str>) -> Result<String, Error> {
    fen_in(&Play::new(problem)?, twin, after)
}

/// As [`fen_at`], for a problem that is already resolved.
pub(crate) fn fen_in(play: &Play, twin: &str, after: Option<&str>) -> Result<String, Error> {
    let (twin, node) = play.select(twin, after)?;
    if play.board().sizes() == [14, 14] {
        return Ok(Standings::new(play).at(twin, node)?.to_string());
    }
    let board = match node {
        Some(node) => Board::from_position(&node.position()?)
            .map_err(|why| unsupported(NAME, &why.to_string(), node.address()))?,
        None => diagram(twin, NAME)?,
    };
    Ok(board.fen())
}

fn import(line: &str) -> Result<Built, Fault> {
    let inside = record::unquoted(line);
    let fields = record::fields_within(line, inside.clone());
    let placement = line[fields.clone()].split_whitespace().next().unwrap_or_default();
    let imported = match record::position(line, inside.clone()) {
        Ok((board, _)) => {
            let mut imported = Tree::new(board, fields.clone()).into_imported()?;
            let doubt =
                placement.contains(['s', 'S']).then(|| forsyth::doubt(placement, &[], fields.clone()));
            imported.warnings.extend(doubt.flatten());
            imported
        }
        Err(_) if fairy::is_dialect(placement) => fairy::import(line, fields.clone(), None)?,
        Err(fault) => return Err(fault),
    };
    ends_after(line, fields, inside).map(|()| imported)
}

/// Fails if the part `inside` of `line` has more than the `fields` of a position.
fn ends_after(line: &str, fields: Range<usize>, inside: Range<usize>) -> Result<(), Fault> {
    let rest = line[fields.end..inside.end].trim_start_matches(|c: char| c.is_whitespace() || c == ';');
    if !rest.is_empty() {
        let finding = Finding::error("syntax", format!("{} follows the position", quoted(rest)))
            .with_help("a position with operations is EPD: read it as that");
        return Err(Fault::new(finding, inside.end - rest.len()..inside.end));
    }
    Ok(())
}

fn export(problem: &Problem, out: &mut Output<'_>) -> Result<Vec<Finding>, Finding> {
    let play = out.play(problem)?;
    let twins = twins(&play, NAME)?;
    if twins.iter().any(|twin| fairy::has_fairy_piece(*twin)) {
        return fairy::export(problem, out, None);
    }
    for twin in twins {
        out.line(&diagram(twin, NAME)?.fen())?;
    }
    Ok(Dropped::all_but(&[], problem, NAME).into_warnings())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::common::testing::*;

    const SAMPLE: &str = include_str!("../../../examples/positions.fen");

    #[test]
    fn any_position_comes_back() {
        let mut rng = fastrand::Rng::with_seed(3);
        let mut lines: Vec<_> = SAMPLE.lines().map(str::to_owned).collect();
        for _ in 0..100 {
            let tree = random_play(&mut rng, false);
            let end = tree
                .branches
                .iter()
                .filter_map(|branch| branch.action.ply())
                .fold(tree.start, |board, ply| board.play(ply));
            let last = format!("m{}", tree.branches.len());
            assert_eq!(fen_at(&tree.into_imported().unwrap().problem, "a", Some(&last)).unwrap(), end.fen());
            lines.push(end.fen());
        }
        for line in lines {
            assert!((CODEC.sniff)(&line));
            assert_eq!(write(&CODEC, &read(&CODEC, &line)), Ok((format!("{line}\n"), String::new())));
        }
    }

    #[test]
    fn the_last_rank_may_end_with_a_slash() {
        let line = "7k/8/8/8/8/8/8/K7/ b - - 0 1";
        assert!((CODEC.sniff)(line));
        assert_eq!(write(&CODEC, &read(&CODEC, line)).unwrap().0, "7k/8/8/8/8/8/8/K7 b - - 0 1\n");
    }

    #[test]
    fn a_bad_line_does_not_stop_the_others() {
        let text =
            "# mine\r\n8/8/8/8/8/8/8/9 w - -\r\n\r\n \"8/8/8/8/8/8/8/K7\"\r\n8/8/8/8/8/8/8/K7 w - - dm 1";
        assert_eq!(checked(&CODEC, text), "syntax:2:1 syntax:5:24");
        assert!(entries(&CODEC, text)[1].problem.is_some());
    }

    #[test]
    fn refuses_other_boards_and_says_what_it_drops() {
        let four_player = crate::fen4::Board::default().to_problem();
        assert!(write(&CODEC, &four_player).unwrap_err().starts_with("FEN cannot hold"));
        let (_, warning) = write(&CODEC, &Problem::from_xml(TWO_MOVER).unwrap()).unwrap();
        assert!(warning.contains("the stipulation") && warning.contains("the moves"), "{warning}");
    }
}
