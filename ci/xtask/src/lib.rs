//! The project's chores. `cargo xtask --help` lists them.

pub mod api;
pub mod bench;
pub mod cart;
pub mod dist;
pub mod emulator;
pub mod experiment;
pub mod firmware;
mod flash;
pub mod gtp;
pub mod kit;
pub mod methods;
mod pack;
pub mod planets;
mod plot;
pub mod port;
pub mod size;
pub mod strength;
pub mod target;
mod toolchain;
pub mod web;

use anyhow::{Context, Result, ensure};
use std::{
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

/// The top of the repository.
pub fn root() -> &'static Path {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    here.ancestors().nth(2).unwrap_or(here)
}

/// Where all that is built goes.
pub fn target_folder() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// Runs a command to its end, and returns its standard output.
pub fn output(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let run = command.stdin(Stdio::null()).stderr(Stdio::inherit()).output();
    let done = run.with_context(|| format!("cannot run {name}"))?;
    ensure!(done.status.success(), "{name} failed: {}", done.status);
    Ok(String::from_utf8(done.stdout)?)
}

/// Builds the desktop program, and returns its path.
pub fn desktop() -> Result<PathBuf> {
    output(Command::new("cargo").current_dir(root()).args(["build", "--release", "--quiet"]))?;
    Ok(target_folder().join(format!("release/plyweight{}", std::env::consts::EXE_SUFFIX)))
}
