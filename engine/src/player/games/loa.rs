//! Starts Lines of Action with a choice of rules.

use crate::{
    game::Error,
    games::loa::Rules,
    player::{CurrentGame, Player},
    registry::{Builtin, Loa},
};

/// Starts a game of Lines of Action or LOAPS, with both clocks reset.
///
/// # Errors
/// The same as [`Player::restart`].
pub fn new_game(player: &mut Player<'_>, rules: Rules) -> Result<(), Error> {
    let name = Loa::name(rules);
    let driver = Loa::driver(name, &rules).ok_or(Error::NoSuchGame)?;
    player.begin(CurrentGame::builtin(driver, name), bytemuck::bytes_of(&rules), player.level)
}
