//! Standard output: written in large blocks, and flushed from another thread when it runs slow.

use std::io::{self, ErrorKind, Write};
use std::process;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::stderr::tell;

pub const UNKNOWN: &str = "=====UNKNOWN=====";

/// Half of a pipe's usual capacity, so that the reader works while the search goes on.
const BLOCK: usize = 32 << 10;

static PENDING: Mutex<Vec<u8>> = Mutex::new(Vec::new());
/// The block being written. Meanwhile other threads can add to the next.
static OUTGOING: Mutex<Vec<u8>> = Mutex::new(Vec::new());
/// Goes up before and after each write, so it is odd during one.
static WRITES: AtomicU64 = AtomicU64::new(0);

/// Lets `write` append whole lines to the output.
#[inline]
pub fn print_with(write: impl FnOnce(&mut Vec<u8>)) {
    let mut pending = lock(&PENDING);
    write(&mut pending);
    if pending.len() >= BLOCK {
        send(pending);
    }
}

pub fn print_line(line: &str) {
    print_with(|text| text.extend(line.bytes().chain([b'\n'])));
}

pub fn flush() {
    send(lock(&PENDING));
}

/// A number that identifies the write that has begun and not ended, if there is one.
pub fn write_under_way() -> Option<u64> {
    Some(WRITES.load(Relaxed)).filter(|writes| writes % 2 == 1)
}

fn lock(text: &Mutex<Vec<u8>>) -> MutexGuard<'_, Vec<u8>> {
    text.lock().unwrap_or_else(PoisonError::into_inner)
}

/// With nowhere to put solutions there is no point in searching, so a failure ends the process.
#[cold]
fn send(mut pending: MutexGuard<Vec<u8>>) {
    let mut block = lock(&OUTGOING);
    std::mem::swap(&mut *pending, &mut *block);
    drop(pending);
    WRITES.fetch_add(1, Relaxed);
    if let Err(error) = io::stdout().write_all(&block) {
        if error.kind() != ErrorKind::BrokenPipe {
            tell(format_args!("fzn-csp: error: cannot write the solutions: {error}"));
        }
        process::exit(1);
    }
    WRITES.fetch_add(1, Relaxed);
    block.clear();
}
