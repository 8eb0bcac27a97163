//! Builds a WASM-4 cart.

use crate::{
    build::{
        pack::{LIMIT, pack},
        port::{GO_LEVELS, Port, deliver, engine_features},
        web,
    },
    output,
};
use anyhow::{Context, Result, ensure};
use std::{
    path::{Path, PathBuf},
    process::Command,
};

pub fn with_port<T>(game: &str, task: impl FnOnce(&Port<'_>) -> T) -> T {
    let engine = &engine_features(game, GO_LEVELS);
    task(&Port { package: "cart", triple: "wasm32v1-none", engine, arguments: &[] })
}

pub fn build(game: &str) -> Result<PathBuf> {
    let plain = deliver(&format!("firmware/{game}.wasm"), &with_port(game, |port| port.build())?)?;
    let shrunk =
        Command::new("wasm-opt").args(["-Oz", "--mvp-features", "-o", "-"]).arg(plain).output();
    let shrunk = shrunk.context("wasm-opt is needed: on Debian, install binaryen")?;
    ensure!(
        shrunk.status.success(),
        "wasm-opt failed: {}",
        String::from_utf8_lossy(&shrunk.stderr)
    );
    let cart = pack(&shrunk.stdout)?;
    ensure!(cart.len() as u64 <= LIMIT, "the {game} cart takes {} bytes", cart.len());
    deliver(&format!("dist/wasm4/{game}.wasm"), &cart)
}

/// A page that holds a cart and the official runtime.
pub fn bundle(cart: &Path) -> Result<PathBuf> {
    let page = cart.with_extension("html");
    let mut w4 = web::node("node_modules/wasm4/cli.js")?;
    output(w4.args(["bundle", "--title", "Plyweight"]).arg(cart).arg("--html").arg(&page))?;
    Ok(page)
}
