//! The transposition table: what is known of the positions that have been searched.
//!
//! It starts small and grows as it fills. Threads share it without locks. It is only a cache, so an
//! entry may be lost at any time.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use crate::chess::{Board, attacks};
use crate::model::PieceKind;

/// A position's hash. All but the low [`DATA_BITS`] of `low` are compared: 112 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Key {
    pub high: u64,
    low: u64,
}

const DATA_BITS: u32 = 16;
const DATA: u64 = (1 << DATA_BITS) - 1;

/// Digits of pi, as arbitrary numbers for the two halves of a key.
const SEEDS: [[u64; 6]; 2] = [
    [
        0x243f_6a88_85a3_08d3,
        0x1319_8a2e_0370_7344,
        0xa409_3822_299f_31d0,
        0x082e_fa98_ec4e_6c89,
        0x4528_21e6_38d0_1377,
        0xbe54_66cf_34e9_0c6c,
    ],
    [
        0xc0ac_29b7_c97c_50dd,
        0x3f84_d5b5_b547_0917,
        0x9216_d5d9_8979_fb1b,
        0xd131_0ba6_98df_b5ac,
        0x2ffd_72db_d01a_dfb7,
        0xb8e1_afed_6a26_7e96,
    ],
];

impl Key {
    /// `question` keeps apart the answers to different questions about one position.
    #[inline]
    pub fn new(board: &Board, question: u8) -> Self {
        let status = board.status;
        let takers = board.pieces(status.to_move, PieceKind::Pawn);
        let passing = status
            .en_passant
            .filter(|&at| !(attacks::pawn(status.to_move.opponent(), at) & takers).is_empty());
        let passing = passing.map_or(0, |at| at.index() as u8);
        let state = u32::from_le_bytes([status.to_move as u8, status.castling.bits(), passing, question]);
        Self::of_words(board.packed().map(|set| set.bits()), state.into())
    }

    /// A different key for each small number. They are near each other in a cache.
    #[inline]
    pub fn varied(self, number: u64) -> Self {
        Self { high: self.high.wrapping_add(number), ..self }
    }

    /// Each half is an NH hash, the universal hash of UMAC, mixed down to 64 bits.
    #[inline]
    pub fn of_words([a, b, c, d]: [u64; 4], state: u64) -> Self {
        let product = |x: u64, y: u64| u128::from(x) * u128::from(y);
        let half = |seed: &[u64; 6]| {
            let sum = product(a.wrapping_add(seed[0]), b.wrapping_add(seed[1]))
                .wrapping_add(product(c.wrapping_add(seed[2]), d.wrapping_add(seed[3])))
                .wrapping_add(product(state.wrapping_add(seed[4]), seed[5]));
            let mixed = product(sum as u64, (sum >> 64) as u64);
            mixed as u64 ^ (mixed >> 64) as u64
        };
        Self { high: half(&SEEDS[0]), low: half(&SEEDS[1]) & !DATA }
    }
}

/// The least depth at which a position is solved lies in `at_least..=at_most`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Known {
    pub at_least: u8,
    /// `u8::MAX` if no solution is known.
    pub at_most: u8,
}

impl Known {
    pub const NOTHING: Self = Self { at_least: 0, at_most: u8::MAX };

    #[inline]
    pub fn answer(self, depth: u8) -> Option<bool> {
        if depth < self.at_least { Some(false) } else { (depth >= self.at_most).then_some(true) }
    }

    #[inline]
    pub fn with(self, depth: u8, solved: bool) -> Self {
        if solved { Self { at_most: depth, ..self } } else { Self { at_least: depth + 1, ..self } }
    }

    #[inline]
    fn from_word(word: u64) -> Self {
        Self { at_least: word as u8, at_most: !(word >> 8) as u8 }
    }

    #[inline]
    fn word(self) -> u64 {
        u64::from(self.at_least) | u64::from(!self.at_most) << 8
    }

