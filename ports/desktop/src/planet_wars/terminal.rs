//! Shows the bot playing a weaker level of itself, in the terminal.

use super::{Commander, Contestant, Map, game::Game, replay};
use crate::{
    console::{self, plain, say},
    files,
    settings::Settings,
    terminal,
};
use anyhow::{Context, Result, anyhow};
use plyweight::{Side, planet_wars::Planet};
use std::{
    io::stdout,
    path::Path,
    thread,
    time::{Duration, Instant},
};

const COLUMNS: usize = 72;
const ROWS: usize = 21;
/// The least time that a turn is on show.
const PAUSE: Duration = Duration::from_millis(120);
/// With no terminal to draw over, one turn in this many is printed.
const PRINTED: usize = 50;
/// Black's and White's, in the terminal's palette of 256.
const COLOURS: [u8; 2] = [33, 208];

/// Plays a game, and writes its replay if there is a place for one.
pub fn show(map: Map, settings: &Settings, seed: u64, page: Option<&Path>) -> Result<()> {
    // Equals on a symmetric map would only mirror each other.
    let weaker =
        if settings.level.rank().is_some_and(|rank| rank <= 2) { "casual" } else { "club" };
    let other = Settings::new(vec![("level", weaker), ("memory", "1MiB")])?;
    let start = |settings, seed| Commander::new(&Contestant::BuiltIn(settings, seed), None);
    let (mut commanders, mut game) =
        ([start(settings, seed)?, start(&other, !seed)?], Game::new(map)?);
    let is_live = terminal::has_escapes(&stdout());
    let ending = loop {
        let (shown, ending) = (Instant::now(), game.ending());
        let never = shown + Duration::from_secs(u32::MAX.into());
        let mut orders = Vec::new();
        for side in Side::BOTH.into_iter().filter(|_| ending.is_none()) {
            let given = commanders[side.index()].orders(&game, side, never);
            let given = given.map_err(|fault| anyhow!(fault.ending(side).reason))?;
            orders.extend(given.into_iter().map(|order| (side, order)));
        }
        if is_live && game.turn() > 0 {
            thread::sleep(PAUSE.saturating_sub(shown.elapsed()));
            console::write(format_args!("\x1b[{}F\x1b[J", ROWS + 2));
        }
        if is_live || game.turn().is_multiple_of(PRINTED) || ending.is_some() {
            say!("{}\n", picture(&game, terminal::has_colour(&stdout())));
        }
        if let Some(ending) = ending {
            break ending;
        }
        orders.into_iter().try_for_each(|(side, order)| game.launch(side, order))?;
        game.advance();
    };
    say!("{}: {}, on {}.", ending.result, ending.reason, plain(&game.map.name, 100));
    page.map_or(Ok(()), |path| {
        files::replace(
            path,
            replay::page(&game, ["Plyweight", &format!("Plyweight at {weaker}")], &ending),
        )
        .with_context(|| format!("cannot write {}", path.display()))
    })
}

/// Planets are their ships, in [square] brackets for Black and (round) ones for White.
fn picture(game: &Game, has_colour: bool) -> String {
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
    for flight in game.flying() {
        let [from, to] =
            [flight.order.source, flight.order.destination].map(|at| &planets[usize::from(at)]);
        let done = (game.turn() - flight.turn) as f64 / flight.trip as f64;
        let between = |from: f64, to: f64| (from + (to - from) * done).round() as usize;
        grid[between(row(from), row(to))][between(column(from), column(to)) + 2] =
            (['x', 'o'][flight.side.index()], Some(flight.side));
    }
    for planet in planets {
        let ships = if planet.ships < 10_000 { planet.ships.to_string() } else { "many".into() };
        let label = match planet.owner {
            Some(Side::Black) => format!("[{ships}]"),
            Some(Side::White) => format!("({ships})"),
            None => format!(" {ships} "),
        };
        // Close neighbours move aside.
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
