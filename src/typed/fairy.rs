//! Finds the moves of a fairy solution in short notation, where no fairy rule is needed to do so.

use std::collections::BTreeMap;
use std::ops::Range;

use xsdkit_runtime::diagnostics::quoted;

use super::orthodox::{Reading, TwinPlay};
use super::outline::{Outlines, Sketch, first_unreadable};
use crate::chess::catalogue::{Language, Walk, name_of};
use crate::chess::{BitBoard, Capture, Castle, Destination, Rank, Square, attacks};
use crate::model::{Change, PieceColor, PieceKind, Piecedecl, Side, State};
use crate::play::{self, Limits, Piece, Play, ResolvedTwin, build};
use crate::popeye::Fault;
use crate::tree::{Builder, Node};

/// The conditions that only forbid some moves, with or without `White` or `Black` before them.
const RESTRICTIONS: [&str; 9] = [
    "Maximummer",
    "Minimummer",
    "MustCapture",
    "UltraSchachZwang",
    "ChecklessChess",
    "DuellistChess",
    "AlphabeticChess",
    "NoCapture",
    "Madrasi",
];

/// Reads a `text` that is not in Popeye's notation, whose reader may have `stopped_at_short_move`.
/// `None` if it is not in short notation either.
pub(super) fn read(
    text: &str,
    play: &Play<'_>,
    limits: &Limits,
    stopped_at_short_move: bool,
) -> Option<Result<Reading, Fault>> {
    let outlines = Outlines::read(play, text)?;
    let sketches = play.twins().flat_map(|twin| outlines.of_twin(twin.id()));
    let (long, short): (Vec<_>, Vec<_>) = sketches
        .filter(|sketch| matches!(sketch.san.to, Destination::Square(_)))
        .partition(|sketch| sketch.san.origin().is_some());
    let reading = (!short.is_empty()).then(|| read_twins(&outlines, play, limits))?;
    // A slip among long moves is better explained by the reader of those.
    (reading.is_ok() || stopped_at_short_move || short.len() > long.len()).then_some(reading)
}

/// Why a text in short notation has no outline.
pub(super) fn explain(text: &str, play: &Play<'_>, first_move: Range<usize>) -> Fault {
    match first_unreadable(play, text) {
        Some(span) => Fault::syntax(format!("{} is not a move", quoted(&text[span.clone()])), span),
        None => Fault::syntax("this fairy solution is in short notation, and cannot be read", first_move)
            .with_help("write it in Popeye's long notation, as in Sg1-f3"),
    }
}

