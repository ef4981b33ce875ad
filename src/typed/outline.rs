//! Reads a fairy solution in short notation as far as that can be done without the rules: which
//! piece goes where, and after which move. A solver's tree then tells what each move is.

use std::ops::Range;

use foldhash::HashMap;

use super::tokens::{Kind, Token, tokenize};
use crate::Address;
use crate::chess::{Board, Destination, Dialect, San};
use crate::model::{MoveType, StipulationPlay, TwinType};
use crate::play::{Play, ResolvedTwin};
use crate::tree::{Clues, Genre};

/// Alternatives multiply, so the moves made for each token have a bound.
const MOVES_PER_TOKEN: usize = 16;

/// A move as it was typed.
pub(crate) struct Sketch {
    /// The index of an earlier move of its twin.
    pub parent: Option<usize>,
    pub r#type: MoveType,
    /// It has a queen in place of any fairy piece.
    pub san: San,
    /// The codes of a fairy piece that moves, and of one that is promoted to.
    pub piece: Option<String>,
    pub promotion: Option<String>,
    /// Its text with its number.
    pub name: String,
}

/// The moves of each twin.
pub(crate) struct Outlines {
    twins: HashMap<String, Vec<Sketch>>,
    /// Where the text is.
    pub address: Address,
}

impl Outlines {
    /// `None` unless a fairy problem has only a text for its solution, all of which can be read.
    pub fn of(play: &Play<'_>) -> Option<Self> {
        let twins: Vec<_> =
            play.twins().filter(|twin| twin.model().r#type != Some(TwinType::Zeroposition)).collect();
        let first = *twins.first()?;
        let text = first.model().solution.as_ref()?.text.as_deref()?;
        let is_fairy = |twin: &ResolvedTwin<'_>| {
            !twin.conditions().is_empty()
                || twin.position().is_ok_and(|it| Board::from_position(&it).is_err())
        };
        // Only the rules could tell the halves of a duplex apart.
        if twins.iter().any(|twin| twin.has_moves() || twin.model().r#type.is_some())
            || !twins.iter().any(is_fairy)
        {
            return None;
        }
        let declared = play.problem().piecedecls.iter().flat_map(|all| &all.piecedecls);
        let mut codes: Vec<_> =
            declared.filter_map(|piece| piece.fairy.as_deref()).filter(|it| !it.is_empty()).collect();
        codes.sort_by_key(|code| (std::cmp::Reverse(code.len()), *code));
        codes.dedup();
        let masked = Masked::new(text, &codes);
        let tokens = tokenize(&masked.text, twins.len(), Dialect::Mixed).ok()?;
        let mut outlines = HashMap::default();
        for part in tokens.chunk_by(|_, next| !matches!(next.kind, Kind::Twin(_))) {
            let twin = match part[0].kind {
                Kind::Twin(label) => *twins.iter().find(|twin| twin.id().eq_ignore_ascii_case(label))?,
                _ => first,
            };
            read(text, &masked, part, twin, outlines.entry(twin.id().to_owned()).or_default())?;
        }
        let has_moves = outlines.values().any(|moves: &Vec<Sketch>| !moves.is_empty());
        has_moves.then(|| Self { twins: outlines, address: first.address().child("solution", 0) })
    }

    pub fn of_twin(&self, id: &str) -> &[Sketch] {
        self.twins.get(id).map_or(&[], Vec::as_slice)
    }
}

/// The text with orthodox moves in the places of fairy ones. Every word keeps its place.
struct Masked {
    text: String,
    /// The code that each `Q` stands for, by its place.
    codes: HashMap<usize, String>,
}

impl Masked {
    fn new(text: &str, codes: &[&str]) -> Self {
        let mut masked = Self { text: String::with_capacity(text.len()), codes: HashMap::default() };
        let is_in_move = |c: char| matches!(c, 'a'..='h' | '1'..='8' | 'x' | '*' | ':' | '~' | '×');
        while let Some(next) = text[masked.text.len()..].chars().next() {
            let (before, rest) = text.split_at(masked.text.len());
            let is_promotion = before.ends_with('=');
            let body = rest.strip_prefix('n').unwrap_or(rest);
            let is_piece = |code: &&str| {
                body.strip_prefix(*code).is_some_and(|after| match is_promotion {
                    true => !after.starts_with(char::is_alphanumeric),
                    false => after.starts_with(is_in_move),
                })
            };
            let code = codes.iter().copied().chain(["K", "Q", "R", "B", "S", "P"]).find(is_piece);
            if let Some(length) = effect(before, rest) {
                masked.text.extend(std::iter::repeat_n(' ', length));
            } else if let Some(code) = code.filter(|_| !before.ends_with(char::is_alphabetic)) {
                let is_fairy = codes.contains(&code);
                let letter = if is_fairy { "Q" } else { code };
                let padding = " ".repeat(rest.len() - body.len() + code.len() - 1);
                let place = before.len() + if is_promotion { 0 } else { padding.len() };
                masked.codes.extend(is_fairy.then(|| (place, code.to_owned())));
                masked.text.extend(if is_promotion { [letter, &padding] } else { [&padding, letter] });
            } else {
                masked.text.push(next);
            }
        }
        masked
    }
}

/// The length of a bracket such as `(+bPc7)` or `(Ra1)`, which tells an effect of the move that it touches.
fn effect(before: &str, rest: &str) -> Option<usize> {
    const LONGEST: usize = 40;
    let inside = rest.strip_prefix(['(', '['])?;
    let length = inside.bytes().take(LONGEST).position(|byte| matches!(byte, b')' | b']'))?;
    let touches = before.ends_with(|c: char| matches!(c, '1'..='8' | ')' | ']'));
    ((touches || inside.starts_with(['+', '-'])) && !inside[..length].contains(['.', '\n']))
        .then_some(length + 2)
}

/// The moves that share one number.
struct Level {
    ply: usize,
    moves: Range<usize>,
}

/// Adds the moves of one twin.
fn read(
    text: &str,
    masked: &Masked,
    tokens: &[Token<'_>],
    twin: ResolvedTwin<'_>,
    moves: &mut Vec<Sketch>,
) -> Option<()> {
    let stated = twin.stipulation()?;
    let genre = Genre::of(stated.play(), twin.starts());
    let is_odd = stated.length.as_ref().is_some_and(|length| length.value % 2 == 1);
    let first_ply =
        usize::from(stated.play() == StipulationPlay::Help && is_odd && twin.target().ok()?.is_none());
    let side_at = |ply: usize| if ply % 2 == first_ply { twin.starts() } else { twin.starts().opponent() };
    let (mut line, mut index) = (Vec::<Level>::new(), 0);
    let (mut number, mut is_threat, mut but) = (None, false, false);
    while let Some(token) = tokens.get(index) {
        index += 1;
        match token.kind {
            Kind::Number(ply) => number = Some(ply),
            Kind::Skip => number = number.map(|ply| ply + 1),
            Kind::Threat | Kind::Open => is_threat = true,
            Kind::But => but = true,
            Kind::Set => line.clear(),
            Kind::Unreadable => return None,
            Kind::Move(_) => {
                let is_in_group = |pair: &[Token<'_>]| {
                    matches!(pair[1].kind, Kind::Mark(_) | Kind::Or)
                        || matches!((pair[0].kind, pair[1].kind), (Kind::Or, Kind::Move(_)))
                };
                let length = 1 + tokens[index - 1..].windows(2).take_while(|pair| is_in_group(pair)).count();
                let group = &tokens[index - 1..][..length];
                index += length - 1;
                let next = line.last().map_or(first_ply, |level| level.ply + 1 + usize::from(is_threat));
                let ply = number.take().unwrap_or(if but { 1 } else { next });
                // In `1...Sh3 ~` the square is that of departure.
                let is_random = genre.defends(side_at(ply))
                    && matches!(tokens.get(index).map(|next| next.kind), Some(Kind::Move(any)) if any.is_any_move());
                index += usize::from(is_random);
                line.truncate(line.iter().take_while(|level| level.ply < ply).count());
                let has = |sign| {
                    group.iter().any(|it| matches!(it.kind, Kind::Mark(mark) if mark.starts_with(sign)))
                };
                let choices: Vec<_> =
                    group.iter().filter(|token| matches!(token.kind, Kind::Move(_))).collect();
                let parents: Vec<_> =
                    line.last().map_or(vec![None], |level| level.moves.clone().map(Some).collect());
                if moves.len() + parents.len() * choices.len() > tokens.len() * MOVES_PER_TOKEN {
                    return None;
                }
                let start = moves.len();
                for (row, &parent) in parents.iter().enumerate() {
                    // `1...a/b 2.X/Y` is a pair for a pair.
                    let own = if parents.len() == choices.len() { &choices[row..=row] } else { &choices[..] };
                    for token in own {
                        let Kind::Move(mut san) = token.kind else { continue };
                        if is_random && let Destination::Square(from) = std::mem::take(&mut san.to) {
                            (san.file, san.rank) = (Some(from.file()), Some(from.rank()));
                        }
                        let r#type = genre.move_type(&Clues {
                            follows_pass: ply > line.last().map_or(first_ply, |level| level.ply + 1),
                            is_praised: has('!'),
                            is_doubted: has('?'),
                            is_refutation: but && genre.defends(side_at(ply)),
                            ..Clues::new(parent.map(|parent| moves[parent].r#type), side_at(ply))
                        });
                        let code = |place: usize| masked.codes.get(&place).cloned();
                        let (piece, span) = (code(token.span.start), token.span.clone());
                        let word = &text[span.start + 1 - piece.as_ref().map_or(1, String::len)..span.end];
                        let name = format!("{}{}{word}", ply / 2 + 1, if ply % 2 == 0 { "." } else { "..." });
                        let promotion = san.promotion.and_then(|_| code(span.end - 1));
                        moves.push(Sketch { parent, r#type, san, piece, promotion, name });
                    }
                }
                line.push(Level { ply, moves: start..moves.len() });
                (is_threat, but) = (false, false);
            }
            Kind::Mark(_)
            | Kind::Or
            | Kind::Close
            | Kind::Try
            | Kind::Comment(_)
            | Kind::Prose(_)
            | Kind::Twin(_) => {}
        }
    }
    Some(())
}
