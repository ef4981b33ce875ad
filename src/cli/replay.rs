//! `problemkit replay`

use std::io::{self, Write};

use indicatif::ProgressBar;
use serde::Serialize;
use xsdkit_cli::inputs::Source;
use xsdkit_cli::output::Output;
use xsdkit_cli::printer::{Printer, json_line, stdout_has_color};
use xsdkit_cli::process::Status;
use xsdkit_runtime::diagnostics::{nearest, one_of, quoted};

use super::arguments::{PositionStyle, Replay, Settings};
use super::inputs::{Opened, Opener};
use crate::formats::{self, Entry};
use crate::model::{PieceColor, PieceKind, Player, Problem};
use crate::play::{Limits, Node, Play, Position, ResolvedTwin};
use crate::{Error, Finding, SourceMap, render};

pub(super) fn run(arguments: &Replay, settings: &Settings) -> io::Result<Status> {
    let limits = settings.limits();
    let mut printer = Printer::on_stderr(limits.reading.findings, &ProgressBar::hidden());
    let Some((problem, source)) = find_problem(arguments, settings, &mut printer)? else {
        return printer.conclude(Ok(()));
    };
    let text = Play::with_limits(&problem, &limits.playing)
        .map_err(Error::from)
        .and_then(|play| spell(&play, arguments, &limits.playing));
    let outcome = match text {
        Ok(text) => Output::create(None)
            .and_then(|mut output| output.write_all(text.as_bytes()).and_then(|()| output.commit())),
        Err(Error::Io(error)) => Err(error),
        Err(error) => printer.findings(
            &error.findings().iter().map(|finding| source.place(finding.clone())).collect::<Vec<_>>(),
        ),
    };
    printer.conclude(outcome)
}

/// Without a problem, the printer has been told why.
fn find_problem(
    arguments: &Replay,
    settings: &Settings,
    printer: &mut Printer,
) -> io::Result<Option<(Problem, SourceMap)>> {
    let path = Some(arguments.path.clone()).filter(|path| path.as_os_str() != "-");
    let source = Source { path, size: None, is_in_folder: false };
    let unreadable = |error| io::Error::other(source.failure(&error));
    let opener = Opener::new(&arguments.input, settings);
    let reader = match opener.open(&source, &ProgressBar::hidden()).map_err(unreadable)? {
        Opened::Known(format, peeked) => opener.reader(format, peeked),
        Opened::Unknown(finding) => return printer.findings(&[finding]).map(|()| None),
        Opened::Foreign => return Ok(None),
    };
    let number = arguments.problem.as_deref().map_or(Some(1), |wanted| wanted.parse().ok());
    let (mut count, mut refused, mut chosen) = (0_usize, 0, None);
    for entry in reader {
        let entry = entry.map_err(unreadable)?;
        if !entry.is_record {
            printer.findings(&entry.findings)?;
            continue;
        }
        let is_settled = |chosen: &Entry| arguments.problem.is_none() || has_id(chosen, arguments);
        // Reading on to the next record shows a fault that follows a file's only problem.
        if chosen.as_ref().is_some_and(is_settled) {
            break;
        }
        (count, refused) = (count + 1, refused + usize::from(entry.problem.is_none()));
        if number == Some(count) || has_id(&entry, arguments) {
            chosen = Some(entry);
        }
    }
    match (chosen, &arguments.problem) {
        (Some(Entry { problem, findings, source, .. }), _) => {
            printer.findings(&findings).map(|()| problem.map(|problem| (problem, source)))
        }
        (None, _) if printer.status != Status::Clean && count == 0 => Ok(None),
        (None, Some(wanted)) => {
            let unread = if refused > 0 {
                format!(", but {refused} cannot be read: see `check`")
            } else {
                String::new()
            };
            Err(io::Error::other(format!(
                "none of the {count} problems has the id or number {}{unread}",
                quoted(wanted)
            )))
        }
        (None, None) => {
            let finding =
                Finding::error("unsupported", "there is no problem to replay").in_file(source.name());
            printer.findings(&[finding]).map(|()| None)
        }
    }
}

