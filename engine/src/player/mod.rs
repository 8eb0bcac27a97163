//! The one object that every port drives.

mod book;
mod bot;
mod diagram;
mod engine;
mod findings;
mod go;
mod layout;
mod level;
mod look;
mod method;
mod replay;
mod save;
mod setup;
mod thought;
mod variants;

pub use bot::Bot;
pub use findings::SearchStats;
pub use level::{BadSetting, Evaluation, Level, Policy, Search};
pub use save::Save;
pub use thought::Progress;

use crate::{game::{Error, Move, Outcome, Playout, Side, Novice}, registry::GameName, base::{Memory, Rng, arena::{read, take}}, player::{book::Book, clock::{Clock, TimeControl}}, search::Deepening};
use core::any::TypeId;
use engine::{Engine, For, Status};
use layout::{Layout, Needs};
use method::AnySearch;
use replay::Cache;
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
    /// `None` for a game of the caller's own.
    game: Option<GameName>,
    level: Level,
    layout: Layout,
    seed: Rng,
    /// The length of the record.
    moves: u16,
    status: Status,
    cache: Cache,
    thought: Thought,
    /// A clock as it is when a game starts.
    fresh_clock: Option<Clock>,
    /// Both clocks, once either differs from a fresh one.
    clocks: Option<[Clock; 2]>,
    lag: u32,
    /// A book of the caller's own.
    book: Option<Book<'a>>,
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
        let engine = For::<G, Novice>::ENGINE;
        let mut player = Player::blank(memory.into(), engine, seed);
        player.begin(engine, None, bytemuck::bytes_of(setup), level)?;
        Ok(player)
    }

    /// The least [`Level::memory`] with which [`new`](Player::new) succeeds.
    ///
    /// # Errors
    /// If it would fail with any memory.
    pub fn memory_needed<G: Playout>(setup: &G::Setup, level: Level) -> Result<u32, Error> {
        least_memory(For::<G, Novice>::ENGINE, bytemuck::bytes_of(setup), level)
    }

    /// A player that is of no use until a game has begun.
    fn blank(memory: Memory<'a>, engine: &'static dyn Engine, seed: u64) -> Player<'a> {
        Player {
            memory,
            engine,
            game: None,
            level: Level::LOOKAHEAD,
            layout: Layout::EMPTY,
            seed: Rng::new(seed),
            moves: 0,
            status: Status { side: Side::Black, outcome: None, moves_left: 0 },
            cache: Cache::default(),
            thought: Thought::idle(AnySearch::Lookahead(Default::default())),
            fresh_clock: None,
            clocks: None,
            lag: DEFAULT_LAG,
            book: None,
        }
    }

    /// Starts a game, whatever was played before. Inlined, a constant game's needs are constants.
    #[inline(always)]
    fn begin(
        &mut self,
        engine: &'static dyn Engine,
        game: Option<GameName>,
        setup: &[u8],
        mut level: Level,
    ) -> Result<(), Error> {
        let layout = plan(&engine.needs(setup, level.oracle), &mut level, self.memory.bytes(), 0)?;
        self.adopt(engine, game, setup, level, layout);
        self.rewind(0);
        Ok(())
    }

    /// Takes on a new game's set-up and layout. The record and the position are still to be made.
    fn adopt(
        &mut self,
        engine: &'static dyn Engine,
        game: Option<GameName>,
        setup: &[u8],
        level: Level,
        layout: Layout,
    ) {
        self.write_setup(setup);
        (self.engine, self.game, self.level, self.layout) = (engine, game, level, layout);
        self.reset_clocks();
    }

    fn write_setup(&mut self, setup: &[u8]) {
        bytemuck::cast_slice_mut(self.memory.words_mut())[..setup.len()].copy_from_slice(setup);
    }

    /// Cuts the record to `moves`, and forgets all that was thought.
    fn rewind(&mut self, moves: u16) {
        self.cache.clear();
        self.truncate(moves);
    }

    /// The same, where nothing else has changed since the last move.
    pub(crate) fn truncate(&mut self, moves: u16) {
        self.moves = moves;
        self.cache.truncate(moves);
        self.status =
            self.engine.replay(self.memory.words_mut(), &self.layout, moves, &mut self.cache);
        (self.thought.stage, self.thought.method) = (Stage::Idle, AnySearch::new(&self.layout));
    }

    /// Empties the record, and resets both clocks. A handicap is part of the record, so to have it
    /// again, call [`restart`](Player::restart).
    pub fn new_game(&mut self) {
        self.rewind(0);
        self.reset_clocks();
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
    pub fn set_level(&mut self, mut level: Level) -> Result<(), Error> {
        let setup = bytemuck::cast_slice(self.memory.words());
        self.layout =
            plan(&self.engine.needs(setup, level.oracle), &mut level, setup.len(), self.moves)?;
        self.level = level;
        self.rewind(self.moves);
        Ok(())
    }

    /// Changes the level's counts and time, which need no other memory, and keeps what it has learnt.
    pub(crate) fn set_limits(&mut self, depth: Option<u8>, nodes: Option<u32>, time: Option<u32>) {
        (self.level.nodes, self.level.time) = (nodes, time);
        if !matches!(self.layout.kind, Search::Amaf | Search::Lookahead) {
            (self.level.depth, self.layout.depth) = (depth, depth.unwrap_or(Deepening::MAX_DEPTH));
        }
    }

    /// Changes the seed of the thoughts to come.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = Rng::new(seed);
    }

    /// Changes the seed by something that differs from game to game, such as the time.
    pub(crate) fn stir(&mut self, noise: u32) {
        self.seed = self.seed.branch(noise);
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

    /// Makes a move, and ends any thought. Without the `fast-record` feature it replays the whole
    /// record twice, to find repetitions.
    ///
    /// # Errors
    /// As for [`check`](Player::check).
    pub fn play(&mut self, mv: Move) -> Result<(), Error> {
        self.check(mv)?;
        let memory = self.memory.words_mut();
        self.moves += 1;
        take::<Move>(&mut &mut memory[self.layout.front..], self.moves.into())
            [usize::from(self.moves) - 1] = mv;
        self.status = self.engine.replay(memory, &self.layout, self.moves, &mut self.cache);
        self.thought.stage = Stage::Idle;
        if let Some(tree) = self.thought.method.tree_mut() {
            tree.advance(&mut memory[self.layout.search_at()..], mv);
        }
        Ok(())
    }

    /// Takes back the last entry of the record, and returns it. That may be a handicap's set-up,
    /// for which [`last_move_info`](Player::last_move_info) is `None`.
    ///
    /// # Errors
    /// [`Error::NothingToUndo`].
    pub fn undo(&mut self) -> Result<Move, Error> {
        let &last = self.record().last().ok_or(Error::NothingToUndo)?;
        self.truncate(self.moves - 1);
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
        self.fresh_clock = control.map(Clock::new);
        self.reset_clocks();
    }

    fn reset_clocks(&mut self) {
        self.clocks = None;
    }

    /// A side's clock, if there is a time control. Keep both up to date before each thought, with
    /// [`Clock::charge`] or [`Clock::set`].
    pub fn clock_mut(&mut self, side: Side) -> Option<&mut Clock> {
        Some(&mut self.clocks.get_or_insert([self.fresh_clock?; 2])[side.index()])
    }

    pub(crate) fn lag(&self) -> u32 {
        self.lag
    }

    /// Sets the milliseconds that a move may lose between the end of its thought and the clock: a
    /// slow link, and the longest step. It starts at 50.
    pub fn set_lag(&mut self, milliseconds: u32) {
        self.lag = milliseconds;
    }
}

/// Shares out `lent` bytes, with room for a record of `moves`. A modest level is cut down to them.
fn plan(needs: &Needs, level: &mut Level, lent: usize, moves: u16) -> Result<Layout, Error> {
    let lent = u32::try_from(lent).unwrap_or(u32::MAX);
    if level.shrink_to_fit {
        level.memory = level.memory.min(lent);
    }
    let layout = Layout::new(needs, level, moves)?;
    if level.memory / 8 > lent / 8 {
        return Err(Error::MemoryNotLent { wanted: level.memory, lent });
    }
    Ok(layout)
}

fn least_memory(engine: &dyn Engine, setup: &[u8], level: Level) -> Result<u32, Error> {
    match Layout::new(&engine.needs(setup, level.oracle), &Level { memory: 0, ..level }, 0) {
        Err(Error::TooLittleMemory { needed, .. }) => Ok(needed),
        other => other.map(|_| 0),
    }
}
