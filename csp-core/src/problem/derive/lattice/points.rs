//! Lists the points of a lattice within some domains, by searching the ball around them.
//!
//! The distance from the middle is a sum of squares, one for each step's orthogonal part. The last
//! of those depends on the last step alone, so few multiples of that are possible, and so on down.

use super::basis::{Lattice, Parts, add_multiple};
use crate::Domain;

/// The ball is widened by this share, which is a million times any error of rounding.
const MARGIN: f64 = 1e-3;

struct Search<'a> {
    lattice: &'a mut Lattice,
    domains: &'a [&'a Domain],
    /// By step.
    parts: Vec<Parts>,
    multiples: Vec<i64>,
    /// By step: how far the point lies along it, and then the same after each choice.
    offsets: Vec<Vec<f64>>,
    found: Vec<Vec<i64>>,
    most: usize,
}

/// `None` if there are more than so many, or the effort is spent.
pub(super) fn within(
    lattice: &mut Lattice,
    domains: &[&Domain],
    most: usize,
) -> Option<Vec<Vec<i64>>> {
    lattice.is_well_conditioned().then_some(())?;
    let (count, start) = (lattice.steps.len(), lattice.parts_of_point());
    let room = (1.0 + MARGIN) * domains.len() as f64 / 4.0 - start.rest_squared();
    (expected_choices(lattice, room) <= lattice.effort_left as f64).then_some(())?;
    let (parts, offsets) =
        ((0..count).map(|at| lattice.parts_of_step(at)).collect(), vec![start.along; count + 1]);
    let mut search = Search {
        lattice,
        domains,
        parts,
        multiples: vec![0; count],
        offsets,
        found: Vec::new(),
        most,
    };
    search.choose(count, room)?;
    Some(search.found)
}

/// The most choices at any depth of the search, going by the volume of the ball in so many
/// dimensions and the room that each point has.
fn expected_choices(lattice: &Lattice, radius_squared: f64) -> f64 {
    let radius_squared = radius_squared.max(0.0);
    let (mut balls, mut cell, mut most) = ([1.0, 2.0 * radius_squared.sqrt()], 1.0, 0.0_f64);
    for (depth, at) in (2_u32..).zip((0..lattice.steps.len()).rev()) {
        cell *= lattice.height_squared(at).sqrt();
        most = most.max(balls[1] / cell);
        balls = [balls[1], balls[0] * std::f64::consts::TAU * radius_squared / f64::from(depth)];
    }
    most
}

impl Search<'_> {
    /// Tries all multiples of the first so many steps that add at most `room` to the squared distance.
    fn choose(&mut self, open: usize, room: f64) -> Option<()> {
        let Some(at) = open.checked_sub(1) else { return self.try_point() };
        let (offset, squared) = (self.offsets[open][at], self.lattice.height_squared(at));
        let reach = (room.max(0.0) / squared).sqrt();
        for multiple in (-offset - reach) as i64..=(-offset + reach) as i64 {
            self.lattice.spend(8 + at)?;
            let along = offset + multiple as f64;
            let left = room - along * along * squared;
            if left >= 0.0 {
                self.multiples[at] = multiple;
                let (next, last) = self.offsets.split_at_mut(open);
                for ((next, last), part) in
                    next[at].iter_mut().zip(&last[0]).zip(&self.parts[at].along)
                {
                    *next = last + multiple as f64 * part;
                }
                self.choose(at, left)?;
            }
        }
        Some(())
    }

    fn try_point(&mut self) -> Option<()> {
        let mut point = self.lattice.point.clone();
        self.lattice.spend(4 * point.len() * self.multiples.len())?;
        for (step, &multiple) in self.lattice.steps.iter().zip(&self.multiples) {
            add_multiple(&mut point, multiple.into(), step)?;
        }
        let allowed = |(value, domain): (i128, &&Domain)| {
            i64::try_from(value).ok().filter(|&it| domain.contains(it))
        };
        self.found
            .extend(point.into_iter().zip(self.domains).map(allowed).collect::<Option<Vec<_>>>());
        (self.found.len() <= self.most).then_some(())
    }
}
