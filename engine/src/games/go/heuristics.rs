//! The rules oracle, which gives each point a prior by rules of thumb.

use super::{
    Board,
    ownership::Ownership,
    storage::{BLACK, Capacity, EMPTY, NOWHERE, STONE, WHITE},
};
use crate::{
    base::{Budget, Rng, arena::take_one},
    game::OracleResult,
};

// What each feature adds to a move's logit, in 256ths.
const CAPTURE: i16 = 450;
const RESCUE: i16 = 450;
/// For each stone captured or rescued, up to four.
const PER_STONE: i16 = 100;
const SHAPE: i16 = 250;
/// By distance from the last move, counting a diagonal step as one and a half: 1, 1.5, 2, 2.5.
const NEAR: [i16; 4] = [260, 260, 150, 120];
const SELF_ATARI: i16 = -500;
/// Added to `SELF_ATARI` when the move is [wasteful](Board::is_wasteful).
const WASTEFUL: i16 = -500;
/// For a point with no adjacent stone, by its distance from the edge.
const LONELY: [i16; 3] = [-550, -250, 80];
/// For a point that one side owned in at least `SETTLED_SHARE` 16ths of the ownership playouts.
const SETTLED: i16 = -300;
const SETTLED_SHARE: u32 = 15;

/// The oracle's scratch memory, which follows the ownership counts. It holds the next slot to fill.
pub(super) const SCRATCH_WORDS: usize = 1;

/// See [`RunOracle`](crate::game::RunOracle).
pub(super) fn run_oracle<C: Capacity>(
    scratch: &mut [u64],
    board: &Board<C>,
    priors: &mut [i16],
    _: &mut Rng,
    budget: &mut Budget,
) -> Option<OracleResult> {
    let (ownership, mut own) = scratch.split_at_mut(Ownership::words(C::SPAN));
    let (ownership, next) = (Ownership::read(ownership, C::SPAN), take_one::<u16>(&mut own));
    while let Some(entry) = priors.get_mut(usize::from(*next)) {
        budget.spend(2)?;
        let (slot, cell) = (usize::from(*next), C::FIRST + usize::from(*next));
        *entry = 0;
        if board.colour(cell) == EMPTY {
            let settled = [BLACK, WHITE].iter().any(|&c| ownership.holds(slot, c, SETTLED_SHARE));
            *entry = board.prior(cell) + if settled { SETTLED } else { 0 };
        }
        *next += 1;
    }
    *next = 0;
    Some(OracleResult::default())
}

impl<C: Capacity> Board<C> {
    fn prior(&self, cell: usize) -> i16 {
        let (mover, point, mut logit) = (self.state().mover, Self::point_of(cell), 0);
        let by_size = |base: i16, stones: usize| match stones {
            0 => 0,
            _ => base + PER_STONE * stones.min(4) as i16,
        };
        if self.around(cell) & STONE == 0 {
            let far = self.rules().size() - 1 - point.row.max(point.column);
            logit += LONELY.get(usize::from(far.min(point.row).min(point.column))).unwrap_or(&0);
        } else {
            let captured = self.would_capture(cell, mover);
            logit += by_size(CAPTURE, captured);
            if !self.is_self_atari(cell) {
                logit += by_size(RESCUE, self.stones_in_atari(cell, mover));
                logit += if self.has_shape(cell) { SHAPE } else { 0 };
            } else if captured == 0 {
                logit += SELF_ATARI + if self.is_wasteful(cell) { WASTEFUL } else { 0 };
            }
        }
        if usize::from(self.state().last) != NOWHERE {
            let last = Self::point_of(self.state().last.into());
            let (x, y) = (point.column.abs_diff(last.column), point.row.abs_diff(last.row));
            logit += NEAR.get(usize::from(x + y + x.max(y)).wrapping_sub(2)).unwrap_or(&0);
        }
        logit
    }
}
