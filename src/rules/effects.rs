//! Long algebraic notation for any list of changes, with fairy effects in brackets as Popeye has them.

use xsdkit_runtime::diagnostics::printable;

use super::{Knight, Notation};
use crate::chess::catalogue::{Trait, Traits, shown_code};
use crate::model::{ChangeReason, PieceColor, PieceKind};
use crate::play::{Effect, Piece, Step, build};

/// One thing that a move does.
#[derive(Clone, Copy)]
struct Event<'a> {
    before: Option<Piece<'a>>,
    after: Option<Piece<'a>>,
    reason: Option<ChangeReason>,
}

impl<'a> Event<'a> {
    fn journey(self) -> Option<(Piece<'a>, Piece<'a>)> {
        self.before
            .zip(self.after)
            .filter(|(before, after)| before.square() != after.square() || !after.square().is_exact())
    }

    fn removed(self) -> Option<Piece<'a>> {
        self.before.filter(|_| self.after.is_none())
    }
}

pub(super) fn write(notation: Notation, step: &Step) -> String {
    let mv = step.model();
    if mv.changes.is_empty() {
        return if step.node().is_any_move() { "~" } else { "--" }.into();
    }
    let trace = step.before().trace(mv);
    let reasons = mv.changes.iter().map(|change| change.reason).chain(std::iter::repeat(None));
    let events = merged(step.before().effects(&trace).zip(reasons));
    // A rose, or a piece that captures on its way, may end where it began.
    let round_trip = |(index, event): (usize, &Event<'_>)| {
        event
            .before
            .zip(event.after)
            .is_some_and(|(from, to)| notation.becomes(from, to).is_empty())
            .then_some(index)
    };
    let mover = events.iter().position(|event| event.journey().is_some());
    let mover = mover.or_else(|| events.iter().enumerate().find_map(round_trip));
    let Some((index, (from, to))) =
        mover.and_then(|index| Some((index, events[index].before.zip(events[index].after)?)))
    else {
        return events.into_iter().map(|event| notation.bracketed(event)).collect();
    };
    let victim = events.iter().position(|event| {
        event.removed().is_some_and(|victim| {
            event.reason.is_some()
                || (victim.square() == to.square() && victim.id() != to.id() && to.square().is_exact())
        })
    });
    // In Take&Make chess the captor moves on, so its victim is not on its last square.
    let victim = victim.or_else(|| {
        let removal = events[..index].iter().position(|event| event.removed().is_some());
        removal.filter(|_| moves_after_capture(step))
    });
    let rook =
        (victim.is_none()).then(|| events.iter().position(|event| is_castling(from, to, *event))).flatten();
    let mut text = String::new();
    for (at, event) in events.iter().enumerate().filter(|(at, _)| ![victim, rook].contains(&Some(*at))) {
        text += &match (at == index, rook) {
            (true, Some(_)) => {
                notation.knight.castling(to.square() > from.square()).to_owned() + &notation.becomes(from, to)
            }
            (true, None) => notation.journey(from, to, victim.map(|victim| events[victim])),
            (false, _) => notation.bracketed(*event),
        };
    }
    text
}

/// It is asked for each move, so it looks only at as much as real conditions need.
fn moves_after_capture(step: &Step) -> bool {
    let mut conditions = step.node().twin().conditions().iter().take(32).filter(|text| text.len() <= 64);
    conditions.any(|text| Traits::of(std::slice::from_ref(text)).has(Trait::MoveAfterCapture))
}

/// Joins the changes that read as one: a piece that turns into the one that continues it, and a
/// piece that changes where it has just arrived.
fn merged<'a>(effects: impl Iterator<Item = (Effect<'a>, Option<ChangeReason>)>) -> Vec<Event<'a>> {
    let mut events: Vec<Event> = Vec::new();
    for (Effect { before, after }, reason) in effects {
        let mut event = Event { before, after, reason };
        let continued =
            after.filter(|_| before.is_none()).and_then(|piece| piece.declaration().continues.as_deref());
        if let Some(old) = events.pop_if(|last| last.removed().is_some_and(|old| Some(old.id()) == continued))
        {
            event.before = old.before;
        }
        let stays = event.before.is_some() && event.after.is_some() && event.journey().is_none();
        match events.last_mut() {
            Some(last) if stays && last.after == event.before => last.after = event.after,
            _ => events.push(event),
        }
    }
    events
}

