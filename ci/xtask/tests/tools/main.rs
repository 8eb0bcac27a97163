//! The tests that need QEMU, GNU Go or GNU parallel. `ci/test` installs those, and runs these.

mod emulated;
mod legality;
mod shards;

/// Debian keeps it off root's path.
fn gnu_go(options: &str) -> String {
    let program = if std::path::Path::new("/usr/games/gnugo").exists() {
        "/usr/games/gnugo"
    } else {
        "gnugo"
    };
    format!(
        "{program} --mode gtp --chinese-rules --capture-all-dead --positional-superko {options}"
    )
}
