//! What the searches need to know about a game.

use crate::{
    base::Rng,
    game::{Illegal, Move, Outcome, Side},
};
use bytemuck::Pod;

/// A position in a two-player game, and its rules.
///
/// Positions are plain bytes ([`Pod`]), because they live in the memory that the caller lends.
/// Searches copy them and never take a move back. Use fixed-width fields only, so that a position
/// has the same size on every machine, and an alignment of at most 8.
pub trait Game: Pod {
    /// What is fixed before the first move, such as the board's size. `()` if nothing is.
    type Setup: Pod;

    /// Overwrites any contents with the starting position.
    fn start(&mut self, setup: &Self::Setup);

    /// Whose turn it is. Turns need not alternate.
    fn side_to_move(&self) -> Side;

    /// The result, once the game is over.
    fn outcome(&self) -> Option<Outcome>;

    /// Whether there is a result. Worth writing where that is cheaper than finding the winner.
    fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    /// Visits every legal move, in a fixed order. There is one at least until the game is over.
    fn legal_moves(&self, visit: impl FnMut(Move));

    /// Makes a move that is known to be legal. Any other may panic or leave nonsense behind.
    fn play(&mut self, mv: Move);

    /// Says whether [`play`](Game::play) may be given this move, which can be any 16 bits.
    fn check(&self, mv: Move) -> Result<(), Illegal> {
        let mut found = false;
        if !self.is_over() {
            self.legal_moves(|legal| found |= legal == mv);
        }
        if found { Ok(()) } else { Err(Illegal::NoSuchMove) }
    }

    /// Shows this position an earlier one of the same game, and the move that was made there.
    ///
    /// After each move, the player does so for every earlier position that
    /// [`may_repeat`](Game::may_repeat) does not rule out. A game with a rule against repetition
    /// notes here what that rule forbids.
    fn recall(&mut self, _earlier: &Self, _then: Move) {}

    /// A summary of the position for [`may_repeat`](Game::may_repeat), such as a hash.
    fn repetition_key(&self) -> u32 {
        0
    }

    /// Whether [`recall`](Game::recall) could learn anything from an earlier position. It is given
    /// the [`repetition_key`](Game::repetition_key) of this position and of the earlier one.
    ///
    /// A wrong `true` costs only time: the player replays the game to call `recall`. A game with
    /// no rule against repetition should return `false`.
    fn may_repeat(&self, key: u32, earlier_key: u32) -> bool {
        key == earlier_key
    }
}

/// A game that can be played out at random, which is all that the searches need to judge it.
pub trait Playout: Game {
    /// The size of an all-moves-as-first table: every slot is below this.
    const SLOTS: usize;

    /// A number that stands for the move whenever, and by whomever, it is made: in Go, its point.
    ///
    /// No two legal moves of one position share a slot. A pass has none.
    fn slot(&self, mv: Move) -> Option<u16>;

    /// The most moves that a game is expected to last. Playouts stop there, and the smallest game
    /// record holds that many.
    fn length_cap(setup: &Self::Setup) -> u16;

    /// The result of a playout that was stopped at the cap.
    fn adjudicate(&self) -> Outcome {
        Outcome::Draw
    }

    /// Visits the legal moves that are worth searching: one at least, until the game is over.
    fn candidates(&self, visit: impl FnMut(Move)) {
        self.legal_moves(visit);
    }

    /// The candidate that has this slot, if there is one.
    fn candidate_at(&self, slot: u16) -> Option<Move> {
        let mut found = None;
        self.candidates(|mv| {
            if self.slot(mv) == Some(slot) {
                found = Some(mv);
            }
        });
        found
    }

    /// Plays a candidate drawn uniformly, and returns its slot.
    fn play_random(&mut self, rng: &mut Rng) -> Option<u16> {
        let (mv, _) = random_candidate(self, rng);
        let slot = self.slot(mv);
        self.play(mv);
        slot
    }

    /// A guess at how many more moves the side to move must think about, for the clock.
    fn moves_left(&self) -> u16 {
        30
    }
}

/// Draws one of the candidates of an unfinished game, and counts them.
pub(crate) fn random_candidate<G: Playout>(position: &G, rng: &mut Rng) -> (Move, u16) {
    let (mut seen, mut chosen) = (0u16, Move::default());
    position.candidates(|mv| {
        seen = seen.saturating_add(1);
        if rng.below(seen) == 0 {
            chosen = mv;
        }
    });
    (chosen, seen)
}
