//! The firmware images, and how each is built.

use crate::{output, root, target_folder, toolchain};
use anyhow::{Context, Result};
use serde_json::Value;
use std::{fs, path::PathBuf, process::Command};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Target {
    /// BBC micro:bit v1: a Cortex-M0 with 16 KiB of RAM
    Microbit,
    /// Palm Tungsten|E: ARMv4T
    Palm,
}

impl Target {
    /// Its GTP firmware.
    pub fn image(self) -> &'static Image {
        match self {
            Target::Microbit => &Image::MICROBIT,
            Target::Palm => &Image::PALM,
        }
    }
}

pub struct Image {
    pub name: &'static str,
    pub target: Target,
    binary: &'static str,
    features: &'static str,
}

impl Image {
    pub const MICROBIT: Image = Image::cortex_m0("microbit", "microbit", "gtp");
    /// The same, with more RAM than the board has.
    pub const ROOMY: Image = Image::cortex_m0("roomy", "microbit", "gtp,roomy");
    pub const PALM: Image =
        Image { name: "palm", target: Target::Palm, binary: "palm", features: "" };
    pub const LOOKAHEAD: Image = Image::cortex_m0("lookahead", "bare", "lookahead");
    pub const LOOKAHEAD_19: Image =
        Image::cortex_m0("lookahead-19", "bare", "lookahead,go-19,roomy");
    pub const MICRO: Image = Image::cortex_m0("micro", "bare", "network");
    /// Between them, these compile every line of the firmware.
    pub const ALL: [Image; 3] = [Image::MICROBIT, Image::PALM, Image::LOOKAHEAD];

    pub const fn cortex_m0(
        name: &'static str,
        binary: &'static str,
        features: &'static str,
    ) -> Image {
        Image { name, target: Target::Microbit, binary, features }
    }

    pub fn is_roomy(&self) -> bool {
        self.features.contains("roomy")
    }

    pub fn speaks_gtp(&self) -> bool {
        self.binary != "bare"
    }

    fn cargo(&self, subcommand: &str) -> Result<Command> {
        let (package, triple) = match self.target {
            Target::Microbit => ("microbit", "thumbv6m-none-eabi"),
            Target::Palm => ("palm", "armv4t-none-eabi"),
        };
        let mut cargo = toolchain::cargo(subcommand, triple)?;
        // Building `core` changes the environment of the build scripts, so targets that shared a
        // folder would keep rebuilding each other's.
        let folder = target_folder().join("firmware").join(package);
        cargo.current_dir(root().join("ports")).env("CARGO_TARGET_DIR", folder);
        cargo.env("DEFMT_LOG", std::env::var("DEFMT_LOG").unwrap_or("info".into()));
        cargo.args([
            "--release",
            "--locked",
            "--quiet",
            "--package",
            package,
            "--bin",
            self.binary,
        ]);
        cargo.args(["--features", self.features]);
        Ok(cargo)
    }

    /// Builds it, and returns the path of its ELF file.
    pub fn build(&self) -> Result<PathBuf> {
        let folder = target_folder().join("firmware");
        fs::create_dir_all(&folder)?;
        // Images share Cargo's output path, and a match starts several builds at once.
        let lock = fs::File::create(folder.join("lock"))?;
        lock.lock()?;
        let messages =
            output(self.cargo("build")?.arg("--message-format=json-render-diagnostics"))?;
        let executable = |line| {
            serde_json::from_str::<Value>(line).ok()?["executable"].as_str().map(PathBuf::from)
        };
        let built = messages.lines().find_map(executable).context("Cargo built no program")?;
        let (partial, elf) = (folder.join("partial"), folder.join(format!("{}.elf", self.name)));
        fs::copy(built, &partial)?;
        fs::rename(partial, &elf)?;
        Ok(elf)
    }

    pub fn lint(&self) -> Result<()> {
        output(self.cargo("clippy")?.args(["--", "--deny", "warnings"])).map(drop)
    }
}
