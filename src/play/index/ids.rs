//! Finds the number of a twin, a position or a move from its id.

use std::hash::BuildHasher;
use std::sync::OnceLock;

use foldhash::fast::RandomState;

/// Up to this many ids, comparing them all is quicker than hashing.
const FEW: u32 = 8;

/// Sorted pairs of an id's hash and its number, made on first use. It borrows no id, so an
/// `Index` stays covariant in the problem's lifetime.
#[derive(Default)]
pub(super) struct Ids(OnceLock<(RandomState, Vec<(u64, u32)>)>);

impl Ids {
    /// The first number below `count` that has this id. Every call must pass the same ids.
    pub fn find<'p>(&self, id: &str, count: u32, id_of: impl Fn(u32) -> &'p str) -> Option<u32> {
        if count <= FEW {
            return (0..count).find(|&number| id_of(number) == id);
        }
        let (state, pairs) = self.0.get_or_init(|| {
            let state = RandomState::default();
            let mut pairs: Vec<_> =
                (0..count).map(|number| (state.hash_one(id_of(number)), number)).collect();
            pairs.sort_unstable();
            (state, pairs)
        });
        let hash = state.hash_one(id);
        let from_first = &pairs[pairs.partition_point(|pair| pair.0 < hash)..];
        from_first
            .iter()
            .take_while(|pair| pair.0 == hash)
            .map(|pair| pair.1)
            .find(|&number| id_of(number) == id)
    }
}
