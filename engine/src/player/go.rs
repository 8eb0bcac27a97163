//! The player's entry points for Go. They pick the smallest board that holds the game.

use super::{
    Error, GameName, Level, Memory, Player, Setup,
    builtin::Builtin,
    engine::{Engine, For},
    layout::Layout,
    least_memory,
    thought::Stage,
};
use crate::{
    Cell, Gesture, Goal, Move, MoveText, Side, Square,
    arena::take,
    go::{self, Action, GoExpert, Point, Rules, Score, View},
};
use bytemuck::bytes_of;

#[inline(always)]
fn engine(rules: Rules) -> Result<&'static dyn Engine, Error> {
    Ok(match rules.size() {
        _ if !GameName::Go.is_built() => return Err(Error::NoSuchGame),
        #[cfg(feature = "go-19")]
        14.. => For::<go::Board19, GoExpert>::ENGINE,
        #[cfg(feature = "go-13")]
        10.. => For::<go::Board13, GoExpert>::ENGINE,
        _ => For::<go::Board9, GoExpert>::ENGINE,
    })
}

impl<'a> Player<'a> {
    /// A Go player.
    ///
    /// # Errors
    /// As for [`set_level`](Player::set_level).
    pub fn go(
        memory: impl Into<Memory<'a>>,
        rules: Rules,
        level: Level,
        seed: u64,
    ) -> Result<Player<'a>, Error> {
        let mut player = Player::blank(memory.into(), engine(rules)?, seed);
        player.begin(engine(rules)?, Some(GameName::Go), bytes_of(&rules), level)?;
        Ok(player)
    }

    /// The least [`Level::memory`] with which [`go`](Player::go) succeeds.
    ///
    /// # Errors
    /// If it would fail with any memory.
    pub fn go_memory_needed(rules: Rules, level: Level) -> Result<u32, Error> {
        least_memory(engine(rules)?, bytes_of(&rules), level)
    }

    /// Starts a game of Go, whatever was played before, with both clocks reset.
    ///
    /// # Errors
    /// As for [`set_level`](Player::set_level): a larger board needs more memory.
    pub fn new_go_game(&mut self, rules: Rules) -> Result<(), Error> {
        self.begin(engine(rules)?, Some(GameName::Go), bytes_of(&rules), self.level)
    }

    /// Changes the komi or the ko rule of the game in progress. With another size, or in another
    /// game, it is [`new_go_game`](Player::new_go_game).
    ///
    /// # Errors
    /// As for that.
    pub fn set_go_rules(&mut self, rules: Rules) -> Result<(), Error> {
        match self.go_view() {
            Some(view) if view.rules() == rules => Ok(()),
            Some(view) if view.rules().size() == rules.size() => {
                self.write_setup(bytes_of(&rules));
                self.rewind(self.moves);
                Ok(())
            }
            _ => self.new_go_game(rules),
        }
    }

    /// The position, if the game is Go.
    pub fn go_view(&self) -> Option<View<'_>> {
        GameName::Go.is_built().then_some(())?;
        let surveyed = self.thought.stage != Stage::Idle && !self.thought.brief.goal.is_playing();
        let notes = surveyed.then(|| &self.memory.words()[self.layout.notes_at..]);
        let view = self.position::<go::Board9>().map(|board| View::new(board, notes));
        #[cfg(feature = "go-13")]
        let view = view.or_else(|| Some(View::new(self.position::<go::Board13>()?, notes)));
        #[cfg(feature = "go-19")]
        let view = view.or_else(|| Some(View::new(self.position::<go::Board19>()?, notes)));
        view
    }

    /// Starts a game with a record of `moves` legal moves, which `fill` writes.
    pub(crate) fn load_go(
        &mut self,
        rules: Rules,
        moves: usize,
        fill: impl FnOnce(&mut [Move]),
    ) -> Result<(), Error> {
        let needs = engine(rules)?.needs(bytes_of(&rules), self.level.oracle);
        let capacity = Layout::new(&needs, &self.level, 0)?.record;
        if moves > capacity.into() {
            return Err(Error::RecordFull { capacity });
        }
        self.new_go_game(rules)?;
        fill(take(&mut &mut self.memory.words_mut()[self.layout.front..], moves));
        self.rewind(moves as u16);
        Ok(())
    }

    /// Changes the seed by something that differs from game to game, such as the time.
    pub(crate) fn stir(&mut self, noise: u32) {
        self.seed = self.seed.branch(noise);
    }
}

