//! Thinking about one position: the expert's review, then the search, against the clock.

use super::{Error, Evaluation, Level, Player, Policy, Search, book::HAS_BOOKS, method::AnySearch};
use crate::{search::{Candidate, Evaluator, Limits, Lookahead, Minimax}, game::{Goal, Move, Oracle, Advice, Request}, base::{Rng, Budget, log::log}, player::clock::Allowance, games::HAS_EVALUATION};

/// Simulations a move when nothing else limits them.
const DEFAULT_SIMULATIONS: u32 = 1000;
/// However much a clock has, a move takes no more milliseconds, unless the level has a time.
const LONGEST_PLAN: u32 = 60_000;
/// A slip is one of this many of the oracle's favourites.
const BLUNDER_CHOICES: u16 = 8;
/// With no network, a named level makes this many playouts for each of its evaluations.
const PLAYOUTS_AN_EVALUATION: u32 = 40;
/// The noise in an evaluation, in 16ths of the game's unit: to vary the games, and in a slip.
const NOISE: [u8; 2] = [1, 128];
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
    pub method: AnySearch,
    pub request: Request,
    pub policy: Policy,
    pub rng: Rng,
    /// The length of the record.
    pub moves: u16,
    /// The moves of it whose positions have been noted, in a game with repetitions.
    pub replayed: u16,
    pub advice: Advice,
    /// Stands in until the search has a move.
    pub fallback: Move,
    /// How many moves are worth searching.
    pub candidates: u16,
}

impl Thought {
    pub fn idle(method: AnySearch) -> Thought {
        Thought {
            stage: Stage::Idle,
            method,
            request: Request { goal: Goal::Move, oracle: Oracle::None, hurried: false },
            policy: Policy::Light,
            rng: Rng::new(0),
            moves: 0,
            replayed: 0,
            advice: Advice::default(),
            fallback: Move::default(),
            candidates: 0,
        }
    }

    /// Ends the review.
    pub fn heed(&mut self, advice: Advice) {
        self.advice = advice;
        let obvious = advice.decided.is_some() || self.candidates == 1 && !advice.may_pass;
        let done = self.request.goal == Goal::Score || obvious && self.request.goal.is_playing();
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
        self.cache.give_way_to_search();
        let (level, memory) = (&self.level, self.memory.words_mut());
        memory[self.layout.scratch_at..][..self.layout.scratch].fill(0);
        let thought = &mut self.thought;
        (thought.stage, thought.advice) = (Stage::Review, Advice::default());
        if HAS_EVALUATION {
            (thought.moves, thought.replayed) = (self.moves, 0);
        }
        thought.request = Request { goal, oracle: self.layout.oracle, hurried: false };
        (thought.policy, thought.rng) = (level.policy, self.seed.branch(self.moves.into()));
        if goal != Goal::Score {
            (thought.fallback, thought.candidates) = self.engine.any_move(memory, &mut thought.rng);
        }
        let timed = level.time.is_some() || self.fresh_clock.is_some() && goal.is_playing();

        let mut count = level.playouts;
        if thought.method.tree().is_some() {
            let lesser = count.zip(level.nodes).map(|(playouts, nodes)| playouts.min(nodes));
            let scale =
                if self.layout.oracle == Oracle::Network { 1 } else { PLAYOUTS_AN_EVALUATION };
            count = lesser
                .or(count)
                .or(level.nodes)
                .or(level.effort.map(|effort| scale * u32::from(effort)));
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
            tree.stops_early = playing;
            if playing && thought.rng.below(100) < level.slips.into() {
                tree.blunder = Some(thought.rng.below(BLUNDER_CHOICES) as u8);
            }
        } else if HAS_EVALUATION {
            self.begin_classical(limits, timed);
        }
        if HAS_BOOKS
            && playing
            && let Some(mv) = self.book_move()
        {
            self.thought.heed(Advice { decided: Some(mv), ..Advice::default() });
        }
        Ok(())
    }

