//! A game with a `GameDef` gets all that a built-in game gets, and one without gets clear refusals.

use crate::{
    diagram::level,
    dialogue::{Bench, Dialogue},
    own_game::Noughts,
};
use plyweight::{
    Cell, Error, Evaluate, Game, GameDef, GameName, GameSession, Games, Goal, Grid, Level, Move,
    MoveInfo, MoveText, Notation, Outcome, Phase, Player, Progress, Save, Setup, Side, Square,
    book::Book, conformance, gtp::Gtp, othello,
};

static TWIN: GameDef = GameDef::of::<othello::Position>(200, "twin", &())
    .alpha_beta()
    .notation()
    .grid()
    .symmetries(8)
    .done();
static BARE: GameDef = GameDef::of::<Noughts>(128, "bare", &()).done();
static STRIP: GameDef =
    GameDef::of::<Strip>(129, "strip", &()).alpha_beta().notation().grid().symmetries(2).done();
static GAMES: Games = Games::with(&[&TWIN, &BARE, &STRIP]);

/// On five columns of two squares, a side takes a square or passes. The game ends after four moves.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Strip([u16; 2], u16);

const PASS: u16 = 10;

impl Strip {
    fn encode(&self, square: u16) -> Move {
        Move(self.1 % 2 * 16 + square)
    }
}

impl Game for Strip {
    type Setup = ();

    fn start(&mut self, (): &()) {
        *self = Strip([0; 2], 0);
    }

    fn side_to_move(&self) -> Side {
        Side::BOTH[usize::from(self.1 % 2)]
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.1 == 4).then_some(Outcome::Draw)
    }

    fn legal_moves(&self, visit: impl FnMut(Move)) {
        let is_open = |&square: &u16| square == PASS || (self.0[0] | self.0[1]) >> square & 1 == 0;
        (0..=PASS).filter(is_open).map(|square| self.encode(square)).for_each(visit);
    }

    fn play(&mut self, Move(bits): Move) {
        self.0[usize::from(bits / 16)] |= 1 << (bits % 16);
        self.1 += 1;
    }
}

impl plyweight::Playout for Strip {
    const SLOTS: usize = 11;

    fn slot(&self, mv: Move) -> Option<u16> {
        Some(mv.0 % 16)
    }

    fn length_cap((): &()) -> u16 {
        4
    }
}

impl Evaluate for Strip {
    fn evaluate(&self) -> i32 {
        0
    }

    fn key(&self) -> u64 {
        u64::from(self.0[0]) << 48 | u64::from(self.0[1]) << 32 | u64::from(self.1)
    }
}

const NAMES: [&str; 11] = ["a2", "b2", "c2", "d2", "e2", "a1", "b1", "c1", "d1", "e1", "pass"];

impl Notation for Strip {
    fn move_text(mv: Move) -> Option<MoveText> {
        MoveText::new(NAMES.get(usize::from(mv.0 % 16))?)
    }

    fn parse_move(&self, text: &str) -> Option<Move> {
        Some(self.encode(NAMES.iter().position(|&name| name == text)? as u16))
    }
}

impl Grid for Strip {
    fn size(&self) -> (u8, u8) {
        (5, 2)
    }

    fn cell(&self, at: Square) -> Cell {
        let has = |side: &Side| self.0[side.index()] >> (5 * at.row + at.column) & 1 != 0;
        Cell::new(Side::BOTH.into_iter().find(has))
    }

    fn move_info(&self, Move(bits): Move) -> Option<MoveInfo> {
        let square = bits as u8 % 16;
        let to = (bits % 16 != PASS).then_some(Square { column: square % 5, row: square / 5 });
        Some(MoveInfo::new(Side::BOTH[usize::from(bits / 16)], None, to))
    }

    fn move_between(&self, _: Option<Square>, to: Option<Square>) -> Option<Move> {
        Some(self.encode(to.map_or(PASS, |at| (5 * at.row + at.column).into())))
    }
}

