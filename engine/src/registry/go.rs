//! Go, as the player shows it.

use super::{Action, GoKnowledge, Point, Rules, Score, View};
use crate::{game::{Cell, MoveInfo, Move, MoveText, Side, Square}, registry::{GameName, Setup, Builtin, GameInfo, Maker, GameView}};

pub(crate) struct Go;

impl Go {
    pub const FACTS: GameInfo = GameInfo {
        title: "Go",
        size: 9,
        sizes: [5, 7, 9, 13, 19]
            .split_at(3 + cfg!(feature = "go-13") as usize + cfg!(feature = "go-19") as usize)
            .0,
        has_free_pass: true,
        ..GameInfo::PLAIN
    };

    /// The engine for the smallest board that holds the game.
    #[inline(always)]
    fn smallest<M: Maker>(rules: Rules) -> M::Made {
        match rules.size() {
            #[cfg(feature = "go-19")]
            14.. => M::make::<super::Board19, GoKnowledge>(),
            #[cfg(feature = "go-13")]
            10.. => M::make::<super::Board13, GoKnowledge>(),
            _ => M::make::<super::Board9, GoKnowledge>(),
        }
    }

    pub fn view<S: GameView>(view: &S) -> Option<View<'_>> {
        GameName::Go.is_built().then_some(())?;
        let scratch = view.scratch();
        let view = view.position::<super::Board9>().map(|board| View::new(board, scratch));
        #[cfg(feature = "go-13")]
        let view = view.or_else(|| Some(View::new(view.position::<super::Board13>()?, scratch)));
        #[cfg(feature = "go-19")]
        let view = view.or_else(|| Some(View::new(view.position::<super::Board19>()?, scratch)));
        view
    }
}

fn point_at(view: &View<'_>, square: Square) -> Option<Point> {
    Point::new(square.column, view.rules().size().checked_sub(square.row)?.checked_sub(1)?)
}

fn move_at(view: &impl GameView, point: Option<Point>) -> Move {
    let side = view.side_to_move();
    point.map_or(Action::Pass(side), |point| Action::Play(side, point)).into()
}

impl Builtin for Go {
    type Own = Rules;

    fn own(Setup { size, handicap, komi, .. }: Setup) -> Option<Rules> {
        let komi = Score::from_halves(komi.unwrap_or(if handicap == 0 { 15 } else { 1 }));
        let rules = Rules::new(size)?.with_komi(komi);
        (rules.komi() == komi && handicap != 1 && handicap <= rules.max_handicap()).then_some(rules)
    }

    fn engine<M: Maker>(_: GameName, &rules: &Rules) -> Option<M::Made> {
        let valid = Rules::new(rules.size())?.with_komi(rules.komi()).with_ko(rules.ko());
        (valid == rules).then(|| Go::smallest::<M>(rules))
    }

    fn opening(setup: Setup, mut play: impl FnMut(Move)) {
        if let Some(points) =
            Rules::new(setup.size).and_then(|rules| rules.handicap(setup.handicap))
        {
            points.for_each(|point| play(Action::Place(Side::Black, point).into()));
            play(Action::Turn(Side::White).into());
        }
    }

    fn setup(view: &impl GameView) -> Option<Setup> {
        let rules = Go::view(view)?.rules();
        let placed = |mv: &&Move| matches!((**mv).try_into(), Ok(Action::Place(Side::Black, _)));
        let handicap = view.record().iter().take_while(placed).count().min(255) as u8;
        let komi = Some(rules.komi().halves());
        Some(Setup { game: GameName::Go, size: rules.size(), handicap, komi })
    }

    fn cell(view: &impl GameView, square: Square) -> Option<Cell> {
        let view = Go::view(view)?;
        let point = point_at(&view, square)?;
        Some(Cell {
            piece: view.stone(point),
            owner: Go::lead(view).and(view.owner(point)),
            ..Cell::default()
        })
    }

    fn tally(view: &impl GameView, side: Side) -> Option<u16> {
        Some(Go::view(view)?.captures(side))
    }

    #[inline(never)]
    fn lead(view: &impl GameView) -> Option<i16> {
        Some(Go::view(view)?.score().filter(|_| view.is_counted())?.halves())
    }

    fn move_info(view: &impl GameView, mv: Move) -> Option<MoveInfo> {
        match mv.try_into().ok()? {
            Action::Play(side, point) => {
                let row = Go::view(view)?.rules().size().checked_sub(point.row() + 1)?;
                Some(MoveInfo {
                    side,
                    from: None,
                    promotion: None,
                    to: Some(Square { column: point.column(), row }),
                })
            }
            Action::Pass(side) => Some(MoveInfo { side, from: None, promotion: None, to: None }),
            _ => None,
        }
    }

    fn circumstances(view: &impl GameView) -> Option<u32> {
        let follows_a_pass = view
            .record()
            .last()
            .and_then(|&mv| Go::move_info(view, mv))
            .is_some_and(|last| last.to.is_none());
        Some(
            u32::from(Go::view(view)?.rules().komi().halves() as u16) << 1
                | u32::from(follows_a_pass),
        )
    }

    fn move_between(view: &impl GameView, from: Option<Square>, to: Option<Square>) -> Option<Move> {
        from.is_none().then_some(())?;
        let point = match to {
            Some(square) => Some(point_at(&Go::view(view)?, square)?),
            None => None,
        };
        Some(move_at(view, point))
    }

    fn square_text(view: &impl GameView, square: Square) -> Option<MoveText> {
        let point = point_at(&Go::view(view)?, square)?;
        Some(MoveText::square(point.letter(), point.row() + 1))
    }

    fn text(mv: Move) -> Option<MoveText> {
        match mv.try_into().ok()? {
            Action::Play(_, point) => Some(MoveText::square(point.letter(), point.row() + 1)),
            Action::Pass(_) => Some(MoveText::spelt(b"pass")),
            _ => None,
        }
    }

    fn parse(view: &impl GameView, text: &str) -> Option<Move> {
        let point = if text.eq_ignore_ascii_case("pass") { None } else { Some(text.parse().ok()?) };
        Some(move_at(view, point))
    }
}
