//! What every method of search has in common, and the scheduler that shares work out.

mod bid;
mod kept;
mod piece;
mod question;
mod scheduler;
mod tally;
mod turn;

pub(crate) use self::bid::{Bid, Entry, Scope, Setup};
pub(crate) use self::kept::Kept;
pub(crate) use self::piece::Piece;
pub(crate) use self::question::{Purpose, Question};
pub(crate) use self::scheduler::Scheduler;
pub(crate) use self::tally::{BYTES_PER_FREQUENCY, Tally, TallyRequest, uniform_below};
pub(crate) use self::turn::{Found, Grant, Method, Report, Turn, with_hook};
