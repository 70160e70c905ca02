//! A product with a Boolean factor.

use smallvec::SmallVec;

use super::pairs::Pairs;
use crate::constraints::element::no_item_fits;
use crate::kernel::{Filter, Propagated, Reason, Rest, Store, View};

/// So many inputs are few enough to list, as they would be in any other product.
const FEW: usize = Pairs::MAX as usize / 2;

/// `output` is `input` if `switch` is 1, and 0 if it is 0.
pub(super) struct Gate {
    pub switch: View,
    pub input: View,
    pub output: View,
}

impl Filter for Gate {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let Self { switch, input, output } = *self;
        if !store.contains(output, 0) {
            store.fix(switch, 1)?;
        } else if store.first_shared(input, output).is_none() {
            store.fix(switch, 0)?;
        }
        match store.value(switch) {
            Some(0) => store.fix(output, 0).map(|()| Rest::Entailed),
            Some(_) => {
                store.equate(input, output)?;
                Ok(if store.is_fixed(output) { Rest::Entailed } else { Rest::Fixpoint })
            }
            None => {
                let (min, max) = store.bounds(input);
                store.set_bounds(output, min.min(0), max.max(0))?;
                if let Some(from) = store.window(output) {
                    store.keep_bits(output, from, store.bits(input, from) | 1 << -from)?;
                } else if store.size(input) <= FEW as u64 {
                    let mut outputs: SmallVec<[i64; FEW + 1]> = store.values(input).collect();
                    outputs.insert(outputs.partition_point(|&value| value < 0), 0);
                    store.keep_listed(output, outputs)?;
                }
                Ok(Rest::Fixpoint)
            }
        }
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        no_item_fits(self.switch, &[View::constant(0), self.input], self.output, reason)
    }
}
