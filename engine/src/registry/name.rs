//! The names of the built-in games, and the macros that dispatch on them.
//!
//! Calls go through a `match` and not through a table of functions. So a call that a program never
//! makes costs no flash.

use super::{Builtin, GameInfo};
use crate::{
    base::features::HAS_CUSTOM_GAMES,
    game::{Move, MoveText, Notation, Side},
};

macro_rules! declare {
    ([] $($(#[$doc:meta])* $game:ident = $number:literal, $name:literal, $type:ident::$info:ident;)*) => {
        /// A board game. A built-in game's number stands for it in saved games and in the C interface.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[non_exhaustive]
        pub enum GameName {
            $($(#[$doc])* $game = $number,)*
            /// A game that a [`GameDef`](super::GameDef) defines. The methods below know nothing
            /// about it, so ask [`Setup::info`](super::Setup::info).
            Custom = 128,
        }

        impl GameName {
            /// The built-in games in this build.
            pub const BUILT: &[GameName] = &[$(#[cfg(feature = $name)] GameName::$game,)*];

            /// Whether this build has the game.
            #[inline(always)]
            pub const fn is_built(self) -> bool {
                match self {
                    $(GameName::$game => cfg!(feature = $name),)*
                    GameName::Custom => HAS_CUSTOM_GAMES,
                }
            }

            #[inline(always)]
            pub(crate) const fn info(self) -> GameInfo {
                match self {
                    $(GameName::$game if cfg!(feature = $name) => {
                        GameInfo { number: $number, name: $name, ..super::$type::$info }
                    })*
                    _ => GameInfo::PLAIN,
                }
            }
        }

        /// The most bytes in the set-up of a built-in game in this build.
        pub(super) const LONGEST_OWN: usize = {
            let mut longest = 0;
            $(
                let own = size_of::<<super::$type as Builtin>::Own>();
                if GameName::$game.is_built() && own > longest {
                    longest = own;
                }
            )*
            longest
        };
    };
}

macro_rules! dispatch {
    ([$chosen:expr, $G:ident => $body:expr] $($(#[$doc:meta])* $game:ident = $number:literal, $name:literal, $type:ident::$info:ident;)*) => {
        match $chosen {
            $(Some(game) if $crate::registry::GameName::is(game, $crate::registry::GameName::$game) => {
                type $G = $crate::registry::$type;
                $body
            })*
            _ => None,
        }
    };
}

/// Evaluates `$body` with `$G` as the game's [`Builtin`]. Gives `None` if this build has no such
/// built-in game.
macro_rules! with_game {
    ($chosen:expr, $G:ident => $body:expr) => {
        $crate::registry::builtin_games!(dispatch $chosen, $G => $body)
    };
}

pub(crate) use {declare, dispatch, with_game};

super::builtin_games!(declare);

impl GameName {
    /// Whether it is `game`, and this build has that. Code behind it costs no flash otherwise.
    #[inline(always)]
    pub const fn is(self, game: GameName) -> bool {
        game.is_built() && self as u8 == game as u8
    }

    /// The game in this build that has a number.
    pub fn numbered(number: u8) -> Option<GameName> {
        GameName::BUILT.iter().copied().find(|&game| game as u8 == number)
    }

    /// The game in this build that has a [`name`](GameName::name), in any letter case.
    pub fn named(name: &str) -> Option<GameName> {
        GameName::BUILT.iter().copied().find(|game| game.name().eq_ignore_ascii_case(name))
    }

    /// Its name, as commands take it. A game that is not in this build has an empty name.
    pub const fn name(self) -> &'static str {
        self.info().name
    }

    /// Its name, as a menu shows it. This and the facts below hold only for a game in this build.
    pub const fn title(self) -> &'static str {
        self.info().title
    }

    /// Whether a move takes a piece from one square to another, and does not add one.
    #[inline(always)]
    pub const fn moves_pieces(self) -> bool {
        self.info().moves_pieces
    }

    /// Who moves first in an even game.
    pub const fn first(self) -> Side {
        self.info().first
    }

    /// Whether a side may pass when it likes, so that two passes end the game by agreement.
    pub const fn has_free_pass(self) -> bool {
        self.info().has_free_pass
    }

    /// The usual board sizes that this build has, from the smallest.
    pub const fn sizes(self) -> &'static [u8] {
        self.info().sizes
    }

    /// A move's name. `None` for set-up.
    pub fn move_text(self, mv: Move) -> Option<MoveText> {
        with_game!(Some(self), G => <G as Builtin>::Board::move_text(mv))
    }
}
