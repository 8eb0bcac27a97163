//! Alpha-beta with explicit frames, so that it can stop at any move and uses no stack.

use crate::{Game, Move, Outcome, Side, arena::copy, budget::Budget};
use bytemuck::{Pod, Zeroable};

/// A won game. Evaluators stay well inside it.
const WON: i32 = 1 << 24;

/// What an evaluator gathers along a line of play.
pub(crate) type Path = [u32; 2];

/// Where an evaluator has got to in a position's moves. It starts as zeros.
pub(crate) type Cursor = [u16; 2];

/// Orders moves and scores leaves.
pub(crate) trait Evaluator<G> {
    /// The most promising move not yet given. An unfinished game has one at least.
    fn next_move(&self, position: &G, cursor: &mut Cursor) -> Option<Move>;

    /// The path after `mv` is made in `position`.
    fn extend(&self, path: Path, position: &G, mv: Move) -> Path;

    /// A leaf's score for Black.
    fn score(&self, position: &G, path: Path) -> i32;
}

/// One ply of the line being searched. Its window is from the side to move there.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Frame {
    alpha: i32,
    beta: i32,
    path: Path,
    cursor: Cursor,
    /// The move being tried.
    mv: Move,
    /// 1 when Black is to move, and -1 when White is.
    sign: i16,
}

/// A search in progress, as deep as it has frames.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct AlphaBeta {
    ply: u8,
    /// The ply whose position is on the last board.
    held: u8,
    pub nodes: u32,
    /// The best root move that has been searched to the end.
    pub best: Option<Move>,
}

impl AlphaBeta {
    pub fn start(side: Side, frames: &mut [Frame]) -> AlphaBeta {
        let sign = side.signed(1) as i16;
        frames[0] = Frame { alpha: -WON, beta: WON, sign, ..Frame::default() };
        AlphaBeta::default()
    }

    /// Searches on, for a unit a move made. With fewer boards than frames, the last board serves
    /// all the deeper plies, which are rebuilt by replay.
    pub fn step<G: Game>(
        &mut self,
        evaluator: &impl Evaluator<G>,
        (root, boards): (&G, &mut [G]),
        frames: &mut [Frame],
        max_nodes: u32,
        budget: &mut Budget,
    ) -> Option<()> {
        while self.nodes < max_nodes {
            budget.spend(1)?;
            let ply = usize::from(self.ply);
            let mut frame = frames[ply];
            let mut next = None;
            if frame.alpha < frame.beta {
                if ply >= boards.len() && self.held != self.ply {
                    (boards.len() - 1..ply).for_each(|p| self.make(root, boards, p, frames[p].mv));
                }
                let position = if ply == 0 { root } else { &boards[ply.min(boards.len()) - 1] };
                next = evaluator.next_move(position, &mut frame.cursor);
                next.inspect(|&mv| frame.path = evaluator.extend(frame.path, position, mv));
            }
            let Some(mv) = next else {
                let Some(parent) = self.ply.checked_sub(1) else { break };
                self.ply = parent;
                self.raise(frames, frame.alpha * i32::from(frame.sign));
                continue;
            };
            (frames[ply].cursor, frames[ply].mv) = (frame.cursor, mv);
            self.make(root, boards, ply, mv);
            self.nodes += 1;

            let child = &boards[ply.min(boards.len() - 1)];
            if let Some(outcome) = child.outcome() {
                self.raise(frames, final_score(outcome, ply + 1));
            } else if let Some(deeper) = frames.get_mut(ply + 1) {
                let sign = child.side_to_move().signed(1) as i16;
                if sign != frame.sign {
                    (frame.alpha, frame.beta) = (-frame.beta, -frame.alpha);
                }
                *deeper = Frame { cursor: [0; 2], sign, ..frame };
                self.ply += 1;
            } else {
                self.raise(frames, evaluator.score(child, frame.path));
            }
        }
        Some(())
    }

