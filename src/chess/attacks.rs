//! The squares that each kind attacks. The compiler builds every table.
//!
//! Sliders use kindergarten bitboards: one multiplication gathers the six inner squares of a line
//! into an index. Their tables take 9 KB, so they stay in the cache beside a search's own.

use super::{BitBoard, PieceKind, Rank, Side, Square};

type Step = (i8, i8);

const FILE_A: u64 = BitBoard::FILE_A.0;
/// Gathers the squares on files b to g of a rank or a diagonal into the top six bits.
const GATHER_FILES: u64 = FILE_A << 1;
/// Gathers a2 to a7 into the top six bits.
const GATHER_RANKS: u64 = 0x0080_4020_1008_0400;

/// The squares reached by repeating each step, up to and including the first that is occupied.
const fn walk(from: usize, steps: &[Step], occupied: u64) -> u64 {
    let (mut set, mut at) = (0, 0);
    while at < steps.len() {
        let (mut file, mut rank) = ((from % 8) as i8, (from / 8) as i8);
        loop {
            (file, rank) = (file + steps[at].0, rank + steps[at].1);
            if file < 0 || file > 7 || rank < 0 || rank > 7 {
                break;
            }
            let bit = 1 << (rank * 8 + file);
            set |= bit;
            if occupied & bit != 0 {
                break;
            }
        }
        at += 1;
    }
    set
}

const fn table(steps: &[Step], occupied: u64) -> [u64; 64] {
    let (mut table, mut from) = ([0; 64], 0);
    while from < 64 {
        table[from] = walk(from, steps, occupied);
        from += 1;
    }
    table
}

const fn leaper(steps: &[Step]) -> [u64; 64] {
    table(steps, u64::MAX)
}

