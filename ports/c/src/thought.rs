//! Thinking, and what it finds.

use crate::{
    codes::*,
    handle::{Handle, open},
    pointers::{answer, output},
};
use plyweight::{Goal, Progress};

/// Starts a thought. The work happens in `pw_step`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_think(player: *mut Handle, goal: u8) -> i32 {
    answer(|| {
        let goal = match goal {
            PW_GOAL_MOVE => Goal::Move,
            PW_GOAL_CLEANUP => Goal::Cleanup,
            PW_GOAL_HINT => Goal::Analysis,
            PW_GOAL_SCORE => Goal::Score,
            _ => return Err(PW_ERR_ARGUMENT),
        };
        // SAFETY: see the crate's contract.
        unsafe { open(player) }?.think(goal).map(|()| PW_OK).map_err(code)
    })
}

/// Works for `budget` units of about 450 instructions. Returns `PW_THINKING` until it is done.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_step(player: *mut Handle, budget: u32) -> i32 {
    // SAFETY: see the crate's contract.
    answer(|| match unsafe { open(player) }?.step(budget) {
        Progress::Thinking => Ok(PW_THINKING),
        Progress::Done => Ok(PW_OK),
    })
}

/// With `milliseconds` in the config, say between steps how long ago `pw_think` was called.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_elapsed(player: *mut Handle, milliseconds: u32) -> i32 {
    answer(|| {
        // SAFETY: see the crate's contract.
        unsafe { open(player) }?.elapsed(milliseconds);
        Ok(PW_OK)
    })
}

/// The best move so far. It is legal, and there is one from `pw_think` on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_best(player: *const Handle) -> i32 {
    // SAFETY: see the crate's contract.
    answer(|| Ok(unsafe { open(player) }?.best().ok_or(PW_ERR_NO_MOVE)?.0.into()))
}

/// Sets Black's lead in half points. Go has one after a thought with `PW_GOAL_SCORE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_score(player: *const Handle, lead: *mut i32) -> i32 {
    answer(|| {
        // SAFETY: see the crate's contract.
        let (player, lead) = unsafe { (open(player)?, output(lead, 1, 1)?) };
        lead[0].write(player.board().lead().ok_or(PW_ERR_NO_SCORE)?.into());
        Ok(PW_OK)
    })
}
