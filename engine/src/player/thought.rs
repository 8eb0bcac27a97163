//! Thinking about one position: the expert's review, then the search, against the clock.

use super::{Error, Player, Policy, Search, method::Method};

use crate::{
    Candidate, Goal, Move, Rng,
    budget::Budget,
    clock::Allowance,
    expert::{Advice, Brief},
    log::log,
    search::{Limits, Lookahead},
};

/// Simulations a move when nothing else limits them.
const DEFAULT_SIMULATIONS: u32 = 1000;
/// However much a clock has, a move takes no more milliseconds, unless the level has a time.
const LONGEST_PLAN: u32 = 60_000;
/// A slip is one of this many of the oracle's favourites.
const SLIP_CHOICES: u16 = 8;
/// Two AMAF win rates this close, out of 10,000, leave the best move unsettled.
const CLOSE_RATES: u16 = 50;

/// Whether a thought needs more steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Progress {
    /// It does.
    Thinking,
    /// It does not, or there is none.
    Done,
}

/// What the current or last thought has cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Work {
    /// The search's playouts, or its descents of the tree.
    pub simulations: u32,
    /// Moves made by the alpha-beta.
    pub nodes: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// No thought has begun since the position or the level changed.
    Idle,
    Review,
    Search,
    Done,
}

pub(super) struct Thought {
    pub stage: Stage,
    pub method: Method,
    pub brief: Brief,
    pub policy: Policy,
    pub rng: Rng,
    advice: Advice,
    /// Stands in until the search has a move.
    fallback: Option<Move>,
}

impl Thought {
    pub fn idle(method: Method) -> Thought {
        Thought {
            stage: Stage::Idle,
            method,
            brief: Brief { goal: Goal::Move, oracle: crate::Oracle::None, hurried: false },
            policy: Policy::Light,
            rng: Rng::new(0),
            advice: Advice::default(),
            fallback: None,
        }
    }

    /// Ends the review. `forced` says that the position has one candidate.
    pub fn heed(&mut self, advice: Advice, forced: bool) {
        self.advice = advice;
        let obvious = advice.decided.is_some() || forced && !advice.may_pass;
        let done = self.brief.goal == Goal::Score || obvious && self.brief.goal.is_playing();
        self.stage = if done { Stage::Done } else { Stage::Search };
        if let Some(tree) = self.method.tree_mut() {
            tree.may_pass = advice.may_pass;
        }
    }
}

