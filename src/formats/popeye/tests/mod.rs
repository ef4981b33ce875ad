//! The samples are drawn here in Popeye's layout. Their play is made up, and need not be sound.

mod effects;
mod inputs;
mod outputs;
mod streams;

use xsdkit_runtime::Options;

use super::CODEC;
use crate::formats::codec::Entry;
use crate::model::{Change, Move, Problem, Twin};
use crate::play::{self, Play};

/// A diagram with the line under it. `pieces` are cells with their squares: `Ke1 -Ke8 =Pa2 Ie4`,
/// and `_a1` for a hole.
fn diagram(pieces: &str, stipulation: &str) -> String {
    let cells: Vec<_> = pieces.split_whitespace().map(|piece| piece.split_at(piece.len() - 2)).collect();
    let border = "+---a---b---c---d---e---f---g---h---+\n";
    let mut text = format!("{border}|{:35}|\n", "");
    for rank in (1..=8).rev() {
        let (mut row, mut below) = (String::new(), String::new());
        for file in 'a'..='h' {
            let cell = cells
                .iter()
                .find(|(_, square)| *square == format!("{file}{rank}"))
                .map_or(".", |(cell, _)| cell);
            let (away, home) = cell.split_once('/').unwrap_or((cell, ""));
            row += &format!("{:>3}{}", away.replace('_', " "), if home.is_empty() { ' ' } else { '/' });
            below += &format!("{home:>3} ");
        }
        text += &format!("{rank} {row}  {rank}\n| {below}  |\n");
    }
    let count = |sign: &[char]| cells.iter().filter(|(cell, _)| cell.starts_with(sign)).count();
    let (black, neutral) = (count(&['-']), count(&['=']));
    let white = cells.len() - black - neutral - count(&['I', '_']);
    let neutral =
        if neutral > 0 && !stipulation.contains('|') { format!(" + {neutral}n") } else { String::new() };
    let (stipulation, invisibles) = stipulation.split_once('|').unwrap_or((stipulation, ""));
    format!("{text}{border}  {stipulation:20} {white} + {black}{neutral}{invisibles}\n")
}

/// An English output. `caption` is the stipulation, then the lines under it, parted by `; `.
fn output(pieces: &str, caption: &str, play: &str) -> String {
    let mut lines = caption.split("; ");
    let diagram = diagram(pieces, lines.next().unwrap());
    let centred: String = lines.map(|line| format!("{line:^37}\n")).collect();
    format!("\n{diagram}{centred}\n{play}\n\nsolution finished. Time = 0.010 s\n")
}

fn entries(text: &str) -> Vec<Entry> {
    (CODEC.read)(Box::new(text.as_bytes()), Options::default().into()).map(Result::unwrap).collect()
}

/// The one problem of `text`, which must be valid and replay without a finding.
fn problem(text: &str) -> Problem {
    let mut entries = entries(text);
    assert_eq!(entries.len(), 1, "{entries:?}");
    let Entry { problem, findings, .. } = entries.remove(0);
    let problem = problem.unwrap_or_else(|| panic!("{findings:?}\n{text}"));
    problem.validate().unwrap();
    assert_eq!(play::replay(&problem, &play::Limits::default()), [], "{text}");
    problem
}

/// For each entry, `ok` if it has a problem, and the code and line of each finding.
fn outcomes(entries: &[Entry]) -> String {
    let outcome = |entry: &Entry| {
        let findings =
            entry.findings.iter().map(|finding| format!("{}:{}", finding.code(), finding.line().unwrap()));
        entry.problem.iter().map(|_| "ok".to_owned()).chain(findings).collect::<Vec<_>>().join(" ")
    };
    entries.iter().map(outcome).collect::<Vec<_>>().join(", ")
}

fn twins(problem: &Problem) -> &[Twin] {
    &problem.releases[0].twins
}

fn moves(twin: &Twin) -> &[Move] {
    twin.solution.as_ref().map_or(&[], |solution| &solution.moves)
}

/// `wPa7>a8=queen`, `-bRa1(locust)`.
fn spell_change(change: &Change) -> String {
    let coordinates: Vec<_> = change.planes.iter().map(|plane| plane.value as u8).collect();
    let mut text = match coordinates[..] {
        [] => format!("-{}", change.piece),
        [0] => format!("{}>~", change.piece),
        _ => format!("{}>{}", change.piece, play::Square::new(&coordinates)),
    };
    text.extend(change.kind.map(|kind| format!("={kind}")));
    text.extend(change.color.map(|color| format!("={color}")));
    text.extend(change.reason.map(|reason| format!("({reason})")));
    text
}

/// The pieces with which a twin starts, sorted: `bKe8 wGa1`.
fn start_of(problem: &Problem, twin: &str) -> String {
    let position = Play::new(problem).unwrap().position(twin).unwrap();
    let spell = |piece: play::Piece<'_>| {
        let code = piece
            .kind()
            .map_or_else(|| piece.fairy().unwrap().to_owned(), |kind| play::build::letter(kind).into());
        format!("{}{code}{}", play::build::color_prefix(piece.color()), piece.square())
    };
    let mut pieces: Vec<_> = position.pieces().map(spell).collect();
    pieces.sort();
    pieces.join(" ")
}