pub(super) struct Go;

fn point_at(view: &View<'_>, square: Square) -> Option<Point> {
    Point::new(square.column, view.rules().size().checked_sub(square.row)?.checked_sub(1)?)
}

fn move_at(player: &Player<'_>, point: Option<Point>) -> Move {
    let side = player.side_to_move();
    point.map_or(Action::Pass(side), |point| Action::Play(side, point)).into()
}

impl Builtin for Go {
    type Own = Rules;

    fn own(Setup { size, handicap, komi, .. }: Setup) -> Option<Rules> {
        let komi = Score::from_halves(komi.unwrap_or(if handicap == 0 { 15 } else { 1 }));
        let rules = Rules::new(size)?.with_komi(komi);
        (rules.komi() == komi && handicap != 1 && handicap <= rules.max_handicap()).then_some(rules)
    }

    fn engine(_: GameName, &rules: &Rules) -> Option<&'static dyn Engine> {
        let valid = Rules::new(rules.size())?.with_komi(rules.komi()).with_ko(rules.ko());
        engine(rules).ok().filter(|_| valid == rules)
    }

    fn opening(player: &mut Player<'_>, setup: Setup) -> Option<()> {
        for point in Rules::new(setup.size)?.handicap(setup.handicap)? {
            player.play(Action::Place(Side::Black, point).into()).ok()?;
        }
        player.play(Action::Turn(Side::White).into()).ok()
    }

    fn setup(player: &Player<'_>) -> Option<Setup> {
        let rules = player.go_view()?.rules();
        let placed = |mv: &&Move| matches!((**mv).try_into(), Ok(Action::Place(Side::Black, _)));
        let handicap = player.record().iter().take_while(placed).count().min(255) as u8;
        let komi = Some(rules.komi().halves());
        Some(Setup { game: GameName::Go, size: rules.size(), handicap, komi })
    }

    fn cell(player: &Player<'_>, square: Square) -> Option<Cell> {
        let view = player.go_view()?;
        let point = point_at(&view, square)?;
        Some(Cell {
            piece: view.stone(point),
            owner: Go::lead(player).and(view.owner(point)),
            ..Cell::default()
        })
    }

    fn tally(player: &Player<'_>, side: Side) -> Option<u16> {
        Some(player.go_view()?.captures(side))
    }

    #[inline(never)]
    fn lead(player: &Player<'_>) -> Option<i16> {
        Some(
            player
                .go_view()?
                .score()
                .filter(|_| player.thought.brief.goal == Goal::Score)?
                .halves(),
        )
    }

    fn gesture(player: &Player<'_>, mv: Move) -> Option<Gesture> {
        match mv.try_into().ok()? {
            Action::Play(side, point) => {
                let row = player.go_view()?.rules().size().checked_sub(point.row() + 1)?;
                Some(Gesture {
                    side,
                    from: None,
                    promotion: None,
                    to: Some(Square { column: point.column(), row }),
                })
            }
            Action::Pass(side) => Some(Gesture { side, from: None, promotion: None, to: None }),
            _ => None,
        }
    }

    fn circumstances(player: &Player<'_>) -> Option<u32> {
        let follows_a_pass = player.last_gesture().is_some_and(|last| last.to.is_none());
        Some(
            u32::from(player.go_view()?.rules().komi().halves() as u16) << 1
                | u32::from(follows_a_pass),
        )
    }

    fn move_between(player: &Player<'_>, from: Option<Square>, to: Option<Square>) -> Option<Move> {
        from.is_none().then_some(())?;
        let point = match to {
            Some(square) => Some(point_at(&player.go_view()?, square)?),
            None => None,
        };
        Some(move_at(player, point))
    }

    fn square_text(player: &Player<'_>, square: Square) -> Option<MoveText> {
        let point = point_at(&player.go_view()?, square)?;
        Some(MoveText::square(point.letter(), point.row() + 1))
    }

    fn text(mv: Move) -> Option<MoveText> {
        match mv.try_into().ok()? {
            Action::Play(_, point) => Some(MoveText::square(point.letter(), point.row() + 1)),
            Action::Pass(_) => Some(MoveText::spelt(b"pass")),
            _ => None,
        }
    }

    fn parse(player: &Player<'_>, text: &str) -> Option<Move> {
        let point = if text.eq_ignore_ascii_case("pass") { None } else { Some(text.parse().ok()?) };
        Some(move_at(player, point))
    }
}
