//! Shares work out between rivals, by one rule: the next turn goes to the one that has done the
//! least work for its share. Work is counted and never timed, so every machine deals the same turns.

use smallvec::SmallVec;

#[derive(Clone, Copy)]
struct Rival {
    /// With 0 it gets a turn only if no other can.
    share: f64,
    work: u64,
}

impl Rival {
    fn work_for_share(self) -> f64 {
        if self.share > 0.0 { self.work as f64 / self.share } else { f64::INFINITY }
    }
}

/// A rival is known by its place. Of two that stand equal, the earlier goes first.
#[derive(Clone, Default)]
pub(crate) struct Scheduler(SmallVec<[Rival; 4]>);

impl Scheduler {
    pub fn new(shares: impl IntoIterator<Item = f64>) -> Self {
        Self(shares.into_iter().map(|share| Rival { share, work: 0 }).collect())
    }

    /// Adds a rival that counts as having done so much, and so waits until the others have too.
    pub fn push(&mut self, share: f64, work: u64) {
        self.0.push(Rival { share, work });
    }

    /// The later ones move up.
    pub fn remove(&mut self, place: usize) {
        self.0.remove(place);
    }

    /// Whose turn it is, unless there is no rival.
    pub fn next(&self) -> Option<usize> {
        let standings = self.0.iter().map(|rival| rival.work_for_share()).enumerate();
        standings.min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
    }

    /// The work at which a rival will have caught up with the next of the others.
    pub fn due(&self, place: usize) -> u64 {
        let others = self.0.iter().enumerate().filter(|it| it.0 != place);
        let next = others.map(|it| it.1.work_for_share()).fold(f64::INFINITY, f64::min);
        (next * self.0[place].share) as u64
    }

    pub fn work(&self, place: usize) -> u64 {
        self.0[place].work
    }

    pub fn set_work(&mut self, place: usize, work: u64) {
        self.0[place].work = work;
    }

    pub fn add_work(&mut self, place: usize, work: u64) {
        self.0[place].work = self.0[place].work.saturating_add(work);
    }

    /// It applies to all work so far, so a rival whose share rises has turns to make up.
    pub fn set_share(&mut self, place: usize, share: f64) {
        self.0[place].share = share;
    }

    /// Gives a share to a rival that had none, with no claim to the turns that it missed.
    pub fn admit(&mut self, place: usize, share: f64) {
        if self.0[place].share == 0.0 {
            let now = self.next().map(|next| self.0[next].work_for_share());
            let work = (now.filter(|now| now.is_finite()).unwrap_or(0.0) * share) as u64;
            self.0[place] = Rival { share, work: work.max(self.0[place].work) };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Scheduler;

    /// How many of so many turns of one step each rival gets.
    fn deal<const N: usize>(scheduler: &mut Scheduler, turns: u32) -> [u32; N] {
        let mut dealt = [0; N];
        for _ in 0..turns {
            let next = scheduler.next().unwrap();
            scheduler.add_work(next, 1);
            dealt[next] += 1;
        }
        dealt
    }

    #[test]
    fn work_follows_the_shares() {
        assert_eq!(deal(&mut Scheduler::new([3.0, 0.0, 1.0]), 40), [30, 0, 10]);
        assert_eq!(deal(&mut Scheduler::new([0.0, 0.0]), 5), [5, 0]);
    }

    #[test]
    fn a_rival_that_is_dear_to_set_up_waits() {
        let mut scheduler = Scheduler::new([2.0]);
        scheduler.push(1.0, 10);
        assert_eq!(scheduler.due(0), 20);
        assert_eq!(deal(&mut scheduler, 21), [21, 0]);
        assert_eq!(scheduler.next(), Some(1));
    }

    #[test]
    fn a_raised_share_makes_up_turns_and_an_admitted_one_does_not() {
        let mut scheduler = Scheduler::new([9.0, 1.0, 0.0]);
        assert_eq!(deal(&mut scheduler, 100), [90, 10, 0]);
        scheduler.set_share(1, 9.0);
        assert_eq!(deal(&mut scheduler, 80), [0, 80, 0]);
        scheduler.admit(2, 9.0);
        assert_eq!(deal(&mut scheduler, 30), [10, 10, 10]);
    }
}
