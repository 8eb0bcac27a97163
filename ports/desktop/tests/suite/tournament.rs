use crate::Desk;
use serde_json::json;

const RESIGNS: &str = "gtp:while read name rest; do case $name in genmove) printf '= resign\\n\\n';; *) printf '=\\n\\n';; esac; done";

#[test]
fn all_play_all_then_the_best_four() {
    let desk = Desk::new();
    let words = "tournament --size 7 --seed 3 --out t beginner micro club search=amaf,playouts=5";
    let report = desk.json(words, &[RESIGNS]);
    let league = report["league"].as_array().unwrap();
    assert!(league.len() == 10 && league.iter().all(|played| played["clocks"][0] == 64_000));
    assert_eq!(report["standings"][4], json!({"player": 5, "name": RESIGNS, "victories": 0}));

    let seats = |at: usize| {
        report["semifinals"][at]["players"].as_array().unwrap().iter().map(|p| p.as_u64().unwrap())
    };
    let mut drawn: Vec<u64> = seats(0).chain(seats(1)).collect();
    drawn.sort();
    assert_eq!(drawn, [1, 2, 3, 4]);
    assert_eq!(
        report["final"]["players"],
        json!([report["semifinals"][0]["winner"], report["semifinals"][1]["winner"]])
    );

    assert_eq!(desk.json(words, &[RESIGNS]), report, "a finished run is read back");
    let text = desk.text(words, &[RESIGNS], "");
    assert!(text.contains("L 0-2") && text.matches("Semifinal").count() == 2, "{text}");
}

#[test]
fn a_tie_is_replayed_at_half_the_time_down_to_the_floor() {
    // Whoever has Black resigns first.
    let report =
        Desk::new().json("tournament --clock 20s --floor 5s", &[RESIGNS, RESIGNS, RESIGNS]);
    assert_eq!(report["final"]["clocks"], json!([20_000, 10_000, 5000]));
    assert_eq!(
        (&report["final"]["points"], &report["final"]["by_time_used"]),
        (&json!([3.0, 3.0]), &json!(true))
    );
    assert_eq!(
        report["final"]["players"][0], report["standings"][0]["player"],
        "of three, the leader has a bye"
    );
}

#[test]
fn a_person_is_told_of_mistakes_and_is_timed_only_if_asked() {
    let desk = Desk::new();
    let output =
        desk.run("match --games 1 --opening 0 --out m human club", &[], "Z1\nwhat\nE5\nresign\n");
    let prompts = String::from_utf8_lossy(&output.stderr);
    assert!(prompts.contains("off the board") && prompts.contains("Type a move"), "{prompts}");
    assert!(desk.read("m/game-000001.sgf").contains("RE[W+R]GC[black resigned]\n;B[ee];W["));

    let stopped = desk.run("match --out left human club", &[], "");
    assert!(stopped.status.code() == Some(130) && desk.read("left/game-000001.json").is_empty());

    for (seat, result) in [("human", "W+T"), ("human:untimed", "W+R")] {
        let mut run = desk
            .command(&format!("match --games 1 --clock 100ms --out {seat} {seat} club"), &[])
            .spawn()
            .unwrap();
        let mut keyboard = run.stdin.take().unwrap();
        if seat != "human" {
            std::thread::sleep(std::time::Duration::from_millis(500));
            std::io::Write::write_all(&mut keyboard, b"resign\n").unwrap();
        }
        run.wait().unwrap();
        assert!(desk.read(&format!("{seat}/game-000001.sgf")).contains(result));
    }
}
