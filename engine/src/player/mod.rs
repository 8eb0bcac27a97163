//! The one object that every port drives.

mod engine;
mod error;
#[cfg(feature = "go")]
mod go;
mod layout;
mod level;
mod memory;
mod method;
mod thought;

pub use error::Error;
pub use level::{BadSetting, Level, Policy, Search};
pub use memory::Memory;
pub use thought::{Progress, Work};

use crate::{
    Move, Outcome, Playout, Rng, Side,
    arena::{read, take},
    clock::{Clock, TimeControl},
    expert::Novice,
};
use core::any::TypeId;
use engine::{Engine, For, Status};
use layout::Layout;
use method::Method;
use thought::{Stage, Thought};

/// Milliseconds that a move is taken to lose on its way to the clock, until told otherwise.
const DEFAULT_LAG: u32 = 50;

/// A game record, two clocks, a level, and the memory to think in. It plays either side.
///
/// ```
/// use plyweight::{Goal, Level, Player, Progress, go::Rules};
/// let mut memory = [0; 6 * 1024 / 8];
/// let mut player = Player::go(&mut memory[..], Rules::default(), Level::LOOKAHEAD, 1)?;
/// player.think(Goal::Move)?;
/// while player.step(1000) == Progress::Thinking {
///     // Poll the keys, feed the watchdog, draw a frame.
/// }
/// player.play(player.best().unwrap())?;
/// # Ok::<(), plyweight::Error>(())
/// ```
///
/// The seed, the level and the calls since the game began decide every move, on any machine,
/// unless it plays against a clock. A call that fails changes nothing.
pub struct Player<'a> {
    memory: Memory<'a>,
    engine: &'static dyn Engine,
    level: Level,
    layout: Layout,
    seed: Rng,
    /// The length of the record.
    moves: u16,
    status: Status,
    thought: Thought,
    control: Option<TimeControl>,
    clocks: Option<[Clock; 2]>,
    lag: u32,
}

impl<'a> Player<'a> {
    /// The longest record that any memory gives, in moves.
    pub const MAX_RECORD: u16 = 4096;

