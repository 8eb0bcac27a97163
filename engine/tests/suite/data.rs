//! Outside test data, which is not in the repository.

/// A file of the folder that `PLYWEIGHT_TEST_DATA` names. Unset, the test says that it is skipped.
pub fn read(name: &str) -> Option<String> {
    let Some(folder) = std::env::var_os("PLYWEIGHT_TEST_DATA") else {
        eprintln!("skipped: PLYWEIGHT_TEST_DATA is not set");
        return None;
    };
    Some(std::fs::read_to_string(std::path::Path::new(&folder).join(name)).unwrap())
}
