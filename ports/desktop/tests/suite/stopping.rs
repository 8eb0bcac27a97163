//! What stops a run: a signal, a player that cannot start, or a limit of the machine.

use crate::{
    Desk, PROGRAM,
    matches::{eventually, is_alive, mock},
};
use rustix::process::{Pid, Signal, kill_process};
use std::{
    fs,
    os::unix::process::CommandExt,
    process::{Child, Command, Output, Stdio},
};

const SIGNALS: [Signal; 4] = [Signal::HUP, Signal::INT, Signal::QUIT, Signal::TERM];

/// Starts the program from a shell, after some commands such as `ulimit`.
fn start_after(desk: &Desk, setup: &str, words: &str, more: &[&str]) -> Child {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{setup}\nexec \"$0\" \"$@\""), PROGRAM]);
    command.args(words.split_whitespace()).args(more).current_dir(desk.0.path());
    // The tests may themselves have been started with signals ignored.
    let restore = || {
        for signal in SIGNALS {
            // SAFETY: `SIG_DFL` is a valid action for each of these signals.
            unsafe { libc::signal(signal.as_raw(), libc::SIG_DFL) };
        }
        Ok(())
    };
    // SAFETY: `signal` is async-signal-safe, so it may be called between fork and exec.
    unsafe { command.pre_exec(restore) };
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn send(run: &Child, signal: Signal) {
    kill_process(Pid::from_child(run), signal).unwrap();
}

fn files(desk: &Desk, folder: &str, prefix: &str) -> usize {
    let entries = fs::read_dir(desk.0.path().join(folder)).into_iter().flatten().flatten();
    entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix)).count()
}

#[track_caller]
fn assert_error(output: &Output, cause: &str) {
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && error.contains(cause), "{cause}: {error}");
}

#[test]
fn each_signal_keeps_the_finished_games_and_stops_the_programs() {
    let opponent = mock(
        "genmove) if [ -e ids ] && [ ! -e healed ]; then echo $$ >> ids; sleep 600; fi; touch ids; printf '= resign\\n\\n';;",
    );
    let words = "match --games 4 --threads 1 --out m club";
    for signal in SIGNALS {
        let desk = Desk::new();
        let mut run = start_after(&desk, "", words, &[&opponent]);
        assert!(eventually(|| !desk.read("ids").is_empty()));
        // A hang-up comes when the terminal is gone, so the last message cannot be written.
        drop(run.stderr.take());
        send(&run, signal);
        assert_eq!(run.wait().unwrap().code(), Some(130));
        assert!(eventually(|| !is_alive(desk.read("ids").trim())));
        assert_eq!(desk.json("merge m", &[])["games"], 1);
        desk.write("healed", "");
        let report = desk.json(words, &[&opponent]);
        assert!(report["wins"] == 4 && report["forfeits"][0].is_null(), "{report}");
    }
}

#[test]
fn a_paused_game_is_played_again() {
    let opponent =
        mock("genmove) [ -e asked ] || { echo >> asked; sleep 600; }; printf '= resign\\n\\n';;");
    for limit in ["--clock 2s", "--timeout 2s"] {
        let desk = Desk::new();
        let words = format!("match --games 1 --out m {limit} beginner");
        let mut run = start_after(&desk, "", &words, &[&opponent]);
        assert!(eventually(|| !desk.read("asked").is_empty()));
        // Ctrl-Z's SIGTSTP has the same effect, but is ignored where there is no job control.
        send(&run, Signal::STOP);
        std::thread::sleep(std::time::Duration::from_millis(2100));
        send(&run, Signal::CONT);
        assert!(run.wait().unwrap().success());
        assert!(desk.read("m/game-000001.json").contains("white resigned"), "{limit}");
    }
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let desk = Desk::new();
    let opponent = mock(
        "genmove) echo >> asked; until [ -e sent ]; do sleep 0.1; done; printf '= resign\\n\\n';;",
    );
    let mut run = start_after(&desk, "trap '' HUP INT QUIT", "match --games 2 club", &[&opponent]);
    assert!(eventually(|| !desk.read("asked").is_empty()));
    SIGNALS[..3].iter().for_each(|&signal| send(&run, signal));
    desk.write("sent", "");
    assert!(run.wait().unwrap().success());
}

#[test]
fn a_signal_leaves_no_partial_file() {
    let desk = Desk::new();
    let quick = "--game othello --seed 1 --threads 8";
    desk.json(&format!("match {quick} --games 300 --out whole beginner casual"), &[]);
    for (kind, words) in [
        ("match", format!("match {quick} --games 100000 beginner casual")),
        ("tournament", format!("tournament {quick} {}", "casual ".repeat(64))),
        ("merge", "merge whole".into()),
    ] {
        for out in (0..5).map(|round| format!("{kind}{round}")) {
            let mut run = start_after(&desk, "", &words, &["--out", &out]);
            assert!(eventually(|| files(&desk, &out, "game-") > 0));
            send(&run, Signal::INT);
            run.wait().unwrap();
            assert_eq!(files(&desk, &out, ".partial"), 0, "{out}");
        }
    }
    let words = "book --game othello --nodes 9 --player club --positions 200000 --out book";
    let mut run = start_after(&desk, "", words, &[]);
    assert!(eventually(|| files(&desk, ".", "book.work") > 0));
    send(&run, Signal::INT);
    assert_eq!((run.wait().unwrap().code(), files(&desk, ".", ".partial")), (Some(130), 0));
}

