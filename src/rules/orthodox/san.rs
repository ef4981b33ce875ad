//! Reads and writes orthodox moves.

use xsdkit_runtime::diagnostics::{one_of, quoted};

use super::attacks::{bit, squares};
use super::board::Castle;
use super::{Board, Ply, name};
use crate::model::PieceKind;
use crate::rules::Knight;

const FILE_A: u64 = 0x0101_0101_0101_0101;
const RANK_1: u64 = 0xff;

/// What the text of a move says of it.
struct Pattern {
    /// Unknown only if the departure square is given.
    kind: Option<PieceKind>,
    from: u64,
    to: u64,
    promotion: Option<PieceKind>,
}

impl Pattern {
    fn read(text: &str) -> Option<Self> {
        let promoted = |letter: char| Knight::kind_of(letter.to_ascii_uppercase());
        let text = text.trim_end_matches(')');
        let (mut text, mut promotion) = (text, None);
        if let Some(before) = text.strip_suffix(|letter| promoted(letter).is_some()) {
            let before = before.trim_end_matches(['=', '(', '/']);
            // In `axb` the last letter is a file.
            if before.ends_with(|c: char| c.is_ascii_digit()) || text.ends_with(char::is_uppercase) {
                (text, promotion) = (before, text.chars().last().and_then(promoted));
            }
        }
        let kind = text.chars().next().and_then(Knight::kind_of);
        let coordinates = text[usize::from(kind.is_some())..].chars().filter(|c| !"x*:×-–".contains(*c));
        let mut sets = coordinates.map(|c| match c {
            'a'..='h' => Some((true, FILE_A << (c as u8 - b'a'))),
            '1'..='8' => Some((false, RANK_1 << (8 * (c as u8 - b'1')))),
            _ => None,
        });
        let sets: Vec<_> = sets.by_ref().take(5).collect::<Option<_>>()?;
        let pawn = Some(kind.unwrap_or(PieceKind::Pawn));
        let (kind, from, to) = match sets[..] {
            [(true, file), (false, rank)] => {
                (pawn, if pawn == Some(PieceKind::Pawn) { file } else { u64::MAX }, file & rank)
            }
            [(true, from), (true, to)] if pawn == Some(PieceKind::Pawn) && from != to => (pawn, from, to),
            [(_, from), (true, file), (false, rank)] => (pawn, from, file & rank),
            [(true, a), (false, b), (true, file), (false, rank)] => (kind, a & b, file & rank),
            _ => return None,
        };
        Some(Self { kind, from, to, promotion })
    }
}

/// Without the signs and marks that may follow a move.
fn bare(mut text: &str) -> &str {
    loop {
        let trimmed = text.trim_end_matches(|c: char| c.is_whitespace() || "+#!?‡†.=".contains(c));
        let trimmed = ["e.p", "ep"].iter().find_map(|mark| trimmed.strip_suffix(mark)).unwrap_or(trimmed);
        if trimmed.len() == text.len() {
            return text.trim_start();
        }
        text = trimmed;
    }
}

impl Board {
    /// Reads a legal move in short or long algebraic notation or in UCI, or says why it is none.
    pub fn parse_move(&self, text: &str) -> Result<Ply, String> {
        let ply = self.parse_move_loosely(text)?;
        match self.is_legal(ply) {
            true => Ok(ply),
            false => Err(format!("{} is illegal: {}", quoted(text), self.objection(ply))),
        }
    }

