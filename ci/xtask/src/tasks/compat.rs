//! Checks that programs written for the release still compile and run.
//!
//! `cargo test` runs the Rust program of ci/compat, as it is a member of the workspace.

use crate::{
    build::{
        kit,
        port::{ALL_GAMES, BOARD_GAMES, deliver},
        web,
    },
    output, root,
};
use anyhow::{Context, Result, ensure};
use std::process::Command;

/// The commit that was released.
const RELEASE: &str = "edfdf0df998697799b4ac7b0a11edc07eb7fb1d3";
/// Where the header is in that commit.
const RELEASED_HEADER: &str = "ports/c/kit/include/plyweight.h";

/// Fails if today's crate, C library or web module would break a user of the release.
pub fn check() -> Result<()> {
    let mut git = Command::new("git");
    git.current_dir(root()).args(["show", &format!("{RELEASE}:{RELEASED_HEADER}")]);
    let header = output(&mut git).with_context(|| {
        format!(
            "cannot read the release; a shallow clone needs `git fetch --depth 1 origin {RELEASE}`"
        )
    })?;
    rust_interface()?;
    c_program(&header).context("ci/compat/c/program.c")?;
    web_program().context("ci/compat/web/program.mjs")
}

fn rust_interface() -> Result<()> {
    let mut cargo = Command::new("cargo");
    cargo.current_dir(root()).args(["semver-checks", "--package", "plyweight"]);
    // A minor release may add and deprecate items, whatever the two version numbers are.
    cargo.args(["--baseline-rev", RELEASE, "--release-type", "minor"]);
    // These are all the features but `training`, which is not stable.
    cargo.args(["--default-features", "--features", "alloc,defmt"]);
    // The tool explains each break on its standard output.
    let status = cargo.status().context("cannot run cargo")?;
    ensure!(status.success(), "cargo-semver-checks failed (`ci/test tools` installs it)");
    Ok(())
}

/// Compiles with the released header, and links with today's library.
fn c_program(header: &str) -> Result<()> {
    let header = deliver("compat/plyweight.h", header.as_bytes())?;
    let host = kit::host()?;
    let object = kit::object(&host, &kit::computer_features(ALL_GAMES, None))?;
    let library = deliver("compat/libplyweight.a", &kit::archive(&object, &host)?)?;
    let program = header.with_file_name("program");
    let mut cc = Command::new("cc");
    cc.args(["-std=c99", "-Wall", "-Wextra", "-Werror", "-I"]).arg(header.with_file_name(""));
    cc.arg(root().join("ci/compat/c/program.c")).arg(library);
    output(cc.arg("-o").arg(&program))?;
    output(&mut Command::new(program)).map(drop)
}

fn web_program() -> Result<()> {
    let script = root().join("ci/compat/web/program.mjs");
    output(Command::new("node").arg(script).arg(web::build(BOARD_GAMES)?)).map(drop)
}