fn start(setup: Setup, level: Level) -> Player<'static> {
    Player::start(vec![0; 6144].leak(), setup, level, 1).unwrap()
}

fn bare() -> Player<'static> {
    Player::new::<Noughts>(vec![0; 6144].leak(), &(), Level::CLUB, 1).unwrap()
}

#[test]
fn a_defined_game_plays_as_its_built_in_twin_with_every_search_and_level() {
    let searches = ["amaf", "lookahead", "tree", "alphabeta", "best-first", "breadth-first"];
    let searches = searches.map(|search| format!("search={search},playouts=20,nodes=200"));
    for settings in searches.iter().map(String::as_str).chain(["beginner", "club", "micro"]) {
        let games = [Setup::of(&TWIN), Setup::new(GameName::Othello)].map(|setup| {
            let mut player = start(setup, level(settings));
            while player.record().len() < 12 && player.think(Goal::Move).is_ok() {
                let mv = player.finish().unwrap();
                player.play(mv).unwrap();
            }
            (player.record().to_vec(), player.board().diagram().to_string())
        });
        assert_eq!(games[0], games[1], "{settings}");
    }
}

#[test]
fn every_game_conforms_as_the_ports_see_it() {
    for setup in GAMES.iter() {
        assert_eq!(conformance::check_setup(setup, &mut vec![0; 1 << 13]), Ok(()), "{setup:?}");
    }
}

#[test]
fn a_save_opens_wherever_its_game_is_known() {
    let (mut player, mut bytes) = (start(Setup::of(&STRIP), Level::CLUB), [0; 64]);
    player.play(player.board().parse_move("b1").unwrap()).unwrap();
    player.save(0, &mut bytes).unwrap();
    let save = Save::open(&bytes).unwrap();
    assert_eq!(player.restore(save, Level::CLUB), Ok(()));

    let mut other = start(Setup::new(GameName::Go), Level::CLUB);
    assert_eq!(other.restore(save, Level::CLUB), Err(Error::NoSuchGame));
    other.set_games(GAMES);
    other.restore(save, Level::CLUB).unwrap();
    assert_eq!((other.setup(), other.record()), (Some(Setup::of(&STRIP)), player.record()));
}

#[test]
fn a_defined_game_has_no_other_size_handicap_or_komi() {
    let mut setup = Setup::of(&STRIP);
    setup.size = 5;
    for setup in [setup, Setup::new(GameName::Custom)] {
        assert_eq!(setup.check(Level::CLUB, 1 << 16), Err(Error::NoSuchGame));
    }
}

#[test]
fn a_book_serves_the_mirror_image_of_a_rectangular_board() {
    let (mut bytes, mut player) = (Vec::new(), start(Setup::of(&STRIP), Level::MICRO));
    player.play(player.board().parse_move("a1").unwrap()).unwrap();
    let entry = player.board().book_entry(player.board().parse_move("d2").unwrap()).unwrap();
    Book::write_for(Setup::of(&STRIP), 2, &mut [entry], |byte| bytes.push(byte));
    player.set_book(Some(Book::open(bytes.leak()).unwrap())).unwrap();
    for (opening, reply) in [("a1", "d2"), ("e1", "b2")] {
        player.new_game();
        player.play(player.board().parse_move(opening).unwrap()).unwrap();
        player.think(Goal::Move).unwrap();
        assert_eq!(player.finish(), player.board().parse_move(reply));
        assert_eq!(player.analysis().stats().nodes, 0);
    }
}

#[test]
fn a_game_with_no_grid_refuses_a_book() {
    let mut bytes = Vec::new();
    Book::write_for(Setup::of(&BARE), 2, &mut [], |byte| bytes.push(byte));
    let book = Book::open(bytes.leak()).ok();
    for mut player in [bare(), start(Setup::of(&BARE), Level::CLUB)] {
        assert_eq!(player.set_book(book), Err(Error::Unsupported));
    }
}

