//! Starting any built-in game.

use super::{
    Error, GameName, Level, Memory, Player,
    builtin::{Builtin, with_game},
    engine::Engine,
    least_memory, plan,
};
use crate::{Move, arena::words};
use bytemuck::bytes_of;

/// Which game to play, and on what terms.
///
/// ```
/// use plyweight::{GameName, Level, Player, Setup, Side};
/// let mut setup = Setup::new(GameName::Go);
/// setup.handicap = 2;
/// let mut memory = [0; 12 * 1024 / 8];
/// let mut player = Player::start(&mut memory[..], setup, Level::MICRO, 1)?;
/// assert_eq!(player.side_to_move(), Side::White);
/// player.play(player.parse_move("E5").unwrap())?;
/// # Ok::<(), plyweight::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Setup {
    /// The game.
    pub game: GameName,
    /// Squares along one side of the board.
    pub size: u8,
    /// In Go, the stones that Black starts with: 0, or from 2 to 9 where the board has room.
    pub handicap: u8,
    /// In Go, the half points added to White's score. Unset, it is 15, or 1 with a handicap.
    pub komi: Option<i16>,
}

impl Setup {
    /// An even game on the usual board, which for Go is 9x9.
    pub const fn new(game: GameName) -> Setup {
        let size = match game {
            GameName::Go => 9,
            GameName::Loaps => 7,
            _ => 8,
        };
        Setup { game, size, handicap: 0, komi: None }
    }

    /// The least [`Level::memory`] with which this game starts.
    ///
    /// # Errors
    /// If it would fail with any memory.
    pub fn memory_needed(self, level: Level) -> Result<u32, Error> {
        let Opened { engine, own } = self.open().ok_or(Error::NoSuchGame)?;
        least_memory(engine, &own, level)
    }

    /// Says whether [`Player::start`] would succeed with `lent` bytes of memory.
    ///
    /// # Errors
    /// As for that.
    pub fn check(self, mut level: Level, lent: usize) -> Result<(), Error> {
        let Opened { engine, own } = self.open().ok_or(Error::NoSuchGame)?;
        plan(&engine.needs(&own, level.oracle), &mut level, lent, 0).map(drop)
    }

    #[inline(never)]
    fn open(&self) -> Option<Opened> {
        with_game!(Some(self.game), G => {
            let (own, mut bytes) = (G::own(*self)?, [0; LONGEST_OWN]);
            bytes[..size_of_val(&own)].copy_from_slice(bytes_of(&own));
            Some(Opened { engine: G::engine(self.game, &own)?, own: bytes })
        })
    }
}

/// The most bytes in a game's own set-up.
const LONGEST_OWN: usize =
    if GameName::Atomic.is_built() { size_of::<crate::atomic::Position>() } else { 4 };

/// A set-up as its game takes it, padded with zeros.
struct Opened {
    engine: &'static dyn Engine,
    own: [u8; LONGEST_OWN],
}

impl<'a> Player<'a> {
    /// A player of any built-in game.
    ///
    /// # Errors
    /// [`Error::NoSuchGame`], or as for [`set_level`](Player::set_level).
    #[inline(always)]
    pub fn start(
        memory: impl Into<Memory<'a>>,
        setup: Setup,
        level: Level,
        seed: u64,
    ) -> Result<Player<'a>, Error> {
        let engine = setup.open().ok_or(Error::NoSuchGame)?.engine;
        let mut player = Player::blank(memory.into(), engine, seed);
        player.restart(setup, level)?;
        Ok(player)
    }

    /// Starts any built-in game in the same memory, with both clocks reset.
    ///
    /// # Errors
    /// As for [`start`](Player::start).
    pub fn restart(&mut self, setup: Setup, level: Level) -> Result<(), Error> {
        let Opened { engine, own } = setup.open().ok_or(Error::NoSuchGame)?;
        self.begin(engine, Some(setup.game), &own, level)?;
        with_game!(self.game, G => G::opening(self, setup));
        Ok(())
    }

    /// How this game began, unless it is one of your own.
    pub fn setup(&self) -> Option<Setup> {
        with_game!(self.game, G => G::setup(self))
    }

    /// Lends the memory that only thinking needs, for other work between moves. The game stays, and
    /// all that was thought is forgotten.
    pub fn lend(&mut self) -> &mut [u64] {
        self.rewind(self.moves);
        let kept = self.layout.front + words::<Move>(self.moves.into());
        &mut self.memory.words_mut()[kept..]
    }

    /// The bytes that it was lent, of which the level may use fewer.
    pub fn memory_lent(&self) -> usize {
        self.memory.bytes()
    }
}
