//! Counts the times that the program has been paused, as by Ctrl-Z, and then continued.
//!
//! SIGCONT is blocked, so it stays pending until [`count`] takes it. A blocked SIGCONT still
//! continues the program. A signal handler would not do: a game's thread could wake, and store a
//! loss on time, before the handler had run on another thread.

#[cfg(unix)]
fn sigcont() -> libc::sigset_t {
    // SAFETY: All zeros is a valid `sigset_t`, and both calls write only to it.
    unsafe {
        let mut set = std::mem::zeroed();
        libc::sigemptyset(&mut set);
        libc::sigaddset(&mut set, libc::SIGCONT);
        set
    }
}

/// Starts counting. Call it before starting any thread, so that every thread blocks the signal.
#[cfg(unix)]
pub fn watch() {
    // SAFETY: The set is valid, and the pointer for the old mask may be null.
    unsafe { libc::pthread_sigmask(libc::SIG_BLOCK, &sigcont(), std::ptr::null_mut()) };
}

/// Returns a number that differs from every earlier one if there has been a pause since then.
#[cfg(unix)]
pub fn count() -> u64 {
    use std::sync::{Mutex, PoisonError};

    static COUNT: Mutex<u64> = Mutex::new(0);
    let mut count = COUNT.lock().unwrap_or_else(PoisonError::into_inner);
    let mut pending = sigcont();
    // SAFETY: Every pointer is to a valid local value. The lock keeps other threads from taking the
    // signal between the calls.
    let was_paused = unsafe {
        libc::sigpending(&mut pending) == 0
            && libc::sigismember(&pending, libc::SIGCONT) == 1
            && libc::sigwait(&sigcont(), &mut 0) == 0
    };
    *count += u64::from(was_paused);
    *count
}

/// Windows has no signal that pauses a program.
#[cfg(windows)]
pub fn count() -> u64 {
    0
}