fn has_id(entry: &Entry, arguments: &Replay) -> bool {
    arguments.problem.is_some()
        && entry.problem.as_ref().is_some_and(|problem| problem.id == arguments.problem)
}

fn bad_call(kind: &str, wanted: &str, ids: &[&str]) -> Error {
    let cure = match nearest(wanted, ids.iter().copied()) {
        _ if ids.is_empty() => "there is none".to_owned(),
        Some(meant) if ids.len() > 12 => format!("did you mean {}?", quoted(meant)),
        _ => format!("choose {}", one_of(ids)),
    };
    io::Error::other(format!("no {kind} has the id {}: {cure}", quoted(wanted))).into()
}

/// The twin, and the move to stop after.
fn choose<'a>(play: &'a Play, arguments: &Replay) -> Result<(ResolvedTwin<'a>, Option<Node<'a>>), Error> {
    let twin_ids: Vec<_> = play.twins().map(|twin| twin.id()).collect();
    let named = arguments
        .twin
        .as_deref()
        .map(|id| play.twin(id).ok_or_else(|| bad_call("twin", id, &twin_ids)))
        .transpose()?;
    if let Some(id) = &arguments.last_move {
        let is_wanted = |twin: &ResolvedTwin| named.is_none_or(|named| named.id() == twin.id());
        let node = play.node(id).filter(|node| is_wanted(&node.twin())).ok_or_else(|| {
            let moves = play
                .twins()
                .filter(is_wanted)
                .filter_map(|twin| twin.model().solution.as_ref())
                .flat_map(|solution| &solution.moves);
            bad_call(
                if named.is_some() { "move of that twin" } else { "move" },
                id,
                &moves.map(|mv| mv.id.as_str()).collect::<Vec<_>>(),
            )
        })?;
        return Ok((node.twin(), Some(node)));
    }
    let twin = named
        .or_else(|| play.twins().next())
        .ok_or_else(|| Finding::error("unsupported", "the problem has no twin to replay"))?;
    Ok((twin, twin.main_line_end().filter(|_| !arguments.start)))
}

fn spell(play: &Play, arguments: &Replay, limits: &Limits) -> Result<String, Error> {
    let (twin, node) = choose(play, arguments)?;
    let last_move = node.map(|node| node.id());
    match arguments.format {
        PositionStyle::Text => {
            let options = render::Options {
                knight: arguments.knight.into(),
                color: stdout_has_color(),
                limits: limits.clone(),
                ..Default::default()
            };
            render::line_in(play, twin.id(), last_move, &options)
        }
        PositionStyle::Fen => {
            let fen = formats::fen_in(play, twin.id(), last_move)?;
            Ok(format!("{}\n", xsdkit_runtime::diagnostics::printable(&fen)))
        }
        PositionStyle::Json => {
            Ok(pieces_json(&node.map_or_else(|| twin.position(), |node| node.position())?))
        }
    }
}

fn pieces_json(position: &Position) -> String {
    #[derive(Serialize)]
    struct Row<'a> {
        id: &'a str,
        color: Option<PieceColor>,
        kind: Option<PieceKind>,
        at: Vec<Option<u8>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        fairy: Option<&'a str>,
        #[serde(skip_serializing_if = "<[String]>::is_empty")]
        properties: &'a [String],
        #[serde(skip_serializing_if = "Option::is_none")]
        player: Option<Player>,
    }
    #[derive(Serialize)]
    struct Pieces<'a> {
        pieces: Vec<Row<'a>>,
    }
    let rows = position.pieces().map(|piece| Row {
        id: piece.id(),
        color: piece.color(),
        kind: piece.kind(),
        at: piece.square().coordinates().collect(),
        fairy: piece.fairy(),
        properties: piece.properties(),
        player: piece.player(),
    });
    json_line(&Pieces { pieces: rows.collect() })
}
