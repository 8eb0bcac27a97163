//! Starts that a [`Setup`](crate::Setup) cannot express: a chess position, and the rules of LOAPS.

use super::{Player, engine::Engines};
use crate::{game::Error, registry::{GameName, Builtin}, base::arena::read_one, games::{atomic::{Atomic, Position}, loa::{Loa, Rules}}};

impl Player<'_> {
    /// Starts a game of atomic chess from a position, with both clocks reset.
    ///
    /// # Errors
    /// As for [`restart`](Player::restart).
    pub fn new_atomic_game(&mut self, start: &Position) -> Result<(), Error> {
        let engine = Atomic::engine::<Engines>(GameName::Atomic, start).ok_or(Error::NoSuchGame)?;
        self.begin(engine, Some(GameName::Atomic), bytemuck::bytes_of(start), self.level)
    }

    /// Where the record starts, if the game is atomic chess.
    pub fn atomic_start(&self) -> Option<&Position> {
        self.game?.is(GameName::Atomic).then_some(())?;
        self.position::<Position>().map(|_| read_one(&mut self.memory.words()))
    }

    /// Starts a game of Lines of Action or LOAPS with a choice of rules, and both clocks reset.
    ///
    /// # Errors
    /// As for [`restart`](Player::restart).
    pub fn new_loa_game(&mut self, rules: Rules) -> Result<(), Error> {
        let engine = Loa::engine::<Engines>(rules.game(), &rules).ok_or(Error::NoSuchGame)?;
        self.begin(engine, Some(rules.game()), bytemuck::bytes_of(&rules), self.level)
    }
}
