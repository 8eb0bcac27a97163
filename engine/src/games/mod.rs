//! One folder a game, and the list of those that the player knows.

mod bits;
pub(crate) mod coordinates;
mod name;
pub(crate) mod planet_wars;
mod setup;

pub use name::GameName;
pub(crate) use name::{HAS_EVALUATION, LONGEST_OWN, with_game};
pub use setup::Setup;

pub mod atomic;
pub mod go;
pub mod loa;
pub mod othello;

/// Hands the list to another macro. A game's line has the number that saved games hold, the name
/// that commands and its Cargo feature have, its `Builtin` and its `Facts`.
macro_rules! games {
    ($then:ident $($given:tt)*) => {
        $crate::games::$then! {
            [$($given)*]
            /// Go.
            Go = 1, "go", go::Go, FACTS;
            /// Othello, which is also called Reversi.
            Othello = 2, "othello", othello::Othello, FACTS;
            /// Lines of Action, on 8x8.
            Loa = 3, "loa", loa::Loa, FACTS;
            /// Lines of Action on 7x7, for points.
            Loaps = 4, "loaps", loa::Loa, LOAPS_FACTS;
            /// Atomic chess.
            Atomic = 5, "atomic", atomic::Atomic, FACTS;
            // The C interface has 6 for Planet Wars.
        }
    };
}

pub(crate) use {
    games,
    name::{declare, dispatch},
};
