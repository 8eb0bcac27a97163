//! Go's knowledge, gathered for the player.

use super::{Board, Rules, lore, network, storage::Capacity, survey::Survey};
use crate::{
    Oracle, Rng,
    budget::Budget,
    expert::{Advice, Brief, Consult, Expert, Sampler},
};

/// Its notes are the survey, then the oracle's.
pub(crate) struct GoExpert;

// The linker drops an oracle that is reached only behind a false constant.
const HAS_RULES: bool = cfg!(feature = "go-rules-oracle");
const HAS_NETWORK: bool = cfg!(feature = "go-network");

impl<C: Capacity> Expert<Board<C>> for GoExpert {
    const IS_GUIDED: bool = true;
    const HEAVY: Option<Sampler<Board<C>>> = Some(Board::play_heavy);

    fn notes(rules: &Rules, oracle: Oracle) -> Option<usize> {
        let own = match oracle {
            Oracle::None => 0,
            Oracle::Rules if HAS_RULES => lore::NOTES,
            Oracle::Network if HAS_NETWORK => network::notes::<C>(*rules),
            _ => return None,
        };
        Some(Survey::words(C::SPAN) + own)
    }

    fn oracle(oracle: Oracle) -> Option<Consult<Board<C>>> {
        match oracle {
            Oracle::Rules if HAS_RULES => Some(lore::consult),
            Oracle::Network if HAS_NETWORK => Some(|notes, board, worth, rng, budget| {
                network::consult(&mut notes[Survey::words(C::SPAN)..], board, worth, rng, budget)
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
