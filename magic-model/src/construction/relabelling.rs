//! Permutations of the lines or digits of a square that keep its rules.

/// The permutations of 0 to n − 1 that keep each number in its class and partners together.
pub(super) struct Relabellings {
    classes: Vec<usize>,
    partners: Vec<usize>,
}

impl Relabellings {
    /// Every permutation.
    pub(super) fn free(order: usize) -> Self {
        Self { classes: vec![0; order], partners: (0..order).collect() }
    }

    /// Those that keep odd numbers odd, and numbers half the order apart as far apart.
    pub(super) fn most_perfect(order: usize) -> Self {
        Self {
            classes: (0..order).map(|line| line % 2).collect(),
            partners: (0..order).map(|line| (line + order / 2) % order).collect(),
        }
    }

    /// Only those that also keep opposite numbers opposite.
    pub(super) fn mirrored(self) -> Self {
        Self { partners: (0..self.partners.len()).rev().collect(), ..self }
    }

    /// Only those that also keep these classes.
    pub(super) fn within(self, classes: Vec<usize>) -> Self {
        Self { classes, ..self }
    }

    /// One that takes the first number of each pair to the second, if there is one.
    pub(super) fn taking(
        &self,
        pairs: impl IntoIterator<Item = (usize, usize)>,
    ) -> Option<Vec<usize>> {
        let order = self.classes.len();
        let mut images = vec![None; order];
        if !pairs.into_iter().all(|(from, to)| self.assign(&mut images, from, to)) {
            return None;
        }
        (0..order).map(|from| (0..order).find(|&to| self.assign(&mut images, from, to))).collect()
    }

    /// Takes `from` to `to` and partner to partner, if that agrees with `images`.
    fn assign(&self, images: &mut [Option<usize>], from: usize, to: usize) -> bool {
        if let Some(image) = images[from] {
            return image == to;
        }
        let (from_partner, to_partner) = (self.partners[from], self.partners[to]);
        let is_allowed = self.classes[from] == self.classes[to]
            && (from_partner == from) == (to_partner == to)
            && !images.contains(&Some(to));
        if is_allowed {
            (images[from], images[from_partner]) = (Some(to), Some(to_partner));
        }
        is_allowed
    }
}
