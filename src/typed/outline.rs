//! Reads a fairy solution in short notation as far as that can be done without the rules: which
//! piece goes where, and after which move. `fairy` or a solver's tree then tells what each move is.

use std::ops::Range;

use foldhash::HashMap;

use super::lexer::tokenize;
use super::shorthand::is_bare;
use super::tokens::{Kind, Token};
use crate::Address;
use crate::chess::{Destination, Dialect, San};
use crate::model::{MoveType, Side, StipulationPlay};
use crate::play::{Play, ResolvedTwin};
use crate::tree::{Clues, Genre, joined};

/// Alternatives multiply, so the moves made for each token have a bound.
const MOVES_PER_TOKEN: usize = 16;
/// Far above what anyone types. `fairy` keeps a position for each move.
const MOST_MOVES: usize = 20_000;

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
    pub(super) side: Side,
    pub(super) symbol: Option<String>,
    pub(super) text: Option<String>,
    pub(super) span: Range<usize>,
    /// False if its letters or its place in the tree could be meant otherwise.
    pub(super) is_certain: bool,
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
        Self::read(play, play.solved_twins().next()?.model().solution.as_ref()?.text.as_deref()?)
    }

    pub(super) fn read(play: &Play<'_>, text: &str) -> Option<Self> {
        let twins: Vec<_> = play.solved_twins().collect();
        let first = *twins.first()?;
        // Only the rules could tell the halves of a duplex apart.
        if twins.iter().any(|twin| twin.has_moves() || twin.model().r#type.is_some())
            || twins.iter().all(|twin| twin.starts_orthodox())
        {
            return None;
        }
        let masked = Masked::new(text, &fairy_codes(play));
        let tokens = tokenize(&masked.text, twins.len(), Dialect::Mixed).ok()?;
        let (mut outlines, mut count) = (HashMap::<_, Vec<_>>::default(), 0);
        for part in tokens.chunk_by(|_, next| !matches!(next.kind, Kind::Twin(_))) {
            let twin = match part[0].kind {
                Kind::Twin(label) => *twins.iter().find(|twin| twin.id().eq_ignore_ascii_case(label))?,
                _ => first,
            };
            let moves = outlines.entry(twin.id().to_owned()).or_default();
            let earlier = moves.len();
            read(text, &masked, part, twin, moves)?;
            count += moves.len() - earlier;
            (count <= MOST_MOVES).then_some(())?;
        }
        let has_moves = outlines.values().any(|moves: &Vec<Sketch>| !moves.is_empty());
        has_moves.then(|| Self { twins: outlines, address: first.address().child("solution", 0) })
    }

    pub fn of_twin(&self, id: &str) -> &[Sketch] {
        self.twins.get(id).map_or(&[], Vec::as_slice)
    }
}

/// The longest come first.
fn fairy_codes<'p>(play: &Play<'p>) -> Vec<&'p str> {
    let declared = play.problem().piecedecls.iter().flat_map(|all| &all.piecedecls);
    let mut codes: Vec<_> =
        declared.filter_map(|piece| piece.fairy.as_deref()).filter(|it| !it.is_empty()).collect();
    codes.sort_by_key(|code| (std::cmp::Reverse(code.len()), *code));
    codes.dedup();
    codes
}

/// The place of the first word that is no move of the problem's pieces.
pub(super) fn first_unreadable(play: &Play<'_>, text: &str) -> Option<Range<usize>> {
    let masked = Masked::new(text, &fairy_codes(play));
    let tokens = tokenize(&masked.text, play.solved_twins().count(), Dialect::Mixed).ok()?;
    let span = tokens.into_iter().find(|token| token.kind == Kind::Unreadable)?.span;
    text.get(span.clone()).map(|_| span)
}

/// The text with orthodox moves in the places of fairy ones. Every word keeps its place.
struct Masked {
    text: String,
    /// The code that each `Q` stands for, by its place.
    codes: HashMap<usize, String>,
    has_nightriders: bool,
    /// Whether a bracket has been blanked out.
    has_effects: bool,
}

