//! A stable sort that is compiled once. The standard library's is compiled anew for each closure,
//! and its copies were a seventh of the program. It is still the one for inner loops, as it is
//! about twice as fast.

use std::cmp::Ordering;

/// Up to so many items are sorted in place, with nothing allocated.
const FEW: usize = 12;

pub(crate) trait Sorting<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    /// For a key that is dear to work out.
    fn order_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Sorting<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let len = self.len();
        sort(len, &mut |request| match request {
            Request::Compare(a, b) => compare(&self[a], &self[b]),
            Request::Swap(a, b) => {
                self.swap(a, b);
                Ordering::Equal
            }
        });
    }

    fn order_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let mut keys = Vec::from_iter(self.iter().map(key));
        sort(keys.len(), &mut |request| match request {
            Request::Compare(a, b) => keys[a].cmp(&keys[b]),
            Request::Swap(a, b) => {
                self.swap(a, b);
                keys.swap(a, b);
                Ordering::Equal
            }
        });
    }
}

/// What the sort asks of the items at two places.
enum Request {
    Compare(usize, usize),
    Swap(usize, usize),
}

#[inline(never)]
fn sort(len: usize, items: &mut dyn FnMut(Request) -> Ordering) {
    if len <= FEW {
        for mut place in 1..len {
            while place > 0 && items(Request::Compare(place - 1, place)).is_gt() {
                items(Request::Swap(place - 1, place));
                place -= 1;
            }
        }
        return;
    }
    // By place: where its item comes from, until it is there.
    let mut sources = Vec::from_iter(0..len);
    sources.sort_by(|&a, &b| items(Request::Compare(a, b)));
    for first in 0..len {
        let mut place = first;
        while sources[place] != first {
            let source = std::mem::replace(&mut sources[place], place);
            items(Request::Swap(place, source));
            place = source;
        }
        sources[place] = place;
    }
}

#[cfg(test)]
mod tests {
    use super::Sorting;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut rng = fastrand::Rng::with_seed(1);
        for len in 0..60 {
            let mut expected = Vec::from_iter((0..len).map(|place| (rng.u8(..9), place)));
            let (mut plain, mut cached) = (expected.clone(), expected.clone());
            expected.sort_by_key(|it| it.0);
            plain.order_by_key(|it| it.0);
            cached.order_by_cached_key(|it| it.0);
            assert_eq!([plain, cached], [expected.clone(), expected]);
        }
    }
}
