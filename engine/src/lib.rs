//! A game engine for microcontrollers: playouts and search in a fixed memory budget.
//!
//! Start at [`Player`]. It holds a game, a [`Level`] and the [`Memory`] that you lend it, and
//! thinks in steps as small as you like. Then:
//!
//! - [`Setup`] starts any built-in game, [`Cell`] and [`Gesture`] show it, and [`Save`] stores it.
//! - [`Sitting`] conducts a game between a person and the player.
//! - [`go`], [`othello`], [`loa`] and [`atomic`] have the rules, which also stand alone.
//! - [`planet_wars`] has that game, whose turns are sets of orders, and a bot for it.
//! - [`gtp`] and [`uci`] speak to GUIs, and [`sgf`] reads and writes Go records. A [`host`] takes
//!   the replies.
//! - [`clock`] has the time controls, and [`book`] the opening books.
//! - [`Game`] and [`Playout`] are all that a game of your own needs, and [`conformance`] tests it.
//!
//! The crate needs neither `std` nor an allocator, has no `unsafe` code and never recurses.
//!
//! # Features
//!
//! Features say what the player can do, and so what costs flash. None changes a move.
//! All but `alloc` and `defmt` are on by default. `training` is for our own trainers.
//!
//! | Feature | Adds |
//! |---|---|
//! | `go` | Go up to 9x9 |
//! | `othello` | Othello, with [`Search::AlphaBeta`]: 26,412 bytes of weights |
//! | `loa`, `loaps` | Lines of Action on 8x8, and LOAPS with its book |
//! | `atomic` | Atomic chess, with its book |
//! | `planet-wars` | Planet Wars in the ports. A program that never makes a [`planet_wars::Bot`] pays nothing |
//! | `books` | Playing from a [`book`] |
//! | `baselines` | [`Search::BestFirst`], [`Search::BreadthFirst`] and [`Evaluation::Baseline`] |
//! | `go-13`, `go-19` | Larger boards: another copy of the Go code for each |
//! | `lookahead` | [`Search::Amaf`] and [`Search::Lookahead`] |
//! | `tree` | [`Search::Tree`] with playouts |
//! | `go-rules-oracle` | [`Oracle::Rules`] |
//! | `go-network` | [`Oracle::Network`], the tree that it guides, and so the named levels: 25,024 bytes of weights |
//! | `fast-record` | [`Player::play`] and [`Player::undo`] without a replay of the whole game, for programs that load games over a serial line |
//! | `alloc` | `Memory::allocate` |
//! | `defmt` | `defmt::Format` on public types, and a log line for each thought |

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod arena;
pub mod book;
mod budget;
mod builtin;
mod checksum;
pub mod clock;
pub mod conformance;
mod error;
mod expert;
mod fixed;
mod game;
mod games;
mod judged;
mod log;
mod memory;
mod moves;
mod outcome;
mod picture;
pub mod planet_wars;
mod planner;
mod player;
mod position_text;
mod protocol;
mod rng;
mod rollout;
mod search;
mod side;
mod sitting;
mod text;
mod weights;

pub use error::{BadSave, Error};
pub use expert::{Goal, Oracle};
pub use game::{Game, Playout};
pub use games::*;
#[cfg(feature = "training")]
pub use judged::Linear;
pub use memory::Memory;
pub use moves::{Illegal, Move};
pub use outcome::Outcome;
pub use picture::{Cell, Gesture, MoveText, Piece, Square};
pub use player::{BadSetting, Evaluation, Level, Player, Policy, Progress, Save, Search, Work};
pub use position_text::BadPosition;
pub use protocol::{gtp, host, sgf, uci};
pub use rng::Rng;
pub use search::{Candidate, Verdict};
pub use side::Side;
pub use sitting::{Phase, Sitting};
