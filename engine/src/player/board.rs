//! The board and the moves of any built-in game. In a game of your own, there is nothing to see.

use super::{Player, thought::Stage};
use crate::{game::{Cell, MoveInfo, Goal, Move, MoveText, Playout, Side, Square}, registry::{GameName, Builtin, GameView}, games::with_game};

impl Player<'_> {
    /// What is on a square. Off the board there is nothing.
    pub fn cell(&self, square: Square) -> Cell {
        with_game!(self.game, G => G::cell(self, square)).unwrap_or_default()
    }

    /// The number that is shown beside a side's name: its captures in Go, its points in LOAPS, and
    /// otherwise its pieces.
    pub fn tally(&self, side: Side) -> u16 {
        with_game!(self.game, G => G::tally(self, side)).unwrap_or(0)
    }

    /// Black's lead in half points. Go has one once a thought about the score has finished.
    pub fn lead(&self) -> Option<i16> {
        with_game!(self.game, G => G::lead(self))
    }

    /// How a move looks. `None` for an entry of the record that is set-up, and nobody's move.
    pub fn move_info(&self, mv: Move) -> Option<MoveInfo> {
        with_game!(self.game, G => G::move_info(self, mv))
    }

    /// The mover's move between two squares. A new piece comes from `None`, and a pass goes there.
    /// It may be illegal.
    pub fn move_between(&self, from: Option<Square>, to: Option<Square>) -> Option<Move> {
        with_game!(self.game, G => G::move_between(self, from, to))
    }

    /// A square's name, such as `E5`.
    pub fn square_text(&self, square: Square) -> Option<MoveText> {
        with_game!(self.game, G => G::square_text(self, square))
    }

    /// The last entry of the record, if that is a move.
    pub fn last_move_info(&self) -> Option<MoveInfo> {
        self.move_info(*self.record().last()?)
    }

    /// A move's name. `None` for set-up.
    pub fn move_text(&self, mv: Move) -> Option<MoveText> {
        self.game?.move_text(mv)
    }

    /// The move of the side to move that has this name, in any letter case. It may be illegal.
    pub fn parse_move(&self, text: &str) -> Option<Move> {
        with_game!(self.game, G => G::parse(self, text))
    }
}

impl GameView for Player<'_> {
    fn game(&self) -> Option<GameName> {
        self.game
    }

    fn position<G: Playout>(&self) -> Option<&G> {
        self.position()
    }

    fn side_to_move(&self) -> Side {
        self.side_to_move()
    }

    fn record(&self) -> &[Move] {
        self.record()
    }

    fn scratch(&self) -> Option<&[u64]> {
        let is_surveyed =
            self.thought.stage != Stage::Idle && !self.thought.request.goal.is_playing();
        // A Go board that was started as a game of the caller's own has no notes.
        (is_surveyed && self.layout.scratch > 0).then(|| &self.memory.words()[self.layout.scratch_at..])
    }

    fn is_counted(&self) -> bool {
        self.thought.request.goal == Goal::Score
    }
}
