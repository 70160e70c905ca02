//! Links and files, whole, as people copy them, and damaged.

use csp_puzzles::{Error, Format, GENRES, Layer, Puzzle, Verdict, read_sudokus};
use fastrand::Rng;

use crate::boards;

const SUDOKU: &str =
    "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";

fn message(text: &str) -> String {
    Puzzle::open(text).unwrap_err().to_string()
}

#[test]
fn random_boards_come_back_from_links_and_files() {
    let mut rng = Rng::with_seed(1);
    for genre in GENRES {
        for _ in 0..20 {
            let height = rng.usize(2..14);
            let width = if genre.clues.contains(&Layer::Boxes) { height } else { rng.usize(1..14) };
            let most = if genre.clues.contains(&Layer::Sums) {
                9
            } else {
                rng.choice([3, 40, 300]).unwrap()
            };
            let mut puzzle = boards::random(genre, (height, width), rng.u32(1..40), most, &mut rng);
            puzzle.title = "a/b {\"c\"}\n".into();
            let copy = |format| {
                Puzzle::open(&puzzle.write(format).unwrap_or_else(|_| panic!("{}", puzzle.json())))
                    .unwrap()
            };
            assert_eq!(
                (copy(Format::PuzzLink).board, copy(Format::Pzprv3).board),
                (puzzle.board.clone(), puzzle.board.clone())
            );
            assert_eq!(copy(Format::Pzprv3).title, puzzle.title);
        }
    }
}

#[test]
fn a_file_has_the_oldest_version_that_holds_the_board() {
    let mut puzzle = Puzzle::open("lits/3/2/k0").unwrap();
    let version = |it: &Puzzle| it.write(Format::Pzprv3).unwrap().lines().next().map(String::from);
    assert_eq!((puzzle.board.rooms().len(), version(&puzzle).unwrap()), (2, "pzprv3".into()));
    puzzle.board.borders[0] = false;
    assert_eq!((puzzle.board.rooms().len(), version(&puzzle).unwrap()), (1, "pzprv3.1".into()));
}

#[test]
fn a_sudoku_goes_to_f_puzzles_only_if_it_has_to() {
    let mut puzzle = Puzzle::open(SUDOKU).unwrap();
    puzzle.marks.pencil[0] = vec![1, 4, 5, 7];
    assert_eq!((puzzle.link_format(), puzzle.file_format()), (Format::FPuzzles, Format::Pzprv3));
    puzzle.marks.pencil[0].push(8);
    assert_eq!(puzzle.file_format(), Format::FPuzzlesJson);
}

#[test]
fn a_players_marks_come_back_from_a_file_and_change_no_verdict() {
    for genre in GENRES {
        let mut puzzle = Puzzle::open(&genre.example_link()).unwrap();
        let verdict = puzzle.model().unwrap().solve().unwrap();
        let Verdict::Unique(answer) = &verdict else { panic!("{}", genre.title) };
        let is_free = |cell: usize| puzzle.board.number(cell).is_none();
        puzzle.marks.cells = answer
            .cells
            .iter()
            .enumerate()
            .map(|(cell, mark)| mark.filter(|_| is_free(cell)))
            .collect();
        puzzle.marks.edges = answer
            .edges
            .iter()
            .enumerate()
            .map(|(edge, mark)| mark.filter(|_| puzzle.board.borders.get(edge) != Some(&true)))
            .collect();
        let copy =
            Puzzle::open(&puzzle.write(Format::Pzprv3).unwrap().replace('\n', "\r\n")).unwrap();
        assert_eq!(copy.marks, puzzle.marks, "{}", genre.title);
        assert_eq!(copy.model().unwrap().solve().unwrap(), verdict);
    }
}

#[test]
fn a_link_may_be_copied_in_many_ways() {
    let expected = Puzzle::open("https://puzz.link/p?yajilin/4/4/a+c21j").unwrap().board;
    for text in [
        "yajilin/4/4/a+c21j",
        "http://pzv.jp/p.html?yajirin/b/4/4/a%2Bc21j/",
        "pzprxs.vercel.app/p?yajilin_edit/4/4/a c21j",
        "https://puzz.link/p?type=editor&yajilin/4/4/a+c21j&fbclid=7#top",
        "\u{feff} <https://puzz.link/p?yaji\r\n   lin/4/4/a+c\n21j>\n",
        "https%3A%2F%2Fpuzz.link%2Fp%3Fyajilin%2F4%2F4%2Fa%2Bc21j",
        "https://puzz.link/p?pzprv3/yajilin/4/4/.%20%23%20.%20./.%202,1%20.%20./.%20.%20.%20./.%20.%20.%20.",
    ] {
        assert_eq!(
            Puzzle::open(text).unwrap_or_else(|error| panic!("{text}: {error}")).board,
            expected,
            "{text}"
        );
    }
}

