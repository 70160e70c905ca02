//! Standard output, with a way to tell that its reader has stopped reading.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Goes up before and after each write, so it is odd during one.
static TICKS: AtomicU64 = AtomicU64::new(0);
/// The most that one write takes, so that a long text to a slow reader shows progress.
const LARGEST_WRITE: usize = 1 << 16;

pub struct Stdout;

impl Stdout {
    /// A number for the write that is under way, which no other write has.
    pub fn write_under_way() -> Option<u64> {
        Some(TICKS.load(Relaxed)).filter(|ticks| ticks % 2 == 1)
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        ticking(|| io::stdout().write(&bytes[..bytes.len().min(LARGEST_WRITE)]))
    }

    fn flush(&mut self) -> io::Result<()> {
        ticking(|| io::stdout().flush())
    }
}

fn ticking<T>(write: impl FnOnce() -> T) -> T {
    TICKS.fetch_add(1, Relaxed);
    let result = write();
    TICKS.fetch_add(1, Relaxed);
    result
}
