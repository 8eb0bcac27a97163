//! Alpha-beta with explicit frames in place of recursion. It can pause after any move, and its use
//! of the call stack does not grow with the depth.

use crate::{
    base::{Budget, arena::copy},
    game::{Game, Move, Outcome, Side},
};
use bytemuck::{Pod, Zeroable};

/// The score of a won game. Evaluations stay far below it.
pub(crate) const WON: i32 = 1 << 24;

/// What a [`Strategy`] accumulates along a line of play.
pub(crate) type Path = [u32; 2];

/// A [`Strategy`]'s place in a position's moves. It starts as zeros.
pub(crate) type Cursor = [u16; 2];

/// What the search itself needs of a position.
pub(crate) trait Node: Pod {
    fn mover(&self) -> Side;

    fn make(&mut self, mv: Move);
}

impl<G: Game> Node for G {
    #[inline(always)]
    fn mover(&self) -> Side {
        self.side_to_move()
    }

    #[inline(always)]
    fn make(&mut self, mv: Move) {
        self.play(mv);
    }
}

/// Orders moves, says where lines end, and scores them.
pub(crate) trait Strategy<G> {
    /// Units of work for each move made.
    const COST: u32 = 1;

    /// The most promising move not yet tried at `ply`. An unfinished game has at least one.
    fn next_move(&mut self, position: &G, ply: usize, frame: &mut Frame) -> Option<Move>;

    /// The path after `mv` is made in `position`.
    fn extend(&self, path: Path, _position: &G, _mv: Move) -> Path {
        path
    }

    /// Called on reaching the position at `ply`, and may narrow its window. Returns Black's score
    /// if the position is a leaf. It must be a leaf if `is_last`, because no frame is left.
    fn enter(&mut self, position: &G, ply: usize, frame: &mut Frame, is_last: bool) -> Option<i32>;

    /// Whether to accept the mover's score for the current move. If not, the strategy may return
    /// that move again, to search it a second time.
    fn accept(&mut self, _ply: usize, _frame: &Frame, _score: i32) -> bool {
        true
    }

    /// The mover's score, once a position needs no more moves.
    fn leave(&mut self, _ply: usize, frame: &Frame) -> i32 {
        frame.alpha
    }
}

/// One ply of the line being searched. `alpha` and `beta` are for the side to move at that ply.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Frame {
    pub alpha: i32,
    pub beta: i32,
    pub path: Path,
    pub cursor: Cursor,
    /// The move being tried.
    pub mv: Move,
    /// 1 when Black is to move, and -1 when White is.
    pub sign: i16,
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

    /// Continues the search. If there are fewer boards than frames, the deeper plies share the last
    /// board, and their positions are rebuilt by replaying moves.
    pub fn step<G: Node, E: Strategy<G>>(
        &mut self,
        strategy: &mut E,
        (root, boards): (&G, &mut [G]),
        frames: &mut [Frame],
        max_nodes: u32,
        budget: &mut Budget,
    ) -> Option<()> {
        while self.nodes < max_nodes {
            budget.spend(E::COST)?;
            let ply = usize::from(self.ply);
            let mut next = None;
            if frames[ply].alpha < frames[ply].beta {
                if ply >= boards.len() && self.held != self.ply {
                    (boards.len() - 1..ply).for_each(|p| self.make(root, boards, p, frames[p].mv));
                }
                let position = if ply == 0 { root } else { &boards[ply.min(boards.len()) - 1] };
                let mv = strategy.next_move(position, ply, &mut frames[ply]);
                next = mv.map(|mv| (mv, strategy.extend(frames[ply].path, position, mv)));
            }
            let frame = frames[ply];
            let score = if let Some((mv, path)) = next {
                frames[ply].mv = mv;
                self.make(root, boards, ply, mv);
                self.nodes += 1;

                let child = &boards[ply.min(boards.len() - 1)];
                let sign = child.mover().signed(1) as i16;
                let mut deeper = Frame { path, cursor: [0; 2], sign, ..frame };
                if sign != frame.sign {
                    (deeper.alpha, deeper.beta) = (-frame.beta, -frame.alpha);
                }
                let Some(score) =
                    strategy.enter(child, ply + 1, &mut deeper, ply + 1 == frames.len())
                else {
                    (frames[ply + 1], self.ply) = (deeper, self.ply + 1);
                    continue;
                };
                score
            } else {
                let Some(parent) = self.ply.checked_sub(1) else { break };
                self.ply = parent;
                strategy.leave(ply, &frame) * i32::from(frame.sign)
            };
            let frame = &mut frames[usize::from(self.ply)];
            let score = score * i32::from(frame.sign);
            if strategy.accept(self.ply.into(), frame, score) && score > frame.alpha {
                frame.alpha = score;
                if self.ply == 0 {
                    self.best = Some(frame.mv);
                }
            }
        }
        Some(())
    }

    /// Makes a move at `ply`. That ply's position must already be on its board.
    #[inline(never)]
    fn make<G: Node>(&mut self, root: &G, boards: &mut [G], ply: usize, mv: Move) {
        let last = boards.len() - 1;
        if ply == 0 {
            copy(&mut boards[0], root);
        } else if ply <= last {
            let (earlier, later) = boards.split_at_mut(ply);
            copy(&mut later[0], &earlier[ply - 1]);
        }
        boards[ply.min(last)].make(mv);
        if ply >= last {
            self.held = ply as u8 + 1;
        }
    }
}

