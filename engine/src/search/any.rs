//! The search in use, whichever it is.
//!
//! Each is reached only behind a constant that its Cargo feature sets, so the linker drops those
//! that a build leaves out.

use super::{Search, layout::Layout};
use crate::{search::{Candidate, Deepening, HAS_BASELINES, Lookahead, Minimax, RootMoves, Tree, Workspace}, game::{Move, Oracle, Playout, Expert}, base::Budget, games::HAS_EVALUATION};

pub(super) const HAS_LOOKAHEAD: bool = cfg!(feature = "lookahead");
const HAS_TREE: bool = Tree::WITH_PLAYOUTS || Tree::WITH_VALUES;
const HAS_MINIMAX: bool = HAS_EVALUATION && HAS_BASELINES;

#[repr(u32)]
pub(super) enum AnySearch {
    Lookahead(Lookahead),
    Tree(Tree),
    Deepening(Deepening),
    Minimax(Minimax),
}

impl AnySearch {
    pub fn new(layout: &Layout) -> AnySearch {
        match layout.kind {
            Search::Tree if HAS_TREE => AnySearch::Tree(Tree::new(
                layout.search,
                layout.slots,
                layout.oracle == Oracle::Network,
            )),
            Search::AlphaBeta if HAS_EVALUATION => AnySearch::Deepening(Deepening::default()),
            Search::BestFirst | Search::BreadthFirst if HAS_MINIMAX => {
                AnySearch::Minimax(Minimax::default())
            }
            _ => AnySearch::Lookahead(Lookahead::default()),
        }
    }

    pub fn minimax(&self) -> Option<&Minimax> {
        if let (true, AnySearch::Minimax(search)) = (HAS_MINIMAX, self) { Some(search) } else { None }
    }

    pub fn minimax_mut(&mut self) -> Option<&mut Minimax> {
        if let (true, AnySearch::Minimax(search)) = (HAS_MINIMAX, self) { Some(search) } else { None }
    }

    pub fn deepening(&self) -> Option<&Deepening> {
        if let (true, AnySearch::Deepening(search)) = (HAS_EVALUATION, self) {
            Some(search)
        } else {
            None
        }
    }

    pub fn deepening_mut(&mut self) -> Option<&mut Deepening> {
        if let (true, AnySearch::Deepening(search)) = (HAS_EVALUATION, self) {
            Some(search)
        } else {
            None
        }
    }

    pub fn lookahead(&self) -> Option<&Lookahead> {
        if let (true, AnySearch::Lookahead(search)) = (HAS_LOOKAHEAD, self) {
            Some(search)
        } else {
            None
        }
    }

    pub fn lookahead_mut(&mut self) -> Option<&mut Lookahead> {
        if let (true, AnySearch::Lookahead(search)) = (HAS_LOOKAHEAD, self) {
            Some(search)
        } else {
            None
        }
    }

    pub fn tree(&self) -> Option<&Tree> {
        if let (true, AnySearch::Tree(search)) = (HAS_TREE, self) { Some(search) } else { None }
    }

    pub fn tree_mut(&mut self) -> Option<&mut Tree> {
        if let (true, AnySearch::Tree(search)) = (HAS_TREE, self) { Some(search) } else { None }
    }

    pub fn step<G: Playout, E: Expert<G>>(
        &mut self,
        space: Workspace<'_, G>,
        budget: &mut Budget,
    ) -> Option<()> {
        match self {
            AnySearch::Lookahead(search) if HAS_LOOKAHEAD => search.step(space, budget),
            AnySearch::Tree(search) if HAS_TREE => search.step(space, budget),
            AnySearch::Deepening(search) if let Some(classical) = E::CLASSICAL => {
                (classical.deepen)(search, space, budget)
            }
            AnySearch::Minimax(search)
                if let Some(grow) = E::CLASSICAL.and_then(|classical| classical.grow) =>
            {
                grow(search, space, budget)
            }
            _ => Some(()),
        }
    }

    pub fn best(&self, tables: &[u64]) -> Option<Move> {
        match self {
            AnySearch::Lookahead(search) if HAS_LOOKAHEAD => search.best(),
            AnySearch::Tree(search) if HAS_TREE => search.best(tables),
            AnySearch::Minimax(search) if HAS_MINIMAX => search.line(tables).next(),
            _ => self.deepening()?.best(),
        }
    }

    pub fn report(&self, root: &RootMoves<'_>, tables: &[u64], visit: &mut dyn FnMut(Candidate)) {
        self.lookahead().inspect(|search| search.report(root, tables, visit));
        self.tree().inspect(|search| search.report(tables, visit));
        self.deepening().inspect(|search| search.report(visit));
        self.minimax().inspect(|search| search.report(tables, visit));
    }
}
