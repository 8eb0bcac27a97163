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
    /// Othello, which is also called Reversi.
    Othello = 2,
    /// Lines of Action, on 8x8.
    Loa = 3,
    /// Lines of Action on 7x7, for points.
    Loaps = 4,
    /// Atomic chess.
    Atomic = 5,
}

/// Evaluates `$body` with `$G` as the game's [`Builtin`]. `None` if this build lacks the game.
macro_rules! with_game {
    ($name:expr, $G:ident => $body:expr) => {
        match $name {
            Some(game) if $crate::GameName::is(game, $crate::GameName::Go) => {
                type $G = $crate::player::go::Go;
                $body
            }
            Some(game) if $crate::GameName::is(game, $crate::GameName::Othello) => {
                type $G = $crate::player::othello::Othello;
                $body
            }
            Some(game)
                if $crate::GameName::is(game, $crate::GameName::Loa)
                    || $crate::GameName::is(game, $crate::GameName::Loaps) =>
            {
                type $G = $crate::player::loa::Loa;
                $body
            }
            Some(game) if $crate::GameName::is(game, $crate::GameName::Atomic) => {
                type $G = $crate::player::atomic::Atomic;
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
        #[cfg(feature = "othello")]
        GameName::Othello,
        #[cfg(feature = "loa")]
        GameName::Loa,
        #[cfg(feature = "loaps")]
        GameName::Loaps,
        #[cfg(feature = "atomic")]
        GameName::Atomic,
    ];

    /// Whether this build has the game.
    #[inline(always)]
    pub const fn is_built(self) -> bool {
        match self {
            GameName::Go => cfg!(feature = "go"),
            GameName::Othello => cfg!(feature = "othello"),
            GameName::Loa => cfg!(feature = "loa"),
            GameName::Loaps => cfg!(feature = "loaps"),
            GameName::Atomic => cfg!(feature = "atomic"),
        }
    }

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

    /// Its name, as commands take it.
    pub const fn name(self) -> &'static str {
        match self {
            GameName::Go => "go",
            GameName::Othello => "othello",
            GameName::Loa => "loa",
            GameName::Loaps => "loaps",
            GameName::Atomic => "atomic",
        }
    }

    /// Its name, as a menu shows it. A game that is not in this build has none.
    pub const fn title(self) -> &'static str {
        match self {
            GameName::Go if self.is_built() => "Go",
            GameName::Othello if self.is_built() => "Othello",
            GameName::Loa if self.is_built() => "LoA",
            GameName::Loaps if self.is_built() => "LOAPS",
            GameName::Atomic if self.is_built() => "Atomic",
            _ => "",
        }
    }

    /// Whether a move takes a piece from one square to another, and does not add one.
    #[inline(always)]
    pub const fn moves_pieces(self) -> bool {
        self.is(GameName::Loa) || self.is(GameName::Loaps) || self.is(GameName::Atomic)
    }

    /// Who moves first in an even game.
    pub const fn first(self) -> Side {
        if self.is(GameName::Atomic) { Side::White } else { Side::Black }
    }

    /// Whether a side may pass when it likes, so that two passes end the game by agreement.
    pub const fn has_free_pass(self) -> bool {
        self.is(GameName::Go)
    }

    /// A move's name. `None` for set-up.
    pub fn move_text(self, mv: Move) -> Option<MoveText> {
        with_game!(Some(self), G => G::text(mv))
    }

    /// The usual board sizes that this build has, from the smallest.
    pub fn sizes(self) -> &'static [u8] {
        match self {
            GameName::Go => &[5, 7, 9, 13, 19]
                [..3 + cfg!(feature = "go-13") as usize + cfg!(feature = "go-19") as usize],
            GameName::Loaps => &[7],
            _ => &[8],
        }
    }
}

pub(super) trait Builtin {
    /// The game's own set-up, which is also stored in a saved game.
    type Own: Pod;

    fn own(setup: Setup) -> Option<Self::Own>;

    /// `None` unless these bytes are a set-up that this build can play.
    fn engine(game: GameName, own: &Self::Own) -> Option<&'static dyn Engine>;

    /// Plays the entries that a new game's record starts with, if it has any.
    fn opening(_player: &mut Player<'_>, _setup: Setup) -> Option<()> {
        None
    }

    fn setup(player: &Player<'_>) -> Option<Setup>;

    fn cell(player: &Player<'_>, square: Square) -> Option<Cell>;

    fn tally(player: &Player<'_>, side: Side) -> Option<u16>;

    fn lead(player: &Player<'_>) -> Option<i16>;

    fn gesture(player: &Player<'_>, mv: Move) -> Option<Gesture>;

    fn move_between(player: &Player<'_>, from: Option<Square>, to: Option<Square>) -> Option<Move>;

    /// All that tells two positions apart for a book, beside the pieces, the size and the turn.
    fn circumstances(_player: &Player<'_>) -> Option<u32> {
        Some(0)
    }

    /// The bytes of the book that is built in.
    fn book(_player: &Player<'_>) -> Option<&'static [u8]> {
        None
    }

    fn square_text(player: &Player<'_>, square: Square) -> Option<MoveText>;

    fn text(mv: Move) -> Option<MoveText>;

    fn parse(player: &Player<'_>, text: &str) -> Option<Move>;
}
