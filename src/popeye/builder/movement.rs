//! The steps by which pieces move and capture.

use super::action::{Action, wrong_piece};
use super::draft::{Man, Place};
use crate::Finding;
use crate::chess::catalogue::Trait;
use crate::model::{ChangeReason, PieceColor, Side};
use crate::popeye::move_syntax::{Leg, Named, Traveller};
use crate::popeye::{PieceSpec, Square, Walk};

impl Action<'_> {
    pub fn travel(&mut self, who: &Traveller, legs: &[Leg]) -> Result<(), Finding> {
        let man = match who {
            Traveller::Mover(piece) => {
                let man = self.find(piece, false)?;
                self.learn_side(&man);
                self.departure = Some(piece.square);
                man
            }
            Traveller::Partner(piece) => self.find(piece, true)?,
            Traveller::Again => {
                self.mover.clone().ok_or_else(|| wrong_piece("no piece is on its way here".into()))?
            }
            Traveller::Invisible => self.invisible_mover(legs)?,
        };
        let mut from = man.place.square();
        for (index, leg) in legs.iter().enumerate() {
            if leg.en_passant {
                let victim = self.en_passant_victim(&man, from, leg.to)?;
                self.pending.take(victim, Some(ChangeReason::Enpassant));
            } else if leg.captures {
                let victim = self
                    .occupant(leg.to, Some(&man))
                    .map_err(|_| wrong_piece(format!("there is nothing to capture on {}", leg.to)))?;
                let jumps = man.spec.walk.is_locust() || !self.pending.hints.has(Trait::MoveAfterCapture);
                let passes = legs.get(index + 1).is_some_and(|next| !next.captures);
                self.pending.take(victim, (jumps && passes).then_some(ChangeReason::Locust));
            }
            from = Some(leg.to);
        }
        let place = legs.last().map_or(Place::Anywhere, |leg| Place::On(leg.to, man.place.board()));
        let mut man = self.pending.put(man, place);
        if *who == Traveller::Invisible {
            man = self.pending.alter(man.clone(), PieceSpec { color: Some(self.side.color()), ..man.spec });
            self.forget_squares(|other| other.id != man.id && other.spec.color == man.spec.color);
        } else if place.square().is_some() {
            self.forget_squares(|other| other.place == place);
        }
        if !matches!(who, Traveller::Partner(_)) {
            self.mover = Some(man.clone());
        }
        self.traveller = Some(man);
        Ok(())
    }

    fn learn_side(&mut self, mover: &Man) {
        let shown = mover.spec.color.and_then(PieceColor::side);
        self.side = shown.filter(|_| !self.pending.hints.has(Trait::BorrowedPieces)).unwrap_or(self.side);
    }

    fn invisible_mover(&self, legs: &[Leg]) -> Result<Man, Finding> {
        let victim = legs.first().and_then(|leg| self.pending.at(leg.to, None));
        let own = self
            .pending
            .men(Walk::INVISIBLE)
            .into_iter()
            .find(|man| man.spec.color == Some(self.side.color()) && Some(man) != victim.as_ref());
        own.or_else(|| self.invisible(Some(self.side.color()), victim.as_ref()))
            .ok_or_else(|| wrong_piece("no invisible piece is left to move".into()))
    }

    /// An invisible piece whose square was known may be the one that has moved.
    fn forget_squares(&mut self, may_have_moved: impl Fn(&Man) -> bool) {
        if self.facts.has_invisibles {
            let placed =
                self.pending.men(Walk::INVISIBLE).into_iter().filter(|man| man.place != Place::Anywhere);
            for man in placed.filter(may_have_moved) {
                self.pending.put(man, Place::Anywhere);
            }
        }
    }

    fn en_passant_victim(&self, captor: &Man, from: Option<Square>, to: Square) -> Result<Man, Finding> {
        let at = |square: Option<Square>| self.pending.at(square?, Some(captor));
        let known = self.previous_arrival.or(self.facts.double_step.last().copied());
        let pawn = |square| {
            at(square).filter(|man| {
                man.spec.walk.is_pawn()
                    && (man.spec.color != captor.spec.color || captor.spec.color == Some(PieceColor::Neutral))
            })
        };
        let beside = |files: i32| {
            pawn(from.and_then(|from| Square::new(i32::from(to.file) + files, from.rank.into())))
        };
        // A Berolina pawn's double step ends on either side of the square that it skips.
        let only_one = || beside(-1).xor(beside(1));
        // In Einstein chess a pawn may make three steps from its first rank.
        let after_triple_step = || {
            pawn(
                Some(Square { rank: if to.rank == 2 { 4 } else { 5 }, ..to })
                    .filter(|_| matches!(to.rank, 2 | 7)),
            )
        };
        pawn(known)
            .or_else(|| beside(0))
            .or_else(|| at(known))
            .or_else(only_one)
            .or_else(after_triple_step)
            .ok_or_else(|| wrong_piece(format!("there is no pawn to take en passant on {to}")))
    }

    pub fn castle(&mut self, long: bool) -> Result<(), Finding> {
        let (rook_from, king_to, rook_to) = if long { (1, 3, 4) } else { (8, 7, 6) };
        let rank = |side| if side == Side::White { 1 } else { 8 };
        let stands_ready = |side: Side| {
            let is_own = |man: Man| man.spec.color != Some(side.opponent().color());
            [5, rook_from]
                .iter()
                .all(|&file| self.pending.at(Square { file, rank: rank(side) }, None).is_some_and(is_own))
        };
        if !stands_ready(self.side)
            && !self.facts.has_invisibles
            && stands_ready(self.side.opponent())
            && self.pending.hints.is_exact
        {
            self.side = self.side.opponent();
        }
        let rank = rank(self.side);
        for (from, to, walk) in [(5, king_to, Walk::KING), (rook_from, rook_to, Walk::ROOK)] {
            let from = Square { file: from, rank };
            let man = self
                .occupant(from, None)
                .map_err(|_| wrong_piece(format!("{} cannot castle: {from} is empty", self.side)))?;
            let board = if self.pending.draft.is_alice { 3 - man.place.board() } else { 1 };
            let mut man = self.pending.put(man, Place::On(Square { file: to, rank }, board));
            if man.spec.walk == Walk::INVISIBLE {
                man = self.pending.alter(man, PieceSpec::plain(Some(self.side.color()), walk));
            }
            if walk == Walk::KING {
                (self.mover, self.departure) = (Some(man.clone()), Some(from));
            }
            self.traveller = Some(man);
        }
        Ok(())
    }

    pub fn exchange_kings(&mut self) -> Result<(), Finding> {
        let named =
            |man: Man| Some(Named { letters: String::new(), walk: Walk::KING, square: man.place.square()? });
        match self.pending.men(Walk::KING).into_iter().filter_map(named).collect::<Vec<_>>().as_slice() {
            [one, other] => self.exchange(one, other),
            _ => Err(wrong_piece("the board does not have two kings to exchange".into())),
        }
    }

    pub fn exchange(&mut self, one: &Named, other: &Named) -> Result<(), Finding> {
        let mut pair = [self.occupant(one.square, None)?, self.occupant(other.square, None)?];
        // Popeye takes the codes from the board as the whole move leaves it, so one may have changed.
        if !pair.iter().any(|man| [one.walk, other.walk].contains(&man.spec.walk)) {
            self.find(one, false)?;
        }
        pair.sort_by_key(|man| man.spec.color != Some(self.side.color()));
        let [first, second] = pair;
        for (man, to) in [(&first, second.place), (&second, first.place)] {
            let moved = self.pending.put(man.clone(), to);
            self.follow(man, &moved);
            if self.mover.is_none() {
                (self.mover, self.traveller) = (Some(moved.clone()), Some(moved));
            }
        }
        Ok(())
    }
}