#[test]
fn what_is_refused_names_its_cause() {
    for (text, cause) in [
        ("https://puzz.link/p?slither/v:/2/1/33", "`v:` marks a variant"),
        ("https://puzz.link/p?slither/x/2/1/33", "the flag \"x\""),
        ("https://puzz.link/p?tentaisho/2/1/33", "the genre \"tentaisho\""),
        ("https://puzz.link/p?slither/201/1/", "the limit is 200×200"),
        ("https://puzz.link/p?slither/2/1/333", "left over"),
        ("https://puzz.link/p?slither", "cut short"),
        ("https://f-puzzles.com/?id=abc", "a short link needs its server"),
        ("https://sudokupad.app/abc123", "a short link needs its server"),
        ("https://sudokupad.app/sclN4Ig", "only drawings"),
        ("https://swaroopg92.github.io/penpa-edit/#m=solve&p=abc/def", "only drawings"),
        ("<svg xmlns=\"http://www.w3.org/2000/svg\"/>", "this is a picture"),
        ("", "found no puzzle"),
    ] {
        assert!(message(text).contains(cause), "{text}: {}", message(text));
    }
}

#[test]
#[ignore = "packing the link takes minutes in a debug build"]
fn a_link_that_unpacks_to_too_much_is_refused() {
    let packed = lz_str::compress_to_base64(&" ".repeat(9 << 20));
    assert!(matches!(
        Puzzle::open(&format!("https://f-puzzles.com/?load={packed}")),
        Err(Error::TooLarge(_))
    ));
}

#[test]
fn a_link_that_is_cut_short_is_no_puzzle() {
    let is_whole_at_once =
        |layers: &[Layer]| !layers.iter().any(|it| matches!(it, Layer::Optional(_)));
    let mut links = Vec::from_iter(
        GENRES.iter().filter(|it| is_whole_at_once(it.clues)).map(|it| it.example_link()),
    );
    links.push(Puzzle::open(SUDOKU).unwrap().write(Format::FPuzzles).unwrap());
    for link in links.iter().map(|it| it.trim_end_matches(['/', '=', 'A'])) {
        // With nothing after its size, a link is a blank board.
        for cut in (1..4).filter(|cut| !link[..link.len() - cut].ends_with('/')) {
            assert!(
                matches!(Puzzle::open(&link[..link.len() - cut]), Err(Error::Unreadable(_))),
                "{link} less {cut}"
            );
        }
    }
}

/// `CSP_SOAK` sets the rounds.
#[test]
fn damaged_text_is_read_or_refused_and_never_panics() {
    let (mut rng, mut read) = (Rng::with_seed(3), 0);
    let rounds = std::env::var("CSP_SOAK").map_or(60, |it| it.parse().unwrap());
    let examples = GENRES.iter().map(|it| Puzzle::open(&it.example_link()).unwrap());
    let formats = [Format::PuzzLink, Format::Pzprv3, Format::FPuzzles, Format::FPuzzlesJson];
    for text in examples
        .flat_map(|it| formats.map(|format| it.write(format).ok()))
        .flatten()
        .chain([SUDOKU.into()])
        .chain(crate::sudoku::samples())
    {
        for _ in 0..rounds {
            let mut symbols = Vec::from_iter(text.chars());
            for _ in 0..rng.usize(1..4) {
                let (place, new) = (
                    rng.usize(..symbols.len()),
                    rng.choice("0123456789-+.,/ #%=@$*qgzé[\n".chars().collect::<Vec<_>>()),
                );
                symbols.splice(place..place + rng.usize(..2), new.filter(|_| rng.bool()));
            }
            if let Ok(puzzle) =
                Puzzle::open(&String::from_iter(symbols)).and_then(|it| Ok((it.model()?, it)))
            {
                puzzle.0.model().compile().unwrap();
                read += usize::from(
                    puzzle.1.picture().to_string().len() + puzzle.1.picture().svg().len() > 0,
                );
                formats.into_iter().for_each(|format| _ = puzzle.1.write(format));
            }
        }
    }
    assert!(read > rounds);
}

