//! Fuzz targets for the protocols. Each input is one whole conversation.

use crate::{Target, fics, with_player};
use plyweight::{
    Game, GameName, Level, Progress, Side,
    gtp::Gtp,
    host::{Host, Next},
    planet_wars::{Bot, Order, Session},
    uci::Uci,
};

/// The polls that one conversation may spend on thinking.
const POLLS: u32 = 40;

/// A host whose clock wraps around during the first search.
struct Listener {
    heard: String,
    now: u32,
}

impl Host for Listener {
    fn write(&mut self, text: &str) {
        self.heard += text;
    }

    fn milliseconds(&mut self) -> u32 {
        self.now = self.now.wrapping_add(50);
        self.now
    }
}

/// Returns all that was answered, and whether all the input was taken.
fn converse<P>(
    protocol: &mut P,
    input: &[u8],
    push: fn(&mut P, u8) -> bool,
    poll: fn(&mut P, &mut Listener) -> Next,
) -> (String, bool) {
    let (mut host, mut polls) = (Listener { heard: String::new(), now: u32::MAX - 120 }, 0);
    for &byte in input.iter().chain(b"\n") {
        assert!(push(protocol, byte), "a byte was refused between commands");
        loop {
            match poll(protocol, &mut host) {
                Next::Working if polls < POLLS => polls += 1,
                Next::Working | Next::Quit => return (host.heard, false),
                Next::Idle => break,
                _ if polls < POLLS => {
                    polls += 1;
                    break;
                }
                _ => return (host.heard, false),
            }
        }
    }
    (host.heard, true)
}

pub const GTP: Target = Target {
    name: "gtp",
    run: |input| {
        with_player(GameName::Go, |player| {
            let (heard, _) = converse(&mut Gtp::<256>::new(player), input, Gtp::push, Gtp::poll);
            assert!(heard.split_terminator("\n\n").all(|reply| reply.starts_with(['=', '?'])), "{heard}");
        });
    },
    samples: &[
        b"1 boardsize 5\nkomi 6.5\nplay b c3\ngenmove w\nundo\nshowboard\nprintsgf\nplyweight-save\nfinal_score\n",
        b"boardsize 19\nfixed_handicap 9\nclear_board\nset_free_handicap a1 t19\nlist_commands\nplace_free_handicap 12\n",
        b"time_settings 10 5 2\nkgs-time_settings byoyomi 3 1 5\ntime_left b 1 1\nreg_genmove b\nlz-analyze b 10\nname\n",
        b"set_game othello\nplay b f5\nplyweight-set search alphabeta\nplyweight-set memory 8KiB\ngenmove w\n",
        b"set_game atomic\nplyweight-set level club\nplyweight-set time 1.5s\ngenmove w\nset_game loaps\nplay b b1-b3\n",
        b"boardsize 5\nplay b pass\nplay w pass\nfinal_status_list dead\nkgs-genmove_cleanup b\nplyweight-ownership\n",
    ],
};

pub const UCI: Target = Target {
    name: "uci",
    run: |input| {
        with_player(GameName::Atomic, |mut player| {
            let engine = &mut (Uci::new(&mut player), player);
            converse(engine, input, |engine, byte| engine.0.push(byte), |engine, host| engine.0.poll(&mut engine.1, host));
            assert!(engine.1.best().is_none_or(|mv| engine.1.check(mv).is_ok()));
        });
    },
    samples: &[
        b"uci\nsetoption name Level value micro\nucinewgame\nposition startpos moves g1f3 f7f6\ngo depth 2\nisready\nstop\nd\n",
        b"position fen r3k2r/1P6/8/3pP3/8/2N1N3/8/R3K2R w KQkq d6 0 1 moves e1g1 O-O-O\ngo wtime 900 btime 900 winc 5 movestogo 3\n",
        b"setoption name Hash value 1\nposition startpos\ngo ponder movetime 100 nodes 50\nponderhit\ngo infinite\nquit\n",
    ],
};

pub const FICS: Target = Target {
    name: "fics",
    run: |input| {
        let mut splitter = fics::connection::Splitter::default();
        input.iter().chain(b"\n").for_each(|&byte| splitter.push(byte));
        for line in &splitter.lines {
            assert!(line.bytes().all(|byte| (b' '..=b'~').contains(&byte)));
            match fics::lines::parse(line) {
                fics::lines::Line::Board(board) => board.position.legal_moves(|mv| { board.position }.play(mv)),
                fics::lines::Line::Challenge { from, .. } => assert!(from.chars().all(char::is_alphabetic)),
                _ => {}
            }
        }
    },
    samples: &[
        b"\xff\xfb\x01fics% <12> rnbqkbnr pppppppp -------- -------- ----P--- -------- PPPP-PPP RNBQKBNR B 4 1 1 1 1 0 7 ann bob 1 3 2 39 39 180 -4 1 P/e2-e4 (0:00.1) e4 0 0\n\r",
        b"Challenge: ann (1) bob (1) unrated atomic 3 0.\n{Game 7 (ann vs. bob) Creating unrated atomic match.}\nIllegal move.\n",
        b"ann would like to abort the game\n{Game 7 (ann vs. bob) bob resigns} 1-0\n",
    ],
};

pub const PLANET_WARS: Target = Target {
    name: "planet-wars",
    run: |input| {
        let (mut memory, mut level) = (vec![0; 1 << 13], Level::POCKET);
        level.nodes = Some(8);
        let mut bot = Bot::new(&mut memory[..], level, 1).expect("the level fits");
        match bot.read(input) {
            Err(_) => assert_eq!(bot.state().planets().len(), 0),
            Ok(()) if bot.think(Side::White, 200).is_ok() => {
                while bot.step(u32::MAX) == Progress::Thinking {}
                for order in Vec::from_iter(bot.orders()) {
                    bot.launch(Side::White, order).expect("its orders are legal");
                }
                bot.advance();
            }
            Ok(()) => {}
        }
        let poll = |session: &mut Session<'_>, host: &mut Listener| session.poll(host).unwrap_or(Next::Working);
        let (heard, _) = converse(&mut Session::new(bot), input, Session::push, poll);
        assert!(heard.lines().all(|line| line == "go" || line.parse::<Order>().is_ok()));
        String::from_utf8_lossy(input).parse::<Order>().ok();
    },
    samples: &[
        b"P 0 0 1 50 5\nP 0.5 9.25 2 50 5 # home\nP 3 1e-2 0 10 4\nP -3 9 0 10 4\nF 1 11 0 2 4 2\nF 2 70 1 0 10 9\ngo\n",
        b"P 0 0 1 4000000 100\nP 80 80 2 4000000 100\nP 79 79 2 1 0\nP 1 1 0 900000 99\nF 1 999999 0 1 114 114\ngo\n",
    ],
};