    /// A player of your own game, with light playouts and no oracle. The games of this crate have
    /// their own constructors, which bring more knowledge.
    ///
    /// # Errors
    /// As for [`set_level`](Player::set_level).
    pub fn new<G: Playout>(
        memory: impl Into<Memory<'a>>,
        setup: &G::Setup,
        level: Level,
        seed: u64,
    ) -> Result<Player<'a>, Error> {
        Player::with(
            memory.into(),
            For::<G, Novice>::ENGINE,
            bytemuck::bytes_of(setup),
            level,
            seed,
        )
    }

    /// The least [`Level::memory`] with which [`new`](Player::new) succeeds.
    ///
    /// # Errors
    /// If it would fail with any memory.
    pub fn memory_needed<G: Playout>(setup: &G::Setup, level: Level) -> Result<u32, Error> {
        least_memory(For::<G, Novice>::ENGINE, bytemuck::bytes_of(setup), level)
    }

    fn with(
        memory: Memory<'a>,
        engine: &'static dyn Engine,
        setup: &[u8],
        level: Level,
        seed: u64,
    ) -> Result<Player<'a>, Error> {
        let mut player = Player {
            memory,
            engine,
            level,
            layout: Layout::default(),
            seed: Rng::new(seed),
            moves: 0,
            status: Status { side: Side::Black, outcome: None, moves_left: 0 },
            thought: Thought::idle(Method::Lookahead(Default::default())),
            control: None,
            clocks: None,
            lag: DEFAULT_LAG,
        };
        player.configure(engine, Some(setup), level, 0)?;
        Ok(player)
    }

    /// Lays out the memory afresh, and keeps the first `moves` of the record.
    fn configure(
        &mut self,
        engine: &'static dyn Engine,
        setup: Option<&[u8]>,
        mut level: Level,
        moves: u16,
    ) -> Result<(), Error> {
        let lent = u32::try_from(self.memory.bytes()).unwrap_or(u32::MAX);
        if level.modest {
            level.memory = level.memory.min(lent);
        }
        let memory: &mut [u8] = bytemuck::cast_slice_mut(self.memory.words_mut());
        let layout =
            Layout::new(&engine.needs(setup.unwrap_or(memory), level.oracle), &level, moves)?;
        if level.memory / 8 > lent / 8 {
            return Err(Error::MemoryNotLent { wanted: level.memory, lent });
        }
        if let Some(setup) = setup {
            memory[..setup.len()].copy_from_slice(setup);
        }
        (self.engine, self.level, self.layout) = (engine, level, layout);
        self.rewind(moves);
        Ok(())
    }

    /// Cuts the record to `moves`, and forgets all that was thought.
    fn rewind(&mut self, moves: u16) {
        self.moves = moves;
        self.status = self.engine.replay(self.memory.words_mut(), &self.layout, moves);
        (self.thought.stage, self.thought.method) =
            (Stage::Idle, Method::new(&self.level, &self.layout));
    }

    /// Starts the same game again, with both clocks reset.
    pub fn new_game(&mut self) {
        self.rewind(0);
        self.set_time_control(self.control);
    }

    /// How it searches.
    pub fn level(&self) -> Level {
        self.level
    }

    /// Changes how it searches. The game goes on.
    ///
    /// # Errors
    /// [`Error::TooLittleMemory`], [`Error::MemoryNotLent`], [`Error::TooDeep`] or
    /// [`Error::Unsupported`].
    pub fn set_level(&mut self, level: Level) -> Result<(), Error> {
        self.configure(self.engine, None, level, self.moves)
    }

    /// Changes the seed of the thoughts to come.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = Rng::new(seed);
    }

    /// Says whether [`play`](Player::play) would take a move.
    ///
    /// # Errors
    /// [`Error::Illegal`] or [`Error::RecordFull`].
    pub fn check(&self, mv: Move) -> Result<(), Error> {
        self.engine.check(self.memory.words(), mv)?;
        let capacity = self.layout.record;
        if self.moves < capacity { Ok(()) } else { Err(Error::RecordFull { capacity }) }
    }

    /// Makes a move, and ends any thought. It replays the record twice, to find repetitions
    /// without storing positions.
    ///
    /// # Errors
    /// As for [`check`](Player::check).
    pub fn play(&mut self, mv: Move) -> Result<(), Error> {
        self.check(mv)?;
        let memory = self.memory.words_mut();
        self.moves += 1;
        take::<Move>(&mut &mut memory[self.layout.front..], self.moves.into())
            [usize::from(self.moves) - 1] = mv;
        self.status = self.engine.replay(memory, &self.layout, self.moves);
        self.thought.stage = Stage::Idle;
        if let Some(tree) = self.thought.method.tree_mut() {
            tree.advance(&mut memory[self.layout.search_at()..], mv);
        }
        Ok(())
    }

    /// Takes back the last move, and returns it.
    ///
    /// # Errors
    /// [`Error::NothingToUndo`].
    pub fn undo(&mut self) -> Result<Move, Error> {
        let &last = self.record().last().ok_or(Error::NothingToUndo)?;
        self.rewind(self.moves - 1);
        Ok(last)
    }

    /// The moves so far.
    pub fn record(&self) -> &[Move] {
        read(&mut &self.memory.words()[self.layout.front..], self.moves.into())
    }

    /// The most moves that the record holds.
    pub fn record_capacity(&self) -> usize {
        self.layout.record.into()
    }

    /// The current position, if the game is a `G`.
    pub fn position<G: Playout>(&self) -> Option<&G> {
        (self.engine.game() == TypeId::of::<G>()).then(|| engine::root(self.memory.words()))
    }

    /// Whose turn it is.
    pub fn side_to_move(&self) -> Side {
        self.status.side
    }

    /// The result by the rules alone, once the game is over. In Go that takes every stone to be
    /// alive; thinking about [`Goal::Score`](crate::Goal::Score) finds the dead ones.
    pub fn outcome(&self) -> Option<Outcome> {
        self.status.outcome
    }

    /// Visits the legal moves of the side to move.
    pub fn legal_moves(&self, mut visit: impl FnMut(Move)) {
        self.engine.legal_moves(self.memory.words(), &mut visit);
    }

    /// Gives both sides fresh clocks, now and at each new game. `None` plays without a clock.
    pub fn set_time_control(&mut self, control: Option<TimeControl>) {
        (self.control, self.clocks) = (control, control.map(|control| [Clock::new(control); 2]));
    }

    /// A side's clock, if there is a time control. Keep both up to date before each thought, with
    /// [`Clock::charge`] or [`Clock::set`].
    pub fn clock_mut(&mut self, side: Side) -> Option<&mut Clock> {
        self.clocks.as_mut().map(|clocks| &mut clocks[side.index()])
    }

    /// Sets the milliseconds that a move may lose between the end of its thought and the clock: a
    /// slow link, and the longest step. It starts at 50.
    pub fn set_lag(&mut self, milliseconds: u32) {
        self.lag = milliseconds;
    }
}

fn least_memory(engine: &dyn Engine, setup: &[u8], level: Level) -> Result<u32, Error> {
    match Layout::new(&engine.needs(setup, level.oracle), &Level { memory: 0, ..level }, 0) {
        Err(Error::TooLittleMemory { needed, .. }) => Ok(needed),
        other => other.map(|_| 0),
    }
}
