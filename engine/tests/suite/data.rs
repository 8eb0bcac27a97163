//! Outside test data, which is not in the repository.

/// A file of the folder that `PLYWEIGHT_TEST_DATA` names. Unset, the test says that it is skipped.
pub fn read(name: &str) -> Option<String> {
    let Some(folder) = std::env::var_os("PLYWEIGHT_TEST_DATA") else {
        eprintln!("skipped: PLYWEIGHT_TEST_DATA is not set");
        return None;
    };
    Some(std::fs::read_to_string(std::path::Path::new(&folder).join(name)).unwrap())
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
