//! Finds stable discs, which can never be flipped again. They bound the final score.

use crate::games::bits::{NOT_LEFT, NOT_RIGHT};

const RIM: u64 = 0xff81_8181_8181_81ff;

/// Some of the `discs` that can never be flipped.
pub fn stable(discs: u64, filled: u64) -> u64 {
    // The squares whose line in one direction has no empty square.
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
