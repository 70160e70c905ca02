//! The item that an index picks, if it is in range.

pub(super) fn item_at<T>(items: &[T], index: i64) -> Option<&T> {
    items.get(usize::try_from(index).ok()?)
}
