//! Planet Wars, the game of the Google AI Challenge of 2010.
//!
//! [`State`] has the rules, [`Bot`] plays, and [`Session`] speaks the contest's protocol for it.
//! The contest's player 1 is [`Side::Black`](crate::Side), and its player 2 is White.

#[cfg(feature = "training")]
pub use crate::games::planet_wars::Tuning;
pub use crate::{
    games::planet_wars::{
        BadState, Fleet, MAX_GROWTH, MAX_PLANETS, MAX_SHIPS, MAX_TRIP, Order, Planet, Refusal,
        State, TURNS, random_map,
    },
    player::Bot,
    protocol::planet_wars::Session,
};

/// Whether the `planet-wars` feature is on. A port that offers the game only then pays for it only then.
pub const IS_BUILT: bool = cfg!(feature = "planet-wars");
