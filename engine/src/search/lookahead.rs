//! Don Dailey's method: playouts fill an all-moves-as-first table, then a shallow alpha-beta
//! scores each line by the pooled results of its moves. One ply is plain AMAF.

use super::{
    Allowance, Candidate, Limits, Plan, Progress, Root, SearchStats, Searcher, Step, Workspace,
    alphabeta::{AlphaBeta, Frame, Path, Strategy, final_score},
    amaf::{self, CERTAIN, Table, Tally},
};
use crate::{
    base::{
        Budget, Rng,
        arena::{copy, read, take, words},
    },
    game::{Move, Oracle, Playout, Rollout, Side},
};

/// How many moves are tried in each position when there is an oracle.
const BEAM: u16 = 8;
/// The win rate, out of `CERTAIN`, that a move loses for each 256th of a logit below the best.
const PRIOR_SLOPE: u32 = 2;
/// Two win rates that are closer than this, out of 10,000, leave the best move in doubt.
const CLOSE_RATES: u16 = 50;

#[derive(Clone, Copy, Default)]
enum Phase {
    #[default]
    Clear,
    RunOracle,
    Between,
    Playout(Rollout),
    /// Sorts the slots by win rate. This many are sorted so far.
    Rank(u16),
    Search,
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Lookahead {
    limits: Limits,
    phase: Phase,
    playouts: u32,
    weight: u16,
    alphabeta: AlphaBeta,
    /// The best move by the AMAF table alone, which stands until the alpha-beta has one.
    favourite: Option<Move>,
}

impl Lookahead {
    pub const MAX_DEPTH: u8 = 6;

    /// The words of memory that `step` needs.
    pub const fn words(slots: usize, depth: u8) -> usize {
        words::<[Tally; 2]>(slots)
            + words::<u16>(2 * slots)
            + words::<u8>(slots)
            + words::<Frame>(depth as usize)
    }

    fn wants_playouts(&self) -> bool {
        self.playouts < self.limits.simulations
    }

    /// Whether the two best moves have nearly the same win rate, in a game that is not yet decided.
    fn has_close_rates(&self, root: &Root<'_>) -> bool {
        let (mut first, mut second) = (0, 0);
        self.candidates(root, &mut |Candidate { win_rate, .. }| {
            (first, second) = (first.max(win_rate), second.max(first.min(win_rate)));
        });
        first - second < CLOSE_RATES && (500..9500).contains(&first)
    }
}

impl Searcher for Lookahead {
    fn begin(&mut self, plan: &Plan<'_>, _: &mut Rng) {
        *self = Lookahead { limits: plan.limits(plan.level.playouts), ..Lookahead::default() };
    }

    /// The playouts end early enough to leave a quarter of the time for the alpha-beta.
    fn check_time(&mut self, root: &Root<'_>, elapsed: u32, allowed: Allowance) -> Progress {
        let is_past = |time: u32| elapsed > time - time / 4;
        if self.wants_playouts()
            && (is_past(allowed.limit) || is_past(allowed.target) && !self.has_close_rates(root))
        {
            self.limits.simulations = 0;
        }
        Progress::done_if(elapsed > allowed.limit)
    }

    fn best(&self, _: &[u64]) -> Option<Move> {
        self.alphabeta.best.or(self.favourite)
    }

    fn candidates(&self, root: &Root<'_>, visit: &mut dyn FnMut(Candidate)) {
        let slots = if self.playouts == 0 { 0 } else { root.slots };
        for (slot, tallies) in read::<[Tally; 2]>(&mut &*root.tables, slots).iter().enumerate() {
            if let Some(mv) = (root.candidate_at)(slot as u16) {
                let tally = tallies[root.side.index()];
                let win_rate = (tally.rate(root.side) * 10_000 / CERTAIN) as u16;
                visit(Candidate { mv, visits: tally.count(), win_rate, prior: 0 });
            }
        }
    }

    /// With an oracle, [`apply_priors`] squeezes the win rates into the upper half of their range.
    fn lost_rate(&self, oracle: Oracle) -> u16 {
        if oracle == Oracle::None { 1000 } else { 5500 }
    }

    fn stats(&self) -> SearchStats {
        SearchStats { simulations: self.playouts, nodes: self.alphabeta.nodes, depth: 0 }
    }

