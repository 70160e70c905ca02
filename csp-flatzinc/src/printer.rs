//! Standard output: written in large blocks, and flushed from another thread when it runs slow.

use std::io::{self, ErrorKind, Write};
use std::process;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Half of a pipe's usual capacity, so that the reader works while the search goes on.
const BLOCK: usize = 32 << 10;

static PENDING: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// Lets `write` append whole lines to the output.
#[inline]
pub fn print_with(write: impl FnOnce(&mut Vec<u8>)) {
    let mut pending = pending();
    write(&mut pending);
    if pending.len() >= BLOCK {
        send(&mut pending);
    }
}

pub fn print_line(line: &str) {
    print_with(|text| text.extend(line.bytes().chain([b'\n'])));
}

pub fn flush() {
    send(&mut pending());
}

fn pending() -> MutexGuard<'static, Vec<u8>> {
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// With nowhere to put solutions there is no point in searching, so a failure ends the process.
#[cold]
fn send(pending: &mut Vec<u8>) {
    if let Err(error) = io::stdout().write_all(pending) {
        if error.kind() != ErrorKind::BrokenPipe {
            crate::tell(format_args!("fzn-csp: error: cannot write the solutions: {error}"));
        }
        process::exit(1);
    }
    pending.clear();
}
