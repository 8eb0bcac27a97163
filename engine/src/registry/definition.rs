//! Describes a game of your own to the player and the ports.

use super::GameInfo;
use crate::{
    base::features::HAS_CUSTOM_GAMES,
    driver::{Driver, driver, root},
    game::{Evaluate, Grid, Move, MoveText, Notation, Playout, RulesOnly, Side},
    search::WithEvaluation,
};
use bytemuck::Pod;
use core::{fmt, marker::PhantomData, panic::RefUnwindSafe};

/// A game of your own, with all that the player and the ports need to know about it.
///
/// Keep it in a `static`, and start it with [`Setup::of`](super::Setup::of). To offer it in menus
/// and in GTP's `set_game`, list it in [`Games`](super::Games). It needs the `custom-games` feature.
///
/// ```
/// use plyweight::{GameDef, Level, Player, Setup, othello::Position};
/// static MINE: GameDef = GameDef::of::<Position>(128, "mine", &()).alpha_beta().notation().grid().done();
///
/// let mut memory = [0; 12 * 1024 / 8];
/// let mut player = Player::start(&mut memory[..], Setup::of(&MINE), Level::MICRO, 1)?;
/// player.play(player.board().parse_move("f5").unwrap())?;
/// # Ok::<(), plyweight::Error>(())
/// ```
pub struct GameDef {
    pub(crate) info: GameInfo,
    pub(crate) driver: &'static dyn Driver,
    pub(crate) setup: &'static dyn Bytes,
    pub(crate) notation: Option<NotationCalls>,
    /// Finds the current position in a player's memory.
    pub(crate) grid: Option<fn(&[u64]) -> &dyn Grid>,
}

#[derive(Clone, Copy)]
pub(crate) struct NotationCalls {
    pub move_text: fn(Move) -> Option<MoveText>,
    /// Takes a player's memory, in which it finds the current position.
    pub parse_move: fn(&[u64], &str) -> Option<Move>,
}

/// A set-up whose type has been forgotten.
pub(crate) trait Bytes: Sync + RefUnwindSafe {
    fn bytes(&self) -> &[u8];
}

impl<T: Pod + Sync + RefUnwindSafe> Bytes for T {
    fn bytes(&self) -> &[u8] {
        bytemuck::bytes_of(self)
    }
}

impl GameDef {
    /// Starts the definition of a game whose positions are a `G`. That alone gives it the playout
    /// searches, the levels, clocks and saved games.
    ///
    /// - `number` stands for the game in saved games and books. It is from 128 to 255.
    /// - `name` is what commands take. It has 1 to 12 lower-case letters, digits or hyphens.
    /// - `setup` is given to [`Game::start`](crate::Game::start). Define one game for each variant.
    ///
    /// # Panics
    /// If the number or the name is not as above. In a `static`, that is an error when compiling.
    #[cfg(feature = "custom-games")]
    pub const fn of<G: Playout<Setup: Sync + RefUnwindSafe>>(
        number: u8,
        name: &'static str,
        setup: &'static G::Setup,
    ) -> GameBuilder<G> {
        assert!(number >= 128, "a custom game's number is from 128 to 255");
        assert!(size_of::<G::Setup>() < 256, "a saved game holds a set-up of at most 255 bytes");
        let mut rest = name.as_bytes();
        while let [b'a'..=b'z' | b'0'..=b'9' | b'-', after @ ..] = rest {
            rest = after;
        }
        let is_word = rest.is_empty() && matches!(name.len(), 1..=12);
        assert!(is_word, "a game's name has 1 to 12 lower-case letters, digits or hyphens");
        let plain = GameInfo::PLAIN;
        let info =
            GameInfo { number, name, title: name, sizes: &[], size: 0, symmetries: 1, ..plain };
        let driver = driver::<G, RulesOnly, crate::search::PlayoutsOnly>();
        GameBuilder(GameDef { info, driver, setup, notation: None, grid: None }, PhantomData)
    }
}

/// Adds to a [`GameDef`]. A method that needs a trait compiles only if `G` has that trait.
pub struct GameBuilder<G>(GameDef, PhantomData<fn(G)>);

impl<G: Playout> GameBuilder<G> {
    /// Adds alpha-beta and the minimax tree. The named levels then use alpha-beta.
    pub const fn alpha_beta(mut self) -> Self
    where
        G: Evaluate,
    {
        self.0.driver = driver::<G, RulesOnly, WithEvaluation>();
        self
    }

    /// Adds moves as text, for GTP, matches, the terminal and the boards' serial prompt.
    pub const fn notation(mut self) -> Self
    where
        G: Notation,
    {
        let parse_move = |memory: &[u64], text: &str| root::<G>(memory).parse_move(text);
        self.0.notation = Some(NotationCalls { move_text: G::move_text, parse_move });
        self
    }

    /// Adds a board, for diagrams, the screen, the C interface's squares and opening books.
    pub const fn grid(mut self) -> Self
    where
        G: Grid,
    {
        self.0.grid = Some(|memory| root::<G>(memory));
        self
    }

    /// Says that a move takes a piece from one square to another, so that a person picks both.
    pub const fn moves_pieces(mut self) -> Self {
        self.0.info.moves_pieces = true;
        self
    }

    /// Says that White moves first, so that menus offer that side first.
    pub const fn white_first(mut self) -> Self {
        self.0.info.first = Side::White;
        self
    }

    /// Says how many orientations of the board play alike, so that they can share a book entry.
    ///
    /// The default is 1. With 2 the board can be mirrored left to right, and with 4 also top to
    /// bottom. With 8 it can also be turned, which needs a square board.
    ///
    /// # Panics
    /// For any other number.
    pub const fn symmetries(mut self, count: u8) -> Self {
        assert!(matches!(count, 1 | 2 | 4 | 8), "a board has 1, 2, 4 or 8 symmetries");
        self.0.info.symmetries = count;
        self
    }

    /// Ends the definition.
    pub const fn done(self) -> GameDef {
        self.0
    }
}

/// Definitions are equal if they have the same number.
impl PartialEq for GameDef {
    fn eq(&self, other: &GameDef) -> bool {
        self.info.number == other.info.number
    }
}

impl Eq for GameDef {}

impl fmt::Debug for GameDef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.info.name)
    }
}

/// An `Option` that is always `None`, and takes no bytes, without the `custom-games` feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct IfCustom<T>([Option<T>; HAS_CUSTOM_GAMES as usize]);

impl<T: Copy> IfCustom<T> {
    pub const NONE: IfCustom<T> = IfCustom([None; _]);

    pub const fn new(value: T) -> IfCustom<T> {
        IfCustom([Some(value); _])
    }

    #[inline(always)]
    pub const fn get(&self) -> Option<T> {
        if let [value] = self.0.as_slice() { *value } else { None }
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for IfCustom<&GameDef> {
    fn format(&self, f: defmt::Formatter<'_>) {
        self.get().map(|game| game.info.name).format(f);
    }
}
