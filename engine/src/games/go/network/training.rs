//! The network's inputs and outputs, for the trainer. Not part of the stable interface.

extern crate alloc;

pub use super::weights::*;

use super::{evaluate, scratch_words};
use crate::{
    base::Budget,
    games::go::{Board, storage::Capacity},
};
use alloc::{vec, vec::Vec};

/// What the integer network says, from the mover's side.
pub struct Outputs {
    /// In 256ths: each point, row by row from the lower left, then the pass.
    pub logits: Vec<i16>,
    /// In 32nds of a point, after komi.
    pub lead: i32,
    /// Out of 1024.
    pub wins: i32,
}

/// The input bits of every point, row by row from the lower left.
pub fn inputs<C: Capacity>(board: &Board<C>) -> Vec<u16> {
    let (mut spare, mut facts) = (*board, vec![0; C::SPAN]);
    Board::<C>::span().for_each(|cell| board.describe(cell, &mut spare, &mut facts));
    by_point(board, &facts)
}

/// Evaluates a position as it stands, with any weights.
pub fn outputs<C: Capacity>(weights: &Weights, board: &Board<C>) -> Option<Outputs> {
    let (mut scratch, mut priors) = (vec![0; scratch_words::<C>(board.rules())], vec![0; C::SPAN]);
    let budget = &mut Budget::new(u32::MAX);
    let verdict = evaluate(weights, &mut scratch, board, &mut priors, &mut || 0, budget)?;
    let mut logits = by_point(board, &priors);
    logits.push(verdict.pass);
    Some(Outputs { logits, lead: verdict.lead, wins: verdict.wins })
}

fn by_point<C: Capacity, T: Copy>(board: &Board<C>, by_slot: &[T]) -> Vec<T> {
    let size = usize::from(board.rules().size());
    by_slot.chunks(C::STRIDE).take(size).flat_map(|row| &row[..size]).copied().collect()
}
