//! How the searches with an evaluation score a position.

use super::{
    SearchScore,
    alphabeta::{WON, final_score},
};
use crate::{game::{Outcome, BaselineContext, Evaluate}, base::fixed};

/// A win by a margin is this and the margin. Wins by distance lie above it.
pub const DECIDED: i32 = 1 << 20;
pub const NEAR_WON: i32 = WON - 1024;
pub const HAS_BASELINES: bool = cfg!(feature = "baselines");

#[derive(Clone, Copy, Default)]
pub(crate) struct Evaluator {
    /// It and a position's key decide the noise in that position's evaluation.
    pub salt: u16,
    /// The most noise, in 16ths of the game's unit.
    pub noise: u8,
    pub is_baseline: bool,
    pub baseline_context: BaselineContext,
}

impl Evaluator {
    /// For the side to move.
    #[inline]
    pub fn score<G: Evaluate>(&self, position: &G) -> i32 {
        if HAS_BASELINES && G::HAS_BASELINE && self.is_baseline && self.noise == 0 {
            return position.baseline(&self.baseline_context);
        }
        let dice =
            (position.key() as u32 ^ u32::from(self.salt)).wrapping_mul(0x9e37_79b1) as i32 >> 24;
        position.evaluate() + dice * i32::from(self.noise) * G::UNIT / 2048
    }

    /// Call it before the first score of a thought.
    pub fn prepare<G: Evaluate>(&mut self, root: &G) {
        if HAS_BASELINES && self.is_baseline {
            self.baseline_context = root.baseline_context();
        }
    }
}

/// A finished game's score for Black.
pub fn finished<G: Evaluate>(position: &G, outcome: Outcome, ply: usize) -> i32 {
    position.margin().map_or(final_score(outcome, ply), |margin| margin + DECIDED * margin.signum())
}

/// The mover's score as callers see it, and as a chance out of 10,000.
pub fn publish<G: Evaluate>(score: i32) -> (SearchScore, u16) {
    let verdict = match score.abs() {
        NEAR_WON.. => SearchScore::Ends(((WON - score.abs()) * score.signum()) as i16),
        DECIDED.. => SearchScore::Lead(100 * (score - DECIDED * score.signum())),
        _ => SearchScore::Lead(100 * score / G::UNIT),
    };
    let logit = fixed::divide(score.clamp(-DECIDED, DECIDED) * 280, (G::EDGE * G::UNIT) as u32);
    (verdict, (fixed::logistic(logit) * 10_000 / 1024) as u16)
}
