//! Games of the model against itself, labelled by Richard Sutton's TD(lambda).

use crate::{model::Model, subject::Subject};
use plyweight::{Move, Rng};

/// The share of a position's label that comes from the next one's, and not from its own search.
const LAMBDA: f32 = 0.7;
/// The most plies that are played of a game.
const LONGEST: u16 = 160;
/// One move in this many is random.
const RANDOM_EVERY: u16 = 25;

/// Plies beyond the depth, for noisy moves and for answers to threats.
const QUIESCENCE: i8 = 4;

fn search<G: Subject>(
    model: &Model,
    position: &G,
    depth: i8,
    [mut alpha, beta]: [f32; 2],
) -> (Move, f32) {
    let mut best = Move::default();
    if if G::HAS_QUIESCENCE { position.evident_outcome().is_some() } else { position.is_over() } {
        return (best, position.final_score());
    }
    let is_full_width = depth > 0 || depth == 0 && position.is_threatened();
    if !is_full_width {
        let standing = model.evaluate(position);
        if !G::HAS_QUIESCENCE || depth <= -QUIESCENCE || standing >= beta {
            return (best, standing);
        }
        alpha = alpha.max(standing);
    }
    let mut has_moves = false;
    let try_move = |mv| {
        has_moves = true;
        if alpha < beta {
            let mut child = *position;
            child.play(mv);
            let score = if child.side_to_move() == position.side_to_move() {
                search(model, &child, depth - 1, [alpha, beta]).1
            } else {
                -search(model, &child, depth - 1, [-beta, -alpha]).1
            };
            if score > alpha {
                (alpha, best) = (score, mv);
            }
        }
    };
    if is_full_width {
        position.legal_moves(try_move)
    } else {
        position.noisy_moves(try_move)
    }
    (best, if is_full_width && !has_moves { position.final_score() } else { alpha })
}

/// Plays a game, and returns its positions, each with its squashed label for the side to move.
pub fn play<G: Subject>(model: &Model, setup: &G::Setup, seed: u64) -> Vec<(G, f32)> {
    let (mut position, mut rng, mut steps) = (G::zeroed(), Rng::new(seed), Vec::new());
    position.start(setup);
    let opening = 2 + rng.below(G::OPENING);
    for ply in 0..G::length_cap(setup).min(LONGEST) {
        if position.is_over() {
            break;
        }
        let (solved, before) = (position.solve(), position);
        let (mv, score) =
            solved.unwrap_or_else(|| search(model, &position, G::DEPTH, [f32::MIN, f32::MAX]));
        let is_random = ply < opening || rng.below(RANDOM_EVERY) == 0;
        if is_random {
            position.play_random(&mut rng);
        } else {
            position.play(mv);
        }
        steps.push((before, G::squash(score).0, !is_random && solved.is_none()));
    }
    let mut later: Option<f32> = None;
    let labelled = steps.into_iter().rev().map(|(position, own, trusts_next)| {
        let sign = position.side_to_move().signed(1) as f32;
        let label =
            later.filter(|_| trusts_next).map_or(own, |later| own + LAMBDA * (sign * later - own));
        later = Some(sign * label);
        (position, label)
    });
    labelled.filter(|(position, _)| !position.is_threatened()).collect()
}
