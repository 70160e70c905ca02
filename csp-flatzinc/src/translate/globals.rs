//! The native globals. Each is one row here, from which `--register` writes its declaration. One
//! that is named `csp_` takes other arguments than MiniZinc's, and a file in `mznlib` calls it.

use csp_core::{self as csp, Automaton, Condition, Constraint, Expr, Rectangle, Task};

use super::arguments::{Arguments, Result, require};
use super::graphs::{area, subgraph};
use crate::program::Type::{self, Bool, Int};
use crate::program::bounds_of;

/// Takes a predicate's arguments in order, and states it.
pub type Builder = fn(&mut Arguments) -> Result<Constraint>;

/// How MiniZinc spells each kind of argument.
#[rustfmt::skip]
macro_rules! kind {
    (int) => { "var int" };
    (ints) => { "array[int] of var int" };
    (bools) => { "array[int] of var bool" };
    (fixed_int) => { "int" };
    (fixed_ints) => { "array[int] of int" };
    (fixed_bools) => { "array[int] of bool" };
    (set) => { "set of int" };
}

macro_rules! globals {
    ($($name:ident($($kind:ident),*) => $builder:expr,)*) => {
        /// Each predicate, and the types of its arguments.
        pub const SIGNATURES: &[(&str, &[&str])] = &[$((stringify!($name), &[$(kind!($kind)),*])),*];

        pub fn global(name: &str) -> Option<Builder> {
            Some(match name {
                $(stringify!($name) => $builder,)*
                crate::floats::TEST => |a| Ok(csp::custom(a.ints()?, a.test()?)),
                _ => return None,
            })
        }
    };
}

globals! {
    fzn_all_different_int(ints) => |a| Ok(csp::all_different(a.ints()?)),
    fzn_alldifferent_except(ints, set) => |a| Ok(csp::all_different_except(a.ints()?, a.set()?)),
    csp_area(fixed_ints, fixed_ints, bools) => area,
    csp_bin_packing(ints, ints, fixed_ints, fixed_int) => bin_packing,
    csp_circuit(ints, fixed_int) => circuit,
    csp_connected(fixed_ints, fixed_ints, bools, bools) => |a| subgraph(a, csp::graph::connected_by_edges),
    csp_subcircuit(ints, fixed_int) => |a| Ok(csp::subcircuit(from_zero(a.ints()?, a.fixed_int()?))),
    csp_tree(fixed_ints, fixed_ints, bools, bools) => |a| subgraph(a, csp::graph::tree),
    fzn_cumulative(ints, ints, ints, int) => cumulative,
    csp_cumulative_opt(ints, ints, ints, bools, int) => cumulative_opt,
    fzn_disjunctive(ints, ints) => |a| Ok(csp::disjunctive(tasks(a)?)),
    csp_global_cardinality(ints, fixed_ints, ints) => global_cardinality,
    csp_inverse(ints, fixed_int, ints, fixed_int) => inverse,
    fzn_lex_less_bool(bools, bools) => |a| Ok(csp::lex_less(a.array(Bool)?, a.array(Bool)?)),
    fzn_lex_less_int(ints, ints) => |a| Ok(csp::lex_less(a.ints()?, a.ints()?)),
    fzn_lex_lesseq_bool(bools, bools) => |a| Ok(csp::lex_at_most(a.array(Bool)?, a.array(Bool)?)),
    fzn_lex_lesseq_int(ints, ints) => |a| Ok(csp::lex_at_most(a.ints()?, a.ints()?)),
    csp_no_overlap(ints, ints, ints, ints) => no_overlap,
    csp_regular(ints, fixed_int, fixed_int, fixed_ints, fixed_int, set) => regular,
    csp_table_bool(bools, fixed_bools) => |a| table(a, Bool),
    csp_table_int(ints, fixed_ints) => |a| table(a, Int),
}

fn from_zero(indices: Vec<Expr>, first: i64) -> impl Iterator<Item = Expr> {
    indices.into_iter().map(move |index| index - first)
}

fn bin_packing(a: &mut Arguments) -> Result<Constraint> {
    let (loads, bins, weights, first) = (a.ints()?, a.ints()?, a.fixed_array(Int)?, a.fixed_int()?);
    require(weights.len() == bins.len(), || "a weight for each item".to_owned())?;
    Ok(csp::bin_packing(from_zero(bins, first).zip(weights), loads))
}

