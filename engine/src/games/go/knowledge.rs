//! Go's knowledge, gathered for the player.

use super::{Board, Rules, heuristics, network, storage::Capacity, ownership::Ownership};
use crate::{game::{Oracle, Advice, Request, RunOracle, Expert, PlayoutMove}, base::{Rng, Budget}};

/// Its notes are the survey, then the oracle's.
pub(crate) struct GoKnowledge;

// The linker drops an oracle that is reached only behind a false constant.
const HAS_RULES: bool = cfg!(feature = "go-rules-oracle");
const HAS_NETWORK: bool = cfg!(feature = "go-network");

impl<C: Capacity> Expert<Board<C>> for GoKnowledge {
    const IS_GUIDED: bool = true;
    const HEAVY: Option<PlayoutMove<Board<C>>> = Some(Board::play_heavy);

    fn scratch(rules: &Rules, oracle: Oracle) -> Option<usize> {
        let own = match oracle {
            Oracle::None => 0,
            Oracle::Rules if HAS_RULES => heuristics::SCRATCH_WORDS,
            Oracle::Network if HAS_NETWORK => network::scratch::<C>(*rules),
            _ => return None,
        };
        Some(Ownership::words(C::SPAN) + own)
    }

    fn oracle(oracle: Oracle) -> Option<RunOracle<Board<C>>> {
        match oracle {
            Oracle::Rules if HAS_RULES => Some(heuristics::run_oracle),
            Oracle::Network if HAS_NETWORK => Some(|scratch, board, priors, rng, budget| {
                network::run_oracle(&mut scratch[Ownership::words(C::SPAN)..], board, priors, rng, budget)
            }),
            _ => None,
        }
    }

    fn review(
        scratch: &mut [u64],
        root: &Board<C>,
        spare: &mut Board<C>,
        request: Request,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Option<Advice> {
        root.review(scratch, spare, request, rng, budget)
    }
}
