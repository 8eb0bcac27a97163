//! Rust that was written for release edfdf0d. It stands for the code of that release's users.
//!
//! Never edit this crate to follow a change in the engine: if it fails, the engine has broken
//! those users. Its checks rest on the games' rules, so they hold whichever moves the engine picks.

#![cfg(test)]
#![allow(deprecated, reason = "the released names may live on as deprecated aliases")]

mod games;
mod own_game;
mod player;
mod protocols;
mod signatures;

use plyweight::{GameName, Level, Memory, Player, Setup};

/// A player of a built-in game, at a level that thinks briefly.
fn start(game: GameName) -> Player<'static> {
    let memory = Memory::allocate(48 * 1024).unwrap();
    Player::start(memory, Setup::new(game), Level::CLUB, 1).unwrap()
}

/// Plays the moves whose names are in a list with spaces between.
fn play(player: &mut Player<'_>, moves: &str) {
    for name in moves.split(' ') {
        player.play(player.parse_move(name).unwrap()).unwrap();
    }
}
