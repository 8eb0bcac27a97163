//! The player of Planet Wars, whose turns are sets of orders and not moves.

use crate::{
    base::{Budget, Memory, Rng},
    game::{Choice, Error, Oracle, Planner, Side},
    games::planet_wars::{
        BadState, Fleet, Order, Planet, PlannerState, Refusal, State, Strategist, Tuning,
    },
    search::{Allowance, Evaluation, Lattice, Level, Policy, Progress, Rank, Search, Shape},
};

/// The nodes a turn of `micro`, `pocket` and `max`.
const NODES: [u32; 3] = [300, 3000, 10_000];
/// Plies, unless the level has a depth. Narrow lines that go deeper play no better.
const DEPTH: u8 = 8;
/// The nodes that list plans, at least. Until then the planner's own move is the best.
const LISTING: u32 = 64;
/// The fewest milliseconds that are left unused, for the last step and the way to the referee.
const MARGIN: u32 = 20;
/// The fewest plans that a search has room for, and the most that it lists.
const PLANS: [usize; 2] = [16, 512];

/// A level, a state, and the memory to think in. It plays either side.
///
/// ```
/// use plyweight::{Level, Progress, Side, planet_wars::Bot};
/// let mut memory = vec![0; 48 * 1024 / 8];
/// let mut bot = Bot::new(&mut memory[..], Level::POCKET, 1)?;
/// bot.read("P 0 0 1 50 5\nP 0 20 2 50 5\nP 3 0 0 10 4")?;
/// bot.think(Side::Black, 200)?;
/// while bot.step(1000) == Progress::Thinking {}
/// assert!(bot.orders().any(|order| order.destination == 2 && order.ships > 10));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// The seed, the level and the arguments of [`think`](Bot::think) decide the orders for a state, on
/// any machine, unless the level's time runs out.
pub struct Bot<'a> {
    state: State<'a>,
    level: Level,
    seed: Rng,
    tuning: &'a Tuning,
    stage: Stage,
    planner_state: PlannerState,
    search: Lattice,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// There are no orders.
    Idle,
    Planning,
    Searching,
    Done,
}

impl<'a> Bot<'a> {
    /// The least [`Level::memory`] for a map with this many planets and this longest trip.
    pub fn memory_needed(planets: u8, longest_trip: u8) -> u32 {
        (State::memory_needed(planets, longest_trip) + 8 * words(planets, longest_trip, PLANS[0]))
            as u32
    }

    /// A bot whose state has no planets yet. The levels up to `club` plan with no search.
    ///
    /// # Errors
    /// [`Error::MemoryNotLent`], [`Error::TooDeep`], or [`Error::Unsupported`] for any search but
    /// [`Search::AlphaBeta`], which is the lattice search.
    pub fn new(memory: impl Into<Memory<'a>>, level: Level, seed: u64) -> Result<Bot<'a>, Error> {
        let memory = memory.into();
        Bot::check(level, memory.bytes())?;
        Ok(Bot {
            state: State::within(memory, level.memory as usize),
            level,
            seed: Rng::new(seed),
            tuning: &Tuning::FITTED,
            stage: Stage::Idle,
            planner_state: PlannerState::default(),
            search: Lattice::default(),
        })
    }

    /// Says whether [`new`](Bot::new) would succeed with `lent` bytes of memory.
    ///
    /// # Errors
    /// As for that.
    pub fn check(level: Level, lent: usize) -> Result<(), Error> {
        let (wanted, limit) = (level.memory, Lattice::MAX_PLIES as u8);
        let is_plain = (level.policy, level.evaluation) == (Policy::Light, Evaluation::Tuned)
            && level.oracle != Oracle::Rules
            && level.playouts.is_none();
        if !is_plain || !matches!(level.search, Search::Auto | Search::AlphaBeta) {
            Err(Error::Unsupported)
        } else if level.depth.is_some_and(|depth| depth == 0 || depth > limit) {
            Err(Error::TooDeep { limit })
        } else if !level.shrink_to_fit && wanted as usize / 8 > lent / 8 {
            Err(Error::MemoryNotLent { wanted, lent: lent as u32 })
        } else {
            Ok(())
        }
    }

    /// Plays with other constants.
    #[cfg(feature = "training")]
    pub fn set_tuning(&mut self, tuning: &'a Tuning) {
        self.tuning = tuning;
    }

    /// The state that it thinks about.
    pub fn state(&self) -> &State<'a> {
        &self.state
    }

    /// As [`State::read`]. Any change to the state drops the thought and its orders.
    ///
    /// # Errors
    /// As for that.
    pub fn read(&mut self, text: impl AsRef<[u8]>) -> Result<(), BadState> {
        self.state.read(text).map(|()| self.stage = Stage::Idle)
    }

    /// As [`State::set`].
    ///
    /// # Errors
    /// As for that.
    pub fn set(
        &mut self,
        planets: impl Iterator<Item = Planet> + Clone,
        fleets: impl Iterator<Item = Fleet> + Clone,
    ) -> Result<(), BadState> {
        self.state.set(planets, fleets).map(|()| self.stage = Stage::Idle)
    }