    /// Works out what the level means to a search with an evaluation.
    fn begin_classical(&mut self, limits: Limits, timed: bool) {
        let needs = self.engine.needs(bytemuck::cast_slice(self.memory.words()), Oracle::None);
        let (level, thought) = (&self.level, &mut self.thought);
        let ([micro, pocket], goal) =
            (needs.classical.map_or([0; 2], |traits| traits.nodes), thought.request.goal);
        let slips = goal.is_playing() && thought.rng.below(100) < level.slips.into();
        let is_endless = goal == Goal::Watch || timed && level.effort.is_none();
        let (nodes, depth) = match level.effort {
            _ if slips => (u32::MAX, 1),
            _ if is_endless || level.nodes.is_some() || level.depth.is_some() => {
                (limits.nodes, limits.depth)
            }
            effort if effort == Level::CLUB.effort => (micro, 2),
            effort if effort == Level::MICRO.effort => (micro, limits.depth),
            effort if effort == Level::MAX.effort => (10 * pocket, limits.depth),
            _ => (pocket, limits.depth),
        };
        let (limits, is_baseline) =
            (Limits { nodes, depth, ..limits }, level.evaluation == Evaluation::Baseline);
        let noise = if is_baseline && !slips { 0 } else { NOISE[usize::from(slips)] };
        let evaluator = Evaluator {
            salt: self.seed.branch(!0).below(!0),
            noise,
            is_baseline,
            ..Evaluator::default()
        };
        if let Some(search) = thought.method.deepening_mut() {
            search.begin(limits, evaluator);
        } else if let Some(search) = thought.method.minimax_mut() {
            let is_breadth_first = self.layout.kind == Search::BreadthFirst;
            *search = Minimax { limits, evaluator, is_breadth_first, ..Minimax::default() };
        }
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
        self.thought.request.hurried = milliseconds > target / 2;
        // Until its first ply is done, which takes next to no time, it has only a random move.
        let is_blind = self.thought.method.deepening().is_some_and(|search| search.depth() == 0);
        if is_blind {
            return;
        } else if milliseconds > limit {
            return self.stop();
        }
        // The lookahead keeps a quarter of the time for its alpha-beta.
        let past = |time: u32| milliseconds > time - time / 4;
        if let Some(tree) = self.thought.method.tree() {
            if milliseconds > target && !tree.is_unsettled(self.tables()) {
                self.stop();
            }
        } else if self.thought.method.minimax().is_some() && milliseconds > target {
            self.stop();
        } else if let Some(search) = self.thought.method.deepening_mut() {
            // A deeper search takes about as long as all before it.
            search.hurried = milliseconds > target / 2;
            if milliseconds > target && !search.is_unsettled() {
                self.stop();
            }
        } else if self.thought.method.lookahead().is_some_and(Lookahead::wants_playouts)
            && (past(limit) || past(target) && !self.has_close_rates())
            && let Some(lookahead) = self.thought.method.lookahead_mut()
        {
            lookahead.hurry();
        }
    }

    fn is_thinking(&self) -> bool {
        matches!(self.thought.stage, Stage::Review | Stage::Search)
    }

    pub(super) fn tables(&self) -> &[u64] {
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
        let (side, goal) = (self.status.side, self.thought.request.goal);
        let clocks =
            self.clocks.or(self.fresh_clock.map(|clock| [clock; 2])).filter(|_| goal.is_playing());
        let planned = clocks.map(|clocks| {
            clocks[side.index()].allowance(
                self.status.moves_left,
                self.lag,
                &clocks[(!side).index()],
            )
        });
        let cap = self.level.time.filter(|_| !matches!(goal, Goal::Score | Goal::Watch));
        let cap = cap.map(|time| Allowance::capped(time, self.lag));
        planned.map(|plan| plan.within(cap.unwrap_or(LONGEST_PLAN))).or(cap.map(Allowance::fixed))
    }
}
