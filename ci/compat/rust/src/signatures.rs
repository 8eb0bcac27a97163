//! The types of the released functions, constants and fields, and the released trait impls.
//!
//! cargo-semver-checks finds an item that is gone, but not one whose type has changed. This file
//! only has to compile. The other modules call the generic functions.

#![allow(dead_code, clippy::type_complexity, clippy::extra_unused_lifetimes)]

use bytemuck::Pod;
use plyweight::*;
use std::{
    fmt::{Debug, Display},
    hash::Hash,
    ops::{Deref, Not},
    str::FromStr,
};

fn functions<'a>() {
    let _: fn(GameName) -> Side = GameName::first;
    let _: fn(GameName) -> bool = GameName::has_free_pass;
    let _: fn(GameName, GameName) -> bool = GameName::is;
    let _: fn(GameName) -> bool = GameName::is_built;
    let _: fn(GameName) -> bool = GameName::moves_pieces;
    let _: fn(GameName) -> &'static str = GameName::name;
    let _: fn(GameName) -> &'static [u8] = GameName::sizes;
    let _: fn(GameName) -> &'static str = GameName::title;
    let _: fn(Level) -> Level = Level::or_less;
    let _: fn(usize) -> Option<Level> = Level::ranked;
    let _: fn(GameName) -> Setup = Setup::new;
    let _: fn(Side) -> usize = Side::index;
    let _: fn(Side) -> &'static str = Side::name;
    let _: fn(Side, i32) -> i32 = Side::signed;
    let _: fn(go::Action) -> Option<Side> = go::Action::side;
    let _: fn(go::Point) -> u8 = go::Point::column;
    let _: fn(go::Point) -> char = go::Point::letter;
    let _: fn(u8, u8) -> Option<go::Point> = go::Point::new;
    let _: fn(go::Point) -> u8 = go::Point::row;
    let _: fn(go::Rules) -> go::KoRule = go::Rules::ko;
    let _: fn(go::Rules) -> go::Score = go::Rules::komi;
    let _: fn(go::Rules) -> u8 = go::Rules::max_handicap;
    let _: fn(go::Rules) -> u8 = go::Rules::size;
    let _: fn(i16) -> go::Score = go::Score::from_halves;
    let _: fn(go::Score) -> i16 = go::Score::halves;
    let _: fn(loa::Rules) -> bool = loa::Rules::has_points;
    let _: fn(loa::Rules) -> u8 = loa::Rules::size;
    let _: fn(loa::Rules) -> loa::Rules = loa::Rules::with_passing;
    let _: fn(loa::Rules) -> loa::Rules = loa::Rules::with_shared_bonus;
    let _: fn(u8, u8) -> usize = planet_wars::State::memory_needed;
    let _: fn(GameName, Move) -> Option<MoveText> = GameName::move_text;
    let _: fn(&str) -> Option<GameName> = GameName::named;
    let _: fn(u8) -> Option<GameName> = GameName::numbered;
    let _: fn(&Level) -> Option<usize> = Level::rank;
    let _: fn(&mut Level, &str, &str) -> Result<(), BadSetting> = Level::set;
    let _: fn(usize) -> Option<Memory<'static>> = Memory::allocate;
    let _: fn(&Memory<'a>) -> usize = Memory::bytes;
    let _: for<'b> fn(&'b mut Memory<'a>) -> Memory<'b> = Memory::reborrow;
    let _: fn(i32) -> Outcome = Outcome::from_margin;
    let _: fn(Outcome, Side) -> u32 = Outcome::half_points;
    let _: fn(Piece, Side) -> char = Piece::symbol;
    let _: for<'b> fn(&'b Player<'a>) -> Option<&'b atomic::Position> = Player::atomic_start;
    let _: fn(&Player<'a>) -> Option<Move> = Player::best;
    let _: fn(&Player<'a>, Square) -> Cell = Player::cell;
    let _: fn(&mut Player<'a>, u32) = Player::elapsed;
    let _: fn(&mut Player<'a>) -> Option<Move> = Player::finish;
    let _: fn(&Player<'a>, Move) -> Option<Gesture> = Player::gesture;
    let _: fn(&Player<'a>) -> bool = Player::is_hopeless;
    let _: fn(&Player<'a>) -> Option<Gesture> = Player::last_gesture;
    let _: fn(&Player<'a>) -> Option<i16> = Player::lead;
    let _: fn(&Player<'a>, Option<Square>, Option<Square>) -> Option<Move> = Player::move_between;
    let _: fn(&Player<'a>, Move) -> Option<MoveText> = Player::move_text;
    let _: fn(&mut Player<'a>, &atomic::Position) -> Result<(), Error> = Player::new_atomic_game;
    let _: fn(&mut Player<'a>, loa::Rules) -> Result<(), Error> = Player::new_loa_game;
    let _: fn(&Player<'a>, &str) -> Option<Move> = Player::parse_move;
    let _: fn(&Player<'a>) -> u8 = Player::percent_done;
    let _: fn(&mut Player<'a>, Save<'_>, Level) -> Result<(), Error> = Player::restore;
    let _: fn(&Player<'a>, u32, &mut [u8]) -> Result<usize, Error> = Player::save;
    let _: fn(&Player<'a>) -> usize = Player::save_len;
    let _: fn(&Player<'a>, Square) -> Option<MoveText> = Player::square_text;
    let _: fn(&mut Player<'a>, u32) -> Progress = Player::step;
    let _: fn(&mut Player<'a>) = Player::stop;
    let _: fn(&Player<'a>, Side) -> u16 = Player::tally;
    let _: fn(&mut Player<'a>, Goal) -> Result<(), Error> = Player::think;
    let _: fn(&Player<'a>) -> Option<Verdict> = Player::verdict;
    let _: fn(&Player<'a>) -> Work = Player::work;
    let _: fn(&Player<'a>, Move) -> Option<book::Entry> = Player::book_entry;
    let _: fn(&Player<'a>, Move) -> Result<(), Error> = Player::check;
    let _: for<'b> fn(&'b mut Player<'a>, Side) -> Option<&'b mut clock::Clock> = Player::clock_mut;
    let _: for<'b> fn(&'b Player<'a>) -> Option<go::View<'b>> = Player::go_view;
    let _: for<'b> fn(&'b mut Player<'a>) -> &'b mut [u64] = Player::lend;
    let _: fn(&Player<'a>) -> Level = Player::level;
    let _: fn(&Player<'a>) -> usize = Player::memory_lent;
    let _: fn(&mut Player<'a>) = Player::new_game;
    let _: fn(&mut Player<'a>, go::Rules) -> Result<(), Error> = Player::new_go_game;
    let _: fn(&Player<'a>) -> Option<Outcome> = Player::outcome;
    let _: fn(&mut Player<'a>, Move) -> Result<(), Error> = Player::play;
    let _: for<'b> fn(&'b Player<'a>) -> &'b [Move] = Player::record;
    let _: fn(&Player<'a>) -> usize = Player::record_capacity;
    let _: fn(&mut Player<'a>, Setup, Level) -> Result<(), Error> = Player::restart;
    let _: fn(&mut Player<'a>, Option<book::Book<'a>>) -> Result<(), Error> = Player::set_book;
    let _: fn(&mut Player<'a>, go::Rules) -> Result<(), Error> = Player::set_go_rules;
    let _: fn(&mut Player<'a>, u32) = Player::set_lag;
    let _: fn(&mut Player<'a>, Level) -> Result<(), Error> = Player::set_level;
    let _: fn(&mut Player<'a>, u64) = Player::set_seed;
    let _: fn(&mut Player<'a>, Option<clock::TimeControl>) = Player::set_time_control;
    let _: fn(&Player<'a>) -> Option<Setup> = Player::setup;
    let _: fn(&Player<'a>) -> Side = Player::side_to_move;
    let _: fn(&mut Player<'a>) -> Result<Move, Error> = Player::undo;
    let _: fn(&mut Rng, u16) -> u16 = Rng::below;
    let _: fn(u64) -> Rng = Rng::new;
    let _: fn(&'a [u8]) -> Result<Save<'a>, Error> = Save::open;
    let _: fn(&Save<'a>) -> u32 = Save::tag;
    let _: fn(Setup, Level, usize) -> Result<(), Error> = Setup::check;
    let _: fn(Setup) -> Option<u16> = Setup::length_cap;
    let _: fn(Setup, Level) -> Result<u32, Error> = Setup::memory_needed;
    let _: fn(&mut Sitting, &mut Player<'_>) = Sitting::ask_hint;
    let _: fn(&Sitting, &Player<'_>) -> bool = Sitting::can_dispute;
    let _: fn(&mut Sitting, &mut Player<'_>) = Sitting::dispute;
    let _: fn(&Sitting) -> Option<Move> = Sitting::hint;
    let _: fn(&Sitting) -> bool = Sitting::is_thinking;
    let _: fn(&mut Player<'_>, Side) -> Sitting = Sitting::new;
    let _: fn(&Sitting) -> Phase = Sitting::phase;
    let _: fn(&mut Sitting, &mut Player<'_>, Move) -> Result<(), Error> = Sitting::play;
    let _: fn(&mut Sitting) = Sitting::resign;
    let _: fn(&mut Player<'_>, Save<'_>) -> Result<Sitting, Error> = Sitting::resume;
    let _: fn(&Sitting) -> u32 = Sitting::seed;
    let _: fn(&mut Player<'_>, Side, u32) -> Sitting = Sitting::seeded;
    let _: fn(&mut Sitting, &mut Player<'_>, u32) -> Progress = Sitting::step;
    let _: fn(&Sitting, &Player<'_>) -> u32 = Sitting::tag;
    let _: fn(&mut Sitting, &mut Player<'_>) -> Result<(), Error> = Sitting::undo;
    let _: fn(&Sitting) -> Side = Sitting::you;
    let _: fn(&atomic::Position) -> bool = atomic::Position::is_check;
    let _: fn(&atomic::Position, &str) -> Option<Move> = atomic::Position::parse_move;
    let _: fn(&atomic::Position, Square) -> Option<(Side, Piece)> = atomic::Position::piece;
    let _: fn(atomic::Position) -> atomic::Position = atomic::Position::playing_on;
    let _: fn(&atomic::Position, Move) -> MoveText = atomic::Position::san;
    let _: fn(Move) -> MoveText = atomic::move_text;
    let _: fn(Move) -> Option<Piece> = atomic::promotion;
    let _: fn(&book::Book<'a>) -> Option<GameName> = book::Book::game;
    let _: fn(&'a [u8]) -> Result<book::Book<'a>, book::BadBook> = book::Book::open;
    let _: fn(&mut clock::Clock, u32) -> Result<(), clock::FlagFell> = clock::Clock::charge;
    let _: fn(&clock::Clock) -> u16 = clock::Clock::count;
    let _: fn(&clock::Clock) -> u32 = clock::Clock::deadline;
    let _: fn(&clock::Clock) -> u32 = clock::Clock::left;
    let _: fn(clock::TimeControl) -> clock::Clock = clock::Clock::new;
    let _: fn(&mut clock::Clock, u32, u16) = clock::Clock::set;
    let _: fn(&str) -> Option<u32> = clock::milliseconds;
    let _: fn(&go::Board9) -> go::Score = go::Board9::area_score;
    let _: fn(go::Rules) -> Option<go::Board9> = go::Board9::new;
    let _: fn(&go::Board9) -> go::Rules = go::Board9::rules;
    let _: fn(&go::Board9, go::Point) -> Option<Side> = go::Board9::stone;
    let _: fn(&str) -> Option<go::KoRule> = go::KoRule::named;
    let _: fn(u8) -> Option<go::Rules> = go::Rules::new;
    let _: fn(go::Rules, go::KoRule) -> go::Rules = go::Rules::with_ko;
    let _: fn(go::Rules, go::Score) -> go::Rules = go::Rules::with_komi;
    let _: fn(go::Rules, u8) -> Option<go::Rules> = go::Rules::with_size;
    let _: fn(go::Score) -> Outcome = go::Score::outcome;
    let _: fn(&go::View<'a>, Side) -> u16 = go::View::captures;
    let _: fn(&go::View<'a>, go::Point) -> bool = go::View::is_dead;
    let _: fn(&go::View<'a>, go::Point) -> bool = go::View::is_in_seki;
    let _: fn(&go::View<'a>, go::Point) -> Option<Side> = go::View::owner;
    let _: fn(&go::View<'a>, go::Point) -> i8 = go::View::ownership;
    let _: fn(&go::View<'a>) -> go::Rules = go::View::rules;
    let _: fn(&go::View<'a>) -> Option<go::Score> = go::View::score;
    let _: fn(&go::View<'a>, go::Point) -> Option<Side> = go::View::stone;
    let _: fn(&gtp::Conduct, &mut Player<'_>) -> Result<(), Error> = gtp::Conduct::apply;
    let _: fn(&gtp::Conduct) -> Goal = gtp::Conduct::goal;
    let _: fn(&mut gtp::Conduct, &str, &str) -> Result<bool, BadSetting> = gtp::Conduct::set;
    let _: fn(&mut gtp::Gtp<'a, 128>) = gtp::Gtp::end_input;
    let _: fn(&mut gtp::Gtp<'a, 128>) = gtp::Gtp::hang_up;
    let _: fn(Player<'a>) -> gtp::Gtp<'a, 128> = gtp::Gtp::new;
    let _: for<'b> fn(&'b gtp::Gtp<'a, 128>) -> &'b Player<'a> = gtp::Gtp::player;
    let _: for<'b> fn(&'b mut gtp::Gtp<'a, 128>) -> &'b mut Player<'a> = gtp::Gtp::player_mut;
    let _: fn(&mut gtp::Gtp<'a, 128>, u8) -> bool = gtp::Gtp::push;
    let _: fn(loa::Rules) -> loa::Position = loa::Position::new;
    let _: fn(loa::Rules, &str) -> Result<loa::Position, BadPosition> = loa::Position::parse;
    let _: fn(&loa::Position, Square) -> Option<Side> = loa::Position::piece;
    let _: fn(&loa::Position, Side) -> u16 = loa::Position::points;
    let _: fn(&loa::Position) -> loa::Rules = loa::Position::rules;
    let _: fn(Move) -> MoveText = loa::move_text;
    let _: fn(&str, Side) -> Option<Move> = loa::parse_move;
    let _: fn(&othello::Position, Side) -> u8 = othello::Position::count;
    let _: fn(&othello::Position, Square) -> Option<Side> = othello::Position::disc;
    let _: fn(&othello::Position) -> bool = othello::Position::follows_a_pass;
    let _: fn(&othello::Position, u8) -> u64 = othello::Position::perft;
    let _: fn(&othello::Position, u8) -> othello::Position = othello::Position::turned;
    let _: fn(&'a mut [u64], othello::Position) -> Result<othello::Solver<'a>, Error> =
        othello::Solver::new;
    let _: fn(&mut othello::Solver<'a>, u32) -> Option<othello::Solution> = othello::Solver::step;
    let _: fn(Move) -> Option<MoveText> = othello::move_text;
    let _: fn(Side, Square) -> Option<Move> = othello::place;
    let _: fn(Move) -> Option<(Side, Square)> = othello::placement;
    let _: fn(&mut planet_wars::Bot<'a>) = planet_wars::Bot::advance;
    let _: fn(Level, usize) -> Result<(), Error> = planet_wars::Bot::check;
    let _: fn(&mut planet_wars::Bot<'a>, u32) = planet_wars::Bot::elapsed;
    let _: fn(
        &mut planet_wars::Bot<'a>,
        Side,
        planet_wars::Order,
    ) -> Result<(), planet_wars::Refusal> = planet_wars::Bot::launch;
    let _: fn(u8, u8) -> u32 = planet_wars::Bot::memory_needed;
    let _: fn(&planet_wars::Bot<'a>) -> u32 = planet_wars::Bot::nodes;
    let _: for<'b> fn(&'b planet_wars::Bot<'a>) -> &'b planet_wars::State<'a> =
        planet_wars::Bot::state;
    let _: fn(&mut planet_wars::Bot<'a>, u32) -> Progress = planet_wars::Bot::step;
    let _: fn(&mut planet_wars::Bot<'a>) = planet_wars::Bot::stop;
    let _: fn(&mut planet_wars::Bot<'a>, Side, u16) -> Result<(), planet_wars::Refusal> =
        planet_wars::Bot::think;
    let _: fn(planet_wars::Planet, planet_wars::Planet) -> u32 = planet_wars::Planet::trip;
    let _: fn(&mut planet_wars::Session<'a>) = planet_wars::Session::end_input;
    let _: fn(planet_wars::Bot<'a>) -> planet_wars::Session<'a> = planet_wars::Session::new;
    let _: fn(&mut planet_wars::Session<'a>, u8) -> bool = planet_wars::Session::push;
    let _: fn(&planet_wars::State<'a>) -> Outcome = planet_wars::State::adjudicate;
    let _: fn(&mut planet_wars::State<'a>) = planet_wars::State::advance;
    let _: fn(
        &mut planet_wars::State<'a>,
        Side,
        planet_wars::Order,
    ) -> Result<(), planet_wars::Refusal> = planet_wars::State::launch;
    let _: fn(&planet_wars::State<'a>) -> u8 = planet_wars::State::longest_trip;
    let _: fn(&planet_wars::State<'a>) -> Option<Outcome> = planet_wars::State::outcome;
    let _: fn(&planet_wars::State<'a>, u8) -> Option<planet_wars::Planet> =
        planet_wars::State::planet;
    let _: fn(&planet_wars::State<'a>, Side) -> u32 = planet_wars::State::ships;
    let _: fn(&[u8]) -> sgf::Charset = sgf::Charset::named;
    let _: fn(&sgf::Reader) -> Result<(), sgf::Error> = sgf::Reader::finish;
    let _: fn(Option<sgf::Charset>) -> sgf::Reader = sgf::Reader::new;
    let _: fn(&mut sgf::Reader, u8) -> Result<Option<sgf::Event>, sgf::Error> = sgf::Reader::push;
    let _: fn(&sgf::Reader) -> u32 = sgf::Reader::value_offset;
    let _: fn(go::Rules, &'a [Move], &'a [(&'a str, &'a str)]) -> sgf::Record<'a> =
        sgf::Record::new;
    let _: fn(sgf::Spot, u8) -> Option<go::Point> = sgf::Spot::on;
    let _: fn(&mut Player<'_>, &[u8], Option<u32>) -> Result<sgf::Loaded, sgf::Error> = sgf::load;
    let _: fn(&mut uci::Uci) = uci::Uci::end_input;
    let _: fn(&mut Player<'_>) -> uci::Uci = uci::Uci::new;
    let _: fn(&mut uci::Uci, u8) -> bool = uci::Uci::push;
}

fn constants() {
    let _: &[GameName] = GameName::BUILT;
    let _: Level = Level::BEGINNER;
    let _: Level = Level::CASUAL;
    let _: Level = Level::CLUB;
    let _: Level = Level::LOOKAHEAD;
    let _: Level = Level::MAX;
    let _: Level = Level::MICRO;
    let _: [(&str, Level); 6] = Level::NAMED;
    let _: Level = Level::POCKET;
    let _: u16 = Player::MAX_RECORD;
    let _: [Side; 2] = Side::BOTH;
    let _: atomic::Position = atomic::Position::START;
    let _: u8 = go::Rules::MAX_SIZE;
    let _: u8 = go::Rules::MIN_SIZE;
    let _: loa::Rules = loa::Rules::LOAPS;
    let _: loa::Rules = loa::Rules::STANDARD;
    let _: othello::Position = othello::Position::START;
    let _: bool = planet_wars::IS_BUILT;
    let _: u8 = planet_wars::MAX_GROWTH;
    let _: usize = planet_wars::MAX_PLANETS;
    let _: u32 = planet_wars::MAX_SHIPS;
    let _: u8 = planet_wars::MAX_TRIP;
    let _: u16 = planet_wars::TURNS;
}

fn fields() {
    let _: fn(BadPosition) -> usize = |it| it.offset;
    let _: fn(Candidate) -> (Move, u16, u32, u16) = |it| (it.mv, it.prior, it.visits, it.win_rate);
    let _: fn(Cell) -> (u8, Option<Piece>, Option<Side>, Option<Side>) =
        |it| (it.bonus, it.kind, it.owner, it.piece);
    let _: fn(Gesture) -> (Option<Square>, Option<Piece>, Side, Option<Square>) =
        |it| (it.from, it.promotion, it.side, it.to);
    let _: fn(
        Level,
    ) -> (
        bool,
        Option<u8>,
        Evaluation,
        u32,
        Option<u32>,
        Oracle,
        Option<u32>,
        Policy,
        Search,
        Option<u32>,
    ) = |it| {
        (
            it.book,
            it.depth,
            it.evaluation,
            it.memory,
            it.nodes,
            it.oracle,
            it.playouts,
            it.policy,
            it.search,
            it.time,
        )
    };
    let _: fn(Setup) -> (GameName, u8, Option<i16>, u8) =
        |it| (it.game, it.handicap, it.komi, it.size);
    let _: fn(Sitting) -> (bool, bool) = |it| (it.proves, it.resigns);
    let _: fn(Square) -> (u8, u8) = |it| (it.column, it.row);
    let _: fn(Work) -> (u8, u32, u32) = |it| (it.depth, it.nodes, it.simulations);
    let _: fn(book::Entry) -> (u32, u16) = |it| (it.key, it.signature);
    let _: fn(clock::TimeControl) -> (u32, clock::Overtime) = |it| (it.main, it.overtime);
    let _: fn(conformance::Breach) -> (u32, u16, &'static str) = |it| (it.game, it.ply, it.promise);
    let _: fn(gtp::Conduct) -> (bool, Option<go::KoRule>, Option<u32>, bool) =
        |it| (it.cleanup, it.ko, it.lag, it.resign);
    let _: fn(othello::Solution) -> (Option<Move>, i8) = |it| (it.best, it.score);
    let _: fn(planet_wars::BadState) -> (u32, planet_wars::Refusal) = |it| (it.line, it.reason);
    let _: fn(planet_wars::Fleet) -> (u8, Side, u32, u8) =
        |it| (it.destination, it.owner, it.ships, it.turns_left);
    let _: fn(planet_wars::Order) -> (u8, u32, u8) = |it| (it.destination, it.ships, it.source);
    let _: fn(planet_wars::Planet) -> (u8, Option<Side>, u32, i32, i32) =
        |it| (it.growth, it.owner, it.ships, it.x, it.y);
    let _: fn(sgf::Error) -> (u32, sgf::Problem) = |it| (it.offset, it.problem);
    let _: fn(sgf::Loaded) -> (Option<go::Score>, bool) = |it| (it.komi, it.komi_converted);
    let _: fn(
        sgf::Record<'static>,
    ) -> (&'static [(&'static str, &'static str)], &'static [Move], go::Rules) =
        |it| (it.info, it.moves, it.rules);
}

fn variants() {
    let _ = |needed: u32| Error::BufferTooSmall { needed };
    let _ = |lent: u32, wanted: u32| Error::MemoryNotLent { lent, wanted };
    let _ = |capacity: u16| Error::RecordFull { capacity };
    let _ = |limit: u8| Error::TooDeep { limit };
    let _ = |given: u32, needed: u32| Error::TooLittleMemory { given, needed };
    let _ = |period: u32, stones: u16| clock::Overtime::Canadian { period, stones };
    let _ = |period: u32, periods: u16| clock::Overtime::Japanese { period, periods };
    let _ = |needed: u32| planet_wars::Refusal::TooLittleMemory { needed };
    let _ = |converted: bool, komi: go::Score| sgf::Event::Komi { converted, komi };
    let _ = |corners: [sgf::Spot; 2], stone: Option<Side>| sgf::Event::Setup { corners, stone };
    let _: fn(BadSave) -> Error = Error::BadSave;
    let _: fn(Illegal) -> Error = Error::Illegal;
    let _: fn(Side) -> Outcome = Outcome::Win;
    let _: fn(Outcome) -> Phase = Phase::Over;
    let _: fn(Side) -> Phase = Phase::Resigned;
    let _: fn(i16) -> Verdict = Verdict::Ends;
    let _: fn(i32) -> Verdict = Verdict::Lead;
    let _: fn(u32) -> clock::Overtime = clock::Overtime::Increment;
    let _: fn(go::Point) -> go::Action = go::Action::Clear;
    let _: fn(Side) -> go::Action = go::Action::Pass;
    let _: fn(Side, go::Point) -> go::Action = go::Action::Place;
    let _: fn(Side, go::Point) -> go::Action = go::Action::Play;
    let _: fn(Side) -> go::Action = go::Action::Turn;
    let _: fn(Side, Option<sgf::Spot>) -> sgf::Event = sgf::Event::Move;
    let _: fn(u8) -> sgf::Event = sgf::Event::Size;
    let _: fn(Side) -> sgf::Event = sgf::Event::Turn;
    let _: fn(Error) -> sgf::Problem = sgf::Problem::Refused;
}

macro_rules! implement {
    ([$($bounds:tt)*]: $($type:ty),*) => {
        const _: () = {
            const fn holds<T: Send + Sync + $($bounds)*>() {}
            $(holds::<$type>();)*
        };
    };
}

implement!([Debug + Default + Eq + From<go::Action> + Hash + Pod]: Move);
implement!([Debug + Display + Eq + FromStr<Err = BadPosition> + Playout<Setup = atomic::Position>]:
    atomic::Position);
implement!([Debug + Default + Eq + Pod]: go::Rules);
implement!([Debug + Eq + Playout<Setup = loa::Rules>]: loa::Position);
implement!([Debug + Eq + Pod]: loa::Rules);
implement!([Debug + Eq + FromStr<Err = BadPosition> + Playout<Setup = ()>]: othello::Position);
implement!([Copy + Eq + core::error::Error]:
    BadPosition, BadSave, BadSetting, Illegal, book::BadBook, clock::FlagFell,
    conformance::Breach, go::NotAPoint, go::NotAScore, planet_wars::BadState,
    planet_wars::Refusal, sgf::Error);
implement!([Copy + Debug + Eq]:
    Candidate, Evaluation, GameName, Gesture, Goal, Level, Oracle, Outcome, Phase, Piece,
    Policy, Progress, Search, Setup, Square, Verdict, clock::Clock, clock::Overtime,
    clock::TimeControl, go::KoRule, host::Next, othello::Solution, planet_wars::Fleet,
    sgf::Charset, sgf::Event, sgf::Problem, sgf::Spot);
implement!([Copy + Debug + Default + Eq]: Cell, Work, gtp::Conduct, sgf::Loaded);
implement!([Copy + Eq + From<Illegal> + core::error::Error]: Error);
implement!([Clone + Debug + Default + Deref<Target = str> + Display + Eq]: MoveText);
implement!([Copy + Debug]: Rng, Sitting);
implement!([Copy + Debug + Display + Eq + Hash + Not<Output = Side>]: Side);
implement!([Copy + Debug + Ord]: book::Entry);
implement!([Copy + Debug + Eq + TryFrom<Move, Error = Illegal>]: go::Action);
implement!([Copy + Debug + Display + FromStr<Err = go::NotAPoint> + Hash + Ord]: go::Point);
implement!([Copy + Debug + Default + Display + FromStr<Err = go::NotAScore> + Ord]: go::Score);
implement!([Copy + Debug + Display + Eq + FromStr<Err = planet_wars::Refusal>]:
    planet_wars::Order);
implement!([Copy + Debug + Display + Eq]: planet_wars::Planet);
implement!([Clone + Debug]: sgf::Reader);
implement!([Copy + Display]: go::View<'static>);
implement!([Copy + Debug + Display]: sgf::Record<'static>);
implement!([Sized]:
    uci::Uci, gtp::Gtp<'static, 128>, Player<'static>, othello::Solver<'static>,
    planet_wars::Bot<'static>, planet_wars::Session<'static>, planet_wars::State<'static>);
implement!([Copy]: Save<'static>, book::Book<'static>);
implement!([From<&'static mut [u64]>]: Memory<'static>);
implement!([Playout<Setup = go::Rules>]: go::Board9, go::Board13, go::Board19);
