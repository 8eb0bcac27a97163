//! Starting any built-in game.

use super::{
    Level, Player,
    engine::{Engine, Engines},
    least_memory, plan,
};
use crate::{game::{Error, Move, Oracle}, base::{Memory, arena::words}, registry::{Setup, Builtin}, games::{LONGEST_OWN, with_game}};
use bytemuck::bytes_of;

impl Setup {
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

    /// The most moves that the game is expected to last, which the smallest record holds.
    pub fn length_cap(self) -> Option<u16> {
        self.open().map(|Opened { engine, own }| engine.needs(&own, Oracle::None).length_cap)
    }

    #[inline(never)]
    fn open(&self) -> Option<Opened> {
        with_game!(Some(self.game), G => {
            let (own, mut bytes) = (G::own(*self)?, [0; LONGEST_OWN]);
            bytes[..size_of_val(&own)].copy_from_slice(bytes_of(&own));
            Some(Opened { engine: G::engine::<Engines>(self.game, &own)?, own: bytes })
        })
    }
}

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
        with_game!(self.game, G => {
            G::opening(setup, |mv| _ = self.play(mv));
            Some(())
        });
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
        self.cache.clear();
        let kept = self.layout.front + words::<Move>(self.moves.into());
        &mut self.memory.words_mut()[kept..]
    }

    /// Calls [`Memory::touch`] on the memory that the level uses.
    pub fn touch_memory(&mut self) {
        self.memory.touch(self.level.memory as usize);
    }

    /// The bytes that it was lent, of which the level may use fewer.
    pub fn memory_lent(&self) -> usize {
        self.memory.bytes()
    }
}
