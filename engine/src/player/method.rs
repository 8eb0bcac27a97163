//! The search in use, whichever it is.
//!
//! Each is reached only behind a constant that its Cargo feature sets, so the linker drops those
//! that a build leaves out.

use super::{Level, Search, layout::Layout};
use crate::{
    Candidate, Move, Oracle, Playout,
    budget::Budget,
    search::{Lookahead, Tree, Workspace},
};

const HAS_LOOKAHEAD: bool = cfg!(feature = "lookahead");
const HAS_TREE: bool = Tree::WITH_PLAYOUTS || Tree::WITH_VALUES;

#[repr(u32)]
pub(super) enum Method {
    Lookahead(Lookahead),
    Tree(Tree),
}

impl Method {
    /// Whether this build has a level's search.
    pub fn is_built(level: &Level) -> bool {
        match (level.search, level.oracle) {
            (Search::Amaf | Search::Lookahead, _) => HAS_LOOKAHEAD,
            (Search::Tree, Oracle::Network) => Tree::WITH_VALUES,
            (Search::Tree, _) => Tree::WITH_PLAYOUTS,
        }
    }

    pub fn new(level: &Level, layout: &Layout) -> Method {
        if HAS_TREE && level.search == Search::Tree {
            Method::Tree(Tree::new(layout.search, layout.slots, level.oracle == Oracle::Network))
        } else {
            Method::Lookahead(Lookahead::default())
        }
    }

    pub fn lookahead(&self) -> Option<&Lookahead> {
        if let (true, Method::Lookahead(search)) = (HAS_LOOKAHEAD, self) {
            Some(search)
        } else {
            None
        }
    }

    pub fn lookahead_mut(&mut self) -> Option<&mut Lookahead> {
        if let (true, Method::Lookahead(search)) = (HAS_LOOKAHEAD, self) {
            Some(search)
        } else {
            None
        }
    }

    pub fn tree(&self) -> Option<&Tree> {
        if let (true, Method::Tree(search)) = (HAS_TREE, self) { Some(search) } else { None }
    }

    pub fn tree_mut(&mut self) -> Option<&mut Tree> {
        if let (true, Method::Tree(search)) = (HAS_TREE, self) { Some(search) } else { None }
    }

    pub fn step<G: Playout>(&mut self, space: Workspace<'_, G>, budget: &mut Budget) -> Option<()> {
        match self {
            Method::Lookahead(search) if HAS_LOOKAHEAD => search.step(space, budget),
            Method::Tree(search) if HAS_TREE => search.step(space, budget),
            _ => Some(()),
        }
    }

    pub fn best(&self, tables: &[u64]) -> Option<Move> {
        self.lookahead().map_or_else(|| self.tree()?.best(tables), Lookahead::best)
    }

    pub fn report<G: Playout>(&self, root: &G, tables: &[u64], visit: &mut dyn FnMut(Candidate)) {
        self.lookahead().inspect(|search| search.report(root, tables, visit));
        self.tree().inspect(|search| search.report(tables, visit));
    }
}