    /// Makes a move at `ply`, whose position is at hand.
    #[inline(never)]
    fn make<G: Game>(&mut self, root: &G, boards: &mut [G], ply: usize, mv: Move) {
        let last = boards.len() - 1;
        if ply == 0 {
            copy(&mut boards[0], root);
        } else if ply <= last {
            let (earlier, later) = boards.split_at_mut(ply);
            copy(&mut later[0], &earlier[ply - 1]);
        }
        boards[ply.min(last)].play(mv);
        if ply >= last {
            self.held = ply as u8 + 1;
        }
    }

    /// Takes the score, for Black, of the move being tried at the current ply.
    fn raise(&mut self, frames: &mut [Frame], score: i32) {
        let frame = &mut frames[usize::from(self.ply)];
        let score = score * i32::from(frame.sign);
        if score > frame.alpha {
            frame.alpha = score;
            if self.ply == 0 {
                self.best = Some(frame.mv);
            }
        }
    }
}

/// A finished game's score for Black. A sooner win is a better one.
fn final_score(outcome: Outcome, plies: usize) -> i32 {
    match outcome {
        Outcome::Win(side) => side.signed(WON - plies as i32),
        Outcome::Draw => 0,
    }
}

#[cfg(all(test, feature = "go"))]
mod tests {
    use super::*;
    use crate::{
        Playout, Rng,
        go::{Board9, Rules},
    };
    use proptest::prelude::*;

    /// Scores a line by a hash of its moves.
    struct Noise(u32);

    impl Evaluator<Board9> for Noise {
        fn next_move(&self, position: &Board9, cursor: &mut Cursor) -> Option<Move> {
            cursor[0] += 1;
            moves(position).get(usize::from(cursor[0]) - 1).copied()
        }

        fn extend(&self, path: Path, _: &Board9, mv: Move) -> Path {
            [(path[0] ^ self.0 ^ u32::from(mv.0)).wrapping_mul(0x9e37_79b1).rotate_left(9), 0]
        }

        fn score(&self, _: &Board9, path: Path) -> i32 {
            (path[0] % 41) as i32 - 20
        }
    }

    fn moves(position: &Board9) -> Vec<Move> {
        let mut moves = Vec::new();
        position.legal_moves(|mv| moves.push(mv));
        moves
    }

    /// The score for the mover and the first best move, with no pruning.
    fn negamax(noise: &Noise, at: &Board9, path: Path, ply: usize, depth: usize) -> (i32, Move) {
        let scored = moves(at).into_iter().map(|mv| {
            let (mut child, path) = (*at, noise.extend(path, at, mv));
            child.play(mv);
            let black = match child.outcome() {
                Some(outcome) => final_score(outcome, ply + 1),
                None if ply + 1 == depth => noise.score(&child, path),
                None => child.side_to_move().signed(negamax(noise, &child, path, ply + 1, depth).0),
            };
            (at.side_to_move().signed(black), mv)
        });
        scored.rev().max_by_key(|&(score, _)| score).unwrap()
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(100))]

        #[test]
        fn agrees_with_negamax(seed: u32, depth in 1..=6usize, boards in 1..=6usize, slice in 1..50u32) {
            let (mut root, mut rng) = (Board9::new(Rules::new(5).unwrap()).unwrap(), Rng::new(seed.into()));
            while moves(&root).len() > [26, 26, 20, 12, 7, 5][depth - 1] {
                root.play_random(&mut rng);
            }
            prop_assume!(!root.is_over());
            let (mut frames, mut boards) = (vec![Frame::default(); depth], vec![root; boards]);
            let mut search = AlphaBeta::start(root.side_to_move(), &mut frames);
            let noise = Noise(seed);
            while search.step(&noise, (&root, &mut boards), &mut frames, u32::MAX, &mut Budget::new(slice)).is_none() {}
            prop_assert_eq!((frames[0].alpha, search.best.unwrap()), negamax(&noise, &root, [0; 2], 0, depth));
        }
    }
}
