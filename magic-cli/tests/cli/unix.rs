//! Pipes, links, signals and full disks, and counting under GNU parallel.

use std::fs::{self, Permissions};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::UnixDatagram;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdout, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use crate::judge;
use crate::run::{Folder, MAGIC, Run, answer, magic};

fn shell(folder: &Folder, script: &str) -> Run {
    Run::of(folder.program("sh").args(["-c", script]).env("MAGIC", MAGIC))
}

#[test]
fn a_failed_write_leaves_the_earlier_output() {
    let folder = Folder::with("magic.in", "1 1");
    folder.write("magic.out", "earlier");
    // A cap on file size fails the write part-way, as a full disk does.
    shell(&folder, "trap '' XFSZ; ulimit -f 1; exec \"$MAGIC\"")
        .ends(1, &["cannot write magic.out", "too large"]);
    assert_eq!((folder.read("magic.out").as_str(), folder.file_count()), ("earlier", 2));
}

#[test]
fn a_link_and_permissions_survive() {
    let folder = Folder::with("magic.in", "1 1");
    folder.write("real", "earlier");
    fs::set_permissions(folder.path("real"), Permissions::from_mode(0o640)).unwrap();
    symlink("real", folder.path("magic.out")).unwrap();
    folder.magic("").answer();
    assert_eq!(folder.read("real"), answer("1-1"));
    assert_eq!(fs::metadata(folder.path("real")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_stream_named_as_a_file_keeps_what_others_write_to_it() {
    let folder = Folder::with("magic.in", "1 1");
    symlink("/dev/stdout", folder.path("link")).unwrap();
    for script in [
        "echo earlier > log; \"$MAGIC\" -o /dev/stdout >> log; echo later >> log",
        "echo earlier > log; \"$MAGIC\" -o /dev/fd/3 3>> log; echo later >> log",
        "{ echo earlier; \"$MAGIC\" -o link; echo later; } > log",
        "{ echo earlier >&2; \"$MAGIC\" -o /dev/stderr; echo later >&2; } 2> log",
    ] {
        shell(&folder, script).answer();
        assert_eq!(folder.read("log"), format!("earlier\n{}later\n", answer("1-1")), "{script}");
    }
}

#[test]
fn an_endless_input_is_refused() {
    shell(&Folder::empty(), "yes | \"$MAGIC\" -i -").ends(1, &["standard input", "1 MiB"]);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::with("magic.in", "1 1");
    for arguments in [
        "-o -",
        "solve --limit 1000000000 --unsorted --order 5",
        "count --order 3",
        "completions fish",
        "--help",
    ] {
        let (_, writer) = io::pipe().unwrap();
        Run::of(folder.command(arguments).stdout(writer)).answer();
    }
}

#[test]
fn a_closed_standard_error_changes_nothing_else() {
    let folder = Folder::with("magic.in", "1 1");
    for (arguments, code, out) in
        [("--stats", 0, ""), ("count --order 3 --profile", 0, "8\n"), ("--no-such-flag", 1, "")]
    {
        let (_, writer) = io::pipe().unwrap();
        let run = Run::of(folder.command(arguments).stderr(writer));
        assert_eq!((run.code, run.out.as_str()), (Some(code), out), "{arguments}");
    }
    assert_eq!(folder.read("magic.out"), answer("1-1"));
}

/// Starts a listing that no pipe can hold, and returns once it has printed something.
fn listing(folder: &Folder, flags: &str) -> (Child, BufReader<ChildStdout>) {
    let mut command = folder.command(&format!("solve {flags}"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut out = BufReader::new(child.stdout.take().unwrap());
    assert!(!out.fill_buf().unwrap().is_empty());
    (child, out)
}

#[test]
fn ctrl_c_and_sigterm_report_what_was_found() {
    let folder = Folder::empty();
    // `timeout` sends SIGTERM twice.
    for signals in [&["INT"][..], &["TERM"], &["TERM", "TERM"]] {
        let (child, mut out) = listing(&folder, "--unsorted --order 5 --limit 1000000000");
        for signal in signals {
            shell(&folder, &format!("kill -{signal} {}", child.id())).answer();
        }
        let mut text = String::new();
        out.read_to_string(&mut text).unwrap();
        Run::from(child.wait_with_output().unwrap()).ends(130, &["incomplete", "interrupted"]);
        assert!(judge::squares(&text).iter().all(|square| judge::is_normal(square, "")));
    }
}

#[test]
fn sigterm_leaves_a_whole_trace_page() {
    let folder = Folder::empty();
    let mut command = folder.command("count --order 6 --trace search.html");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while !folder.path("search.html").exists() {
        assert!(child.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(10));
    }
    shell(&folder, &format!("kill -TERM {}", child.id())).answer();
    Run::from(child.wait_with_output().unwrap()).ends(130, &["the count is at least"]);
    folder.magic("count --order 3 --trace whole.html").answer();
    assert_eq!(folder.read("search.html").lines().last(), folder.read("whole.html").lines().last());
}

#[test]
fn sigterm_ends_a_run_whose_reader_has_stopped_reading() {
    let folder = Folder::empty();
    let (mut child, _unread) =
        listing(&folder, "--all --order 3 --rules semi --values 1000000001..1000000012");
    shell(&folder, &format!("kill -TERM {}", child.id())).answer();
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

/// The recipe of `docs/census.md`, killed outright once some shards are done and then run again.
#[test]
fn gnu_parallel_resumes_after_a_kill() {
    let folder = Folder::empty();
    if shell(&folder, "command -v parallel").code != Some(0) {
        assert!(env::var_os("CSP_REQUIRE_TOOLS").is_none(), "GNU parallel is missing");
        // Written past the test harness, which hides `eprintln!`.
        return writeln!(
            io::stderr(),
            "LEFT OUT: gnu_parallel_resumes_after_a_kill needs GNU parallel"
        )
        .unwrap();
    }
    // Shard 4 waits for the file `go`, so the kill always finds work done, running and not begun.
    let recipe = "exec parallel --will-cite --jobs 1 --joblog shards.log --resume-failed --results 'shards/{}' \
        'echo {} >> begun; [ {} != 4 ] || [ -e go ] || { echo $$ > waiting.tmp; mv waiting.tmp waiting; exec sleep 60; }; \
         \"$MAGIC\" count --order 4 --threads 1 --shard {}/6 --receipt' ::: 1 2 3 4 5 6";
    let start = || {
        let mut command = folder.program("sh");
        command
            .args(["-c", recipe])
            .env("MAGIC", MAGIC)
            .env("HOME", folder.path(""))
            .env("TMPDIR", folder.path(""));
        command.process_group(0).stdout(Stdio::null()).spawn().unwrap()
    };

    let (mut first, began) = (start(), Instant::now());
    while !folder.path("waiting").exists() {
        assert!(first.try_wait().unwrap().is_none() && began.elapsed() < Duration::from_secs(120));
        thread::sleep(Duration::from_millis(10));
    }
    first.kill().unwrap();
    first.wait().unwrap();
    shell(&folder, "kill -KILL $(cat waiting)").answer();
    folder.write("go", "");
    assert!(start().wait().unwrap().success());

    assert_eq!(
        folder.read("begun").lines().collect::<Vec<_>>(),
        ["1", "2", "3", "4", "4", "5", "6"]
    );
    let total = shell(&folder, "\"$MAGIC\" total shards/*[0-9]");
    assert_eq!(total.answer(), magic("count --order 4").answer());
}

#[test]
fn each_message_reaches_standard_error_in_one_write() {
    let folder = Folder::with("magic.in", "9 9");
    for (arguments, log) in [
        ("", "off"),
        ("--no-such-flag", "off"),
        ("count --order 6 --shard 1/2 --time-limit 0", "off"),
        ("solve --order 3 --stats --profile", "debug"),
    ] {
        // Each write to such a socket is read by itself.
        let (ours, theirs) = UnixDatagram::pair().unwrap();
        let last = theirs.try_clone().unwrap();
        let mut command = folder.command(arguments);
        command.env("RUST_LOG", log).stderr(OwnedFd::from(theirs));
        let run = thread::spawn(move || (command.output().unwrap(), last.send(b"\0").unwrap()));
        let mut buffer = [0; 1 << 16];
        let next = || ours.recv(&mut buffer).ok().map(|length| buffer[..length].to_vec());
        let writes: Vec<_> = std::iter::from_fn(next).take_while(|it| it != b"\0").collect();
        run.join().unwrap();
        assert!(writes.len() == 1 || (log == "debug" && writes.len() > 2), "{arguments}");
        assert!(writes.iter().all(|it| it.len() > 1 && it.ends_with(b"\n")), "{arguments}");
    }
}
