//! All that follows from the list of games.
//!
//! Calls go through a `match` and not a table, so that those a program never makes cost no flash.

use crate::{game::{Move, MoveText, Side}, registry::{Builtin, GameInfo}};

macro_rules! declare {
    ([] $($(#[$doc:meta])* $game:ident = $number:literal, $name:literal, $folder:ident::$type:ident, $facts:ident;)*) => {
        /// A built-in board game. Its number stands for it in saved games and in the C interface.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[non_exhaustive]
        pub enum GameName {
            $($(#[$doc])* $game = $number,)*
        }

        impl GameName {
            /// The games in this build.
            pub const BUILT: &[GameName] = &[$(#[cfg(feature = $name)] GameName::$game,)*];

            /// Whether this build has the game.
            #[inline(always)]
            pub const fn is_built(self) -> bool {
                match self {
                    $(GameName::$game => cfg!(feature = $name),)*
                }
            }

            /// Its name, as commands take it. A game that is not in this build has none.
            pub const fn name(self) -> &'static str {
                match self {
                    $(GameName::$game if cfg!(feature = $name) => $name,)*
                    _ => "",
                }
            }

            #[inline(always)]
            pub(crate) const fn facts(self) -> GameInfo {
                match self {
                    $(GameName::$game if cfg!(feature = $name) => super::$folder::$type::$facts,)*
                    _ => GameInfo::PLAIN,
                }
            }
        }

        /// Whether any game in this build has an evaluation.
        pub(crate) const HAS_EVALUATION: bool = $(GameName::$game.facts().has_evaluation)||*;

        /// The most bytes in the set-up of a game in this build.
        pub(crate) const LONGEST_OWN: usize = {
            let mut longest = 0;
            $(
                let own = size_of::<<super::$folder::$type as Builtin>::Own>();
                if GameName::$game.is_built() && own > longest {
                    longest = own;
                }
            )*
            longest
        };
    };
}

macro_rules! dispatch {
    ([$chosen:expr, $G:ident => $body:expr] $($(#[$doc:meta])* $game:ident = $number:literal, $name:literal, $folder:ident::$type:ident, $facts:ident;)*) => {
        match $chosen {
            $(Some(game) if $crate::GameName::is(game, $crate::GameName::$game) => {
                type $G = $crate::games::$folder::$type;
                $body
            })*
            _ => None,
        }
    };
}

/// Evaluates `$body` with `$G` as the game's [`Builtin`]. `None` if this build lacks the game.
macro_rules! with_game {
    ($chosen:expr, $G:ident => $body:expr) => {
        $crate::games::games!(dispatch $chosen, $G => $body)
    };
}

pub(crate) use {declare, dispatch, with_game};

super::games!(declare);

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

    /// Its name, as a menu shows it. This and the facts below hold only for a game in this build.
    pub const fn title(self) -> &'static str {
        self.facts().title
    }

    /// Whether a move takes a piece from one square to another, and does not add one.
    #[inline(always)]
    pub const fn moves_pieces(self) -> bool {
        self.facts().moves_pieces
    }

    /// Who moves first in an even game.
    pub const fn first(self) -> Side {
        self.facts().first
    }

    /// Whether a side may pass when it likes, so that two passes end the game by agreement.
    pub const fn has_free_pass(self) -> bool {
        self.facts().has_free_pass
    }

    /// The usual board sizes that this build has, from the smallest.
    pub const fn sizes(self) -> &'static [u8] {
        self.facts().sizes
    }

    /// A move's name. `None` for set-up.
    pub fn move_text(self, mv: Move) -> Option<MoveText> {
        with_game!(Some(self), G => G::text(mv))
    }
}
