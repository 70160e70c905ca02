//! No output may be an input, or another output.

use std::fs;

use crate::run::Folder;

const GRID: &str = "8 1 .\n. . .\n. . .\n";

/// Each writes `same.html`, and reads `given.html` with this text.
const COMMANDS: [(&str, &str); 10] = [
    ("-i given.html -o same.html", "1 1"),
    ("-i given.html --trace same.html", "1 1"),
    ("solve given.html --trace same.html", GRID),
    ("count given.html --trace same.html", GRID),
    ("check given.html --trace same.html", GRID),
    ("candidates given.html --trace same.html", GRID),
    ("explain given.html --trace same.html", GRID),
    ("hint given.html --all --trace same.html", GRID),
    ("generate given.html --output same.html", GRID),
    ("generate given.html --format text --output same.html", GRID),
];

#[test]
fn an_input_is_kept_under_any_of_its_names() {
    for (arguments, text) in COMMANDS {
        let folder = Folder::with("given.html", text);
        fs::hard_link(folder.path("given.html"), folder.path("hard.html")).unwrap();
        let mut names = vec!["given.html", "./given.html", "hard.html"];
        #[cfg(unix)]
        {
            std::os::unix::fs::symlink("given.html", folder.path("soft.html")).unwrap();
            names.push("soft.html");
        }
        for name in names {
            folder.magic(&arguments.replace("same.html", name)).ends(1, &[name, "the input"]);
            assert_eq!(folder.read("given.html"), text, "{arguments}");
        }
        // A copy is another file.
        folder.write("same.html", text);
        assert_eq!(folder.magic(arguments).code, Some(0), "{arguments}");
        assert_ne!(folder.read("same.html"), text);
    }
}

#[test]
fn the_default_names_are_checked_too() {
    let folder = Folder::with("magic.in", "1 1");
    fs::hard_link(folder.path("magic.in"), folder.path("magic.out")).unwrap();
    folder.magic("").ends(1, &["magic.out", "magic.in"]);
    assert_eq!(folder.read("magic.out"), "1 1");
}

#[test]
fn a_folder_of_puzzles_does_not_replace_the_grid_that_they_come_from() {
    let folder = Folder::with("puzzle-2.txt", GRID);
    folder.magic("generate puzzle-2.txt --count 2 --folder .").ends(1, &["the input"]);
    assert_eq!(folder.file_count(), 1);
    folder.magic("generate puzzle-2.txt --folder .").answer();
    assert_eq!(folder.read("puzzle-2.txt"), GRID);
}

#[test]
fn two_outputs_are_two_files() {
    let folder = Folder::with("magic.in", "1 1");
    folder.magic("-o new.html --trace ./new.html").ends(1, &["the same file"]);
    assert_eq!(folder.file_count(), 1);
    folder.write("old.html", "earlier");
    folder.magic("-o old.html --trace old.html").ends(1, &["the same file"]);
    assert_eq!(folder.read("old.html"), "earlier");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("new.html", folder.path("link")).unwrap();
        folder.magic("-o link --trace new.html").ends(1, &["the same file"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_redirected_stream_is_its_file() {
    use crate::run::Run;

    let folder = Folder::with("magic.in", "1 1");
    let open = |name| fs::File::options().read(true).append(true).open(folder.path(name)).unwrap();
    Run::of(folder.command("-i - -o magic.in").stdin(open("magic.in")))
        .ends(1, &["standard input"]);
    for arguments in ["-o -", "-o /dev/stdout", "total magic.in", "solve magic.in"] {
        Run::of(folder.command(arguments).stdout(open("magic.in"))).ends(1, &["the same file"]);
    }
    assert_eq!(folder.read("magic.in"), "1 1");
    folder.write("t.html", "");
    Run::of(folder.command("count -n 3 --trace t.html").stdout(open("t.html")))
        .ends(1, &["standard output and t.html"]);
    // A device has nothing to lose.
    folder.magic("-i /dev/null -o /dev/null").ends(1, &["expected"]);
}
