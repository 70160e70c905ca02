//! Taking in what the learners on other threads have found.

use super::Learner;
use crate::kernel::Hook;
use crate::learn::clauses::LEARNED;
use crate::terms::Stopped;

impl Learner {
    /// No decision may be open, and the base must be the root.
    pub(super) fn import<H: Hook + ?Sized>(&mut self, hook: &mut H) -> Result<(), Stopped> {
        let shunned = self.specialist.as_ref().and_then(|it| it.shunned());
        let Self { link, deducer, clause, now, .. } = self;
        let nogoods = link.iter_mut().flat_map(|link| link.receive());
        for nogood in nogoods.filter(|it| it.clause.iter().all(|it| Some(it.var) != shunned)) {
            deducer.network.store.meter.spend(nogood.clause.len())?;
            deducer.post(&nogood.clause, (LEARNED, nogood.glue, *now), clause);
        }
        let units = std::mem::take(&mut deducer.units);
        let result = units.into_iter().try_for_each(|unit| deducer.force(unit, hook));
        self.settle(result, hook)
    }
}
