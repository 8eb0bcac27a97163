//! Elo ratings, confidence intervals, and the sequential probability ratio test (SPRT).

use anyhow::{Context, Result};
use std::str::FromStr;

/// The normal quantile of a two-sided 95% interval.
const Z: f64 = 1.959964;
/// The chance that the test accepts the wrong hypothesis, in either direction.
const ERROR_RATE: f64 = 0.05;

/// The rating difference at which `score` is expected. It is infinite at 0 and 1.
pub fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// Wilson's 95% interval for a mean score. With draws or paired openings it is wider than it needs
/// to be.
pub fn interval(score: f64, games: usize) -> [f64; 2] {
    let (games, weight) = (games as f64, Z * Z / games as f64);
    let spread = Z * (score * (1.0 - score) / games + weight / games / 4.0).sqrt();
    let bound = |sign: f64| (score + weight / 2.0 + sign * spread) / (1.0 + weight);
    [if score == 0.0 { 0.0 } else { bound(-1.0) }, if score == 1.0 { 1.0 } else { bound(1.0) }]
}

/// Wald's test of "A is `elo[0]` stronger" against "A is `elo[1]` stronger", on pairs of games.
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    pub elo: [f64; 2],
    pairs: f64,
    sum: f64,
    squares: f64,
}

impl FromStr for Sprt {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Sprt> {
        let read =
            |(low, high): (&str, &str)| Some([low.trim().parse().ok()?, high.trim().parse().ok()?]);
        let sensible = |&[low, high]: &[f64; 2]| -1000.0 <= low && low < high && high <= 1000.0;
        let elo = text.split_once(',').and_then(read).filter(sensible);
        let elo =
            elo.context("expected two Elo differences within 1000, the lower first, such as 0,30")?;
        Ok(Sprt { elo, pairs: 0.0, sum: 0.0, squares: 0.0 })
    }
}

impl Sprt {
    /// Adds a pair of games. `score` is player A's mean score in the pair.
    pub fn add(&mut self, score: f64) {
        (self.pairs, self.sum, self.squares) =
            (self.pairs + 1.0, self.sum + score, self.squares + score * score);
    }

    /// The log-likelihood ratio, by the normal approximation. The variance includes one won and
    /// one lost pair, so that a short run of equal results does not look certain.
    pub fn ratio(&self) -> f64 {
        let [low, high] = self.elo.map(expected_score);
        let mean = (self.sum + 1.0) / (self.pairs + 2.0);
        let variance = (self.squares + 1.0) / (self.pairs + 2.0) - mean * mean;
        (high - low) * (2.0 * self.sum - self.pairs * (low + high)) / (2.0 * variance)
    }

    /// The index in `elo` of the accepted hypothesis, or `None` while the test is undecided.
    pub fn verdict(&self) -> Option<usize> {
        let bound = ((1.0 - ERROR_RATE) / ERROR_RATE).ln();
        (self.ratio().abs() >= bound).then(|| usize::from(self.ratio() > 0.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use plyweight::Rng;

    #[test]
    fn elo_and_wilson_match_worked_examples() {
        assert!((elo(2.0 / 3.0) - 120.41).abs() < 0.01);
        let [low, high] = interval(0.81, 100);
        assert!((low - 0.7222).abs() < 1e-4 && (high - 0.8749).abs() < 1e-4, "{low} {high}");
        assert_eq!(interval(1.0, 10)[1], 1.0);
    }

    #[test]
    fn the_test_errs_about_as_often_as_it_says() {
        let mut rng = Rng::new(1);
        for truth in 0..2 {
            let mut wrong = 0;
            for _ in 0..1000 {
                let mut sprt: Sprt = "0,50".parse().unwrap();
                let chance = expected_score(sprt.elo[truth]);
                while sprt.verdict().is_none() {
                    let mut game = || f64::from(f64::from(rng.below(10_000)) < 10_000.0 * chance);
                    sprt.add((game() + game()) / 2.0);
                }
                wrong += usize::from(sprt.verdict() != Some(truth));
            }
            assert!((20..70).contains(&wrong), "{wrong} in 1000");
        }
    }
}
