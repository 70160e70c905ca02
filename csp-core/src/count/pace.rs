//! A count cannot be put down and taken up again, so it is the count that lets its rival run.

use crate::terms::{Meter, Stopped};

/// Is told the count's work so far, and how much more seems to be coming. It may do work of its
/// own, and then says at how much work it wants to be asked again, or stops the count.
pub(crate) type Rival<'a> = &'a mut dyn FnMut(u64, u64) -> Result<u64, Stopped>;

/// The meter of a count, apart from its propagation.
pub(crate) struct Pace<'a> {
    pub meter: Meter,
    rival: Rival<'a>,
    until: u64,
    expected: u64,
}

impl<'a> Pace<'a> {
    pub fn new(meter: Meter, rival: Rival<'a>) -> Self {
        Self { meter, rival, until: 0, expected: 0 }
    }

    /// Tells the rival at the next chance that about so many steps are still to come.
    pub fn expect(&mut self, steps: f64) {
        (self.expected, self.until) = (steps as u64, 0);
    }

    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Stopped> {
        self.meter.spend(work)?;
        if self.meter.spent() >= self.until {
            self.until = (self.rival)(self.meter.spent(), self.expected)?;
        }
        Ok(())
    }
}
