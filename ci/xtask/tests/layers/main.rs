//! Each crate's folders are layers, and imports point only downwards. Test code is exempt.

mod imports;

use imports::{Crate, Names, module_of};
use std::{collections::BTreeSet, fs, path::Path};

/// The folders of `src`, from the lowest. Folders in one layer may not import each other.
type Layers = &'static [&'static [&'static str]];

const ENGINE: Layers = &[
    &["base"],
    &["game"],
    &["games", "search"],
    &["driver"],
    &["registry"],
    &["player"],
    &["protocol"],
    &["deprecated"],
];
const DESKTOP: Layers = &[&["system"], &["games"], &["matches"], &["commands"]];
const XTASK: Layers = &[&["build"], &["emulate"], &["tasks"]];

/// Everything that breaks the rules. `files` has each file's path within `src`, and its text.
fn faults(files: &[(String, String)], layers: Layers) -> BTreeSet<String> {
    let height = |folder: &str| layers.iter().position(|layer| layer.contains(&folder));
    let (mut library, mut folders, mut faults) = (Crate::default(), BTreeSet::new(), Vec::new());
    for (file, source) in files.iter().filter(|(file, _)| file != "main.rs") {
        library.add_file(file, source);
        folders.extend(file.match_indices('/').map(|(end, _)| module_of(&file[..end])));
        if file != "lib.rs" && file.split_once('/').and_then(|(top, _)| height(top)).is_none() {
            faults.push(format!("{file} is in no layer"));
        }
    }

    let mut edges = BTreeSet::new();
    for (module, item) in library.imports() {
        // The root gathers the public names from every layer.
        let Some(own) = module.first().and_then(|top| height(top)) else { continue };
        let mut fault =
            |why| faults.push(format!("{} {why}: {}", module.join("::"), item.join("::")));
        match item.first().and_then(|top| height(top)) {
            Some(other) if other >= own && item[0] != module[0] => {
                fault("imports from no lower layer")
            }
            None if library.is_module_or_alias(&item[..item.len().min(1)]) => {
                fault("imports through the root")
            }
            _ => {}
        }
        // The two folders, side by side in one parent, that this import leads between.
        let Some(fork) = module.iter().zip(&item).position(|(a, b)| a != b) else { continue };
        let (from, to) = (module[..=fork].to_vec(), item[..=fork].to_vec());
        if folders.contains(&from) && folders.contains(&to) {
            if from[..fork] == ["games"] {
                fault("imports another game");
            }
            edges.insert((from, to));
        }
    }
    for (from, to) in edges.iter().filter(|(from, to)| reaches(&edges, to, from)) {
        faults.push(format!("{} is in a cycle: {}", from.join("::"), to.join("::")));
    }
    faults.into_iter().collect()
}

fn reaches(edges: &BTreeSet<(Names, Names)>, start: &Names, goal: &Names) -> bool {
    let (mut seen, mut pending) = (BTreeSet::new(), vec![start]);
    while let Some(folder) = pending.pop() {
        if seen.insert(folder) {
            pending.extend(edges.iter().filter(|edge| edge.0 == *folder).map(|edge| &edge.1));
        }
    }
    seen.contains(goal)
}

/// The Rust files under a folder. Each one's path starts with `prefix`.
fn sources(folder: &Path, prefix: &str) -> Vec<(String, String)> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.path().is_dir() {
            files.extend(sources(&entry.path(), &format!("{name}/")));
        } else if name.ends_with(".rs") {
            files.push((name, fs::read_to_string(entry.path()).unwrap()));
        }
    }
    files
}

#[test]
fn every_crate_keeps_to_its_layers() {
    let mut found = Vec::new();
    for (folder, layers) in [("engine", ENGINE), ("ports/desktop", DESKTOP), ("ci/xtask", XTASK)] {
        let faults = faults(&sources(&xtask::root().join(folder).join("src"), ""), layers);
        found.extend(faults.iter().map(|fault| format!("{folder}: {fault}")));
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

/// The faults of a small engine, after one more file is added to it.
fn faults_with(file: &str, source: &str) -> String {
    let files = [
        ("lib.rs", "pub use game::Move; pub mod go { pub use crate::games::go::*; }"),
        ("game/mod.rs", "pub struct Move;"),
        ("games/mod.rs", "pub use go::Board; #[cfg(test)] mod tests;"),
        ("games/go/mod.rs", "use crate::game::Move; pub struct Board;"),
        ("search/a/mod.rs", "use super::b::B;"),
        ("search/b/mod.rs", "use super::c::C;"),
        ("player/mod.rs", "pub struct Player;"),
        (file, source),
    ];
    let files = files.map(|(file, source)| (file.into(), source.into()));
    Vec::from_iter(faults(&files, ENGINE)).join("\n")
}

#[test]
fn each_kind_of_fault_is_found() {
    let upwards = "imports from no lower layer";
    for (file, source, fault) in [
        ("loose.rs", "", "is in no layer"),
        ("extra/mod.rs", "", "is in no layer"),
        ("base/x.rs", "use crate::{base::Y, player::{self as p}};", upwards),
        ("base/x.rs", "fn f() { g(crate::player::Player::new::<u8>()) }", upwards),
        ("base/x.rs", "mod inner { use super::super::super::player::*; }", upwards),
        ("base/x.rs", "macro_rules! m { () => { $crate::player::Player } }", upwards),
        ("base/x.rs", "#[cfg(test)] use std::fs; use crate::player::Player;", upwards),
        ("games/x.rs", "use crate::search::a;", upwards),
        ("search/x.rs", "use crate::games::Board;", upwards),
        ("player/x.rs", "use crate::Move;", "imports through the root"),
        ("player/x.rs", "fn f(_: crate::go::Board) {}", "imports through the root"),
        ("player/x.rs", "use crate::*;", "imports through the root"),
        ("games/loa/mod.rs", "use super::Board;", "imports another game"),
        ("games/loa/mod.rs", "use crate::games; fn f(_: games::go::Board) {}", "another game"),
        ("search/c/mod.rs", "use super::a::A;", "search::c is in a cycle: search::a"),
    ] {
        let found = faults_with(file, source);
        assert!(found.contains(fault), "{source}: {found}");
    }
}

#[test]
fn lower_layers_tests_and_comments_are_no_fault() {
    for (file, source) in [
        ("player/x.rs", "use crate::{game::Move, games::{Board, go}}; use core::fmt;"),
        ("base/x.rs", "#[cfg(test)] mod tests { use crate::player::Player; }"),
        ("games/tests.rs", "use crate::player::Player;"),
        ("base/x.rs", "/// [`crate::player::Player`]\npub(crate) struct X;"),
    ] {
        assert_eq!(faults_with(file, source), "");
    }
}
