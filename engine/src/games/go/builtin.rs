//! Go, as the player shows it.

use super::{Action, GoExpert, Point, Rules, Score, View};
use crate::{
    Cell, GameName, Gesture, Move, MoveText, Setup, Side, Square,
    builtin::{Builtin, Facts, Maker, Sight},
};

pub(crate) struct Go;

impl Go {
    pub const FACTS: Facts = Facts {
        title: "Go",
        size: 9,
        sizes: [5, 7, 9, 13, 19]
            .split_at(3 + cfg!(feature = "go-13") as usize + cfg!(feature = "go-19") as usize)
            .0,
        has_free_pass: true,
        ..Facts::PLAIN
    };

    /// The engine for the smallest board that holds the game.
    #[inline(always)]
    fn smallest<M: Maker>(rules: Rules) -> M::Made {
        match rules.size() {
            #[cfg(feature = "go-19")]
            14.. => M::make::<super::Board19, GoExpert>(),
            #[cfg(feature = "go-13")]
            10.. => M::make::<super::Board13, GoExpert>(),
            _ => M::make::<super::Board9, GoExpert>(),
        }
    }

    pub fn view<S: Sight>(sight: &S) -> Option<View<'_>> {
        GameName::Go.is_built().then_some(())?;
        let notes = sight.notes();
        let view = sight.position::<super::Board9>().map(|board| View::new(board, notes));
        #[cfg(feature = "go-13")]
        let view = view.or_else(|| Some(View::new(sight.position::<super::Board13>()?, notes)));
        #[cfg(feature = "go-19")]
        let view = view.or_else(|| Some(View::new(sight.position::<super::Board19>()?, notes)));
        view
    }
}

fn point_at(view: &View<'_>, square: Square) -> Option<Point> {
    Point::new(square.column, view.rules().size().checked_sub(square.row)?.checked_sub(1)?)
}

fn move_at(sight: &impl Sight, point: Option<Point>) -> Move {
    let side = sight.side_to_move();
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

    fn setup(sight: &impl Sight) -> Option<Setup> {
        let rules = Go::view(sight)?.rules();
        let placed = |mv: &&Move| matches!((**mv).try_into(), Ok(Action::Place(Side::Black, _)));
        let handicap = sight.record().iter().take_while(placed).count().min(255) as u8;
        let komi = Some(rules.komi().halves());
        Some(Setup { game: GameName::Go, size: rules.size(), handicap, komi })
    }

    fn cell(sight: &impl Sight, square: Square) -> Option<Cell> {
        let view = Go::view(sight)?;
        let point = point_at(&view, square)?;
        Some(Cell {
            piece: view.stone(point),
            owner: Go::lead(sight).and(view.owner(point)),
            ..Cell::default()
        })
    }

    fn tally(sight: &impl Sight, side: Side) -> Option<u16> {
        Some(Go::view(sight)?.captures(side))
    }

    #[inline(never)]
    fn lead(sight: &impl Sight) -> Option<i16> {
        Some(Go::view(sight)?.score().filter(|_| sight.is_counted())?.halves())
    }

    fn gesture(sight: &impl Sight, mv: Move) -> Option<Gesture> {
        match mv.try_into().ok()? {
            Action::Play(side, point) => {
                let row = Go::view(sight)?.rules().size().checked_sub(point.row() + 1)?;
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

    fn circumstances(sight: &impl Sight) -> Option<u32> {
        let follows_a_pass = sight
            .record()
            .last()
            .and_then(|&mv| Go::gesture(sight, mv))
            .is_some_and(|last| last.to.is_none());
        Some(
            u32::from(Go::view(sight)?.rules().komi().halves() as u16) << 1
                | u32::from(follows_a_pass),
        )
    }

    fn move_between(sight: &impl Sight, from: Option<Square>, to: Option<Square>) -> Option<Move> {
        from.is_none().then_some(())?;
        let point = match to {
            Some(square) => Some(point_at(&Go::view(sight)?, square)?),
            None => None,
        };
        Some(move_at(sight, point))
    }

    fn square_text(sight: &impl Sight, square: Square) -> Option<MoveText> {
        let point = point_at(&Go::view(sight)?, square)?;
        Some(MoveText::square(point.letter(), point.row() + 1))
    }

    fn text(mv: Move) -> Option<MoveText> {
        match mv.try_into().ok()? {
            Action::Play(_, point) => Some(MoveText::square(point.letter(), point.row() + 1)),
            Action::Pass(_) => Some(MoveText::spelt(b"pass")),
            _ => None,
        }
    }

    fn parse(sight: &impl Sight, text: &str) -> Option<Move> {
        let point = if text.eq_ignore_ascii_case("pass") { None } else { Some(text.parse().ok()?) };
        Some(move_at(sight, point))
    }
}
