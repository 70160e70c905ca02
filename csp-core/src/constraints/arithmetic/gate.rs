//! A product with a Boolean factor.

use crate::event::{Filter, Propagated, Rest, Store, View};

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
                }
                Ok(Rest::Fixpoint)
            }
        }
    }
}
