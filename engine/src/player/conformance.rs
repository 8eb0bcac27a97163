//! Checks that a game keeps the promises that the searches rely on. Run it in your game's tests.
//!
//! ```
//! use plyweight::{conformance, othello::Position};
//! conformance::check::<Position>(&(), &mut [0; 2048], 3)?;
//! # Ok::<(), conformance::Violation>(())
//! ```

use crate::{game::{Error, Goal, Move, Playout, random_candidate}, search::{Level, Progress, Search}, player::Player, base::Rng};
use bytemuck::{bytes_of, bytes_of_mut};
use core::fmt;

/// A promise that was broken, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Violation {
    /// What should have held.
    pub promise: &'static str,
    /// The number of the random game, which is the same on every run.
    pub game: u32,
    /// The moves made in it.
    pub ply: u16,
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "broken in game {} after {} moves: {}", self.game, self.ply, self.promise)
    }
}

impl core::error::Error for Violation {}

fn require(holds: bool, promise: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(promise) }
}

/// Checks every position of some random games. Then each search in this build plays a game in its
/// least memory, whole and in the smallest steps, for which `memory` must hold two players.
///
/// # Errors
/// The first breach.
pub fn check<G: Playout>(setup: &G::Setup, memory: &mut [u64], games: u32) -> Result<(), Violation> {
    for game in 0..games {
        let (mut position, mut soiled, mut rng) = (G::zeroed(), G::zeroed(), Rng::new(game.into()));
        bytes_of_mut(&mut soiled).fill(0xa5);
        position.start(setup);
        soiled.start(setup);
        for ply in 0..G::length_cap(setup) {
            let violation = |promise| Violation { promise, game, ply };
            require(bytes_of(&position) == bytes_of(&soiled), "`start` overwrites any contents")
                .map_err(violation)?;
            examine(&position, &mut rng).map_err(violation)?;
            if position.is_over() {
                break;
            }
            let (mv, _) = random_candidate(&position, &mut rng);
            position.play(mv);
            soiled.play(mv);
        }
    }
    for search in [Search::Amaf, Search::Lookahead, Search::Tree] {
        let (mut level, mut ply) = (Level::LOOKAHEAD, 0);
        (level.search, level.playouts, level.nodes) = (search, Some(12), Some(60));
        duet::<G>(setup, level, memory, &mut ply).map_err(|promise| Violation {
            promise,
            game: games,
            ply,
        })?;
    }
    Ok(())
}

fn examine<G: Playout>(position: &G, rng: &mut Rng) -> Result<(), &'static str> {
    require(position.is_over() == position.outcome().is_some(), "`is_over` agrees with `outcome`")?;
    (0..32).for_each(|_| _ = position.check(Move(rng.below(u16::MAX))));
    if position.is_over() {
        return Ok(());
    }
    let (mut result, mut candidates) = (Ok(()), 0);
    position.legal_moves(|mv| {
        let (mut twins, mut sharers, slot) = (0, 0, position.slot(mv));
        position.legal_moves(|other| {
            twins += u32::from(other == mv);
            sharers += u32::from(slot.is_some() && position.slot(other) == slot);
        });
        result = result
            .and(require(position.check(mv).is_ok(), "`check` takes every legal move"))
            .and(require(twins == 1, "no legal move is visited twice"))
            .and(require(sharers <= 1, "no two legal moves share a slot"))
            .and(require(
                slot.is_none_or(|slot| usize::from(slot) < G::SLOTS),
                "slots are below `SLOTS`",
            ));
    });
    position.candidates(|mv| {
        let is_found = position.slot(mv).is_none_or(|slot| position.candidate_at(slot) == Some(mv));
        result = result
            .and(require(position.check(mv).is_ok(), "candidates are legal"))
            .and(require(is_found, "`candidate_at` finds each candidate"));
        candidates += 1;
    });
    result.and(require(candidates > 0, "an unfinished game has a candidate"))?;
    let slot = { *position }.play_random(rng);
    require(
        slot.is_none_or(|slot| position.candidate_at(slot).is_some()),
        "`play_random` plays a candidate",
    )
}

fn duet<G: Playout>(
    setup: &G::Setup,
    mut level: Level,
    memory: &mut [u64],
    ply: &mut u16,
) -> Result<(), &'static str> {
    level.memory = match Player::memory_needed::<G>(setup, level) {
        Err(Error::Unsupported) => return Ok(()),
        needed => needed.unwrap_or(u32::MAX),
    };
    let (first, second) = memory.split_at_mut(memory.len() / 2);
    let start =
        |memory| Player::new::<G>(memory, setup, level, 1).or(Err("the memory holds two players"));
    let (mut whole, mut sliced) = (start(first)?, start(second)?);
    while *ply < G::length_cap(setup)
        && whole.think(Goal::Move).and(sliced.think(Goal::Move)).is_ok()
    {
        while sliced.step(1) == Progress::Thinking {}
        let mv = whole
            .finish()
            .filter(|&mv| sliced.best() == Some(mv))
            .ok_or("slicing never changes a move")?;
        require(whole.play(mv).and(sliced.play(mv)).is_ok(), "a search's move is legal")?;
        *ply += 1;
    }
    Ok(())
}