/// Whether a king's two steps from the e-file and `other` make up castling.
fn is_castling(from: Piece, to: Piece, other: Event) -> bool {
    let Some((rook_from, rook_to)) = other.journey() else { return false };
    let pieces = [from, to, rook_from, rook_to];
    (from.kind(), rook_from.kind(), rook_to.kind())
        == (Some(PieceKind::King), Some(PieceKind::Rook), Some(PieceKind::Rook))
        && rook_from.color() == rook_to.color()
        && crate::chess::Castle::ALL.iter().any(|way| {
            pieces.map(|piece| piece.square().orthodox())
                == [way.king.from, way.king.to, way.rook.from, way.rook.to].map(Some)
        })
}

impl Notation {
    fn kind(self, piece: Piece) -> String {
        match (piece.kind(), piece.fairy().unwrap_or("?")) {
            (Some(kind), _) => self.knight.letter(kind).into(),
            // Where N is the knight, the nightrider needs another name.
            (None, "N") if self.knight == Knight::N => "NN".into(),
            (None, code) => printable(shown_code(code)).into_owned(),
        }
    }

    /// The kind, after a letter for each of the two properties that are commonly shown.
    fn name(self, piece: Piece) -> String {
        let shown = [("royal", "r"), ("kamikaze", "k")].into_iter();
        let has =
            |(property, _): &(&str, _)| piece.properties().iter().take(32).any(|other| other == property);
        shown.filter(has).map(|(_, letter)| letter).collect::<String>() + &self.kind(piece)
    }

    fn full_name(self, piece: Piece) -> String {
        format!("{}{}{}", build::color_prefix(piece.color()), self.name(piece), piece.square())
    }

    /// `=Q`, `=b`, `=bQ`, or nothing if the piece stays what it is.
    fn becomes(self, before: Piece, after: Piece) -> String {
        let color = if before.color() == after.color() { "" } else { build::color_prefix(after.color()) };
        let name = Some(self.name(after)).filter(|name| *name != self.name(before)).unwrap_or_default();
        if color.is_empty() && name.is_empty() { name } else { format!("={color}{name}") }
    }

    fn journey(self, from: Piece, to: Piece, capture: Option<Event>) -> String {
        let neutral = if from.color() == Some(PieceColor::Neutral) { "n" } else { "" };
        let name =
            Some(self.name(from)).filter(|name| name != "P" || !neutral.is_empty()).unwrap_or_default();
        let (sign, arrival) = (self.capture_sign, to.square());
        let (way, note) = match capture.and_then(|capture| Some((capture.removed()?, capture.reason))) {
            None => (format!("-{arrival}"), ""),
            Some((victim, None)) if victim.square() == arrival => (format!("{sign}{arrival}"), ""),
            Some((_, Some(ChangeReason::Enpassant))) => (format!("{sign}{arrival}"), " ep."),
            Some((victim, None | Some(ChangeReason::Locust))) => {
                (format!("{sign}{}-{arrival}", victim.square()), "")
            }
        };
        format!("{neutral}{name}{}{way}{}{note}", from.square(), self.becomes(from, to))
    }

    fn bracketed(self, event: Event) -> String {
        match (event.before, event.after) {
            (None, None) => String::new(),
            (None, Some(piece)) => format!("[+{}]", self.full_name(piece)),
            (Some(piece), None) => format!("[-{}]", self.full_name(piece)),
            (Some(before), Some(after)) => match (event.journey(), self.becomes(before, after)) {
                (Some(_), becomes) => format!("[{}->{}{becomes}]", self.full_name(before), after.square()),
                (None, becomes) if becomes.is_empty() => format!("[{}]", self.full_name(before)),
                (None, becomes) => format!("[{}{becomes}]", before.square()),
            },
        }
    }
}
