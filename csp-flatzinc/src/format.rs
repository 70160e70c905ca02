//! Turns a solution into FlatZinc's output format.

use std::io::Write;
use std::mem;

use crate::program::{Output, Term, Type};

/// The text of a solution with gaps for the values. `V` is whatever names a variable.
pub struct Format<V> {
    runs: Vec<Run<V>>,
    tail: Vec<u8>,
}

/// Fixed text, then the comma-separated values of at least one variable.
struct Run<V> {
    lead: Vec<u8>,
    kind: Type,
    variables: Vec<V>,
}

const COMMA: &[u8] = b", ";

impl<V: Copy> Format<V> {
    pub fn new(outputs: &[Output], variable: impl Fn(usize) -> V) -> Self {
        let (mut runs, mut text) = (Vec::<Run<V>>::new(), Vec::new());
        for &Output { name, kind, ref dimensions, ref terms } in outputs {
            // Writing to a vector cannot fail.
            _ = write!(text, "{name} = ");
            if !dimensions.is_empty() {
                _ = write!(text, "array{}d(", dimensions.len());
                dimensions.iter().for_each(|(first, last)| _ = write!(text, "{first}..{last}, "));
                text.push(b'[');
            }
            for (position, &term) in terms.iter().enumerate() {
                if position > 0 {
                    text.extend(COMMA);
                }
                match (term, runs.last_mut()) {
                    (Term::Constant(value), _) => {
                        push_all(&mut text, kind, [value].into_iter());
                        text.truncate(text.len() - COMMA.len());
                    }
                    (Term::Variable(index), Some(run)) if text == COMMA => {
                        run.variables.push(variable(index));
                        text.clear();
                    }
                    (Term::Variable(index), _) => {
                        let variables = vec![variable(index)];
                        runs.push(Run { lead: mem::take(&mut text), kind, variables });
                    }
                    (Term::Not(_), _) => unreachable!("FlatZinc cannot write a negation"),
                }
            }
            text.extend(if dimensions.is_empty() { &b";\n"[..] } else { b"]);\n" });
        }
        text.extend(b"----------\n");
        Self { runs, tail: text }
    }

    /// The variables that are shown, in order.
    pub fn variables(&self) -> impl Iterator<Item = V> {
        self.runs.iter().flat_map(|run| run.variables.iter().copied())
    }

    /// Appends a solution and its closing line to `text`.
    pub fn write(&self, text: &mut Vec<u8>, value: impl Fn(V) -> i64) {
        for run in &self.runs {
            text.extend_from_slice(&run.lead);
            for variables in run.variables.chunks(CHUNK) {
                push_all(text, run.kind, variables.iter().map(|&variable| value(variable)));
            }
            text.truncate(text.len() - COMMA.len());
        }
        text.extend_from_slice(&self.tail);
    }
}

/// Text padded to one word, whose last byte is its length: copying it needs no loop or branch.
type Padded = [u8; 8];

static BOOLEANS: [Padded; 2] = [*b"false, \x07", *b"true,  \x06"];

static SMALL_INTEGERS: [Padded; 1000] = {
    let mut table = [[0; 8]; 1000];
    let mut n = 0;
    while n < table.len() {
        let [a, b, c] = [b'0' + (n / 100) as u8, b'0' + (n / 10 % 10) as u8, b'0' + (n % 10) as u8];
        table[n] = match n {
            0..10 => [c, b',', b' ', 0, 0, 0, 0, 3],
            10..100 => [b, c, b',', b' ', 0, 0, 0, 4],
            _ => [a, b, c, b',', b' ', 0, 0, 5],
        };
        n += 1;
    }
    table
};

/// So many values are put together on the stack, where no store waits for the length of a vector.
const CHUNK: usize = 32;

/// Appends at most a chunk of values, each with a comma.
#[inline]
fn push_all(text: &mut Vec<u8>, kind: Type, values: impl Iterator<Item = i64>) {
    let table = match kind {
        Type::Bool => &BOOLEANS[..],
        Type::Int => &SMALL_INTEGERS,
        Type::Float => &[],
    };
    let (mut chunk, mut end) = ([0; CHUNK * size_of::<Padded>()], 0);
    for value in values {
        if let Some(padded) = usize::try_from(value).ok().and_then(|at| table.get(at)) {
            chunk[end..end + padded.len()].copy_from_slice(padded);
            end += usize::from(padded[7]);
        } else {
            text.extend_from_slice(&chunk[..std::mem::take(&mut end)]);
            push_unlisted(text, kind, value);
        }
    }
    text.extend_from_slice(&chunk[..end]);
}

/// It stands apart so that the common case is short enough to be inlined.
#[inline(never)]
fn push_unlisted(text: &mut Vec<u8>, kind: Type, value: i64) {
    match kind {
        Type::Float => _ = write!(text, "{:?}", f64::from_bits(value as u64)),
        _ => text.extend_from_slice(itoa::Buffer::new().format(value).as_bytes()),
    }
    text.extend_from_slice(COMMA);
}
