//! Outside test data, which is not in the repository.

use std::{cell::Cell, io::Write, path::PathBuf, process::Command};

const VARIABLE: &str = "PLYWEIGHT_TEST_DATA";

/// The folder that `PLYWEIGHT_TEST_DATA` names. Unset, the test says once that it skips the data.
pub fn root() -> Option<PathBuf> {
    thread_local!(static HAS_SAID: Cell<bool> = const { Cell::new(false) });
    let folder = std::env::var_os(VARIABLE);
    if folder.is_none() && !HAS_SAID.replace(true) {
        let thread = std::thread::current();
        let test = thread.name().unwrap_or("a test");
        let line = format!("skipped: the outside data in {test}, as {VARIABLE} is not set\n");
        // The test runner hides what a passing test gives to `eprintln!`, but not a direct write.
        std::io::stderr().write_all(line.as_bytes()).unwrap();
    }
    folder.map(Into::into)
}

#[test]
fn the_folder_is_there_if_it_is_named() {
    assert!(root().is_none_or(|folder| folder.is_dir()), "{VARIABLE} names no folder");
}

#[test]
fn a_skip_shows_although_its_test_passes() {
    let test = "data::the_folder_is_there_if_it_is_named";
    let mut runner = Command::new(std::env::current_exe().unwrap());
    runner.args(["--exact", test]).env_remove(VARIABLE).env_remove("RUST_TEST_NOCAPTURE");
    let done = runner.output().unwrap();
    let said = String::from_utf8(done.stderr).unwrap();
    assert!(
        done.status.success() && said.starts_with("skipped: ") && said.contains(test),
        "{said}"
    );
}

/// One of its files.
pub fn read(name: &str) -> Option<String> {
    Some(std::fs::read_to_string(root()?.join(name)).unwrap())
}

/// The same, as the lines that are not comments.
pub fn lines(name: &str) -> Vec<String> {
    let file = read(name).unwrap_or_default();
    file.lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .map(str::to_owned)
        .collect()
}

pub fn perft<G: plyweight::Game>(position: &G, depth: u8) -> u64 {
    let mut count = 0;
    position.legal_moves(|mv| {
        let mut next = *position;
        count += if depth == 1 {
            1
        } else {
            next.play(mv);
            perft(&next, depth - 1)
        };
    });
    count
}

/// The names of a folder's files, for [`read`].
pub fn folder(name: &str) -> Vec<String> {
    let Some(root) = root() else { return Vec::new() };
    let entries = std::fs::read_dir(root.join(name)).unwrap();
    entries.map(|entry| format!("{name}/{}", entry.unwrap().file_name().display())).collect()
}
