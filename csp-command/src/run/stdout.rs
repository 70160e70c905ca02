//! Standard output, which does not wait for ever for a reader that has stopped reading.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Once, OnceLock};
use std::time::Duration;
use std::{process, thread};

use super::status::Status;

/// Goes up before and after each write, so it is odd during one.
static TICKS: AtomicU64 = AtomicU64::new(0);
/// The most that one write takes, so that a long text to a slow reader shows progress.
const LARGEST_WRITE: usize = 1 << 16;
/// After SIGTERM, a reader that takes nothing for this long is given up on. Schedulers wait
/// 10 to 30 seconds before they kill.
const LONGEST_STALL: Duration = Duration::from_secs(2);

static TERMINATED: OnceLock<Arc<AtomicBool>> = OnceLock::new();

pub struct Stdout;

impl Stdout {
    /// Once this flag is set, a write that stalls ends the process.
    pub(super) fn give_up_after(terminated: Arc<AtomicBool>) {
        _ = TERMINATED.set(terminated);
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
    // It starts no sooner, as a second thread makes every allocation dearer.
    static WATCH: Once = Once::new();
    if let Some(terminated) = TERMINATED.get() {
        WATCH.call_once(|| _ = thread::Builder::new().spawn(|| exit_if_stalled(terminated)));
    }
    TICKS.fetch_add(1, Relaxed);
    let result = write();
    TICKS.fetch_add(1, Relaxed);
    result
}

fn exit_if_stalled(terminated: &AtomicBool) {
    let under_way = || Some(TICKS.load(Relaxed)).filter(|ticks| ticks % 2 == 1);
    loop {
        let write = under_way().filter(|_| terminated.load(Relaxed));
        thread::sleep(LONGEST_STALL);
        if write.is_some() && write == under_way() {
            process::exit(Status::Interrupted as i32);
        }
    }
}
