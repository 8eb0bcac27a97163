//! Labelled positions, read from the shards that `label.py` writes.

use anyhow::{Context, Result, ensure};
use plyweight::{
    Game,
    go::{Action, Board19, Point, Rules, Score, training},
};
use std::path::Path;

/// A position's inputs and labels, from the mover's side. Points run row by row.
pub struct Sample {
    pub size: usize,
    pub inputs: Vec<u16>,
    /// Out of 65535: each point, then the pass.
    pub policy: Vec<u16>,
    /// From -127 to 127.
    pub owns: Vec<i8>,
    /// Points that the mover receives.
    pub komi: f32,
    pub wins: f32,
    pub lead: f32,
}

/// Replays a shard's games, and visits each position with its labels.
pub fn read_shard(path: &Path, mut visit: impl FnMut(&Board19, Sample)) -> Result<()> {
    let bytes = std::fs::read(path)?;
    let [b'P', b'W', b'L', 1, size, rows @ ..] = &bytes[..] else {
        anyhow::bail!("not a shard of version 1");
    };
    let rules = Rules::new(*size).context("no such board size")?;
    let (size, mut moves) = (usize::from(*size), Vec::new());
    let points = size * size;
    ensure!(rows.len() % (18 + 3 * points) == 0, "the shard is cut short");
    let mut board = Board19::new(rules).context("no such board size")?;
    for row in rows.chunks(18 + 3 * points) {
        let short = |at: usize| u16::from_le_bytes([row[at], row[at + 1]]);
        let float =
            |at: usize| f32::from_bits(u32::from(short(at)) | u32::from(short(at + 2)) << 16);
        if short(0) == 0 {
            moves.clear();
        }
        let side = plyweight::Side::BOTH[moves.len() % 2];
        let rules =
            rules.with_komi(Score::from_halves(side.signed((-2.0 * float(4)) as i32) as i16));
        if moves.is_empty() || rules != board.rules() {
            board.start(&rules);
            moves.iter().for_each(|&mv| board.play(mv));
        }
        let sample = Sample {
            size,
            inputs: training::inputs(&board),
            policy: (0..=points).map(|point| short(16 + 2 * point)).collect(),
            owns: row[18 + 2 * points..].iter().map(|&byte| byte as i8).collect(),
            komi: float(4),
            wins: float(8),
            lead: float(12),
        };
        visit(&board, sample);

        let index = usize::from(short(2));
        let point =
            Point::new((index % size) as u8, (index / size) as u8).filter(|_| index < points);
        let mv = point.map_or(Action::Pass(side), |point| Action::Play(side, point)).into();
        board.check(mv)?;
        board.play(mv);
        moves.push(mv);
    }
    Ok(())
}

impl Sample {
    /// Which of the sample's points the network sees at `index`, in one of 8 orientations.
    pub fn turned(&self, symmetry: u8, index: usize) -> usize {
        let mirror = |line, bit| if symmetry & bit == 0 { line } else { self.size - 1 - line };
        let (x, y) = (mirror(index % self.size, 1), mirror(index / self.size, 2));
        if symmetry & 4 == 0 { y * self.size + x } else { x * self.size + y }
    }

    /// Whether the mover can play on a point: it has no stone, and is neither ko nor suicide.
    pub fn is_open(&self, point: usize) -> bool {
        self.inputs.get(point).is_none_or(|bits| bits & 0x2ff == 0)
    }
}
