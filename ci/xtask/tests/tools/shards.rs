use serde_json::Value;
use std::process::Command;
use xtask::{desktop, output};

#[test]
fn gnu_parallel_spreads_a_match() {
    let (folder, program) = (tempfile::tempdir().unwrap(), desktop().unwrap());
    let run = |script: &str| {
        let script = script.replace("plyweight", &format!("'{}'", program.display()));
        let text =
            output(Command::new("sh").current_dir(folder.path()).args(["-ec", &script])).unwrap();
        let report: Value = serde_json::from_str(&text).unwrap();
        ["games", "wins", "losses", "distinct_games"].map(|name| report[name].as_u64().unwrap())
    };
    let play = "plyweight match club casual --games 40 --seed 1";
    let spread = run(&format!(
        "parallel {play} --shard {{}}/4 --out shard-{{}} ::: 1 2 3 4 >/dev/null; plyweight merge shard-* --json"
    ));
    assert_eq!((spread[0], spread), (40, run(&format!("{play} --out whole --json"))));
}
