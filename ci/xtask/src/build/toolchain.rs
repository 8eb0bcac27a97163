//! Finds or installs what it takes to compile for a target.

use crate::{lock, output, target_folder};
use anyhow::{Context, Result};
use std::{
    path::Path,
    process::{Command, Stdio},
    sync::Once,
};

/// The release of Rust that the unstable flags were tried with. The size budgets are for it too.
const TRIED: &str = "1.95";

/// `cargo SUBCOMMAND`, set up to compile for `triple`. It compiles `core` too if it is told to, or
/// if rustup has none ready-made.
pub fn cargo(subcommand: &str, triple: &str, from_source: bool) -> Result<Command> {
    // Two installations at once would damage each other.
    let _lock = lock("toolchain")?;
    let mut cargo = Command::new("cargo");
    cargo.args([subcommand, "--target", triple]);
    let sysroot = output(Command::new("rustc").args(["--print", "sysroot"]))?;
    let libraries = Path::new(sysroot.trim()).join("lib/rustlib");
    if !from_source && (libraries.join(triple).exists() || rustup("target", triple)) {
        return Ok(cargo);
    }

    warn_if_untried()?;
    cargo.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std=core,alloc");
    if !libraries.join("src/rust/library").exists() && !rustup("component", "rust-src") {
        let version = version()?;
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

/// The compiler's version, such as `1.95.0`.
fn version() -> Result<String> {
    let line = output(Command::new("rustc").arg("--version"))?;
    Ok(line.split(' ').nth(1).context("rustc gave no version")?.into())
}

/// Call this before an unstable flag is used. It warns once, and the build may still work.
pub fn warn_if_untried() -> Result<()> {
    static WARNED: Once = Once::new();
    if let Some(warning) = untried(&version()?) {
        WARNED.call_once(|| eprintln!("warning: {warning}"));
    }
    Ok(())
}

fn untried(version: &str) -> Option<String> {
    let is_tried = version.rsplit_once('.').is_some_and(|(release, _)| release == TRIED);
    (!is_tried).then(|| {
        format!(
            "this build uses unstable compiler flags, which were tried only with Rust {TRIED}, \
            and this is Rust {version}. If it fails or is too large, run \
            `rustup toolchain install {TRIED}`, and then use `cargo +{TRIED} xtask`"
        )
    })
}

fn rustup(kind: &str, name: &str) -> bool {
    let mut add = Command::new("rustup");
    add.args([kind, "add", name]).stdin(Stdio::null()).stdout(Stdio::null());
    add.status().is_ok_and(|status| status.success())
}

#[test]
fn only_another_release_gets_the_warning() {
    assert_eq!(["1.95.0", "1.95.1"].map(untried), [None, None]);
    for version in ["1.96.0", "1.97.0-nightly", "1.950.0"] {
        assert!(untried(version).is_some_and(|warning| warning.contains(version)));
    }
}
