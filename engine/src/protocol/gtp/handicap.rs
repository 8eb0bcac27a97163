//! The three handicap commands.

use super::{
    Host, Session,
    args::Args,
    reply::{Failure, Vertex},
};
use crate::{
    game::{Error, Side},
    games::go::{Action, Point},
    player::games::go,
};

const BAD_COUNT: Failure = Failure::Text("invalid number of stones");
const BAD_LIST: Failure = Failure::Text("bad vertex list");

impl Session<'_> {
    /// `fixed_handicap`, or if `free`, `place_free_handicap`.
    pub(super) fn choose_handicap(
        &mut self,
        host: &mut dyn Host,
        stones: u16,
        free: bool,
    ) -> Result<(), Failure> {
        let rules = self.view()?.rules();
        let most = if free { rules.points() - 1 } else { rules.max_handicap().into() };
        if !(2..=most).contains(&stones.into()) {
            return Err(BAD_COUNT);
        }
        self.check_room(stones.into())?;
        let start = self.player.record().len();
        let mut stars = rules.handicap(stones.min(rules.max_handicap().into()) as u8);
        for _ in 0..stones {
            let point = stars.as_mut().and_then(Iterator::next).or_else(|| self.roomiest_point());
            self.player.play(Action::Place(Side::Black, point.ok_or(BAD_COUNT)?).into())?;
        }
        for &mv in &self.player.record()[start..] {
            self.reply.item(host, " ", &Vertex(mv));
        }
        Ok(self.player.play(Action::Turn(Side::White).into())?)
    }

    pub(super) fn set_free_handicap(&mut self, list: Args<'_>) -> Result<(), Failure> {
        let (rules, count) = (self.view()?.rules(), list.count());
        if !(2..rules.points()).contains(&count) {
            return Err(BAD_LIST);
        }
        self.check_room(count)?;
        let points = list.map(|word| word.parse::<Point>().ok());
        for (index, point) in points.clone().enumerate() {
            let on_board =
                point.is_some_and(|point| point.row().max(point.column()) < rules.size());
            if !on_board || points.clone().take(index).any(|earlier| earlier == point) {
                return Err(BAD_LIST);
            }
        }
        for point in points.flatten() {
            self.player.play(Action::Place(Side::Black, point).into())?;
        }
        Ok(self.player.play(Action::Turn(Side::White).into())?)
    }

    fn check_room(&self, stones: usize) -> Result<(), Failure> {
        let (view, capacity) = (self.view()?, self.player.record_capacity());
        if Point::all(view.rules().size()).any(|point| view.stone(point).is_some()) {
            Err(Failure::Text("board not empty"))
        } else if self.player.record().len() + stones >= capacity {
            Err(Error::RecordFull { capacity: capacity as u16 }.into())
        } else {
            Ok(())
        }
    }

    /// The empty point that is furthest from every stone, and from the edge.
    fn roomiest_point(&self) -> Option<Point> {
        let view = go::view(&self.player)?;
        let size = view.rules().size();
        let room = |point: Point| {
            let (x, y) = (point.column(), point.row());
            let line = u32::from(x.min(y).min(size - 1 - x.max(y)));
            let squared = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
            let stones = Point::all(size).filter(|&other| view.stone(other).is_some());
            let gaps = stones.map(|other| squared(x, other.column()) + squared(y, other.row()));
            (gaps.fold(1 + 3 * line * line, u32::min), line)
        };
        Point::all(size).max_by_key(|&point| room(point))
    }
}
