//! The text protocols and SGF, on a host that an outside crate implements.

use crate::{play, start};
use plyweight::{
    GameName, Level, Memory, Side, go,
    gtp::Gtp,
    host::{Files, Host, Next},
    planet_wars::{Bot, Order, Session},
    sgf,
    uci::Uci,
};
use std::fmt::Display;

/// A host that implements only the required methods.
#[derive(Default)]
struct Screen(String);

impl Host for Screen {
    fn write(&mut self, text: &str) {
        self.0.push_str(text);
    }

    fn milliseconds(&mut self) -> u32 {
        0
    }
}

/// A host with room for one file.
#[derive(Default)]
struct Computer {
    screen: Screen,
    file: String,
}

impl Host for Computer {
    fn write(&mut self, text: &str) {
        self.screen.write(text);
    }

    fn milliseconds(&mut self) -> u32 {
        0
    }

    fn files(&mut self) -> Option<&mut dyn Files> {
        Some(self)
    }
}

impl Files for Computer {
    fn read(&mut self, _name: &str) -> Result<&[u8], &'static str> {
        Ok(self.file.as_bytes())
    }

    fn write(&mut self, _name: &str, contents: &dyn Display) -> Result<(), &'static str> {
        self.file = contents.to_string();
        Ok(())
    }

    fn notice(&mut self, _text: &dyn Display) {}
}

#[test]
fn gtp_plays_and_keeps_a_game_in_a_file() {
    let (mut gtp, mut host) = (Gtp::<128>::new(start(GameName::Go)), Computer::default());
    gtp.set("seed", "1").unwrap();
    let error: Box<dyn std::error::Error> = gtp.set("seed", "").unwrap_err().into();
    assert!(!error.to_string().is_empty());
    for byte in "play b E5\ngenmove w\nprintsgf a.sgf\nclear_board\nloadsgf a.sgf\n".bytes() {
        assert!(gtp.push(byte));
        while gtp.poll(&mut host) == Next::Working {}
    }
    let replies = host.screen.0.split_terminator("\n\n");
    assert_eq!(String::from_iter(replies.map(|reply| &reply[..1])), "=====");
    assert!(host.file.contains(";B[ee];W["));
    assert_eq!(gtp.player().record().len(), 2);
    gtp.end_input();
    assert_eq!(gtp.poll(&mut host), Next::Quit);
}

#[test]
fn uci_answers_with_a_legal_move() {
    let (player, screen) = (&mut start(GameName::Atomic), &mut Screen::default());
    let mut uci = Uci::new(player);
    for byte in "position startpos moves g1f3 a7a6\ngo depth 1\n".bytes() {
        assert!(uci.push(byte));
        while uci.poll(player, screen) == Next::Working {}
    }
    while uci.poll(player, screen) != Next::Idle {}
    let best = screen.0.split_once("bestmove ").unwrap().1.split_whitespace().next().unwrap();
    let mut referee = start(GameName::Atomic);
    play(&mut referee, &format!("g1f3 a7a6 {best}"));
}

#[test]
fn a_planet_wars_session_answers_a_turn() {
    let bot = Bot::new(Memory::allocate(48 * 1024).unwrap(), Level::CLUB, 1).unwrap();
    let (mut session, mut screen) = (Session::new(bot), Screen::default());
    for byte in "P 0 0 1 50 5\nP 0 2 2 10 1\ngo\n".bytes() {
        assert!(session.push(byte));
        while session.poll(&mut screen).unwrap() == Next::Working {}
    }
    let mut orders = screen.0.strip_suffix("go\n").unwrap().lines();
    assert!(orders.all(|line| line.parse::<Order>().unwrap().source == 0));
}

#[test]
fn sgf_is_loaded_written_and_read_a_byte_at_a_time() {
    let mut player = start(GameName::Go);
    let loaded = sgf::load(&mut player, b"(;SZ[9]KM[5.5];B[ee];W[cc])", None).unwrap();
    assert_eq!(loaded.komi, Some(go::Score::from_halves(11)));
    let rules = player.go_view().unwrap().rules();
    let text = sgf::Record::new(rules, player.record(), &[("PB", "Ada")]).to_string();

    let (mut reader, mut moves) = (sgf::Reader::new(Some(sgf::Charset::Plain)), Vec::new());
    for byte in text.bytes() {
        if let Some(sgf::Event::Move(side, Some(spot))) = reader.push(byte).unwrap() {
            moves.push((side, spot.on(9).unwrap().to_string()));
        }
    }
    reader.finish().unwrap();
    assert_eq!(moves, [(Side::Black, "E5".to_owned()), (Side::White, "C7".to_owned())]);
    assert_eq!(sgf::load(&mut player, b"(;GM[2])", None).unwrap_err().problem, sgf::Problem::NotGo);
}
