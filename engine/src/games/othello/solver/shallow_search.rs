//! What the solver can tell of a position without solving it.

use crate::{game::{Game, Evaluate}, games::{bits::{NOT_LEFT, NOT_RIGHT}, othello::{Position, discs::final_lead}}};

const RIM: u64 = 0xff81_8181_8181_81ff;

/// Some of the `discs` that can never be flipped.
pub fn stable(discs: u64, filled: u64) -> u64 {
    // An empty square spoils its whole line.
    let full = |step: u32, up: u64, down: u64| {
        let (mut rising, mut falling, mut up, mut down) = (!filled, !filled, up, down);
        for step in [step, 2 * step, 4 * step] {
            (rising, falling) = (rising | up & rising << step, falling | down & falling >> step);
            (up, down) = (up & up << step, down & down >> step);
        }
        !(rising | falling)
    };
    let across = full(1, NOT_LEFT, NOT_RIGHT) | !(NOT_LEFT & NOT_RIGHT);
    let upright = full(8, !0, !0) | 0xff00_0000_0000_00ff;
    let slopes = [full(7, NOT_RIGHT, NOT_LEFT) | RIM, full(9, NOT_LEFT, NOT_RIGHT) | RIM];
    let mut found = 0;
    loop {
        let held = |safe: u64, step: u32| safe | found << step | found >> step;
        let more =
            discs & held(across, 1) & held(upright, 8) & held(slopes[0], 7) & held(slopes[1], 9);
        if more == found {
            return found;
        }
        found = more;
    }
}

/// The evaluation after looking `depth` plies ahead, up to 4.
pub fn estimate(position: &Position, depth: u32) -> i32 {
    let search = [leaf, one, two, three, four][depth.min(4) as usize];
    search(position, -i32::MAX, i32::MAX)
}

fn leaf(position: &Position, _: i32, _: i32) -> i32 {
    position.evaluate()
}

macro_rules! ply {
    ($name:ident, $next:ident) => {
        fn $name(position: &Position, mut alpha: i32, beta: i32) -> i32 {
            if position.is_over() {
                return Position::UNIT * final_lead(position.mine, position.theirs);
            }
            position.legal_moves(|mv| {
                if alpha < beta {
                    let mut child = *position;
                    child.play(mv);
                    let score = if child.follows_a_pass() {
                        $next(&child, alpha, beta)
                    } else {
                        -$next(&child, -beta, -alpha)
                    };
                    alpha = alpha.max(score);
                }
            });
            alpha
        }
    };
}

ply!(one, leaf);
ply!(two, one);
ply!(three, two);
ply!(four, three);
