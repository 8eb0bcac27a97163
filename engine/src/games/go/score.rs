use crate::game::{Outcome, Side};
use core::{fmt, str::FromStr};

/// A number of points, exact to a half: a komi, or Black's lead.
///
/// ```
/// use plyweight::go::Score;
/// let komi: Score = "7.5".parse()?;
/// assert_eq!(komi, Score::from_halves(15));
/// assert_eq!(Score::from_halves(-3).result().to_string(), "W+1.5");
/// # Ok::<(), plyweight::go::NotAScore>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Score(i16);

impl Score {
    /// The largest magnitude that is parsed, in half points.
    const LIMIT: u32 = 1000;

    /// Makes a score from a number of half points.
    pub const fn from_halves(halves: i16) -> Score {
        Score(halves)
    }

    /// The number of half points.
    pub const fn halves(self) -> i16 {
        self.0
    }

    /// Who wins, if this is Black's lead.
    pub fn outcome(self) -> Outcome {
        Outcome::from_margin(self.0.into())
    }

    /// Formats Black's lead as a game result, such as `B+2.5`, `W+7`, or `0` for a draw.
    pub fn result(self) -> impl fmt::Display {
        fmt::from_fn(move |f| match self.outcome() {
            Outcome::Win(Side::Black) => write!(f, "B+{self}"),
            Outcome::Win(Side::White) => write!(f, "W+{}", Score(self.0.saturating_neg())),
            Outcome::Draw => f.write_str("0"),
        })
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let halves = u32::from(self.0.unsigned_abs());
        let sign = if self.0 < 0 { "-" } else { "" };
        write!(f, "{sign}{}{}", halves / 2, if halves % 2 == 1 { ".5" } else { "" })
    }
}

impl FromStr for Score {
    type Err = NotAScore;

    fn from_str(text: &str) -> Result<Score, NotAScore> {
        let (negative, hundredths) = crate::base::text::signed_decimal(text, 2).ok_or(NotAScore)?;
        if hundredths % 50 != 0 || hundredths / 50 > Score::LIMIT {
            return Err(NotAScore);
        }
        let halves = (hundredths / 50) as i16;
        Ok(Score(if negative { -halves } else { halves }))
    }
}

/// The text is not a whole or half number from -500 to 500.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct NotAScore;

impl fmt::Display for NotAScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("komi must be a whole or half number from -500 to 500")
    }
}

impl core::error::Error for NotAScore {}
