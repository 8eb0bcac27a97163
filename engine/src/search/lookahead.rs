//! Don Dailey's method: playouts fill an all-moves-as-first table, then a shallow alpha-beta
//! scores each line by the pooled results of its moves. One ply is plain AMAF.

use super::{
    Candidate, Limits, RootMoves, Workspace,
    alphabeta::{AlphaBeta, Strategy, Frame, Path, final_score},
    amaf::{self, CERTAIN, Table, Tally},
};
use crate::{game::{Move, Playout, Side, Rollout}, base::{arena::{copy, read, take, words}, Budget}};

/// With an oracle, the moves tried in each position.
const BEAM: u16 = 8;
/// The win rate, out of `CERTAIN`, that a move loses for each 256th of a logit below the best.
const PRIOR_SLOPE: u32 = 2;

#[derive(Clone, Copy, Default)]
enum Phase {
    #[default]
    Clear,
    RunOracle,
    Between,
    Playout(Rollout),
    /// This many slots are in order.
    Rank(u16),
    Search,
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Lookahead {
    pub limits: Limits,
    phase: Phase,
    pub playouts: u32,
    weight: u16,
    alphabeta: AlphaBeta,
    /// The move that the table alone favours.
    favourite: Option<Move>,
}

impl Lookahead {
    pub const MAX_DEPTH: u8 = 6;

    /// The memory that `step` cuts up.
    pub const fn words(slots: usize, depth: u8) -> usize {
        words::<[Tally; 2]>(slots)
            + words::<u16>(2 * slots)
            + words::<u8>(slots)
            + words::<Frame>(depth as usize)
    }

    pub fn new(limits: Limits) -> Lookahead {
        Lookahead { limits, ..Lookahead::default() }
    }

    pub fn best(&self) -> Option<Move> {
        self.alphabeta.best.or(self.favourite)
    }

    pub fn nodes(&self) -> u32 {
        self.alphabeta.nodes
    }

    pub fn wants_playouts(&self) -> bool {
        self.playouts < self.limits.simulations
    }

    /// Starts no more playouts.
    pub fn hurry(&mut self) {
        self.limits.simulations = 0;
    }

    pub fn step<G: Playout>(&mut self, space: Workspace<'_, G>, budget: &mut Budget) -> Option<()> {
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

    /// Visits what the table says of each move.
    pub fn report(
        &self,
        root: &RootMoves<'_>,
        mut memory: &[u64],
        visit: &mut dyn FnMut(Candidate),
    ) {
        if self.playouts == 0 {
            return;
        }
        let (table, side) = (read::<[Tally; 2]>(&mut memory, root.slots), root.side);
        for (slot, tallies) in table.iter().enumerate() {
            if let Some(mv) = (root.candidate_at)(slot as u16) {
                let tally = tallies[side.index()];
                let win_rate = (tally.rate(side) * 10_000 / CERTAIN) as u16;
                visit(Candidate { mv, visits: tally.count(), win_rate, prior: 0 });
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

/// The table as an evaluator. Its scores depend on the path, so they must never be shared between
/// transpositions.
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
