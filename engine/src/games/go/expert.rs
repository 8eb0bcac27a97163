//! Go's knowledge, gathered for the player.

use super::{Board, Rules, lore, storage::Capacity, survey::Survey};
use crate::{
    Oracle, Rng,
    budget::Budget,
    expert::{Advice, Brief, Consult, Expert, Sampler},
};

/// Its notes are the survey, then the oracle's.
pub(crate) struct GoExpert;

impl<C: Capacity> Expert<Board<C>> for GoExpert {
    const HEAVY: Option<Sampler<Board<C>>> = Some(Board::play_heavy);

    fn notes(_rules: &Rules, oracle: Oracle) -> Option<usize> {
        let own = match oracle {
            Oracle::None => 0,
            Oracle::Rules => lore::NOTES,
            #[cfg(feature = "go-network")]
            Oracle::Network => super::network::notes::<C>(*_rules),
            #[cfg(not(feature = "go-network"))]
            Oracle::Network => return None,
        };
        Some(Survey::words(C::SPAN) + own)
    }

    fn oracle(oracle: Oracle) -> Option<Consult<Board<C>>> {
        match oracle {
            Oracle::Rules => Some(lore::consult),
            #[cfg(feature = "go-network")]
            Oracle::Network => Some(|notes, board, worth, rng, budget| {
                super::network::consult(
                    &mut notes[Survey::words(C::SPAN)..],
                    board,
                    worth,
                    rng,
                    budget,
                )
            }),
            _ => None,
        }
    }

    fn review(
        notes: &mut [u64],
        root: &Board<C>,
        spare: &mut Board<C>,
        brief: Brief,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Option<Advice> {
        root.review(notes, spare, brief, rng, budget)
    }
}
