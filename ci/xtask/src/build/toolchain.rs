//! Finds or installs what it takes to compile for a target.

use crate::{output, target_folder};
use anyhow::{Context, Result};
use std::{
    path::Path,
    process::{Command, Stdio},
};

/// `cargo SUBCOMMAND`, set up to compile for `triple`. It compiles `core` too if it is told to, or
/// if rustup has none ready-made.
pub fn cargo(subcommand: &str, triple: &str, from_source: bool) -> Result<Command> {
    let mut cargo = Command::new("cargo");
    cargo.args([subcommand, "--target", triple]);
    let sysroot = output(Command::new("rustc").args(["--print", "sysroot"]))?;
    let libraries = Path::new(sysroot.trim()).join("lib/rustlib");
    if !from_source && (libraries.join(triple).exists() || rustup("target", triple)) {
        return Ok(cargo);
    }

    cargo.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std=core,alloc");
    if !libraries.join("src/rust/library").exists() && !rustup("component", "rust-src") {
        let version = output(Command::new("rustc").arg("--version"))?;
        let version = version.split(' ').nth(1).context("rustc gave no version")?;
        let prefix = target_folder().join(format!("tools/rust-src-{version}"));
        if !prefix.exists() {
            let mut install = Command::new("micromamba");
            install.args(["create", "-qy", "-c", "conda-forge", "--no-deps", "-p"]).arg(&prefix);
            output(install.arg(format!("rust-src={version}")))
                .context("neither rustup nor micromamba could install rust-src")?;
        }
        cargo.env("__CARGO_TESTS_ONLY_SRC_ROOT", prefix.join("lib/rustlib/src/rust/library"));
    }
    Ok(cargo)
}

fn rustup(kind: &str, name: &str) -> bool {
    let mut add = Command::new("rustup");
    add.args([kind, "add", name]).stdin(Stdio::null()).stdout(Stdio::null());
    add.status().is_ok_and(|status| status.success())
}
