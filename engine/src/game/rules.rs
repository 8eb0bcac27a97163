//! What the searches need to know about a game.

use crate::{
    base::Rng,
    game::{Illegal, Move, Outcome, Side},
};
use bytemuck::Pod;

/// A position in a two-player game, and the game's rules.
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

    /// Whether the game has ended. Override this if that is cheaper than finding the winner.
    fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    /// Visits every legal move, in a fixed order. An unfinished game must have at least one.
    fn legal_moves(&self, visit: impl FnMut(Move));

    /// Makes a move that is known to be legal. An illegal move may panic or corrupt the position.
    fn play(&mut self, mv: Move);

    /// Checks that a move is legal. It must handle any 16 bits without panicking.
    fn check(&self, mv: Move) -> Result<(), Illegal> {
        let mut found = false;
        if !self.is_over() {
            self.legal_moves(|legal| found |= legal == mv);
        }
        if found { Ok(()) } else { Err(Illegal::NoSuchMove) }
    }

    /// Shows this position an earlier one of the same game, and the move that was made there. A
    /// game with a rule against repetition stores here what that rule forbids.
    ///
    /// After each move, the player does so for the earlier positions in order. It may skip those
    /// that [`may_repeat`](Game::may_repeat) rules out, or it may not, so compare the positions here
    /// too. Searches copy what is stored. The next real move is made on a position without it.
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

/// A game that supports playouts. A playout finishes the game with random moves, and the playout
/// searches rate a move by how many playouts it wins.
pub trait Playout: Game {
    /// The number of slots. Every [`slot`](Playout::slot) is less than this.
    const SLOTS: usize;

    /// The index under which a move's statistics are kept. It stays the same whenever the move is
    /// made, and by either side. In Go it is the move's point.
    ///
    /// No two legal moves of one position share a slot. A pass has none.
    fn slot(&self, mv: Move) -> Option<u16>;

    /// The most moves that a game is expected to last. Playouts stop there, and the smallest game
    /// record holds that many.
    fn length_cap(setup: &Self::Setup) -> u16;

    /// The result of a playout that was stopped at [`length_cap`](Playout::length_cap).
    fn adjudicate(&self) -> Outcome {
        Outcome::Draw
    }

    /// Visits the legal moves that are worth searching. An unfinished game must have at least one.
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

    /// An estimate of how many more moves the side to move will search for. The clock shares the
    /// remaining time among them.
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
