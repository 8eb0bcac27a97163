//! The list of built-in games, and what each tells the player about itself.
//!
//! Calls go through a `match` and not a table, so that those a program never makes cost no flash.

use super::{Player, Setup, engine::Engine};
use crate::{Cell, Gesture, Move, MoveText, Side, Square};
use bytemuck::Pod;

/// A built-in game. Its number stands for it in saved games and in the C interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum GameName {
    /// Go.
    Go = 1,
}

/// Evaluates `$body` with `$G` as the game's [`Builtin`]. `None` if this build lacks the game.
macro_rules! with_game {
    ($name:expr, $G:ident => $body:expr) => {
        match $name {
            #[cfg(feature = "go")]
            Some($crate::GameName::Go) => {
                type $G = $crate::player::go::Go;
                $body
            }
            _ => None,
        }
    };
}

pub(super) use with_game;

impl GameName {
    /// The games in this build.
    pub const BUILT: &[GameName] = &[
        #[cfg(feature = "go")]
        GameName::Go,
    ];

    /// The game in this build that has a number.
    pub fn numbered(number: u8) -> Option<GameName> {
        GameName::BUILT.iter().copied().find(|&game| game as u8 == number)
    }

    /// The game in this build that has a [`name`](GameName::name), in any letter case.
    pub fn named(name: &str) -> Option<GameName> {
        GameName::BUILT.iter().copied().find(|game| game.name().eq_ignore_ascii_case(name))
    }

    /// Its name, as commands take it.
    pub const fn name(self) -> &'static str {
        match self {
            GameName::Go => "go",
        }
    }

    /// Its name, as a menu shows it.
    pub const fn title(self) -> &'static str {
        match self {
            GameName::Go => "Go",
        }
    }

    /// Whether a side may pass when it likes, so that two passes end the game by agreement.
    pub const fn has_free_pass(self) -> bool {
        matches!(self, GameName::Go)
    }

    /// The usual board sizes that this build has, from the smallest.
    pub fn sizes(self) -> &'static [u8] {
        with_game!(Some(self), G => Some(G::SIZES)).unwrap_or_default()
    }
}

pub(super) trait Builtin {
    /// The game's own set-up, which is also stored in a saved game.
    type Own: Pod;

    const SIZES: &[u8];

    fn own(setup: Setup) -> Option<Self::Own>;

    /// `None` unless these bytes are a set-up that this build can play.
    fn engine(own: &Self::Own) -> Option<&'static dyn Engine>;

    /// Plays the entries that a new game's record starts with, if it has any.
    fn opening(_player: &mut Player<'_>, _setup: Setup) -> Option<()> {
        None
    }

    fn setup(player: &Player<'_>) -> Option<Setup>;

    fn cell(player: &Player<'_>, square: Square) -> Option<Cell>;

    fn tally(player: &Player<'_>, side: Side) -> Option<u16>;

    fn lead(player: &Player<'_>) -> Option<i16>;

    fn gesture(player: &Player<'_>, mv: Move) -> Option<Gesture>;

    fn move_to(player: &Player<'_>, to: Option<Square>) -> Option<Move>;

    fn square_text(player: &Player<'_>, square: Square) -> Option<MoveText>;

    fn text(mv: Move) -> Option<MoveText>;

    fn parse(player: &Player<'_>, text: &str) -> Option<Move>;
}
