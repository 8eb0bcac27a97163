//! What the current or last thought has found.

use super::{Player, Search, thought::Stage};
use crate::{search::{Candidate, SearchScore, RootMoves}, game::{Goal, Move}};

/// What the current or last thought has cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct SearchStats {
    /// The search's playouts, or its descents of the tree.
    pub simulations: u32,
    /// Moves made by the alpha-beta, or in a minimax tree.
    pub nodes: u32,
    /// The deepest search that iterative deepening has finished, or a minimax tree's longest line.
    pub depth: u8,
}

impl Player<'_> {
    /// The best move so far. It is legal, and there is one from [`think`](Player::think) on,
    /// unless the goal is the score.
    pub fn best(&self) -> Option<Move> {
        let thought = &self.thought;
        if thought.stage == Stage::Idle || thought.request.goal == Goal::Score {
            return None;
        }
        Some(
            thought
                .advice
                .decided
                .or(thought.method.best(self.tables()))
                .unwrap_or(thought.fallback),
        )
    }

    /// Whether the last thought found the game lost beyond doubt, so that resigning is polite.
    pub fn is_hopeless(&self) -> bool {
        let mut hope = 0;
        self.candidates(|candidate| hope = hope.max(candidate.win_rate));
        self.thought.stage == Stage::Done
            && self.thought.advice.should_resign
            && hope <= self.hopeless_rate()
    }

    /// The lookahead's priors squeeze its rates into the upper half.
    fn hopeless_rate(&self) -> u16 {
        let squeezed =
            self.layout.kind != Search::Tree && self.layout.oracle != crate::game::Oracle::None;
        if squeezed { 5500 } else { 1000 }
    }

    /// Visits what the search has found about each move that it considered, in no set order.
    pub fn candidates(&self, mut visit: impl FnMut(Candidate)) {
        if self.thought.stage != Stage::Idle {
            let candidate_at = &|slot| self.engine.candidate_at(self.memory.words(), slot);
            let root = RootMoves { side: self.status.side, slots: self.layout.slots, candidate_at };
            self.thought.method.report(&root, self.tables(), &mut visit);
        }
    }

    /// A key by which candidates sort from the worst to the best.
    pub fn standing(&self, candidate: &Candidate) -> impl Ord + Copy + use<> {
        let visits = if self.layout.kind == Search::Tree { candidate.visits } else { 0 };
        (visits, candidate.win_rate, !candidate.mv.0)
    }

    /// Visits `first` and the moves that the search expects after it.
    pub fn line(&self, first: Move, mut visit: impl FnMut(Move)) {
        visit(first);
        if let Some(tree) = self.thought.method.tree() {
            tree.replies(self.tables(), first, &mut visit);
        } else if let Some([mv, replies @ ..]) =
            self.thought.method.deepening().map(|search| search.line())
            && *mv == first
        {
            replies.iter().copied().for_each(visit);
        } else if let Some(search) =
            self.thought.method.minimax().filter(|_| self.best() == Some(first))
        {
            search.line(self.tables()).skip(1).for_each(visit);
        }
    }

    /// What a search with an evaluation makes of the position.
    pub fn verdict(&self) -> Option<SearchScore> {
        let method = Some(&self.thought.method).filter(|_| self.thought.stage != Stage::Idle)?;
        method
            .deepening()
            .map_or_else(|| Some(method.minimax()?.found?.0), |search| search.verdict())
    }

    /// What the current or last thought has cost.
    pub fn work(&self) -> SearchStats {
        let (method, mut work) = (&self.thought.method, SearchStats::default());
        method
            .lookahead()
            .inspect(|search| (work.simulations, work.nodes) = (search.playouts, search.nodes()));
        method.tree().inspect(|tree| work.simulations = tree.simulations);
        method
            .deepening()
            .inspect(|search| (work.nodes, work.depth) = (search.nodes(), search.depth()));
        method.minimax().inspect(|search| (work.nodes, work.depth) = (search.nodes, search.depth));
        work
    }

    /// How much of its work the thought has done, in hundredths, for a progress bar. It may end
    /// early. A count, and a search that only a clock limits, stay at 0 until they are done.
    pub fn percent_done(&self) -> u8 {
        let (method, work) = (&self.thought.method, self.work());
        let limits = method
            .lookahead()
            .map(|search| search.limits)
            .or(method.tree().map(|tree| tree.limits));
        let (done, planned) = match method
            .deepening()
            .map(|search| search.limits)
            .or(method.minimax().map(|search| search.limits))
        {
            Some(limits) => (work.nodes, limits.nodes),
            None => (work.simulations, limits.map_or(1, |limits| limits.simulations)),
        };
        let shift = if planned >> 24 == 0 { 0 } else { 8 };
        match self.thought.stage {
            Stage::Idle | Stage::Review => 0,
            Stage::Search => (99 * (done.min(planned) >> shift) / (planned >> shift).max(1)) as u8,
            Stage::Done => 100,
        }
    }
}
