use crate::{data, dialogue::Dialogue};
use plyweight::{
    Error, Game, GameName, Goal, Move, Player, Playout, Rng, SearchScore,
    othello::{Position, Solution, Solver, move_text},
};

fn player(settings: &str) -> Player<'static> {
    crate::classical::player(GameName::Othello, settings)
}

/// The moves of a random game, up to its last few squares.
fn endgame(seed: u64, empties: usize) -> (Position, Vec<Move>) {
    let (mut position, mut rng, mut moves) = (Position::START, Rng::new(seed), Vec::new());
    while moves.len() < 60 - empties && !position.is_over() {
        let slot = { position }.play_random(&mut rng).unwrap();
        moves.push(position.candidate_at(slot).unwrap());
        position.play(moves[moves.len() - 1]);
    }
    (position, moves)
}

/// The mover's score after a move.
fn after(position: &Position, mv: Move, score: impl Fn(&Position) -> i32) -> i32 {
    let mut child = *position;
    child.play(mv);
    position.side_to_move().signed(child.side_to_move().signed(score(&child)))
}

fn negamax(position: &Position) -> i32 {
    let [mine, theirs] = [position.side_to_move(), !position.side_to_move()]
        .map(|side| i32::from(position.count(side)));
    let mut best = None;
    position.legal_moves(|mv| best = best.max(Some(after(position, mv, negamax))));
    best.unwrap_or(mine - theirs + (64 - mine - theirs) * (mine - theirs).signum())
}

fn solve(position: &Position, words: usize, slice: u32) -> Solution {
    let mut memory = vec![!0; words];
    let mut solver = Solver::new(&mut memory, *position).unwrap();
    std::iter::repeat_with(|| solver.step(slice)).flatten().next().unwrap()
}

#[test]
fn perft_counts_a_pass_as_a_ply() {
    let counts = [1, 4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288, 24571284, 212258800];
    for (depth, count) in (0..).zip(counts) {
        assert_eq!(Position::START.perft(depth), count);
    }
}

#[test]
fn ffo_1_to_19_are_solved_exactly() {
    let Some(file) = data::read("othello/fforum-1-19.obf") else { return };
    for line in file.lines().filter(|line| !line.is_empty()) {
        let Solution { best, score, .. } = solve(&line.parse().unwrap(), 1 << 16, 1000);
        let top = line.split(';').nth(1).unwrap().split_once(':').unwrap().1;
        let found = format!("{}:{score:+};", best.and_then(move_text).unwrap().to_uppercase());
        assert!(top.parse() == Ok(score) && line.contains(&found), "{line}: {found}");
    }
}

#[test]
fn the_solver_agrees_with_negamax_with_any_table() {
    for seed in 0..150 {
        let (position, _) = endgame(seed, seed as usize % 10);
        let Err(Error::TooLittleMemory { needed, .. }) = Solver::new(&mut [], position) else {
            panic!()
        };
        let score = negamax(&position);
        for spare in [0, 6, 4000] {
            let found = solve(&position, needed as usize / 8 + spare, 1);
            assert_eq!(i32::from(found.score), score);
            assert_eq!(
                found.best.map(|mv| after(&position, mv, negamax)),
                (!position.is_over()).then_some(score)
            );
        }
    }
}

/// The table lasts from move to move, so each endgame is played out.
#[test]
fn the_table_never_changes_an_exact_result() {
    let exact = |position: &Position| i32::from(solve(position, 4096, u32::MAX).score);
    for (seed, memory) in (0..24).zip(["0", "4KiB", "12KiB", "1MiB"].iter().cycle()) {
        let mut player = player(&format!("search=alphabeta,depth=20,memory={memory}"));
        endgame(seed, 11).1.into_iter().for_each(|mv| player.play(mv).unwrap());
        while player.think(Goal::Analysis).is_ok() {
            let (position, mv) =
                (*player.position::<Position>().unwrap(), player.finish().unwrap());
            assert_eq!(player.analysis().score(), Some(SearchScore::Lead(100 * exact(&position))));
            assert_eq!(after(&position, mv, exact), exact(&position));
            player.play(mv).unwrap();
        }
    }
}

#[test]
fn a_positions_text_is_read_as_people_write_it() {
    let rows = "........ ........ ........ ...ox... ...xo... ........ ........ ........";
    for text in
        [format!("{rows} x"), format!("\u{feff}{} B;\r\n", rows.replace(' ', "/").to_uppercase())]
    {
        assert_eq!(text.parse(), Ok(Position::START));
    }
    for (text, offset) in [(rows.to_owned(), 71), (format!("{rows} x x"), 74), ("xo?".into(), 2)] {
        assert_eq!(text.parse::<Position>().unwrap_err().offset, offset);
    }
}

#[test]
fn over_gtp_a_forced_pass_may_be_sent_or_left_out() {
    let mut gtp = Dialogue::new();
    // After these, Black has no move.
    let opening = ["b d3", "w c3", "b b3", "w b2", "b f5", "w a3", "b a1", "w c1"];
    gtp.check("set_game Othello\nboardsize 9 => ? unacceptable size\nboardsize 8\nkomi 0");
    gtp.check("play w pass => ? illegal move...\nplay b pass => ? illegal move...\ngenmove w => ? illegal move...");
    gtp.check("play b a1 => ? illegal move: it flips no disc\nfinal_score => ? cannot score...");
    gtp.check("known_command fixed_handicap => = false\nfixed_handicap 2 => ? unknown command");
    for pass in
        ["known_command pass", "play black PASS\nundo", "genmove b => = pass\nundo", "play b pass"]
    {
        gtp.check("clear_board");
        opening.iter().for_each(|mv| gtp.check(&format!("play {mv}")));
        gtp.check(&format!("play b e3 => ? illegal move...\n{pass}\nplay w e3\nundo\nplay w E3"));
        assert_eq!(gtp.gtp.player().record().len(), 9);
    }
    (0..60).for_each(|_| gtp.check("genmove b\ngenmove w"));
    gtp.check("genmove b => = pass\nfinal_score\nset_game go\nplay b J9");
}
