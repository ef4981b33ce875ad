//! Expressions from the patterns of XML Schema, as the validator's own parser reads them.

use xsdkit_runtime::__private::value::{Piece, Translation};
use xsdkit_runtime::Limits;

use super::{Re, Regular, UNBOUNDED};

/// An open pair of brackets.
#[derive(Default)]
struct Group {
    branches: Vec<Re>,
    atoms: Vec<Re>,
}

impl Regular {
    /// `None` if the pattern is past the default limits.
    pub fn pattern(&mut self, source: &str) -> Option<Re> {
        if let Some(&known) = self.patterns.get(source) {
            return known;
        }
        let re = self.translate(source);
        self.patterns.insert(source.to_owned(), re);
        re
    }

    /// A pattern that is written in this crate.
    pub fn known(&mut self, source: &str) -> Re {
        self.pattern(source).expect("the patterns of this crate are valid")
    }

    fn translate(&mut self, source: &str) -> Option<Re> {
        let mut translation = Translation::default();
        translation.add(source, &Limits::default()).ok()?;
        let sets: Vec<_> = translation.sets.iter().map(|set| self.set(set)).collect();
        let (mut outer, mut group) = (Vec::new(), Group::default());
        for piece in translation.pieces {
            match piece {
                Piece::Set(index) => group.atoms.push(sets[index]),
                Piece::Repeat(min, max) => {
                    let atom = group.atoms.last_mut()?;
                    *atom = self.repeat(*atom, min as u64, max.map_or(UNBOUNDED, |max| max as u64));
                }
                Piece::Or => group.branches.push(self.concat(&std::mem::take(&mut group.atoms))),
                Piece::Open => outer.push(std::mem::take(&mut group)),
                Piece::Close => {
                    let inner = self.close(std::mem::replace(&mut group, outer.pop()?));
                    group.atoms.push(inner);
                }
            }
        }
        Some(self.close(group))
    }

    fn close(&mut self, mut group: Group) -> Re {
        group.branches.push(self.concat(&group.atoms));
        self.or(&group.branches)
    }
}
