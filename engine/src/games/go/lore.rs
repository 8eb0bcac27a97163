//! The rules oracle: what each point is worth by rules of thumb.

use super::{
    Board,
    storage::{BLACK, Capacity, EMPTY, NOWHERE, STONE, WHITE},
    survey::Survey,
};
use crate::{Rng, arena::take_one, budget::Budget, expert::Opinion};

// What each fact adds to a move's logit, in 256ths.
const CAPTURE: i16 = 450;
const RESCUE: i16 = 450;
/// For each stone captured or rescued, up to four.
const PER_STONE: i16 = 100;
const SHAPE: i16 = 250;
/// By distance from the last move, counting a diagonal step as one and a half: 1, 1.5, 2, 2.5.
const NEAR: [i16; 4] = [260, 260, 150, 120];
const SELF_ATARI: i16 = -500;
/// A self-atari of a group that is no killing shape, besides.
const WASTEFUL: i16 = -500;
/// By line from the edge, with no stone beside it.
const LONELY: [i16; 3] = [-550, -250, 80];
/// A point that one side held in `SETTLED_SHARE` 16ths of the survey's playouts.
const SETTLED: i16 = -300;
const SETTLED_SHARE: u32 = 15;

/// The oracle's own notes, after the survey's: the next slot to fill.
pub(super) const NOTES: usize = 1;

/// See [`Consult`](crate::expert::Consult).
pub(super) fn consult<C: Capacity>(
    notes: &mut [u64],
    board: &Board<C>,
    worth: &mut [i16],
    _: &mut Rng,
    budget: &mut Budget,
) -> Option<Opinion> {
    let (survey, mut own) = notes.split_at_mut(Survey::words(C::SPAN));
    let (survey, next) = (Survey::read(survey, C::SPAN), take_one::<u16>(&mut own));
    while let Some(entry) = worth.get_mut(usize::from(*next)) {
        budget.spend(2)?;
        let (slot, cell) = (usize::from(*next), C::FIRST + usize::from(*next));
        *entry = 0;
        if board.colour(cell) == EMPTY {
            let settled = [BLACK, WHITE].iter().any(|&c| survey.holds(slot, c, SETTLED_SHARE));
            *entry = board.appeal(cell) + if settled { SETTLED } else { 0 };
        }
        *next += 1;
    }
    *next = 0;
    Some(Opinion::default())
}

impl<C: Capacity> Board<C> {
    fn appeal(&self, cell: usize) -> i16 {
        let (mover, point, mut worth) = (self.state().mover, Self::point_of(cell), 0);
        let by_size = |base: i16, stones: usize| match stones {
            0 => 0,
            _ => base + PER_STONE * stones.min(4) as i16,
        };
        if self.around(cell) & STONE == 0 {
            let far = self.rules().size() - 1 - point.row.max(point.column);
            worth += LONELY.get(usize::from(far.min(point.row).min(point.column))).unwrap_or(&0);
        } else {
            let captured = self.would_capture(cell, mover);
            worth += by_size(CAPTURE, captured);
            if !self.is_self_atari(cell) {
                worth += by_size(RESCUE, self.stones_in_atari(cell, mover));
                worth += if self.has_shape(cell) { SHAPE } else { 0 };
            } else if captured == 0 {
                worth += SELF_ATARI + if self.is_wasteful(cell) { WASTEFUL } else { 0 };
            }
        }
        if usize::from(self.state().last) != NOWHERE {
            let last = Self::point_of(self.state().last.into());
            let (x, y) = (point.column.abs_diff(last.column), point.row.abs_diff(last.row));
            worth += NEAR.get(usize::from(x + y + x.max(y)).wrapping_sub(2)).unwrap_or(&0);
        }
        worth
    }
}
