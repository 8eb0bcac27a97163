//! Draws a Planet Wars position in a terminal.

use super::game::Game;
use plyweight::{Side, planet_wars::Planet};

const COLUMNS: usize = 72;
pub const ROWS: usize = 21;
/// Black's colour and White's, as indices into the terminal's 256-colour palette.
const COLOURS: [u8; 2] = [33, 208];

/// Draws each planet as its number of ships, in [square] brackets for Black and (round) for White.
pub fn draw(game: &Game, has_colour: bool) -> String {
    let planets = &game.history[game.turn()];
    let scale = |of: fn(&Planet) -> i32, cells: usize| {
        let least = planets.iter().map(of).min().unwrap_or(0);
        let width =
            planets.iter().map(|planet| of(planet).abs_diff(least)).max().unwrap_or(0).max(1);
        move |planet: &Planet| {
            f64::from(of(planet).abs_diff(least)) / f64::from(width) * cells as f64
        }
    };
    let (column, row) = (scale(|planet| planet.x, COLUMNS - 6), scale(|planet| planet.y, ROWS - 1));
    let mut grid = [[(' ', None); COLUMNS]; ROWS];
    let mut is_taken = [[false; COLUMNS]; ROWS];
    for fleet in game.flying() {
        let [from, to] =
            [fleet.order.source, fleet.order.destination].map(|at| &planets[usize::from(at)]);
        let done = (game.turn() - fleet.turn) as f64 / fleet.trip as f64;
        let between = |from: f64, to: f64| (from + (to - from) * done).round() as usize;
        grid[between(row(from), row(to))][between(column(from), column(to)) + 2] =
            (['x', 'o'][fleet.side.index()], Some(fleet.side));
    }
    for planet in planets {
        let ships = if planet.ships < 10_000 { planet.ships.to_string() } else { "many".into() };
        let label = match planet.owner {
            Some(Side::Black) => format!("[{ships}]"),
            Some(Side::White) => format!("({ships})"),
            None => format!(" {ships} "),
        };
        // If the label would overlap another, it moves to the nearest free place in its row.
        let (row, column) = (row(planet).round() as usize, column(planet).round() as usize);
        let places = (0..2 * COLUMNS).filter_map(|n| {
            if n % 2 == 0 { Some(column + n / 2) } else { column.checked_sub(n / 2) }
        });
        let is_free =
            |&at: &usize| is_taken[row].get(at..at + 6).is_some_and(|cells| !cells.contains(&true));
        let column = { places }.find(is_free).unwrap_or(column);
        is_taken[row][column..column + 5].fill(true);
        grid[row][column..]
            .iter_mut()
            .zip(label.chars())
            .for_each(|(cell, mark)| *cell = (mark, planet.owner));
    }
    let paint = |text: String, side: Option<Side>| match side.filter(|_| has_colour) {
        Some(side) => format!("\x1b[38;5;{}m{text}\x1b[0m", COLOURS[side.index()]),
        None => text,
    };
    let [black, white] = Side::BOTH.map(|side| {
        let own = planets.iter().filter(|planet| planet.owner == Some(side));
        let growth: u32 = own.map(|planet| u32::from(planet.growth)).sum();
        let name = ["[Black] x", "(White) o"][side.index()];
        paint(format!("{name} {} ships +{growth}", game.state.ships(side)), Some(side))
    });
    let rows = grid
        .iter()
        .map(|row| String::from_iter(row.iter().map(|&(mark, side)| paint(mark.into(), side))));
    rows.fold(format!("Turn {:<3}   {black}   {white}", game.turn()), |text, row| {
        text + "\n" + row.trim_end()
    })
}
