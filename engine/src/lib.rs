//! A game engine for microcontrollers: playouts and search in a fixed memory budget.
//!
//! Start at [`Player`]. It holds a game, a [`Level`] and the [`Memory`] that you lend it, and
//! thinks in steps as small as you like. Then:
//!
//! - [`go`] has the rules of Go, which also stand alone.
//! - [`gtp`] speaks the Go Text Protocol, and [`sgf`] reads and writes game records.
//! - [`clock`] has the time controls.
//! - [`Game`] and [`Playout`] are all that a game of your own needs.
//!
//! The crate needs neither `std` nor an allocator, has no `unsafe` code and never recurses.
//!
//! # Features
//!
//! Features only add. None changes a move.
//!
//! | Feature | Adds |
//! |---|---|
//! | `go` | Go up to 9x9, with GTP and SGF |
//! | `go-13`, `go-19` (default) | Larger boards: another copy of the Go code for each |
//! | `tree` | [`Search::Tree`] |
//! | `go-network` (default) | [`Oracle::Network`] and its 25,280 bytes of weights, which the named levels need |
//! | `alloc` | `Memory::allocate` |
//! | `defmt` | `defmt::Format` on public types, and a log line for each thought |

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod arena;
mod budget;
pub mod clock;
mod expert;
#[cfg(feature = "tree")]
mod fixed;
mod game;
mod games;
mod log;
mod moves;
mod outcome;
mod player;
#[cfg(feature = "go")]
mod protocol;
mod rng;
mod rollout;
mod search;
mod side;
mod text;

pub use expert::{Goal, Oracle};
pub use game::{Game, Playout};
#[cfg(feature = "go")]
pub use games::go;
pub use moves::{Illegal, Move};
pub use outcome::Outcome;
pub use player::{BadSetting, Error, Level, Memory, Player, Policy, Progress, Search, Work};
#[cfg(feature = "go")]
pub use protocol::{gtp, sgf};
pub use rng::Rng;
pub use search::Candidate;
pub use side::Side;