    /// The depth of the search that it saves.
    #[inline]
    fn worth(self) -> u8 {
        if self.at_most == u8::MAX { self.at_least } else { self.at_most + 1 }
    }
}

/// Four entries in a cache line. An entry is `[high ^ word, word]`, where `word` is the rest of the
/// key with the data. So one that two threads wrote at once matches no key.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([[AtomicU64; 2]; 4]);

pub(super) struct Slots(Box<[Bucket]>);

impl Slots {
    fn new(buckets: usize) -> Option<Self> {
        let mut all = Vec::new();
        all.try_reserve_exact(buckets).ok()?;
        all.resize_with(buckets, Bucket::default);
        Some(Self(all.into()))
    }

    #[inline]
    fn bucket(&self, key: Key) -> &Bucket {
        &self.0[((u128::from(key.high) * self.0.len() as u128) >> 64) as usize]
    }

    /// Whether it is too large for the processor's nearer caches.
    #[inline]
    pub fn is_large(&self) -> bool {
        size_of_val(&*self.0) > 1 << 20
    }

    /// Starts to fetch a key's entries from memory.
    #[inline]
    pub fn touch(&self, key: Key) {
        std::hint::black_box(self.bucket(key).0[0][0].load(Relaxed));
    }

    #[inline]
    pub fn get(&self, key: Key) -> Known {
        for [check, word] in &self.bucket(key).0 {
            let word = word.load(Relaxed);
            if check.load(Relaxed) ^ word == key.high && word & !DATA == key.low {
                return Known::from_word(word);
            }
        }
        Known::NOTHING
    }

    /// Takes the place of the position's own entry, or else of the one that is worth least.
    #[inline]
    pub fn put(&self, key: Key, known: Known) {
        let entries = &self.bucket(key).0;
        let (mut chosen, mut least) = (&entries[0], u8::MAX);
        for entry in entries {
            let word = entry[1].load(Relaxed);
            if word & !DATA == key.low {
                chosen = entry;
                break;
            }
            let worth = Known::from_word(word).worth();
            if worth < least {
                (chosen, least) = (entry, worth);
            }
        }
        let word = key.low | known.word();
        chosen[0].store(key.high ^ word, Relaxed);
        chosen[1].store(word, Relaxed);
    }

    fn copy_to(&self, other: &Self) {
        for [check, word] in self.0.iter().flat_map(|bucket| &bucket.0) {
            let word = word.load(Relaxed);
            if word != 0 {
                other
                    .put(Key { high: check.load(Relaxed) ^ word, low: word & !DATA }, Known::from_word(word));
            }
        }
    }
}

/// The slots in use, which larger ones replace.
pub(super) struct Table(Mutex<Growth>);

struct Growth {
    slots: Arc<Slots>,
    stored: usize,
    /// In buckets.
    largest: usize,
}

const FIRST_BUCKETS: usize = 256;
const GROWTH: usize = 4;

impl Table {
    pub fn new(bytes: usize) -> Self {
        // While the table grows, the old slots are held beside the new.
        let largest = (bytes / size_of::<Bucket>() / (GROWTH + 1) * GROWTH).max(1);
        let mut buckets = largest;
        while buckets > FIRST_BUCKETS * 2 {
            buckets /= GROWTH;
        }
        let slots = Arc::new(Slots((0..buckets).map(|_| Bucket::default()).collect()));
        Self(Mutex::new(Growth { slots, stored: 0, largest }))
    }

    /// The slots to use from now on, after `stored` more entries.
    pub fn slots(&self, stored: usize) -> Arc<Slots> {
        let mut growth = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        growth.stored += stored;
        let buckets = growth.slots.0.len();
        if growth.stored > buckets * 3 && buckets * GROWTH <= growth.largest {
            match Slots::new(buckets * GROWTH) {
                Some(larger) => {
                    growth.slots.copy_to(&larger);
                    growth.slots = Arc::new(larger);
                }
                None => growth.largest = buckets,
            }
        }
        Arc::clone(&growth.slots)
    }
}
