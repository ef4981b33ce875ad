//! Seeded problems, no two alike: the last moves of random games, as people would type them into Olive.

use std::fmt::Write;
use std::path::Path;

use cozy_chess::util::display_san_move;
use cozy_chess::{Board, Color, Move};
use fastrand::Rng;
use problemkit::formats::{Format, Reader};
use problemkit::{Options, rules};

use crate::Outcome;
use crate::games::{after, game_won_by_white, legal_moves, mating_move};

const SEED: u64 = 1;

/// Short notation, or the long one that Popeye prints.
#[derive(Clone, Copy)]
struct Notation {
    is_long: bool,
}

impl Notation {
    fn spell(self, board: &Board, ply: Move) -> String {
        let short = display_san_move(board, ply).to_string().replace('N', "S");
        if !self.is_long || short.starts_with('O') {
            return short;
        }
        let piece = if short.starts_with(char::is_uppercase) { &short[..1] } else { "" };
        let sign = if short.contains('x') { '*' } else { '-' };
        let end = short.rsplit(|c: char| c.is_ascii_digit()).next().unwrap_or_default();
        format!("{piece}{}{sign}{}{end}", ply.from, ply.to)
    }

    /// A first move with its threat, and every defence that lets White mate. Short notation lists
    /// the defences with the same mate as alternatives. A try ends with its refutation.
    fn phase(self, start: &Board, first: Move, refutation: Option<Move>) -> String {
        let board = after(start, first);
        let mut text =
            format!("  1.{}{}", self.spell(start, first), if refutation.is_some() { '?' } else { '!' });
        let passed = board.null_move();
        let threat = passed.as_ref().and_then(mating_move);
        if let Some((passed, threat)) = passed.zip(threat) {
            text += &format!(" threat: 2.{}", self.spell(&passed, threat));
        }
        let mut variations: Vec<(String, String)> = Vec::new();
        for defence in legal_moves(&board) {
            let next = after(&board, defence);
            let Some(mate) = mating_move(&next).filter(|mate| Some(*mate) != threat) else { continue };
            let (defence, mate) = (self.spell(&board, defence), self.spell(&next, mate));
            match variations.iter_mut().find(|(_, known)| *known == mate && !self.is_long) {
                Some((defences, _)) => defences.extend(["/", &defence]),
                None => variations.push((defence, mate)),
            }
        }
        text.extend(variations.iter().map(|(defences, mate)| format!("\n    1...{defences} 2.{mate}")));
        text.extend(refutation.map(|defence| format!("\n    but 1...{}!", self.spell(&board, defence))));
        text + "\n"
    }

    fn two_mover(self, start: &Board, key: Move, rng: &mut Rng) -> String {
        let mut firsts = legal_moves(start);
        rng.shuffle(&mut firsts);
        let tries =
            firsts.into_iter().filter(|first| *first != key).take(rng.usize(..8)).filter_map(|first| {
                let board = after(start, first);
                let refutation = legal_moves(&board)
                    .into_iter()
                    .find(|ply| mating_move(&after(&board, *ply)).is_none())?;
                Some(self.phase(start, first, Some(refutation)))
            });
        tries.chain([self.phase(start, key, None)]).collect()
    }

    fn helpmate(self, line: &[(Board, Move)]) -> String {
        let spelt: Vec<_> = line.iter().map(|(board, ply)| self.spell(board, *ply)).collect();
        let pairs =
            spelt.chunks(2).enumerate().map(|(index, pair)| format!(" {}.{}", index + 1, pair.join(" ")));
        format!(" {}\n", pairs.collect::<String>())
    }
}

fn pieces(board: &Board, color: Color) -> String {
    let spell = |square| {
        let letter = char::from(board.piece_on(square)?).to_ascii_uppercase();
        Some(format!("{}{square}", if letter == 'N' { 'S' } else { letter }))
    };
    board.colors(color).into_iter().filter_map(spell).collect::<Vec<_>>().join(", ")
}

fn name(rng: &mut Rng) -> String {
    const SYLLABLES: [&str; 10] = ["ka", "lo", "mé", "nu", "ris", "tö", "van", "zi", "ber", "dov"];
    let capital = rng.uppercase().to_string();
    (0..rng.u8(1..4)).fold(capital, |name, _| name + SYLLABLES[rng.usize(..SYLLABLES.len())])
}

fn document(rng: &mut Rng) -> Outcome<String> {
    let game = game_won_by_white(rng);
    // One in ten is fairy, and so replayed without the rules. That needs long notation.
    let is_fairy = rng.u8(..10) == 0;
    let notation = Notation { is_long: is_fairy || rng.u8(..4) == 0 };
    let length = rng.usize(1..=5);
    let (stipulation, start, solution) = if rng.u8(..3) > 0 {
        let (start, key) = &game[game.len() - 3];
        ("#2".to_owned(), start, notation.two_mover(start, *key, rng))
    } else {
        let line = &game[game.len() - 2 * length..];
        (format!("h#{length}"), &line[0].0, notation.helpmate(line))
    };
    let mut text = String::from("---\nauthors:\n");
    for _ in 0..rng.u8(1..3) {
        writeln!(text, "  - {}, {}", name(rng), name(rng))?;
    }
    writeln!(text, "source:\n  name: {} Review\n  date:\n    year: {}", name(rng), rng.u16(1850..2000))?;
    writeln!(
        text,
        "algebraic:\n  white: [{}]\n  black: [{}]",
        pieces(start, Color::White),
        pieces(start, Color::Black)
    )?;
    writeln!(text, "stipulation: '{stipulation}'")?;
    text += if is_fairy { "options: [Patrol]\n" } else { "" };
    text += if rng.bool() { "comments: [Trouvé & vérifié]\n" } else { "" };
    Ok(text + "solution: |\n" + &solution)
}

/// The size of a document's problem as XML, unless it has a finding. Olive cannot state the right
/// to capture en passant, for one.
fn size_if_sound(document: &str) -> Outcome<Option<usize>> {
    let mut reader = Reader::with_format(document.as_bytes(), Format::Olive, Options::default());
    let entry = reader.next().ok_or("no entry")??;
    let is_sound =
        |problem: &_| entry.findings.is_empty() && rules::check(problem).into_findings().is_empty();
    Ok(entry
        .problem
        .as_ref()
        .filter(|problem| is_sound(problem))
        .map(|problem| problem.to_xml())
        .transpose()?
        .map(|xml| xml.len()))
}

/// Writes an Olive file whose problems take about `size` bytes as XML.
pub fn generate(path: &Path, size: usize) -> Outcome {
    let (mut rng, mut text) = (Rng::with_seed(SEED), String::new());
    let (mut total, mut kept, mut unsound) = (0, 0, 0);
    while total < size {
        let document = document(&mut rng)?;
        match size_if_sound(&document)? {
            Some(size) => (total, kept, text) = (total + size, kept + 1, text + &document),
            // The data would no longer be what the method says.
            None if unsound > 10 + kept / 10 => {
                return Err(format!("too many problems have findings:\n{document}").into());
            }
            None => unsound += 1,
        }
    }
    Ok(std::fs::write(path, text)?)
}
