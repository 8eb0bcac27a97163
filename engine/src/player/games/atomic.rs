//! Starts atomic chess from any position.

use crate::{
    base::arena::read_one,
    game::Error,
    games::atomic::Position,
    player::{CurrentGame, Player},
    registry::{Atomic, Builtin, GameName},
};

/// Starts a game of atomic chess from a position, with both clocks reset.
///
/// # Errors
/// The same as [`Player::restart`].
pub fn new_game(player: &mut Player<'_>, start: &Position) -> Result<(), Error> {
    let driver = Atomic::driver(GameName::Atomic, start).ok_or(Error::NoSuchGame)?;
    let game = CurrentGame::builtin(driver, GameName::Atomic);
    player.begin(game, bytemuck::bytes_of(start), player.level)
}

/// The position that the player's record starts from, if the game is atomic chess.
pub fn start_position<'a>(player: &'a Player<'_>) -> Option<&'a Position> {
    player.game.name?.is(GameName::Atomic).then(|| read_one(&mut player.memory.words()))
}
