//! Fits the cart to WASM-4's one page: its registers and screen, 8 KiB of stack, then the statics.

fn main() {
    let memory = ["--import-memory", "--initial-memory=65536", "--max-memory=65536"];
    for argument in memory.into_iter().chain([
        "--stack-first",
        "-zstack-size=14752",
        "--strip-all",
        "--compress-relocations",
    ]) {
        println!("cargo::rustc-link-arg={argument}");
    }
}
