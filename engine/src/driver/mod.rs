//! The part of a player that depends on the game, behind one table of functions.
//!
//! Everything typed lies in the player's memory. So `Player` is one type for all games, its code
//! is there once, and a game costs flash only if something starts it.

use super::{
    Policy,
    layout::{Layout, Needs},
    replay::{Cache, replay},
    thought::{Stage, Thought},
};
use crate::{game::{Illegal, Move, Oracle, Outcome, Playout, Side, Expert, random_candidate}, base::{Rng, arena::{read_one, take, take_one, words}, Budget}, registry::Maker, search::Workspace};
use core::{any::TypeId, marker::PhantomData};

/// A few facts about the current position.
#[derive(Clone, Copy)]
pub(super) struct Status {
    pub side: Side,
    pub outcome: Option<Outcome>,
    pub moves_left: u16,
}

pub(super) trait Engine: Sync {
    fn game(&self) -> TypeId;

    /// `setup` is memory that starts with one.
    fn needs(&self, setup: &[u8], oracle: Oracle) -> Needs;

    /// Makes the position from the set-up and the record's first `moves`.
    fn replay(&self, memory: &mut [u64], layout: &Layout, moves: u16, cache: &mut Cache) -> Status;

    fn check(&self, memory: &[u64], mv: Move) -> Result<(), Illegal>;

    /// Makes a legal move on the position alone.
    fn play(&self, memory: &mut [u64], mv: Move);

    fn legal_moves(&self, memory: &[u64], visit: &mut dyn FnMut(Move));

    fn any_move(&self, memory: &[u64], rng: &mut Rng) -> (Move, u16);

    fn step(
        &self,
        memory: &mut [u64],
        layout: &Layout,
        thought: &mut Thought,
        budget: &mut Budget,
    ) -> Option<()>;

    fn candidate_at(&self, memory: &[u64], slot: u16) -> Option<Move>;
}

/// The engine for game `G` with expert `E`.
pub(super) struct For<G, E>(PhantomData<fn(G, E)>);

impl<G: Playout, E: Expert<G>> For<G, E> {
    pub const ENGINE: &'static dyn Engine = {
        assert!(align_of::<G>() <= 8 && align_of::<G::Setup>() <= 8 && size_of::<G>() > 0);
        assert!(G::SLOTS > 0 && G::SLOTS < 1 << 15);
        &For::<G, E>(PhantomData)
    };
}

/// Gives a built-in game its engine.
pub(super) struct Engines;

impl Maker for Engines {
    type Made = &'static dyn Engine;

    #[inline(always)]
    fn make<G: Playout, E: Expert<G>>() -> Self::Made {
        For::<G, E>::ENGINE
    }
}

/// Notes the keys of the record's last positions, for the searches to know a repetition by. It goes
/// on from `replayed` moves, whose position is on `board`. A move costs a unit, and so does a key.
fn recall<G: Playout>(
    key: fn(&G) -> u64,
    (setup, record): (&G::Setup, &[Move]),
    (board, keys): (&mut G, &mut [u64]),
    replayed: &mut u16,
    budget: &mut Budget,
) -> Option<()> {
    if *replayed == 0 {
        board.start(setup);
    }
    while let Some(&mv) = record.get(usize::from(*replayed)) {
        budget.spend(1)?;
        if let Some(place) = keys.get_mut(record.len() - 1 - usize::from(*replayed)) {
            budget.spend(1);
            *place = key(board);
        }
        board.play(mv);
        *replayed += 1;
    }
    Some(())
}

/// The current position.
pub(super) fn root<G: Playout>(memory: &[u64]) -> &G {
    read_one(&mut &memory[words::<G::Setup>(1)..])
}

impl<G: Playout, E: Expert<G>> Engine for For<G, E> {
    fn game(&self) -> TypeId {
        TypeId::of::<G>()
    }

    #[inline(always)]
    fn needs(&self, setup: &[u8], oracle: Oracle) -> Needs {
        let setup = bytemuck::pod_read_unaligned(&setup[..size_of::<G::Setup>()]);
        Needs {
            front: words::<G::Setup>(1) + words::<G>(1),
            board: size_of::<G>(),
            slots: G::SLOTS,
            length_cap: G::length_cap(&setup).max(1),
            scratch: E::scratch(&setup, oracle),
            has_heavy: E::HEAVY.is_some(),
            is_guided: E::IS_GUIDED,
            classical: E::CLASSICAL.map(|classical| classical.traits),
        }
    }

    fn replay(&self, memory: &mut [u64], layout: &Layout, moves: u16, cache: &mut Cache) -> Status {
        replay::<G>(memory, layout, moves, cache)
    }

    fn check(&self, memory: &[u64], mv: Move) -> Result<(), Illegal> {
        root::<G>(memory).check(mv)
    }

    fn play(&self, memory: &mut [u64], mv: Move) {
        take_one::<G>(&mut &mut memory[words::<G::Setup>(1)..]).play(mv);
    }

    fn legal_moves(&self, memory: &[u64], visit: &mut dyn FnMut(Move)) {
        root::<G>(memory).legal_moves(visit);
    }

    fn any_move(&self, memory: &[u64], rng: &mut Rng) -> (Move, u16) {
        random_candidate(root::<G>(memory), rng)
    }

    fn step(
        &self,
        memory: &mut [u64],
        layout: &Layout,
        thought: &mut Thought,
        budget: &mut Budget,
    ) -> Option<()> {
        let (front, rest) = memory.split_at_mut(layout.front);
        let (root, rest) = (root::<G>(front), &mut &mut *rest);
        let record = take::<Move>(rest, layout.record.into());
        let boards = take::<G>(rest, layout.boards.into());
        let (scratch, priors) = (take(rest, layout.scratch), take(rest, layout.priors));
        if thought.stage == Stage::Review {
            if let Some(key) = E::CLASSICAL.and_then(|classical| classical.key) {
                let game = (read_one(&mut &*front), &record[..thought.moves.into()]);
                recall(key, game, (&mut boards[0], scratch), &mut thought.replayed, budget)?;
            }
            let advice =
                E::review(scratch, root, &mut boards[0], thought.request, &mut thought.rng, budget)?;
            thought.heed(advice);
        }
        if thought.stage != Stage::Search {
            return Some(());
        }
        let space = Workspace {
            root,
            boards,
            memory: take(rest, layout.search),
            rng: &mut thought.rng,
            heavy: E::HEAVY.filter(|_| thought.policy == Policy::Heavy),
            oracle: E::oracle(thought.request.oracle),
            scratch,
            priors,
        };
        thought.method.step::<G, E>(space, budget)
    }

    fn candidate_at(&self, memory: &[u64], slot: u16) -> Option<Move> {
        root::<G>(memory).candidate_at(slot)
    }
}