#[test]
fn sudokus_are_read_as_people_type_them() {
    let rows = Vec::from_iter((0..9).map(|row| &SUDOKU[9 * row..][..9]));
    let spaced = |row: &str, gap: &str| Vec::from_iter(row.chars().map(String::from)).join(gap);
    let ruled = rows.chunks(3).map(|band| {
        String::from_iter(
            band.iter().map(|it| format!("| {} | {} | {} |\n", &it[..3], &it[3..6], &it[6..])),
        )
    });
    let expected = read_sudokus(SUDOKU).unwrap();
    for text in [
        SUDOKU.replace('.', "0")
            + ",483921657967345821251876493548132976729564138136798245372689514814253769695417382",
        format!("# easy\n{}:1\n", SUDOKU.replace('.', "-")),
        format!("Grid 01\r\n{}\r\n", rows.join("\r\n")),
        Vec::from_iter(rows.iter().map(|it| spaced(it, ",").replace('.', ""))).join("\n"),
        Vec::from_iter(rows.iter().map(|it| spaced(&it.replace('.', "0"), ".0,") + ".0"))
            .join("\n"),
        Vec::from_iter(rows.iter().map(|it| spaced(it, " "))).join("\r"),
        Vec::from_iter(ruled).join("+-----+-----+-----+\n"),
        Puzzle::open(SUDOKU).unwrap().picture().to_string(),
    ] {
        assert_eq!(read_sudokus(&text).unwrap(), expected, "{text}");
        assert_eq!(Puzzle::open(&text).unwrap().write(Format::Digits).unwrap(), SUDOKU);
    }
    assert_eq!(read_sudokus(&format!("{SUDOKU}\n\n{}", rows.join("\n"))).unwrap().len(), 2);
    assert!(message(&SUDOKU[1..]).contains("has 80 cells"));
    assert!(message(&rows[1..].join("\n")).contains("after 8 of its 9 rows"));
}

#[test]
fn a_spreadsheet_s_empty_row_is_a_gap_unless_a_sudoku_needs_it() {
    let sheet = |digits: &str| {
        let cells = Vec::from_iter(digits.chars().map(|it| it.to_string().replace('.', "")));
        String::from_iter(cells.chunks(9).map(|row| row.join(",") + "\n"))
    };
    let (gap, expected) = (",,,,,,,,\n", read_sudokus(SUDOKU).unwrap());
    assert_eq!(read_sudokus(&format!("{gap}{}{gap}", sheet(SUDOKU))).unwrap(), expected);
    assert_eq!(read_sudokus(&(sheet(SUDOKU) + gap).repeat(9)).unwrap(), expected.repeat(9));
    let topless = ".".repeat(9) + &SUDOKU[9..];
    assert_eq!(read_sudokus(&sheet(&topless)).unwrap(), read_sudokus(&topless).unwrap());
}

#[test]
fn a_link_is_found_among_words() {
    let link = "https://puzz.link/p?slither/2/1/33";
    let expected = Puzzle::open(link).unwrap().board;
    for form in
        ["(@)", "[mine](@) too", "Try this: @.", "# easy\n@", "```\n@\n```", "URL=@\nIcon=0"]
    {
        let puzzle =
            Puzzle::open(&form.replace('@', link)).unwrap_or_else(|it| panic!("{form}: {it}"));
        assert_eq!((&puzzle.board, puzzle.unread()), (&expected, None), "{form}");
    }
    for puzzle in [link, SUDOKU] {
        let text = format!("No two corners are alike:\n{puzzle}");
        assert_eq!(Puzzle::open(&text).unwrap().unread(), Some("prose"));
    }
}

#[test]
fn no_sudoku_is_taken_for_a_title() {
    let rows = Vec::from_iter((0..9).map(|row| &SUDOKU[9 * row..][..9]));
    let cells =
        |row: &&str| Vec::from_iter(row.chars().map(String::from)).join("\t").replace('.', "");
    for text in [
        SUDOKU.replace('.', "x"),
        format!("A name that is a good deal longer than most, by somebody {SUDOKU}"),
        format!("# from https://example.org/list\n{SUDOKU}"),
        format!("https://example.org/solver?bd={}", SUDOKU.replace('.', "0")),
        Vec::from_iter(rows.iter().map(cells)).join("\n"),
    ] {
        let puzzle = Puzzle::open(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(puzzle.write(Format::Digits).unwrap(), SUDOKU);
    }
    for other in [&SUDOKU.replace('.', "o"), "https://puzz.link/p?slither/2/1/33"] {
        assert!(read_sudokus(&format!("{SUDOKU}\n{other}\n{SUDOKU}")).is_err(), "{other}");
        assert!(Puzzle::open(&format!("{SUDOKU}\n{other}")).is_err(), "{other}");
    }
}

#[test]
fn an_address_of_the_workbench_holds_a_link_or_a_file() {
    let board = Puzzle::open("slither/2/1/33").unwrap().board;
    for held in [
        "play/slither/2/1/33",
        "set/https://puzz.link/p?slither/2/1/33",
        "solve/pzprv3%0Aslither%0A1%0A2%0A3%203",
    ] {
        assert_eq!(Puzzle::open(&format!("https://example.org/a/#{held}\n")).unwrap().board, board);
    }
}