impl Player<'_> {
    /// Starts thinking about the current position, and drops any thought in progress. The work
    /// happens in [`step`](Player::step).
    ///
    /// # Errors
    /// [`Error::GameOver`], unless the goal is the score.
    pub fn think(&mut self, goal: Goal) -> Result<(), Error> {
        if goal != Goal::Score && self.status.outcome.is_some() {
            return Err(Error::GameOver);
        }
        let (level, memory) = (&self.level, self.memory.words_mut());
        memory[self.layout.notes_at..][..self.layout.notes].fill(0);
        let thought = &mut self.thought;
        (thought.stage, thought.advice) = (Stage::Review, Advice::default());
        thought.brief = Brief { goal, oracle: level.oracle, hurried: false };
        (thought.policy, thought.rng) = (level.policy, self.seed.branch(self.moves.into()));
        thought.fallback =
            (goal != Goal::Score).then(|| self.engine.any_move(memory, &mut thought.rng));
        let timed = level.time.is_some() || self.clocks.is_some() && goal.is_playing();

        let mut count = level.playouts;
        if level.search == Search::Tree {
            let lesser = count.zip(level.nodes).map(|(playouts, nodes)| playouts.min(nodes));
            count = lesser.or(count).or(level.nodes).or(level.effort.map(u32::from));
        }
        let unset = if timed { u32::MAX } else { DEFAULT_SIMULATIONS };
        let limits = Limits {
            simulations: if goal == Goal::Watch { u32::MAX } else { count.unwrap_or(unset).max(1) },
            nodes: level.nodes.unwrap_or(u32::MAX),
            depth: self.layout.depth,
            length_cap: self.layout.length_cap,
        };
        let playing = goal.is_playing();
        if let Some(lookahead) = thought.method.lookahead_mut() {
            *lookahead = Lookahead::new(limits);
        } else if let Some(tree) = thought.method.tree_mut() {
            tree.begin(limits);
            tree.thrifty = playing;
            if playing && thought.rng.below(100) < level.slips.into() {
                tree.slip = Some(thought.rng.below(SLIP_CHOICES) as u8);
            }
        }
        Ok(())
    }

    /// Thinks for about `budget` units of work. A unit is about one move made, or 450 Cortex-M0
    /// instructions. A step may run over by one piece of work, such as a row of a network layer.
    ///
    /// How the work is cut into steps never changes the result.
    pub fn step(&mut self, budget: u32) -> Progress {
        if self.is_thinking() {
            let (memory, budget) = (self.memory.words_mut(), &mut Budget::new(budget));
            if self.engine.step(memory, &self.layout, &mut self.thought, budget).is_none() {
                return Progress::Thinking;
            }
            self.stop();
        }
        Progress::Done
    }

    /// Steps until the thought is done, and returns [`best`](Player::best). That never happens
    /// for [`Goal::Watch`], nor when only a clock limits the work.
    pub fn finish(&mut self) -> Option<Move> {
        while self.step(1 << 20) == Progress::Thinking {}
        self.best()
    }

    /// Ends the thought now. [`best`](Player::best) is the best move so far.
    pub fn stop(&mut self) {
        if self.is_thinking() {
            self.thought.stage = Stage::Done;
            log!("move {=u16}: {} after {}", self.moves + 1, self.best(), self.work());
        }
    }

    /// Tells the player how many milliseconds have passed since [`think`](Player::think). Call it
    /// between steps when there is a clock or a time a move: the thought ends when its time is up.
    pub fn elapsed(&mut self, milliseconds: u32) {
        let Some(Allowance { target, limit }) = self.allowance().filter(|_| self.is_thinking())
        else {
            return;
        };
        self.thought.brief.hurried = milliseconds > target / 2;
        if milliseconds > limit {
            return self.stop();
        }
        // The lookahead keeps a quarter of the time for its alpha-beta.
        let past = |time: u32| milliseconds > time - time / 4;
        if let Some(tree) = self.thought.method.tree() {
            if milliseconds > target && !tree.is_unsettled(self.tables()) {
                self.stop();
            }
        } else if self.thought.method.lookahead().is_some_and(Lookahead::wants_playouts)
            && (past(limit) || past(target) && !self.has_close_rates())
            && let Some(lookahead) = self.thought.method.lookahead_mut()
        {
            lookahead.hurry();
        }
    }

    /// The best move so far. It is legal, and there is one from [`think`](Player::think) on,
    /// unless the goal is the score.
    pub fn best(&self) -> Option<Move> {
        let thought = &self.thought;
        let fallback = thought.fallback.filter(|_| thought.stage != Stage::Idle)?;
        thought.advice.decided.or(thought.method.best(self.tables())).or(Some(fallback))
    }

    /// Whether the last thought found the game lost beyond doubt, so that resigning is polite.
    pub fn is_hopeless(&self) -> bool {
        let mut hope = 0;
        self.candidates(|candidate| hope = hope.max(candidate.win_rate));
        self.thought.stage == Stage::Done
            && self.thought.advice.hopeless
            && hope <= self.hopeless_rate()
    }

    /// The lookahead's priors squeeze its rates into the upper half.
    fn hopeless_rate(&self) -> u16 {
        let squeezed =
            self.level.search != Search::Tree && self.level.oracle != crate::Oracle::None;
        if squeezed { 5500 } else { 1000 }
    }

    /// Visits what the search has found about each move that it considered, in no set order.
    pub fn candidates(&self, mut visit: impl FnMut(Candidate)) {
        if self.thought.stage != Stage::Idle {
            self.engine.report(self.memory.words(), &self.layout, &self.thought.method, &mut visit);
        }
    }

    /// Visits `first` and the moves that the tree expects after it.
    pub fn line(&self, first: Move, mut visit: impl FnMut(Move)) {
        visit(first);
        if let Some(tree) = self.thought.method.tree() {
            tree.replies(self.tables(), first, &mut visit);
        }
    }

    /// What the current or last thought has cost.
    pub fn work(&self) -> Work {
        match &self.thought.method {
            Method::Lookahead(search) => {
                Work { simulations: search.playouts, nodes: search.nodes() }
            }
            Method::Tree(tree) => Work { simulations: tree.simulations, nodes: 0 },
        }
    }

    /// How much of its work the thought has done, in hundredths, for a progress bar. It may end
    /// early. A count, and a search that only a clock limits, stay at 0 until they are done.
    pub fn percent_done(&self) -> u8 {
        let planned = match &self.thought.method {
            Method::Lookahead(search) => search.limits.simulations,
            Method::Tree(tree) => tree.limits.simulations,
        };
        let shift = if planned >> 24 == 0 { 0 } else { 8 };
        match self.thought.stage {
            Stage::Idle | Stage::Review => 0,
            Stage::Search => {
                (99 * (self.work().simulations.min(planned) >> shift) / (planned >> shift).max(1))
                    as u8
            }
            Stage::Done => 100,
        }
    }

    fn is_thinking(&self) -> bool {
        matches!(self.thought.stage, Stage::Review | Stage::Search)
    }

    fn tables(&self) -> &[u64] {
        &self.memory.words()[self.layout.search_at()..]
    }

    fn has_close_rates(&self) -> bool {
        let (mut first, mut second) = (0, 0);
        self.candidates(|Candidate { win_rate, .. }| {
            (first, second) = (first.max(win_rate), second.max(first.min(win_rate)));
        });
        first - second < CLOSE_RATES && (500..9500).contains(&first)
    }

    fn allowance(&self) -> Option<Allowance> {
        let (side, goal) = (self.status.side, self.thought.brief.goal);
        let clocks = self.clocks.as_ref().filter(|_| goal.is_playing());
        let planned = clocks.map(|clocks| {
            clocks[side.index()].allowance(
                self.status.moves_left,
                self.lag,
                &clocks[(!side).index()],
            )
        });
        let cap = self.level.time.filter(|_| !matches!(goal, Goal::Score | Goal::Watch));
        let cap = cap.map(|time| time - self.lag.min(time / 8));
        planned.map(|plan| plan.within(cap.unwrap_or(LONGEST_PLAN))).or(cap.map(Allowance::fixed))
    }
}
