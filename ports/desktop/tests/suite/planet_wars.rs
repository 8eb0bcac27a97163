use crate::{Desk, PROGRAM};

const MAP: &str = "P 0 0 1 50 5\nP 0 9 2 50 5\nP 3 0 0 10 4\nP 3 9 0 10 4\n";
const MATCH: &str = "match --game planet-wars --seed 1 --clock 20s";

#[test]
fn the_protocol_answers_and_names_a_bad_line() {
    let desk = Desk::new();
    assert!(desk.text("planet-wars", &[], &format!("{MAP}go")).contains("0 2 "));
    let failed = desk.run("planet-wars", &[], &format!("{MAP}go\nP 0 0 1\n"));
    assert!(!failed.status.success() && failed.stdout.ends_with(b"go\n"));
    assert!(String::from_utf8_lossy(&failed.stderr).starts_with("error: line 6: expected P"));
}

#[test]
fn the_program_outside_plays_as_the_one_built_in() {
    let desk = Desk::new();
    let outside = format!("planet-wars:'{PROGRAM}' planet-wars --level club --time none");
    for (folder, player) in [("in", "club"), ("out", &outside)] {
        let report = desk
            .json(&format!("{MATCH} --games 2 --out {folder}"), &["level=pocket,nodes=50", player]);
        assert_eq!(
            (&report["distinct_games"], &report["forfeits"]),
            (&2.into(), &serde_json::json!([]))
        );
    }
    let moves = |folder| {
        desk.read(&format!("{folder}/game-000002.json")).split("seconds").next().unwrap().to_owned()
    };
    assert!(moves("in") == moves("out") && moves("in").contains("generated map"));
    assert!(desk.read("in/game-000001.html").starts_with("<!doctype html>"));
}

#[test]
fn the_contests_forfeits_lose_the_game() {
    let desk = Desk::new();
    desk.write("map.txt", MAP);
    let script = |reply: &str| {
        format!("planet-wars:while read l; do [ \"$l\" != go ] || printf '{reply}\\ngo\\n'; done")
    };
    for (index, (player, reason)) in [
        (script("1 0 51"), "too few ships"),
        (script("1 0 30\\n1 3 30"), "too few ships"),
        (script("0 1 1"), "not its own"),
        (script("1 4 1"), "no such planet"),
        (script("1 0 -1"), "whole numbers"),
        ("planet-wars:echo go; echo oops >&2".into(), "exited"),
        ("planet-wars:echo go; yes ''".into(), "more than 100000 lines"),
    ]
    .iter()
    .enumerate()
    {
        let report = desk
            .json(&format!("{MATCH} --games 1 --maps map.txt --out {index}"), &["club", player]);
        assert!(
            report["wins"] == 1
                && report["forfeits"][0]["reason"].as_str().unwrap().contains(reason),
            "{report}"
        );
    }
    let report = desk.json(
        &format!("{MATCH} --games 1 --maps map.txt --out idle"),
        &[&script("0 0 5\\n0 1 0"), &script("")],
    );
    assert!(report["draws"] == 1 && report["forfeits"][0].is_null(), "{report}");
    let late = "match --game planet-wars --games 1 --clock 1ms --timeout 1s --out late";
    let report = desk.json(late, &["planet-wars:echo go; sleep 99"; 2]);
    assert!(report["draws"] == 1 && report["forfeits"][0]["by"] == "both", "{report}");
}

#[test]
fn a_bot_that_has_finished_a_turn_forfeits_a_silent_first_turn() {
    let bot = "planet-wars:[ -e ran ] && sleep 99; touch ran; echo go";
    // The second case stops after one game, and resumes.
    for runs in [&[2][..], &[1, 2]] {
        let desk = Desk::new();
        for &games in runs {
            let words = "match --game planet-wars --threads 1 --clock 1ms --timeout 1s --out m";
            let report = desk.json(&format!("{words} --games {games} beginner"), &[bot]);
            assert_eq!(report["wins"], games, "{report}");
        }
    }
}

#[test]
fn a_game_is_shown_and_a_tournament_is_played() {
    let desk = Desk::new();
    desk.write("map.txt", &format!("\u{feff}{}", MAP.replace('\n', "\r\n")));
    let shown =
        desk.text("play --game planet-wars --level club --map map.txt --replay game.html", &[], "");
    assert!(
        shown.starts_with("Turn 0") && shown.contains("[50]") && shown.ends_with("on map.txt.\n")
    );
    assert!(desk.read("game.html").contains("\"format\":1"));
    let report = desk.json("tournament --game planet-wars --clock 20s --seed 1 club beginner", &[]);
    assert_eq!(report["winner"], "club");
}

#[test]
fn what_does_not_suit_the_game_is_refused() {
    let desk = Desk::new();
    desk.write("bad.txt", "P 0 0 1 50 5\nP 0 9 2 50\n");
    for (words, cause) in [
        ("play --game planet-wars --map bad.txt", "bad.txt: line 2"),
        ("play --map bad.txt", "only Planet Wars"),
        ("match --game planet-wars --maps . club club", "bad.txt: line 2"),
        ("match --game planet-wars micro club", "too little memory"),
        ("match --game planet-wars human club", "only programs"),
        ("match --game planet-wars --clock 1s+1s club club", "one time"),
        ("match club planet-wars:true", "needs --game planet-wars"),
        ("perft --game planet-wars 1", "take Planet Wars"),
    ] {
        desk.refuses(words, cause);
    }
}
