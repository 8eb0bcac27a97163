//! How much memory the program uses, and when it pays for it. The figures come from /proc.

use crate::Desk;
use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    process::Child,
};

/// A field of the process's status, in KiB.
fn kibibytes(run: &Child, field: &str) -> usize {
    let status = fs::read_to_string(format!("/proc/{}/status", run.id())).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix(field)).unwrap();
    line.split_whitespace().nth(1).unwrap().parse().unwrap()
}

/// The most memory that a command has used when it prints its report. The report must be larger
/// than a pipe's buffer, so that the process is still there.
fn peak_at_report(desk: &Desk, words: &str) -> usize {
    let mut run = desk.command(words, &["--json"]).spawn().unwrap();
    run.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let peak = kibibytes(&run, "VmHWM");
    assert!(run.wait_with_output().unwrap().status.success());
    peak << 10
}

#[test]
fn resuming_and_merging_keep_no_games() {
    const GAMES: usize = 8000;
    let desk = Desk::new();
    let words = "match --game othello --threads 2 --out m club casual --games";
    desk.json(&format!("{words} 1"), &[]);
    let mut game: serde_json::Value =
        serde_json::from_str(&desk.read("m/game-000001.json")).unwrap();
    let finished = game.to_string();
    // One forfeit with a long reason makes the report large.
    (game["result"], game["reason"]) = ("B+F".into(), "x".repeat(1 << 17).into());
    desk.write("m/game-000001.json", &game.to_string());
    let measure = |games: usize| {
        (2..=games).for_each(|number| desk.write(&format!("m/game-{number:06}.json"), &finished));
        ["merge m".into(), format!("{words} {games}"), format!("{words} {games} --sprt 0,0.0001")]
            .map(|command| peak_at_report(&desk, &command))
    };
    for (few, many) in measure(100).into_iter().zip(measure(GAMES)) {
        assert!(many < few + 200 * GAMES, "{few} bytes, then {many}");
    }
}

/// Sends some lines, and returns the resident MiB once a line that starts with `reply` comes back.
fn resident_after(words: &str, input: &str, reply: &str) -> usize {
    let desk = Desk::new();
    let mut run = desk.command(words, &[]).spawn().unwrap();
    writeln!(run.stdin.as_mut().unwrap(), "{input}").unwrap();
    let mut lines = match words.starts_with("match") {
        true => BufReader::new(Box::new(run.stderr.as_mut().unwrap()) as Box<dyn Read>).lines(),
        false => BufReader::new(Box::new(run.stdout.as_mut().unwrap()) as Box<dyn Read>).lines(),
    };
    assert!(lines.any(|line| line.unwrap().starts_with(reply)), "{words}");
    drop(lines);
    let resident = kibibytes(&run, "VmRSS");
    run.wait().unwrap();
    resident >> 10
}

#[test]
fn a_levels_memory_is_resident_before_its_clock_starts() {
    let person = "match --game othello --games 1 --opening 0 --clock 1h human";
    for (words, input, reply, mebibytes) in [
        ("uci", "isready", "readyok", 16),
        ("uci", "setoption name Hash value 64\nisready", "readyok", 64),
        ("gtp --level micro", "1 name", "=1", 0),
        ("gtp --game othello --memory 64MiB", "1 name", "=1", 64),
        ("gtp --game othello", "1 plyweight-set memory 32MiB", "=1", 32),
        ("planet-wars --level club --memory 64MiB", "P 0 0 1 5 5\nP 0 9 2 5 5\ngo", "go", 64),
        (&format!("{person} search=alphabeta,memory=64MiB"), "what", "black (", 64),
    ] {
        let resident = resident_after(words, input, reply);
        assert!((mebibytes..mebibytes + 24).contains(&resident), "{words}: {resident} MiB");
    }
}