    /// Also reads an illegal move, if it is clear which piece goes where.
    pub fn parse_move_loosely(&self, text: &str) -> Result<Ply, String> {
        let side = self.status.to_move;
        let quoted = || quoted(text);
        let pattern = self.castling_pattern(bare(text)).or_else(|| Pattern::read(bare(text)));
        let Pattern { kind, from, to, promotion } =
            pattern.ok_or_else(|| format!("{} is not a move", quoted()))?;
        let owners = if from.is_power_of_two() { self.occupied() } else { self.side(side) };
        let movers = from & owners & kind.map_or(u64::MAX, |kind| self.kind(kind));
        let plies = squares(movers)
            .flat_map(|from| squares(to & !bit(from)).map(move |to| Ply { from, to, promotion }));
        // Only the king's own two squares, or the sign for it, mean castling.
        let plies: Vec<_> =
            plies.filter(|&ply| from.is_power_of_two() || self.castle(ply).is_none()).collect();
        let reaches = |ply: Ply| {
            self.piece_at(ply.from).is_some_and(|(_, kind)| self.targets(kind, ply.from) & bit(ply.to) != 0)
        };
        let among =
            |keep: &dyn Fn(Ply) -> bool| plies.iter().copied().filter(|&ply| keep(ply)).collect::<Vec<_>>();
        let kind = kind.map_or("piece", |kind| kind.as_str());
        match (&among(&|ply| self.is_legal(ply))[..], &among(&reaches)[..], &plies[..]) {
            ([only], ..) | ([], [only], _) | ([], [], [only]) => Ok(*only),
            (several @ [_, _, ..], ..) => Err(format!(
                "{} is ambiguous: it may be {}",
                quoted(),
                one_of(several.iter().map(Ply::to_string))
            )),
            ([], [first, ..], _) => Err(format!("{} is illegal: {}", quoted(), self.objection(*first))),
            ([], [], []) if from.is_power_of_two() && from != to => Err(format!(
                "{} is illegal: there is no {kind} on {}",
                quoted(),
                name(from.trailing_zeros() as u8)
            )),
            ([], [], _) => {
                Err(format!("{} is illegal: {} has no {kind} that can go there", quoted(), side.name()))
            }
        }
    }

    fn castling_pattern(&self, text: &str) -> Option<Pattern> {
        let is_sign = text.chars().all(|c| "0Oo-–".contains(c));
        let kingside = match text.chars().filter(char::is_ascii_alphanumeric).count() {
            2 if is_sign => true,
            3 if is_sign => false,
            _ => return None,
        };
        let king = Castle::all()
            .find(|castle| {
                castle.side == self.status.to_move && kingside == (castle.king.to > castle.king.from)
            })?
            .king;
        Some(Pattern { kind: Some(PieceKind::King), from: bit(king.from), to: bit(king.to), promotion: None })
    }

    /// A legal move in short algebraic notation, with its sign for check or mate.
    pub fn san(&self, ply: Ply, knight: Knight) -> String {
        self.short(ply, knight, 'x') + self.play(ply).check_sign()
    }

    pub(crate) fn check_sign(&self) -> &'static str {
        match self.in_check() {
            true if self.is_mate() => "#",
            true => "+",
            false => "",
        }
    }

    /// A move, legal or not, in long algebraic notation.
    pub(crate) fn long(&self, ply: Ply, knight: Knight, capture_sign: char) -> String {
        if self.castling_rook(ply).is_some() {
            return knight.castling(ply.to > ply.from).into();
        }
        let kind = self.piece_at(ply.from).map(|(_, kind)| kind).filter(|&kind| kind != PieceKind::Pawn);
        let victim = self.victim(ply);
        let mut text: String = kind.map(|kind| knight.letter(kind)).into_iter().collect();
        text += &format!("{}{}{}", name(ply.from), victim.map_or('-', |_| capture_sign), name(ply.to));
        text.extend(ply.promotion.into_iter().flat_map(|kind| ['=', knight.letter(kind)]));
        text + if victim.is_some_and(|square| square != ply.to) { " ep." } else { "" }
    }

    pub(crate) fn short(&self, ply: Ply, knight: Knight, capture_sign: char) -> String {
        if self.castling_rook(ply).is_some() {
            return knight.castling(ply.to > ply.from).into();
        }
        let kind = self.piece_at(ply.from).map_or(PieceKind::Pawn, |(_, kind)| kind);
        let captures = self.victim(ply).is_some();
        let origin = name(ply.from).to_string();
        let rivals = squares(self.pieces(self.status.to_move, kind) & !bit(ply.from))
            .filter(|&from| self.is_legal(Ply { from, ..ply }))
            .fold(0, |rivals, from| rivals | bit(from));
        let mut text = String::new();
        if kind != PieceKind::Pawn {
            text.push(knight.letter(kind));
        }
        text += match kind {
            PieceKind::Pawn if captures => &origin[..1],
            _ if rivals == 0 => "",
            _ if rivals & (FILE_A << (ply.from % 8)) == 0 => &origin[..1],
            _ if rivals & (RANK_1 << (ply.from / 8 * 8)) == 0 => &origin[1..],
            _ => &origin,
        };
        text.extend(captures.then_some(capture_sign));
        text += &name(ply.to).to_string();
        text.extend(ply.promotion.into_iter().flat_map(|kind| ['=', knight.letter(kind)]));
        text
    }
}