    /// As [`State::launch`].
    ///
    /// # Errors
    /// As for that.
    pub fn launch(&mut self, side: Side, order: Order) -> Result<(), Refusal> {
        self.state.launch(side, order).map(|()| self.stage = Stage::Idle)
    }

    /// As [`State::advance`].
    pub fn advance(&mut self) {
        self.state_mut().advance();
    }

    pub(crate) fn state_mut(&mut self) -> &mut State<'a> {
        self.stage = Stage::Idle;
        &mut self.state
    }

    /// Starts thinking for a side, in a game that has `turns_left` to go, this one among them.
    /// The work happens in [`step`](Bot::step).
    ///
    /// # Errors
    /// [`Refusal::NoPlanets`] or [`Refusal::TooLittleMemory`].
    pub fn think(&mut self, side: Side, turns_left: u16) -> Result<(), Refusal> {
        let (planets, longest) = (self.state.planets().len() as u8, self.state.longest_trip());
        self.state.planet(0).ok_or(Refusal::NoPlanets)?;
        let mut shape = self.shape();
        let fits = |plans: &usize| words(planets, longest, *plans) <= self.state.spare().len();
        shape.plans = (PLANS[0]..=PLANS[1])
            .step_by(PLANS[0])
            .take_while(fits)
            .last()
            .ok_or(Refusal::TooLittleMemory { needed: Bot::memory_needed(planets, longest) })?;
        let (mut rng, (state, memory)) = (self.seed.branch(turns_left.into()), self.state.split());
        self.planner_state = PlannerState::begin(
            (&state, side, turns_left),
            (memory, shape.plans),
            &mut rng,
            self.tuning,
        );
        self.search = Lattice::new(shape);
        self.stage = match shape.nodes {
            // Most blunders are a turn with no orders.
            _ if rng.below(100) < self.level.blunder_percent().into() && rng.below(8) > 0 => {
                Stage::Done
            }
            0 => Stage::Planning,
            _ => Stage::Searching,
        };
        Ok(())
    }

    fn shape(&self) -> Shape {
        let (level, tuning) = (&self.level, self.tuning);
        let nodes = level.nodes.unwrap_or(match level.rank {
            Some(Rank::Beginner | Rank::Casual | Rank::Club) if level.depth.is_none() => 0,
            Some(Rank::Micro) => NODES[0],
            Some(Rank::Max) => NODES[2],
            None if level.time.is_some() => NODES[2],
            _ => NODES[1],
        });
        Shape {
            nodes,
            listing: (nodes.min(1 << 20) * tuning.listing as u32).div_ceil(64).max(LISTING),
            plans: 0,
            depth: level.depth.unwrap_or(DEPTH),
            blend: tuning.blend.into(),
            keep: tuning.keep as usize,
        }
    }

    /// Thinks for about `budget` units of work, as [`Player::step`](crate::Player::step) does. A
    /// piece of work is a few nodes, each of 1,024 units.
    pub fn step(&mut self, budget: u32) -> Progress {
        if self.stage == Stage::Searching {
            let (memory, budget) = (&mut self.state.split().1, &mut Budget::new(budget));
            let mut planner = Strategist::open(&mut self.planner_state, memory, self.tuning);
            if self.search.step(&mut planner, memory, budget).is_none() {
                return Progress::Thinking;
            }
        }
        self.stop();
        Progress::Done
    }

    /// Ends the thought now, with the best orders so far.
    pub fn stop(&mut self) {
        if matches!(self.stage, Stage::Planning | Stage::Searching) {
            let memory = &mut self.state.split().1;
            let mut planner = Strategist::open(&mut self.planner_state, memory, self.tuning);
            planner.rewind(0);
            match self.search.best(&planner, LISTING) {
                Some(plan) => planner.play_plan(plan),
                None => _ = planner.reply(0, 0, Choice::Best),
            }
            self.stage = Stage::Done;
        }
    }

    /// Tells the bot how many milliseconds have passed since the turn began. Call it between steps
    /// if the level has a time: the thought ends with an eighth of that to spare, or of a short
    /// time up to half.
    pub fn elapsed(&mut self, milliseconds: u32) {
        if self.level.time.is_some_and(|time| {
            milliseconds >= Allowance::capped(time, time).min(time - MARGIN.min(time / 2))
        }) {
            self.stop();
        }
    }

    /// The orders of the thought that has ended. They are legal, in any order. Until then there are
    /// none, which is legal too.
    pub fn orders(&self) -> impl Iterator<Item = Order> {
        let is_done = self.stage == Stage::Done;
        is_done.then(|| self.planner_state.orders(self.state.spare())).into_iter().flatten()
    }

    /// The nodes of the last thought.
    pub fn nodes(&self) -> u32 {
        self.search.nodes()
    }
}

fn words(planets: u8, longest_trip: u8, plans: usize) -> usize {
    PlannerState::words(planets, longest_trip, plans) + Lattice::words(plans)
}