fn read_twins(outlines: &Outlines, play: &Play<'_>, limits: &Limits) -> Result<Reading, Fault> {
    let (mut builder, mut twins, mut promoted) = (Builder::new(limits), Vec::new(), BTreeMap::new());
    for (index, twin) in play.twins().enumerate() {
        let sketches = outlines.of_twin(twin.id());
        let Some(first) = sketches.first() else { continue };
        let diagram = twin.position().map_err(|finding| Fault { finding, span: first.span.clone() })?;
        let start: Option<Vec<_>> = diagram.pieces().map(Man::of).collect();
        let start = (start.filter(|_| has_plain_rules(twin)))
            .ok_or_else(|| unread(first, "needs the fairy rules to tell what it does"))?;
        builder.number_from(format!("{}-", twin.id()));
        let mut after = Vec::<Vec<Man<'_>>>::new();
        for sketch in sketches {
            let mut men = sketch.parent.map_or(&start, |parent| &after[parent]).clone();
            let changes = make(sketch, &mut men).map_err(|cause| unread(sketch, cause))?;
            for man in men.iter().filter(|man| sketch.promotion.is_some() && man.is_promoted()) {
                promoted.entry(man.id()).or_insert_with(|| man.promoted_declaration());
            }
            after.push(men);
            let node = Node {
                symbol: sketch.symbol.clone(),
                text: sketch.text.clone(),
                span: sketch.span.clone(),
                ..Node::new(sketch.parent, sketch.r#type, changes)
            };
            builder.add(node).map_err(|finding| Fault { finding, span: sketch.span.clone() })?;
        }
        twins.push(TwinPlay { twin: index, moves: builder.finish_twin(), state: State::default() });
    }
    Ok(Reading { twins, warnings: Vec::new(), promoted: promoted.into_values().collect() })
}

fn unread(sketch: &Sketch, cause: &str) -> Fault {
    let message = format!("this fairy solution is in short notation, and {} {cause}", quoted(&sketch.name));
    Fault::syntax(message, sketch.span.clone())
        .with_help("`problemkit test` can read it with Popeye; for other commands, write moves as in Sg1-f3")
}

/// Whether orthodox pieces move as usual, and no move has an effect.
fn has_plain_rules(twin: ResolvedTwin<'_>) -> bool {
    let restricts = |condition: &String| {
        let name = name_of(condition);
        RESTRICTIONS.contains(&name.strip_prefix("White").or(name.strip_prefix("Black")).unwrap_or(name))
    };
    twin.conditions().iter().all(restricts)
        && std::iter::successors(Some(twin), |twin| twin.base())
            .all(|twin| twin.model().conditions.as_ref().is_none_or(|it| it.holes.is_empty()))
}

/// Whether a fairy piece is written with its code, and captures only on the square that it goes to.
fn has_plain_moves(code: &str) -> bool {
    Walk::known(code, Language::English).is_some_and(|walk| {
        !(walk.is_locust()
            || walk.is_pawn()
            || code.contains('/')
            || [Walk::IMITATOR, Walk::INVISIBLE].contains(&walk))
    })
}

/// A piece whose move changes nothing but its own square and the one that it goes to.
#[derive(Clone, Copy)]
struct Man<'a> {
    /// As it stood in the diagram.
    declaration: &'a Piecedecl,
    side: Side,
    kind: Option<PieceKind>,
    fairy: Option<&'a str>,
    /// `None` after a random move.
    square: Option<Square>,
}

impl<'a> Man<'a> {
    fn of(piece: Piece<'a>) -> Option<Self> {
        let (kind, fairy) = (piece.kind(), piece.fairy());
        let is_plain = fairy.is_none_or(has_plain_moves)
            && piece.properties().iter().all(|property| property.eq_ignore_ascii_case("royal"));
        let (side, square) = (piece.color().and_then(PieceColor::side)?, piece.square().orthodox()?);
        is_plain.then_some(Self { declaration: piece.declaration(), side, kind, fairy, square: Some(square) })
    }

    /// A change cannot give a fairy code, so a pawn that gets one is replaced by another piece.
    fn is_promoted(&self) -> bool {
        self.fairy != self.declaration.fairy.as_deref()
    }

    fn id(&self) -> String {
        match self.fairy.filter(|_| self.is_promoted()) {
            Some(code) => format!("{}-as-{code}", self.declaration.id),
            None => self.declaration.id.clone(),
        }
    }

    fn promoted_declaration(&self) -> Piecedecl {
        Piecedecl {
            color: Some(self.side.color()),
            fairy: self.fairy.map(str::to_owned),
            properties: self.declaration.properties.clone(),
            continues: Some(self.declaration.id.clone()),
            ..Piecedecl::new(self.id())
        }
    }

    /// Whether it has the colour, the code and the place of departure that were typed.
    fn fits(&self, Sketch { san, piece, side, .. }: &Sketch) -> bool {
        let kind = piece.is_none().then(|| san.piece.unwrap_or(PieceKind::Pawn));
        (self.side, self.kind, self.fairy) == (*side, kind, piece.as_deref())
            && self.square.is_none_or(|square| {
                san.file.is_none_or(|file| file == square.file())
                    && san.rank.is_none_or(|rank| rank == square.rank())
            })
    }

