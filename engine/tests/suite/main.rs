//! The engine's tests, through its public interface. One program, so that it links once.

mod clock;
mod diagram;
mod dialogue;
mod endgame;
mod gtp;
mod own_game;
mod player;
mod rules;
mod save;
mod sgf;
mod sitting;
mod tactics;
