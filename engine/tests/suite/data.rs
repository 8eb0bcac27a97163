//! Outside test data, which is not in the repository.

/// The folder that `PLYWEIGHT_TEST_DATA` names. Unset, the test says that it is skipped.
fn root() -> Option<std::path::PathBuf> {
    let folder = std::env::var_os("PLYWEIGHT_TEST_DATA");
    folder.is_none().then(|| eprintln!("skipped: PLYWEIGHT_TEST_DATA is not set"));
    folder.map(Into::into)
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