#[test]
fn a_player_that_cannot_start_stops_the_run_and_leaves_the_folder_free() {
    let refuses_the_board = mock("boardsize) printf '? unacceptable size\\n\\n';;");
    let plays_othello = mock("list_games) printf '= Othello\\nAmazons\\n\\n';;");
    let speaks_gtp = format!("planet-wars:'{PROGRAM}' gtp");
    for (game, player, cause) in [
        ("go", "gtp:gnugoo", "not found"),
        ("go --timeout 200ms", "gtp:sleep 600", "no reply to \"list_games\""),
        ("go", &refuses_the_board, "unacceptable size"),
        ("loa", &plays_othello, "list_games gives Othello, Amazons"),
        ("go", &plays_othello, "does not play Go"),
        ("planet-wars", &speaks_gtp, "never finished a Planet Wars turn"),
        ("planet-wars", "planet-wars:yes ''", "more than 100000 lines"),
        ("planet-wars --clock 1ms --timeout 9ms", "planet-wars:sleep 600", "no reply in 0.01s"),
        ("atomic", "uci:stockfsh", "not found"),
        ("atomic", "uci:echo uciok; cat", "does not offer atomic"),
        ("planet-wars", "planet-wars:mybott", "not found"),
        ("planet-wars", "planet-wars:echo usage: bot MAP", "usage: bot MAP"),
    ] {
        for command in ["match --games 2", "tournament --threads 1 beginner"] {
            let desk = Desk::new();
            let clock = if game.contains("--clock") { "" } else { "--clock 20s" };
            let words = format!("{command} {clock} --out m --game {game} club");
            let output = desk.run(&words, &[player], "");
            assert_error(&output, &format!("cannot start {player:?}"));
            assert_error(&output, cause);
            assert!(output.stdout.is_empty() && !desk.0.path().join("m").exists());
        }
    }
}

#[test]
fn running_out_of_open_files_is_never_a_forfeit() {
    let (desk, opponent) = (Desk::new(), mock("genmove) printf '= resign\\n\\n';;"));
    let mut failures = 0;
    for limit in 8..24 {
        let words = format!("match --games 4 --threads 2 --size 5 --out {limit}");
        let run = start_after(&desk, &format!("ulimit -n {limit}"), &words, &[&opponent[..]; 2]);
        let output = run.wait_with_output().unwrap();
        if !output.status.success() {
            assert_error(&output, "Too many open files");
            failures += 1;
        }
        assert!(desk.json(&words, &[&opponent[..]; 2])["forfeits"][0].is_null(), "{limit}");
    }
    assert!(failures > 0);
}

/// Each thread's stack takes 1 GiB of a limited address space, so the limit sets how many start.
#[cfg(target_os = "linux")]
#[test]
fn running_out_of_threads_is_an_error() {
    let (desk, opponent) = (Desk::new(), mock(""));
    for (words, more, needed) in [
        ("match --threads 2 --out m club", &[&opponent[..]][..], 6),
        ("tournament --threads 1 --out t club human", &[], 3),
        ("book --game othello --out b", &[], 2),
        ("gtp", &[], 2),
    ] {
        for threads in 0..needed {
            let limit = (threads << 20) + (900 << 10);
            let setup =
                format!("export RUST_MIN_STACK={} MALLOC_ARENA_MAX=1; ulimit -v {limit}", 1 << 30);
            let output = start_after(&desk, &setup, words, more).wait_with_output().unwrap();
            assert_error(&output, "cannot start a thread");
        }
    }
}

#[test]
fn a_failed_write_gives_its_true_cause() {
    let desk = Desk::new();
    desk.write("commands", "printsgf a.sgf\nprintsgf /dev/full\n");
    let run = start_after(&desk, "ulimit -f 0; exec < commands", "gtp", &[]);
    let replies = String::from_utf8(run.wait_with_output().unwrap().stdout).unwrap();
    assert!(replies.starts_with("? File too large"), "{replies}");
    assert!(!cfg!(target_os = "linux") || replies.ends_with("? the disk is full\n\n"), "{replies}");

    let run = start_after(&desk, "ulimit -f 0", "match --size 5 --out . club club", &[]);
    assert_error(&run.wait_with_output().unwrap(), "cannot write ./plan.json: File too large");
    assert_eq!(files(&desk, ".", ""), 1);
}