    fn progress(&self) -> (u32, u32) {
        (self.playouts, self.limits.simulations)
    }
}

impl<G: Playout> Step<G> for Lookahead {
    fn step(&mut self, space: Workspace<'_, G>, budget: &mut Budget) -> Option<()> {
        let Workspace { root, boards, mut memory, rng, heavy, oracle, scratch, priors } = space;
        let table = take::<[Tally; 2]>(&mut memory, G::SLOTS);
        let order = take::<u16>(&mut memory, 2 * G::SLOTS);
        let firsts = take::<u8>(&mut memory, G::SLOTS);
        let frames = take::<Frame>(&mut memory, self.limits.depth.into());
        let beam = if oracle.is_some() { BEAM } else { u16::MAX };
        loop {
            match &mut self.phase {
                Phase::Clear => {
                    budget.spend(1)?;
                    bytemuck::fill_zeroes(table);
                    firsts.fill(0);
                    self.phase = Phase::RunOracle;
                }
                Phase::RunOracle => {
                    if let Some(run_oracle) = oracle {
                        run_oracle(scratch, root, priors, rng, budget)?;
                    }
                    self.phase = Phase::Between;
                }
                Phase::Between => {
                    budget.spend(2)?;
                    if self.wants_playouts() {
                        copy(&mut boards[0], root);
                        self.phase = Phase::Playout(Rollout(self.limits.length_cap));
                    } else {
                        if oracle.is_some() {
                            apply_priors(table, priors, root);
                        }
                        self.phase = Phase::Rank(0);
                    }
                }
                Phase::Playout(rollout) => {
                    let outcome = rollout.run(&mut boards[0], heavy, firsts, rng, budget)?;
                    amaf::credit(table, &mut self.weight, firsts, outcome);
                    self.playouts += 1;
                    self.phase = Phase::Between;
                }
                Phase::Rank(ranked) if usize::from(*ranked) < G::SLOTS => {
                    budget.spend(4)?;
                    for (side, order) in Side::BOTH.into_iter().zip(order.chunks_mut(G::SLOTS)) {
                        rank(table, side, &mut order[..=usize::from(*ranked)]);
                    }
                    *ranked += 1;
                }
                Phase::Rank(_) => {
                    self.favourite =
                        Statistics { table, order, beam }.next_move(root, 0, &mut Frame::default());
                    self.alphabeta = AlphaBeta::start(root.side_to_move(), frames);
                    self.phase = Phase::Search;
                }
                Phase::Search => {
                    let (mut statistics, nodes) =
                        (Statistics { table, order, beam }, self.limits.nodes);
                    return self.alphabeta.step(
                        &mut statistics,
                        (root, boards),
                        frames,
                        nodes,
                        budget,
                    );
                }
            }
        }
    }
}

/// Sorts the next slot into the rest of `order`: best rate first, then the more played.
#[inline(never)]
fn rank(table: &Table, side: Side, order: &mut [u16]) {
    let key = |slot: u16| sort_key(table, side, slot);
    let mut slot = order.len() as u16 - 1;
    let new = key(slot);
    let place = order[..usize::from(slot)].partition_point(|&other| key(other) >= new);
    for entry in &mut order[place..] {
        slot = core::mem::replace(entry, slot);
    }
}

#[inline(never)]
fn sort_key(table: &Table, side: Side, slot: u16) -> u32 {
    let tally = table[usize::from(slot)][side.index()];
    if tally.count() == 0 { 0 } else { tally.rate(side) << 16 | tally.count() }
}

/// Lowers the mover's rate for each of its moves by how far the oracle puts it below the best.
/// Rates are first squeezed into the upper half, so that a lost game still leaves room to do so.
fn apply_priors<G: Playout>(table: &mut Table, priors: &[i16], root: &G) {
    let side = root.side_to_move();
    let open = |slot: &usize| root.candidate_at(*slot as u16).is_some();
    let best = (0..G::SLOTS).filter(open).map(|slot| priors[slot]).max().unwrap_or(0);
    for (slot, tallies) in table.iter_mut().enumerate() {
        let tally = &mut tallies[side.index()];
        let behind = if open(&slot) { best.abs_diff(priors[slot]).into() } else { 512 };
        let rate = (CERTAIN + tally.rate(side)).saturating_sub(behind * PRIOR_SLOPE) / 2;
        let count = tally.count().max(64);
        *tally = Tally::new(count, count * rate / (CERTAIN / 2), side);
    }
}

/// The strategy that scores a line by the AMAF table. Its scores depend on the path, so they must
/// never be shared between transpositions.
struct Statistics<'a> {
    table: &'a Table,
    /// Black's slots from best to worst, then White's.
    order: &'a [u16],
    beam: u16,
}

impl<G: Playout> Strategy<G> for Statistics<'_> {
    #[inline(never)]
    fn next_move(&mut self, position: &G, _: usize, frame: &mut Frame) -> Option<Move> {
        let [place, given] = &mut frame.cursor;
        if *given >= self.beam {
            return None;
        }
        *given += 1;
        let order = &self.order[position.side_to_move().index() * G::SLOTS..][..G::SLOTS];
        while let Some(&slot) = order.get(usize::from(*place)) {
            *place += 1;
            if let Some(mv) = position.candidate_at(slot) {
                return Some(mv);
            }
        }
        *given = u16::MAX;
        let mut pass = None;
        position.candidates(|mv| pass = pass.or(position.slot(mv).is_none().then_some(mv)));
        pass
    }

    fn extend(&self, [count, half_points]: Path, position: &G, mv: Move) -> Path {
        let side = position.side_to_move().index();
        let tally =
            position.slot(mv).map_or(Tally::default(), |s| self.table[usize::from(s)][side]);
        [count + tally.count(), half_points + tally.half_points(Side::Black)]
    }

    fn enter(&mut self, position: &G, ply: usize, frame: &mut Frame, is_last: bool) -> Option<i32> {
        let [count, half_points] = frame.path;
        let rate = || (half_points * (CERTAIN / 2)).checked_div(count).unwrap_or(CERTAIN / 2);
        match position.outcome() {
            Some(outcome) => Some(final_score(outcome, ply)),
            None => is_last.then(|| rate() as i32 - CERTAIN as i32 / 2),
        }
    }
}

// The longest path's half points, scaled, must fit.
const _: () =
    assert!((amaf::FULL * 2 * Lookahead::MAX_DEPTH as u32).checked_mul(CERTAIN / 2).is_some());
