//! Runs other programs.

use anyhow::{Context, Result, ensure};
use std::process::Command;

/// On Windows npm is a batch file, which `Command` finds only by its whole name.
pub const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
/// Python's installer for Windows makes no `python3`.
pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// Runs a program on this terminal.
pub fn attend(command: &mut Command) -> Result<()> {
    let name = command.get_program().display().to_string();
    die_with_parent(command);
    let status = command.status().with_context(|| format!("cannot run {name}"))?;
    ensure!(status.success(), "{name} failed: {status}");
    Ok(())
}

/// On Linux, makes the child process end when xtask does. A GUI may kill its engine without
/// warning, and QEMU must not be left running.
pub fn die_with_parent(_command: &mut Command) {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Signal, set_parent_process_death_signal};
        let request = || Ok(set_parent_process_death_signal(Some(Signal::KILL))?);
        // SAFETY: the closure makes one system call, and neither allocates nor locks.
        unsafe { std::os::unix::process::CommandExt::pre_exec(_command, request) };
    }
}
