//! The integer solutions of some equations, as one point and a basis of short steps from it.
//!
//! Every change is an exact step in integers. Floating point only chooses the steps, so that its
//! errors can cost no solution.

/// Two steps change places if that shortens the first by more than this, as in LLL reduction.
const SWAP_RATIO: f64 = 0.75;
/// A step counts as reduced if no more than this much of another lies along it.
const MAX_OVERLAP: f64 = 0.51;
/// An orthogonal part that is shorter than this share of its step may be mostly rounding.
const MIN_SHARE: f64 = 1e-8;

pub(super) struct Lattice {
    pub point: Vec<i128>,
    pub steps: Vec<Vec<i128>>,
    /// By coordinate: the middle of its range, and the factor that gives that a width of 1.
    scales: Vec<(f64, f64)>,
    /// By step: its part that is orthogonal to those before it, and the square of its length.
    orthogonal: Vec<(Vec<f64>, f64)>,
    pub effort_left: usize,
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// `None` on overflow.
pub(super) fn add_multiple(sum: &mut [i128], times: i128, step: &[i128]) -> Option<()> {
    for (sum, &step) in sum.iter_mut().zip(step) {
        *sum = sum.checked_add(times.checked_mul(step)?)?;
    }
    Some(())
}

/// What a vector has along each of some orthogonal ones, and what is then left of it.
pub(super) struct Parts {
    pub along: Vec<f64>,
    pub rest: Vec<f64>,
}

impl Parts {
    pub fn rest_squared(&self) -> f64 {
        dot(&self.rest, &self.rest)
    }
}

/// Each method gives `None` on overflow, or when the effort is spent.
impl Lattice {
    /// All integer points. The bounds say how to measure lengths.
    pub fn new(bounds: &[(i64, i64)], effort: usize) -> Self {
        let unit = |at: usize| (0..bounds.len()).map(|it| (it == at).into()).collect();
        let scale = |&(min, max): &(i64, i64)| {
            ((min as f64 + max as f64) / 2.0, 1.0 / (max - min).max(1) as f64)
        };
        Self {
            point: vec![0; bounds.len()],
            steps: (0..bounds.len()).map(unit).collect(),
            scales: bounds.iter().map(scale).collect(),
            orthogonal: Vec::new(),
            effort_left: effort,
        }
    }

    pub fn spend(&mut self, effort: usize) -> Option<()> {
        self.effort_left = self.effort_left.checked_sub(effort)?;
        Some(())
    }

    /// Keeps the points that meet an equation, and tells whether there are any.
    pub fn restrict(&mut self, coefficients: &[i128], rhs: i128) -> Option<bool> {
        let value = |point: &[i128]| {
            coefficients
                .iter()
                .zip(point)
                .try_fold(0_i128, |sum, (a, &b)| sum.checked_add(a.checked_mul(b)?))
        };
        let lack = rhs.checked_sub(value(&self.point)?)?;
        let mut values = self.steps.iter().map(|step| value(step)).collect::<Option<Vec<_>>>()?;
        // Euclid's algorithm leaves one step that changes the sum.
        loop {
            let changing = || (0..values.len()).filter(|&at| values[at] != 0);
            let Some(least) = changing().min_by_key(|&at| values[at].unsigned_abs()) else {
                return Some(lack == 0);
            };
            let step = self.steps[least].clone();
            if changing().count() == 1 {
                self.steps.remove(least);
                add_multiple(&mut self.point, lack.checked_div(values[least])?, &step)?;
                self.reduce()?;
                return Some(lack % values[least] == 0);
            }
            self.spend(values.len() * step.len())?;
            for at in (0..values.len()).filter(|&at| at != least) {
                let times = values[at].checked_div(values[least])?;
                values[at] %= values[least];
                add_multiple(&mut self.steps[at], -times, &step)?;
            }
        }
    }

    fn parts(&self, mut rest: Vec<f64>, count: usize) -> Parts {
        let take = |(direction, squared): &(Vec<f64>, f64)| {
            let along = dot(&rest, direction) / squared;
            rest.iter_mut().zip(direction).for_each(|(rest, it)| *rest -= along * it);
            along
        };
        Parts { along: self.orthogonal[..count].iter().map(take).collect(), rest }
    }

    /// Of the part of a step that is orthogonal to those before it.
    pub fn height_squared(&self, at: usize) -> f64 {
        self.orthogonal[at].1
    }

    /// Along the steps before it.
    pub fn parts_of_step(&self, at: usize) -> Parts {
        self.parts(
            self.steps[at]
                .iter()
                .zip(&self.scales)
                .map(|(&it, scale)| it as f64 * scale.1)
                .collect(),
            at,
        )
    }

    /// Of the way from the middle to the point.
    pub fn parts_of_point(&self) -> Parts {
        let away =
            self.point.iter().zip(&self.scales).map(|(&it, scale)| (it as f64 - scale.0) * scale.1);
        self.parts(away.collect(), self.steps.len())
    }

    /// Whether floating point tells the steps apart with many digits to spare.
    pub fn is_well_conditioned(&self) -> bool {
        let squares = || self.orthogonal.iter().map(|it| it.1);
        squares().fold(f64::INFINITY, f64::min) > MIN_SHARE * squares().fold(0.0, f64::max)
    }

    /// Makes the steps short and nearly orthogonal, and moves the point near the middle.
    fn reduce(&mut self) -> Option<()> {
        self.orthogonal.clear();
        while self.orthogonal.len() < self.steps.len() {
            let at = self.orthogonal.len();
            self.spend((at + 1) * self.point.len())?;
            let parts = self.parts_of_step(at);
            let squared = parts.rest_squared();
            if let Some((other, times)) = greatest_overlap(&parts) {
                let (before, rest) = self.steps.split_at_mut(at);
                add_multiple(&mut rest[0], -times, &before[other])?;
            } else if let Some((along, last)) = parts.along.last().zip(self.orthogonal.last())
                && squared < (SWAP_RATIO - along * along) * last.1
            {
                self.steps.swap(at - 1, at);
                self.orthogonal.pop();
            } else {
                self.orthogonal.push((parts.rest, squared));
            }
        }
        while let Some((step, times)) = greatest_overlap(&self.parts_of_point()) {
            self.spend(self.steps.len() * self.point.len())?;
            add_multiple(&mut self.point, -times, &self.steps[step])?;
        }
        Some(())
    }
}

/// The last step of which a vector has a whole multiple too many, and that multiple.
fn greatest_overlap(parts: &Parts) -> Option<(usize, i128)> {
    let at = parts.along.iter().rposition(|along| along.abs() > MAX_OVERLAP)?;
    Some((at, (parts.along[at] + 0.5_f64.copysign(parts.along[at])) as i64 as i128))
}
