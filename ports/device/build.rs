//! Tells the older ARM cores, which trap differently, from a Cortex-M.

fn main() {
    println!("cargo::rustc-check-cfg=cfg(classic_arm)");
    if std::env::var("TARGET").is_ok_and(|target| target.starts_with("arm")) {
        println!("cargo::rustc-cfg=classic_arm");
    }
}