const DIRECTIONS: [Step; 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

static KING: [u64; 64] = leaper(&DIRECTIONS);
static KNIGHT: [u64; 64] = leaper(&[(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]);
static PAWN: [[u64; 64]; 2] = [leaper(&[(-1, 1), (1, 1)]), leaper(&[(-1, -1), (1, -1)])];
static ROOK_RAYS: [u64; 64] = table(&[(1, 0), (-1, 0), (0, 1), (0, -1)], 0);
static BISHOP_RAYS: [u64; 64] = table(&[(1, 1), (-1, -1), (1, -1), (-1, 1)], 0);
static DIAGONAL: [u64; 64] = table(&[(1, 1), (-1, -1)], 0);
static ANTIDIAGONAL: [u64; 64] = table(&[(1, -1), (-1, 1)], 0);

/// By file and inner occupancy: the attacks along the first rank, copied to every rank.
static ACROSS: [[u64; 64]; 8] = {
    let (mut table, mut case) = ([[0; 64]; 8], 0);
    while case < 8 * 64 {
        let (file, inner) = (case / 64, case % 64);
        table[file][inner] = walk(file, &[(1, 0), (-1, 0)], (inner as u64) << 1) * FILE_A;
        case += 1;
    }
    table
};

/// By rank and inner occupancy: the attacks along the a-file.
static UPRIGHT: [[u64; 64]; 8] = {
    let (mut table, mut case) = ([[0; 64]; 8], 0);
    let (inner, mut occupied) = (FILE_A << 16 >> 8 & FILE_A >> 8, 0u64);
    while case < 8 * 64 {
        let rank = case / 64;
        table[rank][gather(occupied, GATHER_RANKS)] = walk(rank * 8, &[(0, 1), (0, -1)], occupied);
        // The next subset of the inner squares, and after the last the empty one again.
        occupied = occupied.wrapping_sub(inner) & inner;
        case += 1;
    }
    table
};

/// For two squares on a line: the ray from the first through the second to the edge.
static RAY: [[u64; 64]; 64] = {
    let (mut table, mut case) = ([[0; 64]; 64], 0);
    while case < 64 * 8 {
        let from = case / 8;
        let ray = walk(from, &[DIRECTIONS[case % 8]], 0);
        let mut rest = ray;
        while rest != 0 {
            table[from][rest.trailing_zeros() as usize] = ray;
            rest &= rest - 1;
        }
        case += 1;
    }
    table
};

#[inline]
const fn gather(line: u64, factor: u64) -> usize {
    (line.wrapping_mul(factor) >> 58) as usize
}

#[inline]
pub(crate) fn rook(from: Square, occupied: BitBoard) -> BitBoard {
    let (file, rank) = (from.file().index(), from.rank().index());
    let across = ACROSS[file][(occupied.0 >> (8 * rank + 1)) as usize % 64];
    let upright = UPRIGHT[rank][gather(occupied.0 >> file & FILE_A, GATHER_RANKS)];
    BitBoard(across) & from.rank() | BitBoard(upright << file)
}

#[inline]
pub(crate) fn bishop(from: Square, occupied: BitBoard) -> BitBoard {
    let along = |line: u64| line & ACROSS[from.file().index()][gather(line & occupied.0, GATHER_FILES)];
    BitBoard(along(DIAGONAL[from.index()]) | along(ANTIDIAGONAL[from.index()]))
}

/// A rook's attacks on the empty board.
#[inline]
pub(crate) fn rook_rays(from: Square) -> BitBoard {
    BitBoard(ROOK_RAYS[from.index()])
}

/// A bishop's attacks on the empty board.
#[inline]
pub(crate) fn bishop_rays(from: Square) -> BitBoard {
    BitBoard(BISHOP_RAYS[from.index()])
}

/// A queen's attacks on the empty board.
#[inline]
pub(crate) fn queen_rays(from: Square) -> BitBoard {
    rook_rays(from) | bishop_rays(from)
}

#[inline]
pub(crate) fn king(from: Square) -> BitBoard {
    BitBoard(KING[from.index()])
}

#[inline]
pub(crate) fn knight(from: Square) -> BitBoard {
    BitBoard(KNIGHT[from.index()])
}

#[inline]
pub(crate) fn pawn(side: Side, from: Square) -> BitBoard {
    BitBoard(PAWN[side as usize][from.index()])
}

/// Where a pawn can advance to.
#[inline]
pub(crate) fn pawn_advances(side: Side, from: Square, occupied: BitBoard) -> BitBoard {
    let step = BitBoard::from(from).forward(side) - occupied;
    step | ((step & Rank::THIRD.of(side)).forward(side) - occupied)
}

#[inline]
pub(crate) fn of(side: Side, kind: PieceKind, from: Square, occupied: BitBoard) -> BitBoard {
    match kind {
        PieceKind::King => king(from),
        PieceKind::Queen => rook(from, occupied) | bishop(from, occupied),
        PieceKind::Rook => rook(from, occupied),
        PieceKind::Bishop => bishop(from, occupied),
        PieceKind::Knight => knight(from),
        PieceKind::Pawn => pawn(side, from),
    }
}

#[inline]
pub(crate) fn of_empty_board(side: Side, kind: PieceKind, from: Square) -> BitBoard {
    match kind {
        PieceKind::Queen => queen_rays(from),
        PieceKind::Rook => rook_rays(from),
        PieceKind::Bishop => bishop_rays(from),
        _ => of(side, kind, from, BitBoard::EMPTY),
    }
}

/// The number of a king's steps from one square to another.
#[inline]
pub(crate) fn distance(a: Square, b: Square) -> usize {
    a.file().index().abs_diff(b.file().index()).max(a.rank().index().abs_diff(b.rank().index()))
}

/// The squares beyond `from` in the direction of `through`. Empty if they are on no line.
#[inline]
pub(crate) fn ray(from: Square, through: Square) -> BitBoard {
    BitBoard(RAY[from.index()][through.index()])
}

/// The squares strictly between two. Empty if they are on no line.
#[inline]
pub(crate) fn between(a: Square, b: Square) -> BitBoard {
    ray(a, b) & ray(b, a)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sliders_tables_agree_with_walking() {
        let mut rng = fastrand::Rng::with_seed(1);
        for from in Square::all().flat_map(|square| [square; 200]) {
            let occupied = rng.u64(..) & rng.u64(..);
            let walked = |steps: [Step; 4]| BitBoard(walk(from.index(), &steps, occupied));
            assert_eq!(rook(from, BitBoard(occupied)), walked([(1, 0), (-1, 0), (0, 1), (0, -1)]));
            assert_eq!(bishop(from, BitBoard(occupied)), walked([(1, 1), (-1, 1), (1, -1), (-1, -1)]));
        }
    }
}
