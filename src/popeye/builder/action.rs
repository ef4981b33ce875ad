//! Turns the steps of one move into changes to identified pieces.

use super::draft::{Man, Place};
use super::facts::Facts;
use super::pending::PendingMove;
use crate::Finding;
use crate::model::{PieceColor, Side};
use crate::popeye::move_syntax::{Named, Step, Subject};
use crate::popeye::{PieceSpec, Square, Walk};

/// One move being interpreted.
pub(super) struct Action<'a> {
    pub pending: PendingMove<'a>,
    pub facts: &'a Facts,
    /// Who is to move, until the pieces show otherwise.
    pub side: Side,
    /// Where the last move ended: there stands the pawn that can be taken en passant.
    pub previous_arrival: Option<Square>,
    pub departure: Option<Square>,
    pub mover: Option<Man>,
    /// The piece that a bare `=Q` is about: the mover, or its partner in castling.
    pub traveller: Option<Man>,
    /// The piece that the open brackets are about.
    pub affected: Option<Man>,
}

pub(super) fn wrong_piece(message: String) -> Finding {
    Finding::error("wrong-piece", message)
}

fn describe(spec: PieceSpec) -> String {
    let name = spec.walk.name().map_or_else(|| spec.walk.to_string(), |name| name.to_lowercase());
    spec.color.map_or_else(|| format!("the {name}"), |color| format!("a {color} {name}"))
}

impl<'a> Action<'a> {
    pub fn new(
        pending: PendingMove<'a>,
        facts: &'a Facts,
        side: Side,
        previous_arrival: Option<Square>,
    ) -> Self {
        Self {
            pending,
            facts,
            side,
            previous_arrival,
            departure: None,
            mover: None,
            traveller: None,
            affected: None,
        }
    }

    pub fn perform(&mut self, steps: &[Step]) -> Result<(), Finding> {
        steps.iter().try_for_each(|step| self.step(step))?;
        match self.pending.obstacle().and_then(|man| Some((man.place.square()?, man.spec))) {
            Some((square, spec)) => {
                let message =
                    format!("{} stands on {square}, and the move does not capture it", describe(spec));
                Err(Finding::error("collision", message))
            }
            None => Ok(()),
        }
    }

    fn step(&mut self, step: &Step) -> Result<(), Finding> {
        match step {
            Step::Travel { who, legs } => self.travel(who, legs)?,
            Step::Castle { long } => self.castle(*long)?,
            Step::Exchange { one, other } => self.exchange(one, other)?,
            Step::ExchangeKings => self.exchange_kings()?,
            Step::Become { who, letters, walk } => {
                if let Some(man) = self.subject(*who)? {
                    let spec = self.altered(man.spec, letters, *walk)?;
                    let altered = self.pending.alter(man.clone(), spec);
                    self.follow(&man, &altered);
                }
            }
            Step::Board { who, board } => {
                if let Some(man) = self.subject(*who)? {
                    let moved = self.pending.change_board(man.clone(), *board);
                    self.follow(&man, &moved);
                }
            }
            Step::Add { buried: true, .. } => self.affected = None,
            Step::Add { piece, .. } => self.affected = Some(self.add(piece)?),
            // Olive names only the square: `[-a1]`.
            Step::Remove(piece) if piece.letters.is_empty() && piece.walk == Walk::PAWN => {
                let man = self.occupant(piece.square, None)?;
                self.pending.take(man, None);
                self.affected = None;
            }
            Step::Remove(piece) | Step::Transfer { piece, buried: true, .. } => {
                let man = self.find(piece, true)?;
                self.pending.take(man, None);
                self.affected = None;
            }
            Step::Transfer { piece, letters, walk, to, .. } => self.transfer(piece, letters, *walk, *to)?,
            Step::Imitators(squares) => self.imitate(squares)?,
        }
        Ok(())
    }

    /// Updates the fields that refer to a piece that has changed.
    pub fn follow(&mut self, old: &Man, new: &Man) {
        for field in [&mut self.mover, &mut self.traveller, &mut self.affected].into_iter().flatten() {
            if field.id == old.id {
                *field = new.clone();
            }
        }
    }

    /// None for a piece that is not on the board, such as one in the underworld.
    fn subject(&mut self, who: Subject) -> Result<Option<Man>, Finding> {
        Ok(match who {
            Subject::Traveller => self
                .traveller
                .as_ref()
                .and_then(|man| self.pending.touched.iter().find(|now| now.id == man.id))
                .cloned(),
            Subject::Affected => self.affected.clone(),
            Subject::On(square) => {
                self.affected = Some(self.occupant(square, None)?);
                self.affected.clone()
            }
        }
        .filter(|man| man.place != Place::Off))
    }

    /// The piece on a square. If it looks empty, an invisible piece was there.
    pub fn occupant(&mut self, square: Square, except: Option<&Man>) -> Result<Man, Finding> {
        let invisible = || self.invisible(None, except).map(|man| Man { place: Place::On(square, 1), ..man });
        self.pending
            .at(square, except)
            .or_else(invisible)
            .ok_or_else(|| wrong_piece(format!("there is no piece on {square}")))
    }

    /// An invisible piece that fits. Until they are revealed, one is as good as another.
    pub fn invisible(&self, color: Option<PieceColor>, except: Option<&Man>) -> Option<Man> {
        let men = if self.facts.has_invisibles { self.pending.men(Walk::INVISIBLE) } else { Vec::new() };
        let others = men.into_iter().filter(|man| except.is_none_or(|except| except.id != man.id));
        others.min_by_key(|man| {
            let is_other_color = color.is_some() && man.spec.color.is_some() && man.spec.color != color;
            (is_other_color, man.place != Place::Anywhere, man.spec.color != color)
        })
    }

    /// The piece that a move names, which must be on its square.
    pub fn find(&mut self, piece: &Named, has_color: bool) -> Result<Man, Finding> {
        let Named { letters, walk, square } = piece;
        let said = letters.chars().next().filter(|letter| has_color || *letter == 'n');
        let color = said.and_then(|letter| self.pending.hints.language.color_of_letter(letter));
        let named = describe(PieceSpec::plain(color, *walk));
        let man = self
            .pending
            .at(*square, None)
            .ok_or_else(|| wrong_piece(format!("{named} should be on {square}, which is empty")))?;
        if man.spec.walk == Walk::INVISIBLE && *walk != Walk::INVISIBLE {
            return Ok(self
                .pending
                .alter(man.clone(), PieceSpec { walk: *walk, color: color.or(man.spec.color), ..man.spec }));
        }
        let color_fits = match color {
            Some(color) => man.spec.color == Some(color),
            None => !self.pending.hints.is_exact || has_color || man.spec.color != Some(PieceColor::Neutral),
        };
        match man.spec.walk == *walk && color_fits {
            true => Ok(man),
            false => Err(wrong_piece(format!(
                "{named} should be on {square}, where {} stands",
                describe(man.spec)
            ))),
        }
    }
}
