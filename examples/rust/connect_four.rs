//! Your own game: Connect Four gets a player from its rules alone.
//!
//! `cargo run --release --example connect_four`

use bytemuck::{Pod, Zeroable};
use plyweight::{Game, Goal, Level, Move, Outcome, Player, Playout, Side};

/// Each side's discs. A column is seven bits from the bottom up, of which the last stays empty.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Four([u64; 2]);

impl Four {
    /// The bit that a disc falls to. A move is its column.
    fn landing(&self, column: u16) -> u16 {
        7 * column + ((self.0[0] | self.0[1]) >> (7 * column)).trailing_ones() as u16
    }
}

impl Game for Four {
    type Setup = ();

    fn start(&mut self, (): &()) {
        self.0 = [0; 2];
    }

    fn side_to_move(&self) -> Side {
        Side::BOTH[(self.0[0] | self.0[1]).count_ones() as usize % 2]
    }

    fn outcome(&self) -> Option<Outcome> {
        let last = !self.side_to_move();
        let discs = self.0[last.index()];
        let has_four = |step| (0..4).fold(discs, |run, count| run & discs >> (count * step)) != 0;
        let is_full = (self.0[0] | self.0[1]).count_ones() == 42;
        let win = [1, 6, 7, 8].into_iter().any(has_four).then_some(Outcome::Win(last));
        win.or(is_full.then_some(Outcome::Draw))
    }

    fn legal_moves(&self, visit: impl FnMut(Move)) {
        (0..7).filter(|&column| self.landing(column) % 7 < 6).map(Move).for_each(visit);
    }

    fn play(&mut self, Move(column): Move) {
        self.0[self.side_to_move().index()] |= 1 << self.landing(column);
    }
}

impl Playout for Four {
    const SLOTS: usize = 49;

    /// Statistics are kept for where a disc lands, whenever it does.
    fn slot(&self, Move(column): Move) -> Option<u16> {
        Some(self.landing(column))
    }

    fn length_cap((): &()) -> u16 {
        42
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut memory = [0; 48 * 1024 / 8];
    let mut player = Player::new::<Four>(&mut memory[..], &(), Level::POCKET, 1)?;
    let mut lines = std::io::stdin().lines();
    while let Some(&Four([black, white])) = player.position() {
        for row in (0..6).rev() {
            let side = |bit: u16| ((black >> bit & 1) + 2 * (white >> bit & 1)) as usize;
            println!(
                "{}",
                [0, 7, 14, 21, 28, 35, 42].map(|foot| [".", "X", "O"][side(foot + row)]).join(" ")
            );
        }
        println!("1 2 3 4 5 6 7\n");
        if let Some(outcome) = player.outcome() {
            println!("{outcome:?}");
            break;
        }
        let mv = if player.side_to_move() == Side::Black {
            println!("Your column?");
            let Some(line) = lines.next() else { break };
            Move(line?.trim().parse().unwrap_or(0u16).wrapping_sub(1))
        } else {
            player.think(Goal::Move)?;
            player.finish().ok_or("there is no move")?
        };
        player.play(mv).unwrap_or_else(|error| println!("{error}"));
    }
    Ok(())
}

#[test]
fn it_conforms_and_stops_a_column() -> Result<(), Box<dyn std::error::Error>> {
    let mut memory = [0; 2048];
    plyweight::conformance::check::<Four>(&(), &mut memory, 100)?;
    let mut player = Player::new::<Four>(&mut memory[..], &(), Level::MICRO, 1)?;
    [0, 3, 0, 3, 0].into_iter().try_for_each(|column| player.play(Move(column)))?;
    player.think(Goal::Move)?;
    assert_eq!(player.finish(), Some(Move(0)));
    Ok(())
}
