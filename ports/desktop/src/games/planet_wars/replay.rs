//! Writes a game as one self-contained web page.

use super::game::{Fleet, Game};
use crate::games::ending::Ending;
use plyweight::{Side, planet_wars::Planet};
use serde_json::json;

/// The version of the page's data.
const FORMAT: u32 = 1;

pub fn page(game: &Game, names: [&str; 2], ending: &Ending) -> String {
    let number = |side: Side| side.index() + 1;
    let places =
        game.map.planets.iter().map(|planet| {
            json!([f64::from(planet.x) / 1e6, f64::from(planet.y) / 1e6, planet.growth])
        });
    let garrison = |planet: &Planet| json!([planet.owner.map_or(0, number), planet.ships]);
    let turns = game.history.iter().map(|planets| Vec::from_iter(planets.iter().map(garrison)));
    let fleets = game.fleets.iter().map(|&Fleet { side, order, turn, trip }| {
        json!([number(side), order.ships, order.source, order.destination, turn, trip])
    });
    let data = json!({
        "format": FORMAT, "players": names, "result": ending.result, "reason": ending.reason,
        "planets": Vec::from_iter(places), "turns": Vec::from_iter(turns), "fleets": Vec::from_iter(fleets),
    });
    // Escaping `<` stops a player's name from closing the script element.
    let data = data.to_string().replace('<', "\\u003c");
    include_str!("replay.html")
        .replace("/* script */", include_str!("replay.js"))
        .replace("/* data */", &data)
}