impl Masked {
    fn new(text: &str, codes: &[&str]) -> Self {
        let mut masked = Self {
            text: String::with_capacity(text.len()),
            codes: HashMap::default(),
            has_nightriders: codes.contains(&"N"),
            has_effects: false,
        };
        let is_in_move = |c: char| matches!(c, 'a'..='h' | '1'..='8' | 'x' | '*' | ':' | '~' | '×');
        while let Some(next) = text[masked.text.len()..].chars().next() {
            let (before, rest) = text.split_at(masked.text.len());
            let is_promotion = matches!(before.as_bytes(), [.., b'='] | [.., b'a'..=b'h', b'1' | b'8']);
            let body = rest.strip_prefix(['n', 'r']).unwrap_or(rest);
            let is_piece = |code: &&str| {
                body.strip_prefix(*code).is_some_and(|after| match is_promotion {
                    true => !after.starts_with(char::is_alphanumeric),
                    false => after.starts_with(is_in_move),
                })
            };
            let code = codes.iter().copied().chain(["K", "Q", "R", "B", "S", "P"]).find(is_piece);
            if let Some(length) = effect(before, rest) {
                masked.text.extend(std::iter::repeat_n(' ', length));
                masked.has_effects = true;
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

    /// Whether a move has no letter left that could be a fairy piece's as well as an orthodox one's.
    fn has_plain_letters(&self, span: Range<usize>) -> bool {
        self.text[span].chars().all(|c| match c {
            'N' | 'n' => !self.has_nightriders,
            _ => !c.is_uppercase() || "KQRBSPOX".contains(c),
        })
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
    let (mut is_try, mut needs_number, mut is_certain) =
        (false, true, !masked.has_effects && stated.length.is_some());
    while let Some(token) = tokens.get(index) {
        index += 1;
        match token.kind {
            Kind::Number(ply) => number = Some(ply),
            Kind::Skip => number = number.map(|ply| ply + 1),
            Kind::Threat => (is_threat, needs_number) = (true, false),
            Kind::Open => (is_threat, needs_number) = (true, true),
            Kind::Close => needs_number = true,
            Kind::But => (but, needs_number) = (true, false),
            Kind::Try => is_try = true,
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
                is_certain &= number.is_some() || !needs_number;
                let ply = number.take().unwrap_or(if but { 1 } else { next });
                // In `1...Sh3 ~` the square is that of departure.
                let is_random = genre.defends(side_at(ply))
                    && matches!(tokens.get(index).map(|next| next.kind), Some(Kind::Move(any)) if any.is_any_move());
                index += usize::from(is_random);
                is_certain &= !is_random;
                line.truncate(line.partition_point(|level| level.ply < ply));
                let has = |sign| {
                    group.iter().any(|it| matches!(it.kind, Kind::Mark(mark) if mark.starts_with(sign)))
                };
                let choices: Vec<_> = group.chunk_by(|_, next| !matches!(next.kind, Kind::Move(_))).collect();
                is_certain &= has_plain_alternatives(text, &choices, ply == 0)
                    && match ply.checked_sub(line.last().map_or(first_ply, |level| level.ply + 1)) {
                        Some(0) => !is_threat,
                        Some(1) if line.is_empty() => !is_threat,
                        Some(1) => genre != Genre::Help && !genre.defends(side_at(ply)),
                        _ => false,
                    };
                let parents: Vec<_> =
                    line.last().map_or(vec![None], |level| level.moves.clone().map(Some).collect());
                if moves.len() + parents.len() * choices.len()
                    > MOST_MOVES.min(tokens.len() * MOVES_PER_TOKEN)
                {
                    return None;
                }
                let (start, is_praised, is_doubted) = (moves.len(), has('!'), has('?'));
                for (row, &parent) in parents.iter().enumerate() {
                    // `1...a/b 2.X/Y` is a pair for a pair.
                    let own = if parents.len() == choices.len() { &choices[row..=row] } else { &choices[..] };
                    let follows_try = parent.is_some_and(|parent| moves[parent].r#type == MoveType::Try);
                    for choice in own {
                        let token = &choice[0];
                        let Kind::Move(mut san) = token.kind else { continue };
                        if is_random && let Destination::Square(from) = std::mem::take(&mut san.to) {
                            (san.file, san.rank) = (Some(from.file()), Some(from.rank()));
                        }
                        let r#type = genre.move_type(&Clues {
                            follows_pass: ply > line.last().map_or(first_ply, |level| level.ply + 1),
                            is_praised,
                            is_doubted,
                            is_try,
                            is_refutation: but && genre.defends(side_at(ply)),
                            ..Clues::new(parent.map(|parent| moves[parent].r#type), side_at(ply))
                        });
                        let code = |place: usize| masked.codes.get(&place).cloned();
                        let (piece, span) = (code(token.span.start), token.span.clone());
                        let word = &text[span.start + 1 - piece.as_ref().map_or(1, String::len)..span.end];
                        let name = format!("{}{}{word}", ply / 2 + 1, if ply % 2 == 0 { "." } else { "..." });
                        let promotion = san.promotion.and_then(|_| code(span.end - 1));
                        // The marks after the last alternative are those of all, except for a check.
                        let shared = || joined(marks(choices[choices.len() - 1]).filter(|mark| *mark != "+"));
                        moves.push(Sketch {
                            parent,
                            r#type,
                            san,
                            piece,
                            promotion,
                            name,
                            side: side_at(ply),
                            symbol: joined(marks(choice)).or_else(shared),
                            text: None,
                            is_certain: is_certain
                                && (follows_try || !but)
                                && masked.has_plain_letters(span.clone()),
                            span,
                        });
                    }
                }
                line.push(Level { ply, moves: start..moves.len() });
                (is_threat, but, is_try, needs_number) = (false, false, false, has('#'));
            }
            Kind::Comment(note) | Kind::Prose(note) => {
                needs_number |= matches!(token.kind, Kind::Prose(_));
                let typed = text.get(token.span.clone()).filter(|_| note != "zugzwang").unwrap_or(note);
                let note = typed.trim_matches(['{', '}']).trim();
                if let Some(last) = moves.last_mut().filter(|_| !line.is_empty() && !note.is_empty()) {
                    match &mut last.text {
                        Some(text) => text.extend([" ", note]),
                        None => last.text = Some(note.to_owned()),
                    }
                }
            }
            // A note has parted it from its move.
            Kind::Mark(_) | Kind::Or => {
                needs_number = true;
                if let Some(last) = moves.last_mut() {
                    last.is_certain = false;
                }
            }
            Kind::Twin(_) => {}
        }
    }
    Some(())
}

fn marks<'t>(choice: &'t [Token<'_>]) -> impl Iterator<Item = &'t str> {
    const MOST_MARKS: usize = 8;
    choice
        .iter()
        .take(1 + MOST_MARKS)
        .filter_map(|token| if let Kind::Mark(mark) = token.kind { Some(mark) } else { None })
}

/// Whether the `choices`, each a move with the marks and the separator after it, are surely whole
/// moves of one side. They are not in `Sf3/c2`, `1.c3+,Kc5` and `2.Qc6#, Kd7 2.Qe7#`.
fn has_plain_alternatives(text: &str, choices: &[&[Token<'_>]], is_first_move: bool) -> bool {
    let mates = |choice: &[Token<'_>]| marks(choice).any(|mark| mark == "#");
    let is_bare = |choice: &[Token<'_>]| matches!(choice[0].kind, Kind::Move(san) if is_bare(&san));
    let has_comma = |choice: &[Token<'_>]| choice.iter().any(|it| text.get(it.span.clone()) == Some(","));
    let ends = |choice: &&[Token<'_>]| mates(choice) || choice.iter().all(|token| token.kind != Kind::Or);
    choices.last().is_some_and(ends)
        && choices.windows(2).all(|pair| {
            (is_bare(pair[0]) || !is_bare(pair[1]))
                && (mates(pair[1]) || !mates(pair[0]))
                && (mates(pair[0]) || !is_first_move || !has_comma(pair[0]))
        })
}