#[test]
fn gtp_lists_starts_and_plays_a_defined_game() {
    let mut engine = Dialogue::new();
    engine.gtp.player_mut().set_games(GAMES);
    assert!(engine.send("list_games\n").ends_with("Atomic\ntwin\nbare\nstrip\n\n"));
    engine.check("set_game Strip\nplay b b1\nplay w b1 => ? illegal move: no such move\nplay w pass\nplay b e2");
    assert_eq!(engine.send("showboard\n"), "= \n   a b c d e\n 2 . . . .(X)\n 1 . X . . .\n\n");
    engine.check("undo\nundo\ngenmove w\ngenmove b\ngenmove w\nfinal_score => = 0");
}

#[test]
fn gtp_serves_a_game_with_no_notation_as_far_as_it_can() {
    for player in [bare(), start(Setup::of(&BARE), Level::CLUB)] {
        Dialogue { gtp: Gtp::new(player), host: Bench::default() }.check(
            "name => = Plyweight\nclear_board\ngenmove b => ? this game has no notation for its moves\n\
            showboard => ? this game has no board to show\nset_game go\nplay b E5\nquit",
        );
    }
}

#[test]
fn a_session_takes_and_undoes_the_moves_of_a_game_with_no_grid() {
    for mut player in [bare(), start(Setup::of(&BARE), Level::CLUB)] {
        let (player, mut mv) = (&mut player, Move(0));
        let mut session = GameSession::new(player, Side::White);
        while session.step(player, 1000) == Progress::Thinking {}
        assert_eq!(session.undo(player), Err(Error::NothingToUndo));
        player.legal_moves(|legal| mv = legal);
        session.play(player, mv).unwrap();
        while session.step(player, 1000) == Progress::Thinking {}
        assert_eq!((session.phase(), player.record().len()), (Phase::Yours, 3));
        session.undo(player).unwrap();
        assert_eq!((session.phase(), player.record().len()), (Phase::Yours, 1));
        assert_eq!(session.undo(player), Err(Error::NothingToUndo));
    }
}

#[test]
fn a_session_undoes_a_move_that_was_made_before_it_began() {
    let player = &mut bare();
    [0, 4].into_iter().for_each(|square| player.play(Move(square)).unwrap());
    GameSession::new(player, Side::Black).undo(player).unwrap();
    assert!(player.record().is_empty());
}

#[test]
fn games_may_not_share_a_number_or_a_name() {
    static SAME_NUMBER: GameDef = GameDef::of::<Noughts>(128, "other", &()).done();
    static SAME_NAME: GameDef = GameDef::of::<Noughts>(130, "bare", &()).done();
    static BUILT_IN: GameDef = GameDef::of::<Noughts>(130, "othello", &()).done();
    for game in [&SAME_NUMBER, &SAME_NAME, &BUILT_IN] {
        assert!(std::panic::catch_unwind(|| Games::with(vec![&BARE, game].leak())).is_err());
    }
}

#[test]
fn conformance_finds_a_bad_evaluation_and_a_false_symmetry() {
    static TURNED: GameDef = GameDef::of::<Strip>(130, "turned", &()).grid().symmetries(8).done();
    let violation = conformance::check_setup(Setup::of(&TURNED), &mut [0; 4096]).unwrap_err();
    assert_eq!(violation.promise, "only a square board has 8 symmetries");
    assert_eq!(conformance::check_evaluation::<Strip>(&(), 5), Ok(()));
    let violation = conformance::check_evaluation::<Noughts>(&(), 1).unwrap_err();
    assert_eq!(violation.promise, "`key` tells neighbouring positions apart");
}

impl Evaluate for Noughts {
    fn evaluate(&self) -> i32 {
        0
    }

    /// It forgets the pieces.
    fn key(&self) -> u64 {
        self.side_to_move() as u64
    }
}
