//! The names of release 0.1.0 that have since been replaced. Each only forwards to its successor.
//!
//! Nothing else in the crate uses them. `Verdict` must be a re-export, so it stands in lib.rs.

#![allow(deprecated, missing_docs, reason = "each item's note names its successor")]

use crate::{
    base::Memory,
    game::{Cell, Error, Move, MoveInfo, MoveText, Side, Square},
    games::{
        atomic::Position,
        go::{Rules, View},
        loa::Rules as LoaRules,
    },
    player::{
        GameSession, Player,
        book::{Book, Entry},
        clock::{Clock, TimeControl},
        games::{atomic, go, loa},
    },
    registry::{GameName, Setup},
    search::{Candidate, Level, SearchScore, SearchStats},
};

#[deprecated = "use `GameSession`"]
pub type Sitting = GameSession;
#[deprecated = "use `MoveInfo`"]
pub type Gesture = MoveInfo;
#[deprecated = "use `SearchStats`"]
pub type Work = SearchStats;
#[deprecated = "use `gtp::Options`"]
pub type Conduct = crate::protocol::gtp::Options;
#[deprecated = "use `conformance::Violation`"]
pub type Breach = crate::player::conformance::Violation;

/// Writes a deprecated method for each line. The text after `=>` is its successor, and its body.
macro_rules! forward {
    ($(fn $name:ident $arguments:tt $(-> $result:ty)? => $body:expr;)*) => {$(
        #[deprecated = concat!("use `", stringify!($body), "`")]
        #[doc(hidden)]
        #[inline(always)]
        pub fn $name $arguments $(-> $result)? {
            $body
        }
    )*};
}

impl<'a> Player<'a> {
    forward! {
        fn cell(&self, square: Square) -> Cell => self.board().cell(square);
        fn tally(&self, side: Side) -> u16 => self.board().tally(side);
        fn lead(&self) -> Option<i16> => self.board().lead();
        fn gesture(&self, mv: Move) -> Option<MoveInfo> => self.board().move_info(mv);
        fn last_gesture(&self) -> Option<MoveInfo> => self.board().last_move_info();
        fn move_between(&self, from: Option<Square>, to: Option<Square>) -> Option<Move> => self.board().move_between(from, to);
        fn square_text(&self, square: Square) -> Option<MoveText> => self.board().square_text(square);
        fn move_text(&self, mv: Move) -> Option<MoveText> => self.board().move_text(mv);
        fn parse_move(&self, text: &str) -> Option<Move> => self.board().parse_move(text);
        fn diagram(&self) -> impl core::fmt::Display + '_ => self.board().diagram();
        fn book_entry(&self, mv: Move) -> Option<Entry> => self.board().book_entry(mv);

        fn candidates(&self, visit: impl FnMut(Candidate)) => self.analysis().candidates(visit);
        fn standing(&self, candidate: &Candidate) -> impl Ord + Copy + use<> => self.analysis().sort_key(candidate);
        fn line(&self, first: Move, visit: impl FnMut(Move)) => self.analysis().principal_variation(first, visit);
        fn verdict(&self) -> Option<SearchScore> => self.analysis().score();
        fn is_hopeless(&self) -> bool => self.analysis().should_resign();
        fn work(&self) -> SearchStats => self.analysis().stats();
        fn percent_done(&self) -> u8 => self.analysis().percent_done();

        fn set_time_control(&mut self, control: Option<TimeControl>) => self.clocks_mut().set_time_control(control);
        fn clock_mut(&mut self, side: Side) -> Option<&mut Clock> => self.clocks_mut().get_mut(side);
        fn set_lag(&mut self, milliseconds: u32) => self.clocks_mut().set_lag(milliseconds);

        fn go(memory: impl Into<Memory<'a>>, rules: Rules, level: Level, seed: u64) -> Result<Player<'a>, Error> => go::player(memory, rules, level, seed);
        fn new_go_game(&mut self, rules: Rules) -> Result<(), Error> => go::new_game(self, rules);
        fn set_go_rules(&mut self, rules: Rules) -> Result<(), Error> => go::set_rules(self, rules);
        fn go_view(&self) -> Option<View<'_>> => go::view(self);
        fn new_atomic_game(&mut self, start: &Position) -> Result<(), Error> => atomic::new_game(self, start);
        fn atomic_start(&self) -> Option<&Position> => atomic::start_position(self);
        fn new_loa_game(&mut self, rules: LoaRules) -> Result<(), Error> => loa::new_game(self, rules);
    }
}

impl Book<'_> {
    forward! {
        fn write(game: GameName, plies: u16, entries: &mut [Entry], write: impl FnMut(u8)) => Book::write_for(Setup::new(game), plies, entries, write);
    }
}
