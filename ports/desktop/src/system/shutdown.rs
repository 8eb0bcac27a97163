//! Stopping on a signal, with no half-written file and no outside program left behind.

use super::{files, process};
use anyhow::Result;
use std::{
    io::{Write, stderr},
    sync::atomic::{AtomicBool, Ordering},
};

/// The exit status of a run that was stopped. Shells give the same status to Ctrl-C.
const STOPPED: i32 = 130;

static IS_RESUMABLE: AtomicBool = AtomicBool::new(false);

/// Marks this command as a run that can be resumed, so that a signal ends it with [`stop_run`].
pub fn set_resumable() {
    IS_RESUMABLE.store(true, Ordering::Relaxed);
}

/// Ends the program, and tells the user that the finished games are kept.
pub fn stop_run() -> ! {
    clean_up();
    // After a hang-up the terminal is gone, and `eprintln!` would panic.
    writeln!(stderr(), "\nStopped. The finished games are kept.").ok();
    std::process::exit(STOPPED)
}

/// Writing stops first, so that no game sees its opponent killed and stores that as a forfeit.
fn clean_up() {
    files::stop_writing();
    process::kill_all();
}

/// Starts the thread that waits for a signal to stop.
#[cfg(unix)]
pub fn handle_signals() -> Result<()> {
    use anyhow::Context;
    use signal_hook::{consts::signal::*, iterator::Signals, low_level::emulate_default_handler};

    super::pauses::watch();
    // `nohup` and a shell's `&` start a program with some signals ignored. Those must stay ignored.
    let handled = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ];
    let mut signals = Signals::new(handled.into_iter().filter(|&signal| !is_ignored(signal)))
        .context("cannot handle signals")?;
    crate::system::threads::spawn(move || {
        // SIGXFSZ is caught only so that a write past the file size limit returns an error.
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            if IS_RESUMABLE.load(Ordering::Relaxed) {
                stop_run();
            }
            clean_up();
            emulate_default_handler(signal).ok();
        }
    })
}

#[cfg(unix)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: All zeros is a valid `sigaction`. With a null new action, the call only writes the
    // current action to `current`.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0
            && current.sa_sigaction == libc::SIG_IGN
    }
}

/// Starts the thread that waits for Ctrl-C or Ctrl-Break.
#[cfg(windows)]
pub fn handle_signals() -> Result<()> {
    Ok(ctrlc::set_handler(|| {
        if IS_RESUMABLE.load(Ordering::Relaxed) {
            stop_run();
        }
        clean_up();
        std::process::exit(STOPPED)
    })?)
}
