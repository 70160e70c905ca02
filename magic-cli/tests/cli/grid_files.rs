//! Grid files as people type them and spreadsheets save them.

use crate::run::{magic, magic_on};

/// The only square with 8 and 1 at the start of its top row.
const LO_SHU: &str = "8 1 6\n3 5 7\n4 9 2\n";

#[test]
fn every_way_to_write_one_puzzle() {
    for grid in [
        "8 1 .\n. . .\n. . .\n",
        "8 1 0\r\n_ ? 0\r\n.. __ 0",
        "8 1 .\r. . .\r. . .\r",
        "8,1,\n,,\n,,\n",
        "8;1;\n;;\n;;\n",
        "8\t1\t\n\t\t\n\t\t\n",
        "8|1|\n||\n||\n",
        "8,\t1,\t.\n.,\t.,\t.\n.,\t.,\t.\n",
        "\t8 1 .\n\t. . .\n\t. . .\t\n",
        "\"8\",\"1\",\"\"\n\"\",\"\",\"\"\n\"\",\"\",\"\"\n",
        "8.0,1.0,\n,,\n,,2.0\n",
        "\u{feff}Puzzle 3\n\n8 1 .\n\n. . .\n\n. . .\n\n",
        "Lo Shu,,\n,,\n8,1,\n,,\n,,2\n,,\n,,\n",
        "sep=;\nA;B;C\n8;1;\n;;\n;;\n",
        "8,1,\n,,\n3,,\n,,\n4,,\n",
        "8,1,6,\n3,,7,\n,,2,\n",
        ",8,1,6\n,3,,7\n,,,2\n",
        "```\n8 1 .\n. . .\n. . .\n```\n",
        "Puzzle 3,,\n8,1,\n,,\n,,\n",
        "3\n8 1 .\n. . .\n. . .\n",
        "#\n# from a book\n8 1 .\n. . .\n. . .\n# page 12\n",
        "| 8 | 1 |   |\n|---|---|---|\n|   |   |   |\n|   |   |   |\n",
        "+---+---+---+\n| 8 | 1 | . |\n+---+---+---+\n| . | . | . |\n+---+---+---+\n| . | . | . |\n+---+---+---+\n",
        "８　１　？\n？　？　？\n？\u{a0}？\u{200b} ？\n",
    ] {
        let run = magic_on("solve --all", grid);
        assert_eq!(run.out, LO_SHU, "{grid:?}: {run:?}");
    }
    let utf16: Vec<u8> =
        "\u{feff}8\t1\t\r\n\t\t\r\n\t\t\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(magic_on("solve --all", utf16).answer(), LO_SHU);
}

#[test]
fn a_line_of_separators_keeps_its_place() {
    assert_eq!(magic_on("solve --all", ",,\n,,\n4,9,\n").answer(), LO_SHU);
    assert_eq!(magic_on("count", ",,\n,,\n,,\n").answer(), "8\n");
    assert_eq!(magic_on("count", "1,,,\n,,,\n,,,\n,,,\n").answer(), "416\n");
}

#[test]
fn zero_is_a_number_when_it_is_one_of_the_values() {
    assert_eq!(magic_on("count", ". 0 .\n. . .\n. . .").answer(), "8\n");
    assert_eq!(magic_on("count --values 0..8", ". 0 .\n. . .\n. . .").answer(), "2\n");
}

#[test]
fn mistakes_are_named_with_their_place() {
    for (grid, words) in [
        ("8 1 6\n3 5\n4 9 2\n", &["line 2", "2 cells", "expected 3"][..]),
        ("8 1\n3 5 7\n4 9 2\n", &["line 1", "2 cells"]),
        ("8 1 6\n3 S 7\n4 9 2\n", &["line 2, cell 2", "\"S\""]),
        ("8 l 6\n3 5 7\n4 9 2\n", &["line 1, cell 2", "\"l\""]),
        ("8,l,6\n3,5,7\n,,\n", &["line 1, cell 2", "\"l\""]),
        ("8 1 6\n3 5.5 7\n4 9 2\n", &["line 2, cell 2"]),
        ("n/a,3,,\n,,,\n,6,7,\n4,,,\n", &["line 1, cell 1", "n/a"]),
        ("16 or so\t\t\t\n\t\t\t\n\t6\t7\t\n4\t\t\t\n", &["line 1, cell 2", "\"or\""]),
        ("#REF!,,,\n,,,\n,6,7,\n4,,,\n", &["line 1, cell 1", "#REF!"]),
        ("8..\n.5.\n...\n", &["line 1, cell 1", "put spaces between cells"]),
        ("16..13\n.11..\n..7.\n....\n", &["line 1, cell 1", "put spaces between cells"]),
        ("Lo Shu\n8..\n.5.\n...\n", &["line 2, cell 1", "put spaces between cells"]),
        ("8xx\nx5x\n...\n", &["line 1, cell 1", "put spaces between cells"]),
        ("816\n357\n492\n", &["3 rows of 1 cell", "put spaces between cells"]),
        ("8 x x\nx 5 x\n. . .\n", &["line 1, cell 2", "\"x\""]),
        ("Puzzle number 3\n8 x x\nx 5 x\n. . .\n", &["line 2, cell 2", "\"x\""]),
        ("8 1 6\n3 5 7\n", &["2 rows of 3 cells"]),
        (",,\n,,\n3,5,7\n,,\n", &["unclear which"]),
        ("8 . .\n. . 8\n. . .\n", &["8 is given twice", "row 1, column 1", "row 2, column 3"]),
        (". . .\n. . .\n. 10 .\n", &["row 3, column 2", "10", "1 to 9"]),
        ("", &["no grid"]),
        (&format!("{}\n", ". ".repeat(33)).repeat(33), &["order 33"]),
    ] {
        let run = magic_on("solve", grid);
        run.ends(1, words);
        run.ends(1, &["grid.txt"]);
    }
}

#[test]
fn mistakes_in_flags_are_named() {
    for (flags, words) in [
        ("", &["<GRID|--order <N>>"][..]),
        ("--order 0", &["1 to 32"]),
        ("--order 33", &["1 to 32"]),
        ("--order 99999999999", &["1 to 32"]),
        ("--order 3 --given 4,1=1", &["row 4, column 1", "outside"]),
        ("--order 3 --given 1,1=0", &["--given 1,1=0", "1 to 9"]),
        ("--order 3 --given 1,1=2 --given 1,1=4", &["both 2 and 4"]),
        ("--order 3 --given 1=2", &["ROW,COL=VALUE"]),
        ("--order 5 --rules blocks", &["blocks", "order 4"]),
        ("--order 5 --rules most-perfect", &["most-perfect", "even"]),
        ("--order 4 --rules panmagic", &["pandiagonal"]),
        ("--order 3 --values 1..8", &["8 values", "needs 9"]),
        ("--order 3 --values 1..8,8", &["8 more than once"]),
        ("--order 3 --values 9..1", &["backwards"]),
        ("--order 3 --values 1..9000000000000000000", &["more than 1024"]),
        ("--order 1 --values -9223372036854775808", &["too large"]),
        ("--order 3 --time-limit soon", &["seconds"]),
        ("--order 3 --threads 0", &["--threads", "expected 1 or more"]),
        ("--order 3 --limit 0", &["--limit", "expected 1 or more"]),
    ] {
        magic(&format!("solve {flags}")).ends(1, words);
    }
    magic_on("solve --order 4", LO_SHU).ends(1, &["order 3", "--order"]);
}