    /// True also if its movement or its square is not known.
    fn may_reach(&self, to: Square, occupied: BitBoard) -> bool {
        match self.kind.zip(self.square) {
            Some((PieceKind::Pawn, from)) if !occupied.has(to) => {
                attacks::pawn_advances(self.side, from, occupied).has(to)
            }
            Some((kind, from)) => attacks::of(self.side, kind, from, occupied).has(to),
            None => true,
        }
    }

    fn go(&mut self, to: Square, promotion: Option<PieceKind>) -> Change {
        (self.square, self.kind) = (Some(to), promotion.or(self.kind));
        Change { kind: promotion, ..build::change(self.id(), &to.into()) }
    }
}

/// Makes the move and gives its changes, or else says why they are not certain.
fn make<'a>(sketch: &'a Sketch, men: &mut Vec<Man<'a>>) -> Result<Vec<Change>, &'static str> {
    const NEEDS_RULES: &str = "cannot be understood without the fairy rules";
    let san = sketch.san;
    if !sketch.is_certain || san.is_any_move() || !sketch.promotion.as_deref().is_none_or(has_plain_moves) {
        return Err(NEEDS_RULES);
    }
    let to = match san.to {
        Destination::Square(to) => Some(to),
        Destination::Anywhere => None,
        Destination::Castling { long } => return castle(sketch.side, long, men).ok_or(NEEDS_RULES),
        Destination::File(_) | Destination::Victim(_) => return Err(NEEDS_RULES),
    };
    let occupied = men.iter().filter_map(|man| man.square).fold(BitBoard::EMPTY, |all, square| all | square);
    let mut movers = (0..men.len())
        .filter(|&index| men[index].fits(sketch) && to.is_none_or(|to| men[index].may_reach(to, occupied)));
    let mover = movers.next().ok_or("fits no piece")?;
    if movers.next().is_some() {
        return Err("fits more than one piece");
    }
    let Some(to) = to else {
        men[mover].square = None;
        return Ok(vec![build::change(men[mover].id(), &play::Square::new(&[0, 0]))]);
    };
    let promotes = men[mover].kind == Some(PieceKind::Pawn) && to.rank() == Rank::EIGHTH.of(sketch.side);
    if promotes != san.promotion.is_some() || matches!(san.promotion, Some(PieceKind::King | PieceKind::Pawn))
    {
        return Err(NEEDS_RULES);
    }
    let victim = men.iter().position(|man| man.square == Some(to));
    match victim.map(|victim| men[victim]) {
        Some(man) if man.side == sketch.side || man.kind == Some(PieceKind::King) => {
            return Err("goes to the square of a piece that it cannot capture");
        }
        None if san.capture == Capture::Yes => return Err("captures on a square where no piece is known"),
        _ => {}
    }
    let mut changes = Vec::from_iter(victim.map(|victim| build::capture(men[victim].id())));
    let man = &mut men[mover];
    if let Some(code) = &sketch.promotion {
        changes.extend([man.go(to, None), build::capture(man.id())]);
        (man.kind, man.fairy) = (None, Some(code.as_str()));
    }
    changes.push(man.go(to, san.promotion.filter(|_| sketch.promotion.is_none())));
    if let Some(victim) = victim {
        men.swap_remove(victim);
    }
    Ok(changes)
}

fn castle(side: Side, long: bool, men: &mut [Man<'_>]) -> Option<Vec<Change>> {
    let Castle { king, rook, .. } = Castle::new(side, long);
    let path = attacks::between(king.from, rook.from);
    if men.iter().any(|man| man.square.is_some_and(|square| path.has(square))) {
        return None;
    }
    let steps = [(king, PieceKind::King), (rook, PieceKind::Rook)].map(|(ply, kind)| {
        let wanted = (side, Some(kind), Some(ply.from));
        Some(men.iter_mut().find(|man| (man.side, man.kind, man.square) == wanted)?.go(ply.to, None))
    });
    steps.into_iter().collect()
}
