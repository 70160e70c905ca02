//! A constraint of one's own, with state that search restores and reasons that it learns from: the
//! clue of a skyscraper puzzle.

use csp_core::{Conflict, Error, Evidence, Model, Operands, Propagator, all_different, custom};

/// From the left end of a row of towers, so many are taller than all before them.
struct Visible(i64);

// The state sums up the towers at the left end whose heights are known.
const KNOWN: usize = 0;
const TALLEST: usize = 1;
const SEEN: usize = 2;

impl Propagator for Visible {
    fn is_satisfied(&self, heights: &[i64]) -> bool {
        let is_seen = |&at: &usize| heights[..at].iter().all(|&nearer| nearer < heights[at]);
        (0..heights.len()).filter(is_seen).count() as i64 == self.0
    }

    fn initial_state(&self) -> Vec<i64> {
        vec![0, i64::MIN, 0]
    }

    fn propagate(&self, towers: &mut Operands) -> Result<(), Conflict> {
        for next in towers.state(KNOWN) as usize..towers.len() {
            let (tallest, missing) = (towers.state(TALLEST), self.0 - towers.state(SEEN));
            if missing == 0 {
                return (next..towers.len()).try_for_each(|tower| towers.set_max(tower, tallest));
            }
            if missing == (towers.len() - next) as i64 {
                towers.set_min(next, tallest + 1)?;
            }
            let Some(height) = towers.value(next) else { break };
            towers.set_state(KNOWN, next as i64 + 1);
            towers.set_state(TALLEST, tallest.max(height));
            towers.set_state(SEEN, towers.state(SEEN) + i64::from(height > tallest));
        }
        Ok(())
    }

    /// The known towers at the left end are to blame, and at most one more.
    fn explain(&self, towers: &mut Evidence) -> bool {
        let (mut tallest, mut missing) = (i64::MIN, self.0);
        for next in 0..towers.len() {
            if missing == 0 {
                let taller = (next..towers.len()).find(|&tower| towers.min(tower) > tallest);
                return taller.inspect(|&tower| towers.cite_at_least(tower, tallest + 1)).is_some();
            }
            if missing == (towers.len() - next) as i64 && towers.max(next) <= tallest {
                towers.cite_at_most(next, tallest);
                return true;
            }
            let Some(height) = towers.value(next) else { break };
            if height > tallest {
                towers.cite_domain(next);
                (tallest, missing) = (height, missing - 1);
            } else {
                towers.cite_at_most(next, tallest);
            }
        }
        false
    }
}

/// In how many orders of seven towers are so many visible?
fn count(visible: i64) -> Result<u64, Error> {
    let mut model = Model::new();
    let towers: [_; 7] = model.int_vars(1..=7);
    model.post(all_different(towers));
    model.post(custom(towers, Visible(visible)));
    Ok(model.compile()?.solver().count().value)
}

fn main() -> Result<(), Error> {
    for visible in 1..=7 {
        println!("{visible} visible: {}", count(visible)?);
    }
    Ok(())
}

#[test]
fn gives_the_stirling_numbers_of_the_first_kind() {
    let counts = [1, 2, 3, 4, 5, 6, 7].map(|visible| count(visible).unwrap());
    assert_eq!(counts, [720, 1764, 1624, 735, 175, 21, 1]);
}
