//! Ctrl-C and SIGTERM stop the search, and what it found is still printed.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use csp_core::CancelHandle;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::status::Status;
use super::stdout::Stdout;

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
    Stdout::give_up_after(terminated);
    Ok(stopping.into())
}
