//! Shows the Planet Wars bot playing against a weaker level of itself.

use crate::{
    games::planet_wars::{game::Game, maps::Maps, picture, replay},
    matches::agents::planet_wars::PlanetWarsAgent,
    system::{
        console::{self, printable, say},
        files,
        settings::Settings,
        terminal,
    },
};
use anyhow::{Context, Result, anyhow, ensure};
use plyweight::Side;
use std::{
    io::stdout,
    path::Path,
    thread,
    time::{Duration, Instant},
};

/// The shortest time for which a turn is displayed.
const PAUSE: Duration = Duration::from_millis(120);
/// If the output is not a terminal, one turn in this many is printed.
const PRINTED: usize = 50;

/// Plays one game. If `page` is given, also writes the game there as a web page.
pub fn run(settings: &Settings, map: Option<&Path>, page: Option<&Path>) -> Result<()> {
    let (maps, seed) = (Maps::new(map)?, settings.seed_or_random());
    maps.check(settings)?;
    page.map_or(Ok(()), |page| check_page(page, map))?;
    // Two equal players on a symmetric map would only mirror each other.
    let weaker =
        if settings.level.rank().is_some_and(|rank| rank <= 2) { "casual" } else { "club" };
    let other = Settings::new(vec![("level", weaker), ("memory", "1MiB")])?;
    let start = |settings, seed| PlanetWarsAgent::built_in(settings, seed, None);
    let mut agents = [start(settings, seed)?, start(&other, !seed)?];
    let mut game = Game::new(maps.choose(seed, Side::Black))?;
    let is_live = terminal::has_escapes(&stdout());
    let ending = loop {
        let (shown, ending) = (Instant::now(), game.ending());
        let never = shown + Duration::from_secs(u32::MAX.into());
        let mut orders = Vec::new();
        for side in Side::BOTH.into_iter().filter(|_| ending.is_none()) {
            let given = agents[side.index()].orders(&game, side, never);
            let given = given.map_err(|fault| anyhow!(fault.ending(side).reason))?;
            orders.extend(given.into_iter().map(|order| (side, order)));
        }
        if is_live && game.turn() > 0 {
            thread::sleep(PAUSE.saturating_sub(shown.elapsed()));
            console::write(format_args!("\x1b[{}F\x1b[J", picture::ROWS + 2));
        }
        if is_live || game.turn().is_multiple_of(PRINTED) || ending.is_some() {
            say!("{}\n", picture::draw(&game, terminal::has_colour(&stdout())));
        }
        if let Some(ending) = ending {
            break ending;
        }
        orders.into_iter().try_for_each(|(side, order)| game.launch(side, order))?;
        game.advance();
    };
    say!("{}: {}, on {}.", ending.result, ending.reason, printable(&game.map.name, 100));
    let Some(path) = page else { return Ok(()) };
    let page = replay::page(&game, ["Plyweight", &format!("Plyweight at {weaker}")], &ending);
    files::replace(path, page).with_context(files::cannot("write", path))
}

/// Catches a bad path for the page before the game is played.
fn check_page(page: &Path, map: Option<&Path>) -> Result<()> {
    let map = map.and_then(|map| map.canonicalize().ok());
    ensure!(map.is_none() || map != page.canonicalize().ok(), "the replay would replace the map");
    let folder = page.parent().filter(|folder| *folder != Path::new(""));
    ensure!(folder.is_none_or(Path::is_dir), "cannot write {}: no such folder", page.display());
    Ok(())
}
