//! Sharing levels out between training and test sets.

use std::str::FromStr;

use siphasher::sip::SipHasher13;

use super::order::invalid;
use crate::error::{Error, Result, quoted};
use crate::grid::{Direction, Grid};
use crate::memory;

/// Named parts of a set that share no maze: not turned or mirrored, nor with other ends, tiles or
/// marks.
///
/// Use it to keep the mazes that a model is tested on out of those that it is trained on.
///
/// A level's part follows from its walls and the shares alone, on every machine and in every
/// release. So it also holds between sets of other seeds or orders. In return, the parts have their
/// shares only as nearly as throws of a die would.
///
/// ```
/// use mazeroll::generate::{MazeOrder, Order, Splits};
///
/// let splits = Splits::new([("train", 0.8), ("test", 0.2)])?;
/// let maze = MazeOrder::new(11, 11).level(7, 0)?;
/// assert_eq!(splits.of(&maze)?, splits.of(&maze.turned()?)?);
/// assert_eq!(splits, "train=0.8,test=0.2".parse()?);
/// # Ok::<(), mazeroll::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Splits {
    /// Each name with the sum of the shares up to its own.
    parts: Vec<(String, f64)>,
}

impl Splits {
    /// The shares may have any sum, and be given in any order.
    ///
    /// # Errors
    ///
    /// If there is none, one is not a number above 0, or a name is empty or repeated.
    pub fn new(shares: impl IntoIterator<Item = (impl Into<String>, f64)>) -> Result<Self> {
        let mut parts =
            Vec::from_iter(shares.into_iter().map(|(name, share)| (name.into(), share)));
        parts.sort_by(|a, b| a.0.cmp(&b.0));
        if let Some([(name, _), _]) = parts.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(invalid(format!("the split {} is named twice", quoted(name))));
        }
        if parts.first().is_none_or(|(name, _)| name.is_empty()) {
            return Err(invalid("each split needs a name and a share"));
        }
        // The largest first, so that other names for the same shares make the same parts.
        parts.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut sum = 0.0;
        for (name, share) in &mut parts {
            sum += *share;
            if *share <= 0.0 || !sum.is_finite() {
                let name = quoted(name);
                return Err(invalid(format!(
                    "the share of split {name} must be a finite number above 0"
                )));
            }
            *share = sum;
        }
        Ok(Self { parts })
    }

    /// The name of this grid's part. It fails only if memory is refused.
    pub fn of(&self, grid: &Grid) -> Result<&str> {
        let (last_name, sum) = self.parts.last().expect("there is at least one");
        // Other shares throw other dice, so that a part can be split again.
        let millionths = self.parts.iter().map(|(_, end)| (end / sum * 1e6).round() as u64);
        let key = millionths.fold(0_u64, |key, end| key.wrapping_mul(1_000_003).wrapping_add(end));
        let throw = digest_of_walls(grid, key)? as f64 / u64::MAX as f64 * sum;
        Ok(self.parts.iter().find(|(_, end)| throw < *end).map_or(last_name, |(name, _)| name))
    }
}

/// As in `train=8,test=2`.
impl FromStr for Splits {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = text.split(',').map(|part| {
            let read = part
                .split_once('=')
                .and_then(|(name, share)| Some((name.trim(), share.trim().parse().ok()?)));
            read.ok_or_else(|| {
                invalid(format!("{} is not a name and a share, as in test=0.2", quoted(part)))
            })
        });
        Self::new(parts.collect::<Result<Vec<_>>>()?)
    }
}

fn digest_of_walls(grid: &Grid, key: u64) -> Result<u64> {
    let mut walls = Grid::from_fn(grid.rows(), grid.cols(), |pos| !grid.is_open(pos))?;
    grid.thin_walls().try_for_each(|(pos, side)| walls.set_thin_wall(pos, side, true))?;
    let walls = walls.canonical()?;
    let cells = walls.positions().map(|pos| {
        u8::from(walls.is_open(pos))
            | u8::from(walls.has_thin_wall(pos, Direction::Right)) << 1
            | u8::from(walls.has_thin_wall(pos, Direction::Down)) << 2
    });
    let bytes = (walls.rows() as u64).to_le_bytes().into_iter().chain(cells);
    Ok(SipHasher13::new_with_keys(key, 0).hash(&memory::collect(bytes)?))
}
