//! What the classical searches need to know about a game.

use crate::game::{Move, Outcome, Playout};

/// A position that can be looked up.
pub(crate) trait Keyed {
    /// A hash that is the same on every machine.
    fn key(&self) -> u64;
}

/// The least priority of a move that changes the position sharply.
pub(crate) const NOISY: i16 = 8000;

pub(crate) type BaselineContext = [i32; 3];

/// A game with an evaluation. Scores are for the side to move.
pub(crate) trait Evaluate: Linear + Keyed {
    /// The score of a disc or a pawn.
    const UNIT: i32;
    /// A lead, in those, that wins about three games in four.
    const EDGE: i32;
    /// Units of work for a node, on average.
    const NODE_COST: u32;
    /// The nodes a move of `micro` and `pocket`, which fill their budgets of instructions.
    const NODES: [u32; 2];

    /// The most legal moves that any position has.
    const MOST_MOVES: usize;
    /// Whether a position that comes again is a draw.
    const REPEATS: bool = false;
    /// Whether there is a [`baseline`](Evaluate::baseline).
    const HAS_BASELINE: bool = false;

    fn evaluate(&self) -> i32;

    /// What the baseline needs to know of the position that is searched.
    fn baseline_context(&self) -> BaselineContext {
        BaselineContext::default()
    }

    /// The evaluation of the program that this game's player is measured against.
    fn baseline(&self, _: &BaselineContext) -> i32 {
        self.evaluate()
    }

    /// A move that only hands over the turn, where the mover is unlikely to wish that it could.
    fn null_move(&self) -> Option<Move> {
        None
    }

    /// How early to try a move that has `depth` plies to go, from -4,000 to 4,000, or from
    /// [`NOISY`] up for a noisy one.
    fn priority(&self, mv: Move, depth: u8) -> i16;

    /// Black's lead in a finished game, if a larger win is a better one. Otherwise a sooner one is.
    fn margin(&self) -> Option<i32> {
        None
    }

    /// The most moves that the game can still take.
    fn plies_left(&self) -> u8 {
        u8::MAX
    }
}

/// A position whose evaluation is a sum of weights, which self-play can fit. Each weight is a
/// pair: its value at the start of a game, and at the end.
pub trait Linear: Playout {
    /// The number of pairs.
    const WEIGHTS: usize;
    /// Whether a position is evaluated only once its noisy moves have been tried.
    const HAS_QUIESCENCE: bool = false;

    /// Visits each weight that counts for the side to move, with its multiplier.
    fn features(&self, add: impl FnMut(usize, i32));

    /// From 0 at the start of a game to 64 at its end.
    fn phase(&self) -> i32;

    /// Visits the legal moves that are worth trying beyond a search's depth.
    fn noisy_moves(&self, _visit: impl FnMut(Move)) {}

    /// Whether the mover would lose at once if it did nothing.
    fn is_threatened(&self) -> bool {
        false
    }

    /// The result, unless only a look at every move would find it.
    fn evident_outcome(&self) -> Option<Outcome> {
        self.outcome()
    }
}

/// The sum, in 64ths of a weight.
#[inline(always)]
pub(crate) fn weigh<G: Linear, W: Copy + Into<i32>>(position: &G, weights: &[[W; 2]]) -> i32 {
    let (mut early, mut late) = (0, 0);
    position.features(|index, times| {
        let [first, last] = weights[index];
        (early, late) = (early + times * first.into(), late + times * last.into());
    });
    64 * early + (late - early) * position.phase()
}

/// Hashes some words with 32-bit multiplications, which is all that small cores have.
#[inline(always)]
pub(crate) fn hash<const N: usize>(words: [u64; N]) -> u64 {
    let (mut low, mut high) = (0x243f_6a88_u32, 0x85a3_08d3_u32);
    for word in words.into_iter().chain([0]) {
        low = (low ^ word as u32).wrapping_mul(0x9e37_79b1);
        high = (high ^ (word >> 32) as u32).wrapping_add(low ^ low >> 15).wrapping_mul(0x7feb_352d);
        high ^= high >> 16;
        low = (low.rotate_left(13).wrapping_add(high)).wrapping_mul(0x846c_a68b);
        low ^= low >> 15;
    }
    u64::from(high) << 32 | u64::from(low)
}
