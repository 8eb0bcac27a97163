//! Fast whole games, over every game, search and size of memory. A panic or an illegal move fails.

use anyhow::{Context, Result, ensure};
use plyweight::{
    Error, GameName, Goal, Level, Player, Progress, Rng, Setup, Side,
    planet_wars::{Bot, State, TURNS, random_map},
};

const SEARCHES: [&str; 13] = [
    "level=beginner",
    "level=club",
    "level=pocket,nodes=3",
    "search=amaf,playouts=2",
    "search=lookahead,playouts=2,depth=6,nodes=30",
    "search=lookahead,playouts=1,oracle=rules,policy=heavy,nodes=10",
    "search=lookahead,playouts=1,oracle=network,nodes=10",
    "search=tree,playouts=10",
    "search=tree,playouts=3,oracle=rules,policy=heavy",
    "search=alphabeta,nodes=300",
    "search=alphabeta,nodes=100,evaluation=baseline",
    "search=best-first,nodes=300",
    "search=breadth-first,nodes=200,evaluation=baseline",
];

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[usize::from(rng.below(choices.len() as u16))]
}

/// Picks a memory size: the minimum one time in three, and otherwise up to 1 MiB more.
fn bytes(rng: &mut Rng, least: u32) -> u32 {
    least + if rng.below(3) == 0 { 0 } else { (8 * u32::from(rng.below(256))) << rng.below(10) }
}

/// Plays the game with this number, and returns its name and its turns.
pub fn play(number: u64) -> Result<(&'static str, usize)> {
    let rng = &mut Rng::new(number);
    match GameName::BUILT.get(number as usize % (GameName::BUILT.len() + 1)) {
        Some(&game) => board(game, rng).map(|moves| (game.name(), moves)),
        None => planets(number, rng).map(|turns| ("planet-wars", turns)),
    }
    .with_context(|| format!("game {number}"))
}

fn board(game: GameName, rng: &mut Rng) -> Result<usize> {
    let mut setup = Setup::new(game);
    if game == GameName::Go {
        // The largest boards are slow, so they are picked rarely.
        let sizes = if rng.below(20) == 0 { 15 } else { 5 };
        setup.size = 5 + rng.below(sizes) as u8;
    }
    let level = loop {
        let mut level = Level::POCKET;
        for (name, value) in pick(rng, &SEARCHES).split(',').filter_map(|pair| pair.split_once('='))
        {
            level.set(name, value)?;
        }
        match setup.memory_needed(level) {
            Err(Error::Unsupported) => continue,
            least => level.set("memory", &bytes(rng, least?).to_string())?,
        }
        break level;
    };
    let mut memory = vec![!0; level.memory as usize / 8];
    let mut player = Player::start(&mut memory[..], setup, level, rng.below(!0).into())?;
    let cap = usize::from(setup.length_cap().context("no such game")?);
    while player.outcome().is_none() && player.record().len() < cap {
        player.think(Goal::Move)?;
        let slice = 1 << rng.below(14);
        while player.step(slice) == Progress::Thinking {}
        player
            .play(player.best().context("it has no move")?)
            .with_context(|| format!("{level:?}"))?;
    }
    ensure!(!player.record().is_empty(), "no move was made");
    Ok(player.record().len())
}

fn planets(map: u64, rng: &mut Rng) -> Result<usize> {
    let mut own = vec![!0; State::memory_needed(30, 30) / 8];
    let mut state = State::new(&mut own[..]);
    state.set(random_map(map), [].into_iter())?;
    let mut level = pick(rng, &[Level::BEGINNER, Level::CLUB, Level::POCKET]);
    level.nodes = (level == Level::POCKET).then(|| 1 + u32::from(rng.below(30)));
    level.memory =
        bytes(rng, Bot::memory_needed(state.planets().len() as u8, state.longest_trip()));
    let mut memory = vec![!0; level.memory as usize / 8];
    let mut bot = Bot::new(&mut memory[..], level, map)?;
    for turn in 0..TURNS {
        bot.set(state.planets(), state.fleets())?;
        for side in Side::BOTH {
            bot.think(side, TURNS - turn)?;
            while bot.step(1 << rng.below(14)) == Progress::Thinking {}
            bot.orders().try_for_each(|order| state.launch(side, order))?;
        }
        state.advance();
        if state.outcome().is_some() {
            return Ok(usize::from(turn) + 1);
        }
    }
    Ok(TURNS.into())
}
