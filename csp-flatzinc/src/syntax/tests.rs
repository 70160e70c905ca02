//! A seeded mutation fuzzer: whatever the text, loading it gives a model or an error.
//!
//! `CSP_ROUNDS=100 cargo test -p csp-flatzinc mutated` searches for longer.

use fastrand::Rng;

use super::parse;
use crate::floats;
use crate::names::Names;
use crate::ranges::Ranges;
use crate::translate::{Settings, translate};

const SAMPLE: &str = r#"% every kind of item
predicate csp_circuit ( array [ int ] of var int : x , int : first ) ;
int : n = 0x1f ; bool : t = true ; float : f = -1.5e-3 ; set of int : s = { 3 , 1 , 2 } ;
array [ 1 .. 2 ] of int : w = [ 2 , -3 ] ;
array [ 1 .. 2 ] of set of int : ss = [ 1 .. 2 , s ] ;
var 1 .. 3 : x :: output_var ; var { 1 , 5 } : y ; var int : z :: is_defined_var ; var int : u ;
var bool : b ; var 0 .. 2 : alias = x ;
array [ 1 .. 2 ] of var int : a :: output_array ( [ 1 .. 1 , 0 .. 1 ] ) = [ x , 2 ] ;
constraint int_lin_eq ( w , [ u , z ] , n ) :: domain :: mzn_constraint_name ( "é\"" ) ;
constraint int_le_reif ( a [ 1 ] , y , b ) ; constraint bool2int ( b , u ) ;
constraint bool_clause ( [ b , t ] , [ b ] ) ; constraint set_in ( y , s ) ;
constraint int_pow ( u , 3 , z ) ; constraint int_times ( u , z , y ) ;
constraint array_var_int_element ( x , a , z ) ; constraint csp_table_int ( a , [ 1 , 2 ] ) ;
constraint csp_regular ( a , 1 , 2 , [ 1 , 0 ] , 1 , 1 .. 1 ) ; constraint csp_circuit ( a , 1 ) ;
constraint csp_inverse ( a , 1 , a , 1 ) ; constraint fzn_cumulative ( a , w , a , 2 ) ;
var 0.0 .. 9.5 : g ; var float : h ; constraint int2float ( x , g ) ; constraint float_sqrt ( g , h ) ;
constraint float_lin_le_reif ( [ 0.5 , f ] , [ g , h ] , 2.0 , b ) :: defines_var ( b ) ;
solve :: seq_search ( [ int_search ( a , first_fail , indomain_min ) ] ) :: restart_luby ( 2 )
minimize z ;"#;

const ODDITIES: [&str; 12] = [
    "4611686018427387904",
    "-4611686018427387904",
    "0",
    "-",
    ".",
    "\"",
    "\\",
    "%",
    "é",
    "1e",
    "[]",
    "{}",
];

fn mutant(rng: &mut Rng) -> String {
    let original: Vec<_> = SAMPLE.split(' ').collect();
    let mut words = original.clone();
    let is_number = |word: &str| word.parse::<i64>().is_ok();
    for _ in 0..rng.usize(1..4) {
        let at = rng.usize(..words.len());
        let other = original[rng.usize(..original.len())];
        match rng.u8(..8) {
            0 => _ = words.remove(at),
            1 => words.insert(at, other),
            2 => words[at] = other,
            3 => words[at] = rng.choice(ODDITIES).unwrap(),
            // Another number or name often still parses, and so reaches the later stages.
            4 | 5 => {
                if let Some(word) = words[at..].iter_mut().find(|word| is_number(word)) {
                    *word = ODDITIES[rng.usize(..3)];
                }
            }
            _ => {
                let names = ["x", "y", "z", "u"];
                if let Some(word) = words[at..].iter_mut().find(|word| names.contains(word)) {
                    *word = rng.choice(names).unwrap();
                }
            }
        }
    }
    let mut bytes = words.join(" ").into_bytes();
    let at = rng.usize(..bytes.len());
    match rng.u8(..8) {
        0 => bytes[at] = rng.u8(..),
        1 => bytes.truncate(at),
        2 => _ = bytes.remove(at),
        _ => {}
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

#[test]
fn mutated_files_load_or_are_refused_with_a_line() {
    parse(SAMPLE).unwrap();
    let rounds: u64 = std::env::var("CSP_ROUNDS").map_or(3, |rounds| rounds.parse().unwrap());
    let mut loaded = 0;
    for seed in 0..rounds * 1000 {
        let text = mutant(&mut Rng::with_seed(seed));
        match parse(&text) {
            Ok(mut program) => {
                let ranges =
                    floats::eliminate(&mut program).and_then(|it| Ranges::new(&program, &it, true));
                let Ok(ranges) = ranges else { continue };
                let (names, ranges) = (Names::new(&program), &ranges.domains(&program, None));
                assert!(ranges.iter().flatten().all(|range| range.max() != Some(i64::MAX)));
                let settings = Settings { names: Some(&names), ranges, ..Settings::default() };
                loaded += u64::from(translate(&program, settings).is_ok());
            }
            Err(error) => {
                let message = error.to_string();
                let line: usize = message[5..message.find(':').unwrap()].parse().unwrap();
                assert!((1..=text.split(['\n', '\r']).count()).contains(&line), "{message}");
            }
        }
    }
    assert!(loaded > rounds * 50, "too few mutants reach past the parser: {loaded}");
}
