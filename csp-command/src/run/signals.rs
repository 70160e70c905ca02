//! Ctrl-C and SIGTERM stop the search, and what it found is still printed.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use std::{io, process, thread};

use csp_core::CancelHandle;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::status::Status;
use super::stdout::Stdout;

/// After SIGTERM, a reader that takes nothing for this long is given up on. Schedulers wait
/// 10 to 30 seconds before they kill.
const LONGEST_STALL: Duration = Duration::from_secs(2);

/// A handle that either signal cancels.
pub fn watch() -> io::Result<CancelHandle> {
    let [stopping, pressed, terminated] = [(); 3].map(|()| Arc::new(AtomicBool::new(false)));
    // The first Ctrl-C stops the search, and a second one the printing of what it found.
    flag::register_conditional_shutdown(SIGINT, Status::Interrupted as i32, Arc::clone(&pressed))?;
    flag::register(SIGINT, pressed)?;
    flag::register(SIGINT, Arc::clone(&stopping))?;
    // A second SIGTERM is no second request: `timeout` sends one to the process and one to its group.
    flag::register(SIGTERM, Arc::clone(&terminated))?;
    flag::register(SIGTERM, Arc::clone(&stopping))?;
    thread::Builder::new().spawn(move || exit_if_stalled(&terminated))?;
    Ok(stopping.into())
}

fn exit_if_stalled(terminated: &AtomicBool) {
    loop {
        let write = Stdout::write_under_way().filter(|_| terminated.load(Relaxed));
        thread::sleep(LONGEST_STALL);
        if write.is_some() && write == Stdout::write_under_way() {
            process::exit(Status::Interrupted as i32);
        }
    }
}
