//! Counting without enumerating. The open variables fall into independent components, whose counts
//! multiply. For each, a decision diagram is built one variable at a time in an order of small width,
//! merging the partial solutions that leave the same problem. One that does not fit in memory is
//! split in two, and the halves add up.

mod component;
mod counter;
mod diagram;
mod keys;
mod method;
mod order;
mod pause;
mod rivals;
mod role;
mod weights;

pub(crate) use self::method::ENTRY;
