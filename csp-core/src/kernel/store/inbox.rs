//! Tells a long propagator which of its operands have changed, so that it need not look at all.

use super::{Listing, Store};

/// The places of the operands that may have changed since the propagator last took them out.
///
/// It starts with all of them, and after backtracking it may list some that are as they were. So a
/// propagator keeps in cells what it last saw of each, and empties its inbox in every run that
/// neither fails nor finds it entailed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Inbox(u32);

impl Store {
    pub(in crate::kernel) fn new_inbox(&mut self, operands: usize) -> Inbox {
        self.inboxes.push(Listing { places: Vec::new(), is_listed: vec![false; operands].into() });
        let inbox = Inbox(self.inboxes.len() as u32 - 1);
        self.fill_inbox(inbox);
        inbox
    }

    pub(in crate::kernel) fn fill_inbox(&mut self, inbox: Inbox) {
        let operands = self.inboxes[inbox.0 as usize].is_listed.len();
        (0..operands as u32).rev().for_each(|place| self.deliver(inbox, place));
    }

    #[inline]
    pub(in crate::kernel) fn deliver(&mut self, inbox: Inbox, place: u32) {
        let listing = &mut self.inboxes[inbox.0 as usize];
        if !std::mem::replace(&mut listing.is_listed[place as usize], true) {
            listing.places.push(place);
        }
    }

    /// Takes a place out of the inbox.
    #[inline]
    pub fn next_changed(&mut self, inbox: Inbox) -> Option<usize> {
        let listing = &mut self.inboxes[inbox.0 as usize];
        let place = listing.places.pop()? as usize;
        listing.is_listed[place] = false;
        Some(place)
    }
}
