//! The compiler's two helpers, a kilobyte smaller than its own. Volatile writes keep it from
//! turning each loop back into a call.

#[unsafe(no_mangle)]
#[inline(never)]
unsafe extern "C" fn memcpy(to: *mut u8, from: *const u8, length: usize) -> *mut u8 {
    // SAFETY: the compiler passes ranges that it owns.
    (0..length).for_each(|at| unsafe { to.add(at).write_volatile(from.add(at).read()) });
    to
}

#[unsafe(no_mangle)]
#[inline(never)]
unsafe extern "C" fn memset(to: *mut u8, byte: i32, length: usize) -> *mut u8 {
    // SAFETY: as above.
    (0..length).for_each(|at| unsafe { to.add(at).write_volatile(byte as u8) });
    to
}
