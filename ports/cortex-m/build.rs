//! Writes the nRF51822's memory map for the linker.

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    let ram = if cfg!(feature = "roomy") { 64 } else { 16 };
    let flash = "FLASH : ORIGIN = 0, LENGTH = 256K";
    let map = format!("MEMORY\n{{\n{flash}\nRAM : ORIGIN = 0x20000000, LENGTH = {ram}K\n}}\n");
    fs::write(out.join("memory.x"), map)?;
    println!("cargo::rustc-link-search={}", out.display());
    println!("cargo::rustc-link-arg=--nmagic\ncargo::rustc-link-arg=-Tlink.x");
    if cfg!(feature = "gtp") {
        println!("cargo::rustc-link-arg=-Tdefmt.x");
    }
    Ok(())
}
