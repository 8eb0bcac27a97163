//! Hands the linker its scripts.

fn main() {
    println!("cargo::rerun-if-changed=palm.x");
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg=-Tpalm.x\ncargo::rustc-link-arg=-Tdefmt.x");
}
