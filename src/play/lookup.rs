//! Finds a piece's declaration by the problem's generated key.

use crate::model::{Piecedecl, ProblemKeys};

/// The generated keys fill their indices lazily, which fixes their lifetime. Behind this trait it
/// can shrink again, so that what borrows from a `Play` needs one lifetime and not two.
pub(super) trait Lookup: Send + Sync {
    fn piece(&self, id: &str) -> Option<&Piecedecl>;
}

impl Lookup for ProblemKeys<'_> {
    fn piece(&self, id: &str) -> Option<&Piecedecl> {
        self.piece_id(id)
    }
}
