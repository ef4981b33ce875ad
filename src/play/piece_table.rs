//! Where a position finds the declarations of its pieces.

use std::sync::Arc;

use foldhash::HashMap;

use super::lookup::Lookup;
use crate::model::Piecedecl;

#[derive(Clone)]
pub(super) enum PieceTable<'p> {
    /// Those of a finished problem, found by its key `pieceId`.
    Shared(&'p [Piecedecl], Arc<dyn Lookup + 'p>),
    /// Those of a problem that an importer is still building.
    Own(Arc<Declarations>),
}

impl PieceTable<'_> {
    pub fn all(&self) -> &[Piecedecl] {
        match self {
            Self::Shared(all, _) => all,
            Self::Own(own) => &own.all,
        }
    }

    pub fn get(&self, piece: u32) -> &Piecedecl {
        &self.all()[piece as usize]
    }

    pub fn find(&self, id: &str) -> Option<u32> {
        match self {
            Self::Shared(all, keys) => all.element_offset(keys.piece(id)?).map(|index| index as u32),
            Self::Own(own) => own.by_id.get(id).copied(),
        }
    }

    /// Adds a declaration, with a suffix on its id if that is taken.
    pub fn declare(&mut self, declaration: Piecedecl) -> u32 {
        match self {
            Self::Own(own) => Arc::make_mut(own).add(declaration),
            Self::Shared(all, _) => {
                let mut own = Declarations::default();
                for declared in *all {
                    own.add(declared.clone());
                }
                let piece = own.add(declaration);
                *self = Self::Own(Arc::new(own));
                piece
            }
        }
    }

    pub fn reserve(&mut self, count: usize) {
        if let Self::Own(own) = self {
            let own = Arc::make_mut(own);
            own.all.reserve(count);
            own.by_id.reserve(count);
        }
    }

    pub fn into_all(self) -> Vec<Piecedecl> {
        match self {
            Self::Shared(all, _) => all.to_vec(),
            Self::Own(own) => Arc::unwrap_or_clone(own).all,
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Declarations {
    all: Vec<Piecedecl>,
    by_id: HashMap<String, u32>,
    /// The last suffix given to each id, so that the next is found at once.
    suffixes: HashMap<String, u32>,
}

impl Declarations {
    fn add(&mut self, mut declaration: Piecedecl) -> u32 {
        if self.by_id.contains_key(&declaration.id) {
            let stem = declaration.id.clone();
            let suffix = self.suffixes.entry(stem.clone()).or_insert(1);
            while self.by_id.contains_key(&declaration.id) {
                *suffix += 1;
                declaration.id = format!("{stem}-{suffix}");
            }
        }
        let index = self.all.len() as u32;
        self.by_id.insert(declaration.id.clone(), index);
        self.all.push(declaration);
        index
    }
}
