//! Imports point one way: traits, then searches and games, then the player, then protocols.

use std::{fs, path::Path};

const PLAYER: &[&str] = &["player", "Player", "Bot", "Level", "Save", "Sitting"];
const PROTOCOLS: &[&str] = &["protocol", "gtp", "uci", "sgf", "host"];
const GAMES: &[&str] = &["games", "GameName", "go", "othello", "loa", "atomic", "planet_wars"];

/// Every word of the `use crate` items in a folder, tests aside.
fn imports(path: &Path) -> Vec<(String, String)> {
    if let Ok(entries) = fs::read_dir(path) {
        return entries.flat_map(|entry| imports(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap_or_default();
    let items = text.split("\nuse crate::").skip(1).map(|rest| rest.split(';').next().unwrap());
    let words = items
        .flat_map(|item| item.split(|letter: char| !letter.is_alphanumeric() && letter != '_'));
    words.map(|word| (path.display().to_string(), word.to_owned())).collect()
}

#[test]
fn no_layer_imports_a_later_one() {
    for (layer, forbidden) in [
        ("search", [GAMES, PLAYER, PROTOCOLS].concat()),
        ("games", [&["search"], PLAYER, PROTOCOLS].concat()),
        ("player", PROTOCOLS.to_vec()),
    ] {
        let imports = imports(&xtask::root().join("engine/src").join(layer));
        assert!(!imports.is_empty());
        assert_eq!(imports.iter().find(|(_, word)| forbidden.contains(&&**word)), None);
    }
}