/// A finished game's score for Black. A sooner win is a better one.
pub(crate) fn final_score(outcome: Outcome, plies: usize) -> i32 {
    match outcome {
        Outcome::Win(side) => side.signed(WON - plies as i32),
        Outcome::Draw => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::{Strategy, *};
    use crate::{
        base::Rng,
        game::Playout,
        games::go::{Board9, Rules},
    };
    use proptest::prelude::*;

    /// Scores a line by a hash of its moves.
    struct Noise(u32);

    impl Strategy<Board9> for Noise {
        fn next_move(&mut self, position: &Board9, _: usize, frame: &mut Frame) -> Option<Move> {
            frame.cursor[0] += 1;
            moves(position).get(usize::from(frame.cursor[0]) - 1).copied()
        }

        fn extend(&self, path: Path, _: &Board9, mv: Move) -> Path {
            [(path[0] ^ self.0 ^ u32::from(mv.0)).wrapping_mul(0x9e37_79b1).rotate_left(9), 0]
        }

        fn enter(
            &mut self,
            at: &Board9,
            ply: usize,
            frame: &mut Frame,
            is_last: bool,
        ) -> Option<i32> {
            at.outcome()
                .map(|outcome| final_score(outcome, ply))
                .or(is_last.then(|| score(frame.path)))
        }
    }

    fn score(path: Path) -> i32 {
        (path[0] % 41) as i32 - 20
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
                None if ply + 1 == depth => score(path),
                None => child.side_to_move().signed(negamax(noise, &child, path, ply + 1, depth).0),
            };
            (at.side_to_move().signed(black), mv)
        });
        scored.rev().max_by_key(|&(score, _)| score).unwrap()
    }

    #[test]
    fn the_count_of_nodes_stops_at_its_end() {
        let (root, frames) = (Board9::new(Rules::default()).unwrap(), &mut [Frame::default(); 4]);
        let mut search = AlphaBeta { nodes: u32::MAX - 5, ..AlphaBeta::start(Side::Black, frames) };
        let done = search.step(
            &mut Noise(1),
            (&root, &mut [root]),
            frames,
            u32::MAX,
            &mut Budget::new(99),
        );
        assert_eq!((done, search.nodes), (Some(()), u32::MAX));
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
            let mut noise = Noise(seed);
            while search.step(&mut noise, (&root, &mut boards), &mut frames, u32::MAX, &mut Budget::new(slice)).is_none() {}
            prop_assert_eq!((frames[0].alpha, search.best.unwrap()), negamax(&noise, &root, [0; 2], 0, depth));
        }
    }
}
