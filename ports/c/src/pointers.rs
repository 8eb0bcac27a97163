//! Checks the caller's pointers.

use crate::codes::{PW_ERR_BUFFER, PW_ERR_POINTER};
use core::{mem::MaybeUninit, slice};

/// A call's value, such as a count or a move, or else its error code.
pub type Answer<T = i32> = Result<T, i32>;

/// Turns a call's answer or its error code into the one number that C gets.
#[inline(always)]
pub fn answer(body: impl FnOnce() -> Answer) -> i32 {
    body().unwrap_or_else(|code| code)
}

pub fn check<T>(pointer: *const T) -> Answer<()> {
    if pointer.is_null() || !pointer.is_aligned() { Err(PW_ERR_POINTER) } else { Ok(()) }
}

pub unsafe fn input<'a, T>(pointer: *const T, length: usize) -> Answer<&'a [T]> {
    // SAFETY: see the crate's contract.
    check(pointer).map(|()| unsafe { slice::from_raw_parts(pointer, length) })
}

/// Checks that a buffer with room for `room` values can take `needed`, and returns that many
/// places.
pub unsafe fn output<'a, T>(
    pointer: *mut T,
    room: usize,
    needed: usize,
) -> Answer<&'a mut [MaybeUninit<T>]> {
    check(pointer)?;
    if room < needed {
        return Err(PW_ERR_BUFFER);
    }
    // SAFETY: see the crate's contract.
    Ok(unsafe { slice::from_raw_parts_mut(pointer.cast(), needed) })
}
