//! One playout, which can be paused after any move.

use crate::{
    base::{Budget, Rng},
    game::{Outcome, Playout, PlayoutMove},
};
use bytemuck::{Pod, Zeroable};

/// How many more moves a playout may make.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Rollout(pub u16);

impl Rollout {
    /// Continues the playout at a cost of one unit a move, and returns the result once it ends.
    ///
    /// `firsts` records who played each slot first: 0 for nobody, 1 for Black and 2 for White.
    pub fn run<G: Playout>(
        &mut self,
        position: &mut G,
        heavy: Option<PlayoutMove<G>>,
        firsts: &mut [u8],
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Option<Outcome> {
        let allowed = budget.left().min(self.0.into());
        let unused = match heavy {
            Some(sample) => advance(position, sample, firsts, rng, allowed),
            None => advance(position, G::play_random, firsts, rng, allowed),
        };
        self.0 -= (allowed - unused) as u16;
        budget.spend(allowed - unused);
        position.outcome().or_else(|| (self.0 == 0).then(|| position.adjudicate()))
    }
}

/// Makes up to `moves` moves, and returns how many were left over when the game ended.
#[inline(never)]
fn advance<G: Playout>(
    position: &mut G,
    sample: impl Fn(&mut G, &mut Rng) -> Option<u16>,
    firsts: &mut [u8],
    rng: &mut Rng,
    mut moves: u32,
) -> u32 {
    while moves > 0 && !position.is_over() {
        moves -= 1;
        let mark = position.side_to_move() as u8 + 1;
        if let Some(slot) = sample(position, rng)
            && let Some(first @ 0) = firsts.get_mut(usize::from(slot))
        {
            *first = mark;
        }
    }
    moves
}