fn no_overlap(a: &mut Arguments) -> Result<Constraint> {
    let xs = a.ints()?;
    let (ys, widths, heights) =
        (a.array_of(xs.len(), Int)?, a.array_of(xs.len(), Int)?, a.array_of(xs.len(), Int)?);
    let rectangle = |it: usize| Rectangle::new(&xs[it], &ys[it], &widths[it], &heights[it]);
    Ok(csp::no_overlap((0..xs.len()).map(rectangle)))
}

fn circuit(a: &mut Arguments) -> Result<Constraint> {
    let (successors, first) = (a.ints()?, a.fixed_int()?);
    // In MiniZinc no node is its own successor, not even a lone one.
    let is_lone = successors.len() == 1;
    Ok(if is_lone {
        Condition::from(false).into()
    } else {
        csp::circuit(from_zero(successors, first))
    })
}

fn tasks(a: &mut Arguments) -> Result<Vec<Task>> {
    let starts = a.ints()?;
    let durations = a.array_of(starts.len(), Int)?;
    Ok(starts.into_iter().zip(durations).map(|(start, length)| Task::new(start, length)).collect())
}

fn cumulative(a: &mut Arguments) -> Result<Constraint> {
    let tasks = tasks(a)?;
    let (demands, capacity) = (a.array_of(tasks.len(), Int)?, a.int()?);
    if tasks.is_empty() {
        return Ok(Condition::from(true).into());
    }
    Ok(csp::cumulative(tasks.into_iter().zip(demands), capacity))
}

fn cumulative_opt(a: &mut Arguments) -> Result<Constraint> {
    let starts = a.ints()?;
    let (durations, demands) = (a.array_of(starts.len(), Int)?, a.array_of(starts.len(), Int)?);
    let (presences, capacity) = (a.truths()?, a.int()?);
    require(presences.len() == starts.len(), || "a Boolean for each task".to_owned())?;
    let tasks = starts.into_iter().zip(durations).zip(presences);
    let tasks =
        tasks.map(|((start, duration), presence)| Task::optional(start, duration, presence));
    Ok(csp::cumulative(tasks.zip(demands), capacity))
}

fn global_cardinality(a: &mut Arguments) -> Result<Constraint> {
    let (items, values) = (a.ints()?, a.fixed_array(Int)?);
    let counts = a.array_of(values.len(), Int)?;
    Ok(csp::global_cardinality(items, values.into_iter().zip(counts)))
}

fn inverse(a: &mut Arguments) -> Result<Constraint> {
    let (forward, forward_first) = (a.ints()?, a.fixed_int()?);
    let (backward, backward_first) = (a.ints()?, a.fixed_int()?);
    Ok(csp::inverse(from_zero(forward, backward_first), from_zero(backward, forward_first)))
}

/// States and symbols count from 1; `next` has a row for each state, and state 0 rejects.
fn regular(a: &mut Arguments) -> Result<Constraint> {
    let (word, states, symbols) = (a.ints()?, a.fixed_int()?, a.fixed_int()?);
    let (next, start, accepting) = (a.fixed_array(Int)?, a.fixed_int()?, a.set()?);
    let full = symbols > 0 && states.checked_mul(symbols) == i64::try_from(next.len()).ok();
    require(full, || "a transition for each state and symbol".to_owned())?;
    let known = next.iter().all(|to| (0..=states).contains(to))
        && (1..=states).contains(&start)
        && bounds_of(accepting).is_none_or(|(min, max)| min >= 1 && max <= states);
    require(known, || format!("its states to lie in 1..{states}"))?;

    let live = (0..).zip(next).filter(|&(_, to)| to != 0);
    let steps = live.map(|(at, to)| ((at / symbols + 1) as usize, at % symbols + 1, to as usize));
    let accepting = accepting.iter().map(|state| state as usize);
    Ok(csp::regular(word, &Automaton::new(start as usize, steps, accepting)))
}

fn table(a: &mut Arguments, kind: Type) -> Result<Constraint> {
    let (items, rows) = (a.array(kind)?, a.fixed_array(kind)?);
    let width = items.len();
    require(width > 0, || "at least one variable".to_owned())?;
    require(rows.len() % width == 0, || format!("whole rows of {width} values"))?;
    Ok(csp::table(items, rows.chunks(width)))
}
