//! What a game may know beyond its rules.

use crate::{game::{Move, Playout, Evaluate}, base::{Rng, Budget}, search::{Deepening, HAS_BASELINES, Minimax, Workspace}};

/// Plays one move of a playout, and returns its slot.
pub(crate) type PlayoutMove<G> = fn(&mut G, &mut Rng) -> Option<u16>;

/// Fills a table with what each slot is worth to the mover, as a logit in 256ths. It keeps its
/// progress in the notes, and returns `None` until it is done.
pub(crate) type RunOracle<G> =
    fn(&mut [u64], &G, &mut [i16], &mut Rng, &mut Budget) -> Option<OracleResult>;

/// What an oracle says beside its table.
#[derive(Clone, Copy, Default)]
pub(crate) struct OracleResult {
    /// How good the position is for the mover, out of 1024, if this oracle can tell.
    pub value: Option<u16>,
    /// A pass and its worth, if it should be weighed though it is no candidate.
    pub pass: Option<(Move, i16)>,
}

/// What fills the table of move values before a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Oracle {
    /// Nothing: all moves start equal.
    None,
    /// Rules of thumb, and the ownership that a few playouts find.
    Rules,
    /// A small integer network, which also values the tree's leaves.
    Network,
}

/// What a player is asked to think about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Goal {
    /// A move.
    Move,
    /// A move for a count that takes every stone to be alive: no pass while dead ones stand.
    Cleanup,
    /// Ownership and the best moves, within the level's work.
    Analysis,
    /// The same without end: step it for as long as you like.
    Watch,
    /// Ownership, dead stones and the score, and no move. The game may be over.
    Score,
}

impl Goal {
    /// Whether the move found is to be played.
    pub(crate) fn is_playing(self) -> bool {
        matches!(self, Goal::Move | Goal::Cleanup)
    }
}

/// What a look at the whole position, before the search, says about ending the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Advice {
    /// This move is right and needs no search.
    pub decided: Option<Move>,
    /// The search may choose a pass although there are other candidates.
    pub may_pass: bool,
    /// The game is lost beyond doubt.
    pub should_resign: bool,
}

/// What the expert is asked to review.
#[derive(Clone, Copy)]
pub(crate) struct Request {
    pub goal: Goal,
    pub oracle: Oracle,
    /// Time is short: finish with what there is.
    pub hurried: bool,
}

/// The searches of a game that has an evaluation.
pub(crate) struct Classical<G> {
    pub deepen: Stepper<Deepening, G>,
    /// It is there only with the `baselines` feature.
    pub grow: Option<Stepper<Minimax, G>>,
    /// A position's key, if repeating it is a draw.
    pub key: Option<fn(&G) -> u64>,
    pub traits: Traits,
}

type Stepper<S, G> = fn(&mut S, Workspace<'_, G>, &mut Budget) -> Option<()>;

/// The constants of [`Evaluate`] that the player needs.
#[derive(Clone, Copy)]
pub(crate) struct Traits {
    pub nodes: [u32; 2],
    pub most_moves: u16,
    /// How many of the last positions the searches know not to repeat.
    pub past: u8,
    pub has_baseline: bool,
}

/// A game's own knowledge. Its working memory, the notes, is lent like everything else.
pub(crate) trait Expert<G: Playout>: 'static {
    /// The heavy playout policy, if there is one.
    const HEAVY: Option<PlayoutMove<G>> = None;
    /// Whether the named levels use an oracle.
    const IS_GUIDED: bool = false;
    const CLASSICAL: Option<Classical<G>> = None;

    /// The words of notes that it needs with `oracle`, or `None` if it has no such oracle.
    fn scratch(_: &G::Setup, oracle: Oracle) -> Option<usize> {
        (oracle == Oracle::None).then_some(0)
    }

    fn oracle(_: Oracle) -> Option<RunOracle<G>> {
        None
    }

    /// Looks the position over, starting from zeroed notes. `None` until it is done.
    fn review(
        _notes: &mut [u64],
        _root: &G,
        _spare: &mut G,
        _: Request,
        _: &mut Rng,
        _: &mut Budget,
    ) -> Option<Advice> {
        Some(Advice::default())
    }
}

/// The expert of a game that brings only its rules.
pub(crate) struct Novice;

impl<G: Playout> Expert<G> for Novice {}

/// The expert of a game that has an evaluation.
pub(crate) struct Judge;

impl<G: Evaluate> Expert<G> for Judge {
    const CLASSICAL: Option<Classical<G>> = Some(Classical {
        deepen: Deepening::step,
        grow: if HAS_BASELINES { Some(Minimax::step) } else { None },
        key: if G::REPEATS { Some(G::key) } else { None },
        traits: Traits {
            nodes: G::NODES,
            most_moves: G::MOST_MOVES as u16,
            past: if G::REPEATS { 24 } else { 0 },
            has_baseline: HAS_BASELINES && G::HAS_BASELINE,
        },
    });
}
