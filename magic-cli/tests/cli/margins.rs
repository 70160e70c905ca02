//! Grid files with the labels and totals that pandas, R and spreadsheets add.

use crate::run::magic_on;

/// The only square with 8 and 1 at the start of its top row.
const LO_SHU: &str = "8 1 6\n3 5 7\n4 9 2\n";

#[test]
fn a_header_that_counts_the_columns_is_no_row() {
    assert_eq!(magic_on("count", "0,1,2,3\n16,,,\n,,,\n,,,\n,,,\n").answer(), "416\n");
    assert_eq!(magic_on("count", "0,1,2\n,,\n,,\n,,\n").answer(), "8\n");
}

#[test]
fn labels_and_totals_are_left_out() {
    for grid in [
        "0,1,2\n8.0,1.0,\n,,\n,,\n",
        "0,1,2\n8,1,\n,,\n,,\n,,\n",
        "0,1,2,\n8,1,,\n,,,\n,,,\n",
        "1,2,3\n8,1,\n,,\n,,\n",
        "Lo Shu\n1 2 3\n8 1 .\n. . .\n. . .\n",
        ",0,1,2\n0,8,1,\n1,,,\n2,,,\n",
        "   0    1    2\n0  8.0  1.0  NaN\n1  NaN  NaN  NaN\n2  NaN  NaN  NaN\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",8,1,NA\n\"2\",NA,NA,NA\n\"3\",NA,NA,NA\n",
        ",A,B,C\n1,8,1,\n2,,,\n3,,,\n",
        "Lo Shu,,,\n,,,\n,A,B,C\n1,8,1,\n2,,,\n3,,,\n,,,\n",
        "row;a;b;c\n1;8;1;\n2;;;\n3;;;\n",
        ",left,middle,right\n1,8,1,\n2,,,\n3,,,\n",
        "  A B C\n1 8 1 .\n2 . . .\n3 . . .\n",
        "\t1\t2\t3\nA\t8\t1\t\nB\t\t\t\nC\t\t\t\n",
        "|   | 0 | 1 | 2 |\n|--:|--:|--:|--:|\n| 0 | 8 | 1 |   |\n| 1 |   |   |   |\n| 2 |   |   |   |\n",
        "0,8,1,6\n1,,,\n2,,,\n",
        "8,1,6,15\n3,5,7,15\n4,9,2,15\n15,15,15,15\n",
        "8,1,6,15\n3,5,7,15\n4,9,2,15\n15,15,15,45\n",
        "8,1,,9\n,,,0\n,,,0\n8,1,0,\n",
        "8 1 . 15\n. . . 15\n. . . 15\n15 15 15\n",
        "8,1,,15\n,,,15\n,,,15\n",
        "8,1,\n,,\n,,\n15,15,15\n",
        "A,B,C,Total\n8,1,,9\n,,,0\n,,,0\n8,1,0,9\n",
        ",A,B,C,Sum\n1,8,1,,15\n2,,,,15\n3,,,,15\nSum,15,15,15,\n",
    ] {
        let run = magic_on("solve --all", grid);
        assert_eq!(run.out, LO_SHU, "{grid:?}: {run:?}");
    }
}

#[test]
fn givens_that_look_like_labels_or_totals_stay_givens() {
    for (grid, count) in [
        ("1,2,3,4\n,,,\n,,,\n,,,\n", "0\n"),
        ("1,,,\n2,,,\n3,,,\n,,,\n", "0\n"),
        ("0 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n", "7040\n"),
        ("1 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n", "416\n"),
    ] {
        assert_eq!(magic_on("count", grid).out, count, "{grid:?}");
    }
}

#[test]
fn totals_that_are_a_target_fix_the_sum() {
    let grid = ",,,18\n,,,18\n,,,18\n18,18,18,\n";
    assert_eq!(magic_on("count --values 1..10", grid).answer(), "8\n");
    assert_eq!(magic_on("count --values 1..10", ",,\n,,\n,,\n").answer(), "16\n");
    magic_on("solve", grid).ends(2, &["rows of sum 18", "45"]);
    magic_on("solve --sum 15", grid).ends(1, &["totals of 18", "--sum"]);
}

#[test]
fn margins_that_could_be_either_are_named() {
    for (grid, words) in [
        ("1,2,3\n8,,\n,,\n,,\n,,\n", &["line 1", "header or the grid's first row"][..]),
        ("0,8,1,\n1,,,\n2,,,\n", &["line 1", "first column counts the rows"]),
        ("1 2 . 3\n. 4 7 11\n8 . 5 13\n9 6 12 .\n", &["totals or part of the grid"]),
        (",A,B\n1,8,\n2,,\n3,,\n", &["3 rows of 2 cells"]),
        (",A,B,C\n1,8,l,\n2,,,\n3,,,\n", &["line 2, cell 3", "\"l\""]),
    ] {
        magic_on("solve", grid).ends(1, words);
    }
}
