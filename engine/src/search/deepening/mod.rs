//! Classical search: the alpha-beta, a ply deeper each time, with a table that lasts between moves.

mod guide;
mod table;

use super::{
    Candidate, Limits, SearchScore, Workspace,
    alphabeta::{AlphaBeta, Frame, WON},
    evaluator::{Evaluator, publish},
};
use crate::{game::{Move, Evaluate}, base::{arena::{copy, take, take_one, words}, Budget}};
use guide::{Guide, HISTORY, Listed, Ply};
use table::{Entry, Table};

/// The most moves that wait their turn, over all plies.
const MOST_LISTED: usize = 4096;
/// Words that one unit of work clears.
const CLEARED_AT_ONCE: usize = 64;

#[derive(Clone, Copy, Default)]
pub(crate) struct Deepening {
    pub limits: Limits,
    pub evaluator: Evaluator,
    /// Time is short: start no deeper search.
    pub hurried: bool,
    /// The words that have been cleared since the table was last invalid.
    cleared: u32,
    age: u8,
    alphabeta: AlphaBeta,
    /// The depth being searched, or 0 between two.
    depth: u8,
    found: Finding,
}

/// What the last search to finish found.
#[derive(Clone, Copy, Default)]
struct Finding {
    verdict: Option<SearchScore>,
    depth: u8,
    win_rate: u16,
    /// Whether it changed its mind.
    is_new: bool,
    is_final: bool,
    length: u8,
    line: [Move; 6],
}

impl Deepening {
    pub const MAX_DEPTH: u8 = 31;
    /// The longest line.
    pub const PLIES: usize = 32;
    /// With no more than this, it has no table and orders no moves.
    pub const WORDS: usize =
        words::<Frame>(Self::PLIES) + words::<Ply>(Self::PLIES) + words::<i16>(HISTORY);

    /// Starts a thought, and keeps the table.
    pub fn begin(&mut self, limits: Limits, evaluator: Evaluator) {
        let (cleared, age) = (self.cleared, self.age.wrapping_add(1));
        *self = Deepening { limits, evaluator, cleared, age, ..Deepening::default() };
    }

    pub fn best(&self) -> Option<Move> {
        self.alphabeta.best.or(self.line().first().copied())
    }

    pub fn nodes(&self) -> u32 {
        self.alphabeta.nodes
    }

    pub fn depth(&self) -> u8 {
        self.found.depth
    }

    pub fn verdict(&self) -> Option<SearchScore> {
        self.found.verdict
    }

    /// The moves that the last search to finish expects.
    pub fn line(&self) -> &[Move] {
        &self.found.line[..self.found.length.into()]
    }

    /// Whether the best move has lately changed.
    pub fn is_unsettled(&self) -> bool {
        self.found.is_new || self.best() != self.line().first().copied()
    }

    pub fn report(&self, visit: &mut dyn FnMut(Candidate)) {
        if let Some(mv) = self.best().filter(|_| self.found.depth > 0) {
            visit(Candidate { mv, visits: self.nodes(), win_rate: self.found.win_rate, prior: 0 });
        }
    }

    pub fn step<G: Evaluate>(&mut self, space: Workspace<'_, G>, budget: &mut Budget) -> Option<()> {
        let Workspace { root, boards, mut memory, scratch, .. } = space;
        while let Some(rest @ [_, ..]) = memory.get_mut(self.cleared as usize..) {
            budget.spend(1)?;
            rest.iter_mut().take(CLEARED_AT_ONCE).for_each(|word| *word = 0);
            self.cleared += CLEARED_AT_ONCE as u32;
        }
        if self.nodes() == 0 {
            self.evaluator.prepare(root);
        }
        let memory = &mut memory;
        let (frames, plies) = (take::<Frame>(memory, Self::PLIES), take(memory, Self::PLIES));
        let history = take_one(memory);
        let lists = take::<Listed>(memory, (memory.len() * 2 / 3).min(MOST_LISTED));
        let table = Table { pairs: take::<[Entry; 2]>(memory, memory.len() / 3), age: self.age };
        let guide =
            &mut Guide { plies, lists, history, table, evaluator: self.evaluator, past: scratch };
        loop {
            if self.depth == 0 {
                if self.found.is_final
                    || self.found.depth >= self.limits.depth
                    || self.hurried && self.found.depth > 0
                {
                    return Some(());
                }
                budget.spend(G::NODE_COST)?;
                let first = self.best().or(guide.table.find(root.key()).map(|entry| entry.mv));
                let nodes = self.nodes();
                (self.alphabeta, self.depth) =
                    (AlphaBeta::start(root.side_to_move(), frames), self.found.depth + 1);
                self.alphabeta.nodes = nodes;
                guide.open(root, 0, &frames[0], self.depth, root.key(), first);
            }
            // The first ply is always finished, so that even one node gives a sensible move.
            let most = if self.depth == 1 { u32::MAX } else { self.limits.nodes };
            self.alphabeta.step(guide, (root, &mut *boards), frames, most, budget)?;
            if self.nodes() >= most {
                return Some(());
            }
            self.conclude(guide, root, &mut boards[0]);
        }
    }

    fn conclude<G: Evaluate>(&mut self, guide: &mut Guide<'_>, root: &G, board: &mut G) {
        let (score, depth) = (guide.plies[0].best, core::mem::take(&mut self.depth));
        let (is_exact, plies) = (depth >= root.plies_left(), WON - score.abs());
        let (verdict, win_rate) = publish::<G>(score);
        let mut found = Finding {
            verdict: Some(verdict),
            depth,
            win_rate,
            is_new: depth > 1 && self.best() != self.line().first().copied(),
            is_final: is_exact || plies <= depth.into(),
            ..Finding::default()
        };
        copy(board, root);
        let mut next = self.best();
        while let Some(mv) = next.filter(|&mv| board.check(mv).is_ok())
            && let Some(place) = found.line.get_mut(usize::from(found.length))
        {
            (*place, found.length) = (mv, found.length + 1);
            board.play(mv);
            next = guide.table.find(board.key()).map(|entry| entry.mv);
        }
        self.found = found;
    }
}
