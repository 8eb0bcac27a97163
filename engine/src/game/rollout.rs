//! One playout, which can stop and go on at any move.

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
    /// Plays on, for a unit a move, and gives the result once there is one. Each slot of `firsts`
    /// that is 0 gets 1 when Black plays it, or 2 when White does.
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

/// Makes up to `moves` moves, and returns how many of them the game's end left unmade.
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
