//! Tests a game against what the searches and the ports rely on.

use crate::{
    base::Rng,
    game::{Error, Evaluate, Goal, Move, Playout, random_candidate},
    player::Player,
    registry::Setup,
    search::{Level, Progress, Search},
};
use bytemuck::{bytes_of, bytes_of_mut};
use core::fmt;

/// A requirement that a game failed, and where it did so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Violation {
    /// The requirement, in words.
    pub promise: &'static str,
    /// The number of the random game. The games are the same on every run.
    pub game: u32,
    /// How many moves had been made in that game.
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

/// Checks a game's rules on every position of `games` random games. Then each search in this build
/// plays a game in its least memory, once in large steps and once in the smallest. `memory` must
/// hold two players, which is twice the most that [`Player::memory_needed`] gives for a search.
///
/// # Errors
/// The first violation.
pub fn check<G: Playout>(
    setup: &G::Setup,
    memory: &mut [u64],
    games: u32,
) -> Result<(), Violation> {
    for game in 0..games {
        let (mut position, mut dirty, mut rng) = (G::zeroed(), G::zeroed(), Rng::new(game.into()));
        bytes_of_mut(&mut dirty).fill(0xa5);
        position.start(setup);
        dirty.start(setup);
        for ply in 0..G::length_cap(setup) {
            let violation = |promise| Violation { promise, game, ply };
            require(bytes_of(&position) == bytes_of(&dirty), "`start` overwrites any contents")
                .map_err(violation)?;
            examine(&position, &mut rng).map_err(violation)?;
            if position.is_over() {
                break;
            }
            let (mv, _) = random_candidate(&position, &mut rng);
            position.play(mv);
            dirty.play(mv);
        }
    }
    let least = |level| Player::memory_needed::<G>(setup, level);
    check_searches(memory, games, least, |memory, level| Player::new::<G>(memory, setup, level, 1))
}

/// Checks a game's [`Evaluate`] on every position of `games` random games.
///
/// # Errors
/// The first violation.
pub fn check_evaluation<G: Evaluate>(setup: &G::Setup, games: u32) -> Result<(), Violation> {
    for game in 0..games {
        let (mut position, mut rng) = (G::zeroed(), Rng::new(game.into()));
        position.start(setup);
        for ply in 0..G::length_cap(setup) {
            if position.is_over() {
                break;
            }
            examine_evaluation(&position).map_err(|promise| Violation { promise, game, ply })?;
            position.play_random(&mut rng);
        }
    }
    Ok(())
}

fn examine_evaluation<G: Evaluate>(position: &G) -> Result<(), &'static str> {
    let after = |mv| {
        let mut next = *position;
        next.play(mv);
        next
    };
    let (mut moves, mut keys_differ) = (0, true);
    position.legal_moves(|mv| {
        let next = after(mv);
        let is_told_apart =
            |other: &G| other.key() != next.key() || bytes_of(other) == bytes_of(&next);
        keys_differ &= is_told_apart(position);
        position.legal_moves(|other| keys_differ &= next.is_over() || is_told_apart(&after(other)));
        moves += 1;
    });
    require(moves <= G::MOST_MOVES, "no position has more than `MOST_MOVES` legal moves")?;
    require(keys_differ, "`key` tells neighbouring positions apart")?;
    require(position.evaluate().unsigned_abs() <= 1_000_000, "`evaluate` is within ±1,000,000")
}

/// Checks a game as the ports see it. Run it beside [`check`] for a game that has a
/// [`GameDef`](crate::GameDef).
///
/// Each of the game's searches plays a game, whole and in the smallest steps. Every legal move on
/// the way must be found again from its name and from its squares. `memory` must hold two players.
///
/// # Errors
/// The first violation.
pub fn check_setup(setup: Setup, memory: &mut [u64]) -> Result<(), Violation> {
    let least = |level| setup.memory_needed(level);
    check_searches(memory, 0, least, |memory, level| Player::start(memory, setup, level, 1))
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

/// Has each search play a game in its least memory, on two players that take different steps.
fn check_searches(
    memory: &mut [u64],
    game: u32,
    least_memory: impl Fn(Level) -> Result<u32, Error>,
    start: impl Fn(&mut [u64], Level) -> Result<Player<'_>, Error>,
) -> Result<(), Violation> {
    use Search::*;
    for search in [Amaf, Lookahead, Tree, AlphaBeta, BestFirst] {
        let mut level = Level { search, playouts: Some(12), nodes: Some(60), ..Level::LOOKAHEAD };
        level.memory = match least_memory(level) {
            Err(Error::Unsupported) => continue,
            needed => needed.unwrap_or(u32::MAX),
        };
        let (first, second) = memory.split_at_mut(memory.len() / 2);
        let (Ok(mut whole), Ok(mut sliced)) = (start(first, level), start(second, level)) else {
            return Err(Violation { promise: "the memory holds two players", game, ply: 0 });
        };
        play_side_by_side(&mut whole, &mut sliced).map_err(|promise| Violation {
            promise,
            game,
            ply: whole.record.length,
        })?;
    }
    Ok(())
}

fn play_side_by_side(whole: &mut Player<'_>, sliced: &mut Player<'_>) -> Result<(), &'static str> {
    while whole.record.length < whole.layout.length_cap
        && whole.think(Goal::Move).and(sliced.think(Goal::Move)).is_ok()
    {
        let mut result = Ok(());
        whole.legal_moves(|mv| result = result.and(examine_move(whole, mv)));
        result?;
        while sliced.step(1) == Progress::Thinking {}
        let mv = whole.finish().filter(|&mv| sliced.best() == Some(mv));
        let (mv, info) = (mv.ok_or("slicing never changes a move")?, |player: &Player<'_>| {
            player.board().move_info(mv?)
        });
        let before = info(whole);
        require(whole.play(mv).and(sliced.play(mv)).is_ok(), "a search's move is legal")?;
        require(info(whole) == before, "`move_info` is the same after the move is made")?;
    }
    Ok(())
}

fn examine_move(player: &Player<'_>, mv: Move) -> Result<(), &'static str> {
    let board = player.board();
    let parsed = board.move_text(mv).and_then(|text| board.parse_move(&text));
    require(
        !board.has_notation() || parsed == Some(mv),
        "`parse_move` reads what `move_text` writes",
    )?;
    if !board.has_grid() {
        return Ok(());
    }
    require(matches!(board.size(), (1..=19, 1..=19)), "a board has 1 to 19 columns and rows")?;
    let can_turn = player.setup().is_some_and(|setup| setup.info().symmetries == 8);
    require(!can_turn || board.size().0 == board.size().1, "only a square board has 8 symmetries")?;
    let info = board.move_info(mv).filter(|info| info.side == player.side_to_move());
    let info = info.ok_or("`move_info` gives each legal move to the side to move")?;
    let is_found = info.promotion.is_some() || board.move_between(info.from, info.to) == Some(mv);
    require(is_found, "`move_between` finds each move from its squares")
}
