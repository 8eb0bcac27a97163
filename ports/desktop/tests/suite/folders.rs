//! A folder, or a book's work file, holds the results of one plan and no other.

use crate::Desk;
use serde_json::Value;
use std::{fs, process::Child};

const QUICK: &str = "match --game othello --games 4 --threads 1";

fn succeeds(run: Child) -> bool {
    let output = run.wait_with_output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() || error.contains(" another "), "{error}");
    output.status.success()
}

#[test]
fn of_two_different_runs_that_start_together_one_is_refused() {
    let desk = Desk::new();
    desk.json(&format!("{QUICK} --seed 1 club casual --out shard1"), &[]);
    desk.json(&format!("{QUICK} --seed 2 club casual --out shard2"), &[]);
    for (kind, words, plan) in [
        ("match", format!("{QUICK} club casual --seed #"), "/plan.json"),
        ("tournament", "tournament --game othello club beginner --seed #".into(), "/plan.json"),
        ("merge", "merge shard#".into(), "/plan.json"),
        (
            "book",
            "book --game othello --positions 1 --nodes 9 --player club --seed #".into(),
            ".work",
        ),
    ] {
        for round in 0..15 {
            let out = format!("{kind}{round}");
            let start = |seed| desk.command(&words.replace('#', seed), &["--out", &out]).spawn();
            let [first, second] = ["1", "2"].map(|seed| start(seed).unwrap()).map(succeeds);
            assert_ne!(first, second, "{out}");
            let winner = format!("\"seed\":{}", 1 + u8::from(second));
            assert!(desk.read(&format!("{out}{plan}")).contains(&winner), "{out}");
        }
    }
}

/// A time limit makes the two runs play different games under each name.
#[test]
fn two_copies_of_one_run_agree_with_their_folder() {
    let desk = Desk::new();
    let words = "match --game othello --games 12 --seed 1 --out m --json max,time=1ms club";
    let runs = [0, 1].map(|_| desk.command(words, &[]).spawn().unwrap());
    let reports = runs.map(|run| run.wait_with_output().unwrap().stdout);
    let merged = desk.json("merge m", &[]);
    for report in reports {
        assert_eq!(serde_json::from_slice::<Value>(&report).unwrap(), merged);
    }
    for name in (1..=12).map(|number| format!("m/game-{number:06}")) {
        let game: Value = serde_json::from_str(&desk.read(&format!("{name}.json"))).unwrap();
        let record = desk.read(&format!("{name}.txt"));
        assert_eq!(game["moves"], Value::from_iter(record.split_whitespace()));
    }
}

#[test]
fn games_without_their_plan_are_refused() {
    let desk = Desk::new();
    desk.json(&format!("{QUICK} club casual --out m"), &[]);
    desk.json("merge m --out copy", &[]);
    fs::remove_file(desk.0.path().join("m/plan.json")).unwrap();
    for words in ["match --size 5 club club", "tournament --size 5 club club", "merge copy"] {
        desk.refuses(&format!("{words} --out m"), "m has games but no plan.json");
    }
    assert!(!desk.0.path().join("m/plan.json").exists());
}

#[test]
fn a_merge_takes_each_record_from_the_folder_that_has_the_result() {
    let desk = Desk::new();
    desk.json(&format!("{QUICK} club casual --out a"), &[]);
    desk.json("merge a --out b", &[]);
    fs::remove_file(desk.0.path().join("a/game-000002.json")).unwrap();
    desk.write("a/game-000002.txt", "left by a run that was killed");
    assert_eq!(desk.json("merge a b --out a", &[])["games"], 4);
    assert_eq!(desk.read("a/game-000002.txt"), desk.read("b/game-000002.txt"));
}

#[test]
fn another_timeout_or_a_changed_book_is_refused() {
    let desk = Desk::new();
    let build = |positions: u32| {
        let words = "book --game othello --nodes 9 --player club --out book --positions";
        desk.json(&format!("{words} {positions}"), &[])
    };
    build(1);
    let runs = [format!("{QUICK} --out m"), "tournament --game othello --out t".into()]
        .map(|run| format!("{run} --seed 1 beginner club,book=book"));
    for run in &runs {
        let report = desk.json(&format!("{run} --timeout 2s"), &[]);
        assert_eq!(desk.json(&format!("{run} --timeout 2000ms"), &[]), report);
        desk.refuses(&format!("{run} --timeout 3s"), "its timeout is \"2s\", not \"3s\"");
        desk.refuses(run, "its timeout is \"2s\", not the default");
    }
    build(60);
    for run in &runs {
        desk.refuses(&format!("{run} --timeout 2s"), "its books are");
    }
    desk.json(&format!("{} --timeout 2s", runs[0].replace("--out m", "--out later")), &[]);
    desk.refuses("merge m later", "its books are");
}

#[test]
fn format_1_resumes_and_merges_with_format_2_and_a_later_format_is_refused() {
    let desk = Desk::new();
    let plan = r#"{"format":1,"kind":"match","game":"go","size":5,"komi":null,"players":["club","casual"],"clock":null,"opening":2,"seed":1}"#;
    desk.write("plan.json", plan);
    let game = r#"{"a_side":"black","a_score":1.0,"result":"B+R","reason":"white resigned","moves":["E5"],"seconds":[1.5,2.0],"turns":[1,1]}"#;
    desk.write("game-000001.json", game);
    assert_eq!(desk.json("merge .", &[])["wins"], 1);

    let words = "match --size 5 --seed 1 club casual";
    assert_eq!(desk.json(&format!("{words} --games 2 --timeout 5s --out ."), &[])["games"], 2);
    assert!(desk.read("plan.json") == plan && desk.read("game-000001.json") == game);
    for timeout in ["5s", "6s"] {
        desk.json(
            &format!("{words} --games 4 --shard 2/2 --timeout {timeout} --out {timeout}"),
            &[],
        );
    }
    assert_eq!(desk.json("merge . 5s --out whole", &[])["games"], 4);
    desk.refuses("merge . 5s 6s", "its timeout is");

    desk.write("plan.json", &plan.replace("\"format\":1", "\"format\":3"));
    desk.refuses("merge .", "has format 3");
}
