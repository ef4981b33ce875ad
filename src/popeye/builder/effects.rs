//! The steps that Popeye prints in brackets, or after `=`.

use super::action::{Action, wrong_piece};
use super::draft::{Man, Place};
use crate::Finding;
use crate::chess::catalogue::Trait;
use crate::model::PieceColor;
use crate::popeye::move_syntax::Named;
use crate::popeye::{PieceSpec, Properties, Square, Walk};

impl Action<'_> {
    pub fn add(&mut self, piece: &Named) -> Result<Man, Finding> {
        let (color, letters) = self.split_color(&piece.letters);
        if piece.walk == Walk::INVISIBLE {
            let man = self.pending.at(piece.square, None).or_else(|| self.invisible(color, None));
            let man =
                man.ok_or_else(|| wrong_piece(format!("no invisible piece is left for {}", piece.square)))?;
            let man = self.pending.put(man, Place::On(piece.square, 1));
            return Ok(self
                .pending
                .alter(man.clone(), PieceSpec { color: color.or(man.spec.color), ..man.spec }));
        }
        let color = color.ok_or_else(|| {
            Finding::error("syntax", format!("the piece that appears on {} has no colour", piece.square))
        })?;
        let properties = self.properties(letters, piece.walk, Properties::NONE)?;
        let spec = PieceSpec { color: Some(color), walk: piece.walk, properties };
        // The piece that is covered must not be taken for the one that is reborn.
        let covered = self.covered(piece.square, None);
        let man = self.pending.bring_in(spec, piece.square, self.departure);
        covered.into_iter().for_each(|covered| self.pending.take(covered, None));
        Ok(man)
    }

    fn covered(&self, square: Square, except: Option<&Man>) -> Option<Man> {
        let hints = self.pending.hints;
        self.pending.at(square, except).filter(|_| hints.is_exact || hints.has(Trait::SilentRemoval))
    }

    pub fn transfer(
        &mut self,
        piece: &Named,
        letters: &str,
        walk: Option<Walk>,
        to: Square,
    ) -> Result<(), Finding> {
        // A kamikaze piece is printed as removed, and then as going from there.
        let (old, moved) = match self
            .pending
            .just_lost(piece.square, piece.walk)
            .filter(|_| self.find(piece, true).is_err())
        {
            Some(lost) => {
                let covered = self.covered(to, None);
                covered.into_iter().for_each(|covered| self.pending.take(covered, None));
                (lost.clone(), self.pending.bring_back(lost.clone(), lost.spec, to))
            }
            None => {
                let man = self.find(piece, true)?;
                let covered = self.covered(to, Some(&man));
                let moved = self.pending.put(man.clone(), Place::On(to, man.place.board()));
                covered.into_iter().for_each(|covered| self.pending.take(covered, None));
                (man, moved)
            }
        };
        let spec = self.altered(moved.spec, letters, walk)?;
        let moved = self.pending.alter(moved, spec);
        self.follow(&old, &moved);
        self.affected = Some(moved);
        Ok(())
    }

    /// All imitators make the same step, so they keep their order.
    pub fn imitate(&mut self, squares: &[Square]) -> Result<(), Finding> {
        let (mut men, mut squares) = (self.pending.men(Walk::IMITATOR), squares.to_vec());
        if men.len() != squares.len() {
            return Err(wrong_piece(format!(
                "the move names {} imitators, but the board has {}",
                squares.len(),
                men.len()
            )));
        }
        men.sort_by_key(|man| man.place.square());
        squares.sort();
        for (man, square) in men.into_iter().zip(squares) {
            self.pending.put(man, Place::On(square, 1));
        }
        self.affected = self.traveller.clone();
        Ok(())
    }

    /// What `=` makes of a piece. Properties are added, as Popeye does not always print them.
    pub fn altered(&self, old: PieceSpec, letters: &str, walk: Option<Walk>) -> Result<PieceSpec, Finding> {
        let walk_now = walk.unwrap_or(old.walk);
        if walk_now == Walk::IMITATOR {
            return Ok(PieceSpec::plain(None, Walk::IMITATOR));
        }
        // `b` is black, but also the first letter of a property.
        let known = old.properties.with(self.pending.hints.likely);
        let are_properties = (walk.is_some() || letters.len() > 1)
            && self
                .properties(letters, walk_now, old.properties)
                .is_ok_and(|found| found.without(known) == Properties::NONE);
        let (color, letters) = if are_properties { (None, letters) } else { self.split_color(letters) };
        // `h` only recalls that the piece is half-neutral.
        let added = self.properties(if letters == "h" { "" } else { letters }, walk_now, old.properties)?;
        Ok(PieceSpec { color: color.or(old.color), walk: walk_now, properties: old.properties.with(added) })
    }

    fn split_color<'t>(&self, letters: &'t str) -> (Option<PieceColor>, &'t str) {
        let color =
            letters.chars().next().and_then(|letter| self.pending.hints.language.color_of_letter(letter));
        (color, &letters[usize::from(color.is_some())..])
    }

    fn properties(&self, letters: &str, walk: Walk, own: Properties) -> Result<Properties, Finding> {
        let hints = self.pending.hints;
        Properties::from_letters(letters, hints.language, walk, &[own, hints.likely]).ok_or_else(|| {
            Finding::error("syntax", format!("\"{letters}\" stands for no property of a piece"))
        })
    }
}
