//! What reaches standard error.

use std::os::fd::OwnedFd;
use std::os::unix::net::UnixDatagram;
use std::process::Command;
use std::{iter, thread};

use crate::run::{SOLVER, file};

/// What a run writes to standard error, write by write.
fn writes(flags: &str, model: &str) -> Vec<String> {
    let (model, (ours, theirs)) = (file(model), UnixDatagram::pair().unwrap());
    let (mut command, last) = (Command::new(SOLVER), theirs.try_clone().unwrap());
    command.args(flags.split_whitespace()).arg(model.path()).env_remove("RUST_LOG");
    command.stderr(OwnedFd::from(theirs));
    let run = thread::spawn(move || (command.output().unwrap(), last.send(b"\0").unwrap()));
    let mut buffer = [0; 1 << 16];
    let next =
        || ours.recv(&mut buffer).ok().map(|it| String::from_utf8_lossy(&buffer[..it]).into());
    let writes = iter::from_fn(next).take_while(|it| it != "\0").collect();
    run.join().unwrap();
    writes
}

#[test]
fn each_message_is_one_write() {
    let model = "var 1..3: a :: output_var; solve maximize a;";
    for (flags, model, start) in [
        ("--count --shard 1/2", model, "fzn-csp: warning: "),
        ("", "var", "fzn-csp: error: "),
        ("--no-such-flag", model, "error: "),
        ("--profile", model, "    runs"),
    ] {
        let writes = writes(flags, model);
        assert!(
            matches!(&writes[..], [it] if it.starts_with(start) && it.ends_with('\n')),
            "{writes:?}"
        );
    }
    let lines = writes("-v", model);
    assert!(lines.len() > 1 && lines.iter().all(|it| it.starts_with('[') && it.ends_with('\n')));
}
