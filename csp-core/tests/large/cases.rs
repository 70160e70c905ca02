//! Models that are far smaller than the search for them: `n` operands with `n` values each, or, of
//! a constraint that is cheap, very many. Each has a solution.

use csp_core::graph::{self, Graph, Grid};
use csp_core::*;

/// Posts the constraints for a size, and gives a variable to maximise.
type Build = fn(&mut Model, usize) -> IntVar;

/// So many times the size, for a constraint whose cost grows only with its operands.
const LONG: usize = 20;

/// A name has each constructor that the case is for as a word.
pub const CASES: &[(&str, Build)] = &[
    ("no constraint", |model, n| model.int_var_vec(5 * LONG * n, 0..=1)[0]),
    ("a small model with a deep search", |model, _| {
        let xs = model.int_var_vec(2_000, 0..30);
        xs.windows(2).for_each(|it| _ = model.post(it[0].differs_from(it[1])));
        xs[0]
    }),
    ("a long sum", |model, n| {
        over(model, LONG * n, 100, |xs| sum(xs).equals(50 * xs.len() as i64).into())
    }),
    ("a long objective over a long sum", |model, n| {
        let (xs, cost) = (model.int_var_vec(4 * n, 0..100), model.int_var(0..1 << 40));
        model.post(sum(&xs).equals(50 * xs.len() as i64));
        model.post(sum(xs.iter().zip(0..).map(|(&x, place)| (1 + place % 7) * x)).equals(cost));
        cost
    }),
    ("short sums by domain", |model, n| {
        chain(model, n, 0..120, |x, y, z| {
            Constraint::from((x + y).equals(z)).with_consistency(Consistency::Domain)
        })
    }),
    ("disequalities on wide domains", |model, n| {
        let xs = model.int_var_vec(n, 0..8_000);
        xs[1..].iter().for_each(|&x| _ = model.post((3 * xs[0]).differs_from(x)));
        model.post(element(&xs[2..], xs[0], xs[1]));
        xs[0]
    }),
    ("iff and is_in", |model, n| {
        let (xs, flag) = (model.int_var_vec(n / 4, 0..8_000), model.bool_var());
        let ends = Domain::from([0, 1, 7_998, 7_999]);
        xs.iter().for_each(|x| _ = model.post((!flag).iff(x.is_in(ends.clone()))));
        flag.var()
    }),
    ("implies", |model, n| {
        let (xs, flag) = (model.int_var_vec(LONG * n, 0..=1), model.bool_var());
        let apart = xs.iter().zip(0..).map(|(&x, place)| x + 2 * place);
        model.post(flag.implies(all_different(apart)));
        flag.var()
    }),
    ("implies a constraint on fixed operands", |model, n| {
        let ([tasks, areas], side) = (model.bool_vars(), (6 * n).isqrt());
        let starts = 0..4 * n as i64;
        model.post(tasks.implies(disjunctive(starts.map(|start| Task::new(start, 1)))));
        let sizes = vec![(side * side) as i64; side * side];
        model.post(areas.implies(graph::regions_by_size(&Grid::new(side, side), sizes)));
        tasks.var()
    }),
    ("clause", |model, n| {
        let flags = model.bool_var_vec(LONG * n);
        flags.windows(3).for_each(|it| _ = model.post(clause([it[0], !it[1], it[2]])));
        flags[0].var()
    }),
    ("clause of conditions", |model, n| {
        over(model, LONG * n, n, |xs| clause(xs.iter().map(|x| x.is_in([3, 5, 9]))))
    }),
    ("parity", |model, n| {
        let flags = model.bool_var_vec(LONG * n);
        model.post(parity(&flags, true));
        flags[0].var()
    }),
    ("all_different", |model, n| over(model, n, n, |xs| all_different(xs))),
    ("all_different by domain", |model, n| {
        let stairs = |xs: &[IntVar]| all_different(xs.iter().zip(0..).map(|(&x, place)| x + place));
        over(model, n, n / 2, |xs| stairs(xs).with_consistency(Consistency::Domain))
    }),
    ("all_different of scattered values", |model, n| {
        let xs: Vec<_> = (0..n as i64)
            .map(|it| {
                model.int_var(Domain::from_ranges([it..=it + n as i64 / 2, 1 << 40..=1 << 40]))
            })
            .collect();
        model.post(all_different(&xs));
        xs[0]
    }),
    ("all_different_except", |model, n| over(model, n, n / 2, |xs| all_different_except(xs, [0]))),
    ("count", |model, n| over(model, LONG * n, 60, |xs| count(&xs[2..], xs[0], xs[1]))),
    ("global_cardinality", |model, n| {
        over(model, n, n, |xs| global_cardinality(xs, (0..n as i64).map(|it| (it, 1))))
    }),
    ("global_cardinality of one value many times", |model, n| {
        over(model, 2 * n, n, |xs| {
            global_cardinality(&xs[..n], xs[n..].iter().map(|total| (0, total)))
        })
    }),
    ("inverse", |model, n| over(model, 2 * n, n, |xs| inverse(&xs[..n], &xs[n..]))),
    ("inverse many times", |model, n| {
        let xs = model.int_var_vec(n, 0..200);
        xs.windows(400).step_by(10).for_each(|it| _ = model.post(inverse(&it[..200], &it[200..])));
        xs[0]
    }),
    ("circuit", |model, n| over(model, n, n, |xs| circuit(xs))),
    ("circuit on a ring", |model, n| ring(model, 4 * n, |xs| circuit(xs))),
    ("subcircuit", |model, n| over(model, n, n, |xs| subcircuit(xs))),
    ("subcircuit on a ring", |model, n| ring(model, 4 * n, |xs| subcircuit(xs))),
    ("connected", |model, n| shape(model, n, |grid, nodes, _| graph::connected(grid, nodes))),
    ("connected_by_edges", |model, n| {
        shape(model, n, |grid, nodes, edges| graph::connected_by_edges(grid, nodes, edges))
    }),
    ("single_loop", |model, n| {
        shape(model, n, |grid, nodes, edges| graph::single_loop(grid, nodes, edges))
    }),
    ("path", |model, n| {
        shape(model, n, |grid, nodes, edges| graph::path(grid, nodes, edges, 0, nodes.len() - 1))
    }),
    ("tree", |model, n| shape(model, n, |grid, nodes, edges| graph::tree(grid, nodes, edges))),
    ("regions", |model, n| regions(model, (6 * n).isqrt(), (6 * n).isqrt())),
    ("regions of few operands", |model, _| regions(model, 80, 1_600)),
    ("regions_by_size", |model, n| {
        let side = (6 * n).isqrt();
        over(model, side * side, n, |xs| graph::regions_by_size(&Grid::new(side, side), xs))
    }),
    ("minimum", |model, n| over(model, LONG * n, n, |xs| minimum(&xs[1..], xs[0]))),
    ("maximum", |model, n| over(model, LONG * n, n, |xs| maximum(&xs[1..], xs[0]))),
    ("abs", |model, n| chain(model, LONG * n, -1_000..1_000, |x, y, _| abs(x, y))),
    ("times", |model, n| chain(model, LONG * n, -1_000..1_000, times)),
    ("div", |model, n| chain(model, LONG * n, -1_000..1_000, div)),
    ("modulo", |model, n| chain(model, LONG * n, -1_000..1_000, |x, y, z| modulo(x, y, z - 1))),
    ("pow", |model, n| chain(model, LONG * n, -1_000..1_000, pow)),
    ("table", |model, n| over(model, 30, n, |xs| table(xs, rows(4 * n, xs.len(), n)))),
    ("table of far values", |model, n| {
        chain(model, n, 0..8_000, |x, y, z| table([x, y, z], [[0; 3], [4_000; 3], [7_999; 3]]))
    }),
    ("table of pairs", |model, n| {
        chain(model, n, 0..40, |x, y, _| table([x, y], rows(400, 2, 40)))
    }),
    ("forbidden", |model, n| over(model, 30, n, |xs| forbidden(xs, rows(4 * n, xs.len(), n)))),
    ("element of variables", |model, n| {
        over(model, LONG * n, LONG * n, |xs| element(&xs[2..], xs[0], xs[1]))
    }),
    ("element of numbers", |model, n| {
        let numbers = rows(1, 4 * n, 4 * n).remove(0);
        chain(model, 40, 0..4 * n as i64, |x, y, _| element(&numbers, x, y))
    }),
    ("lex_less", |model, n| {
        over(model, LONG * n, n, |xs| lex_less(&xs[..xs.len() / 2], &xs[xs.len() / 2..]))
    }),
    ("lex_at_most", |model, n| {
        over(model, LONG * n, n, |xs| lex_at_most(&xs[..xs.len() / 2], &xs[xs.len() / 2..]))
    }),
    ("regular", |model, n| counter(model, 4 * n, 4 * n)),
    ("regular of a shorter word", |model, n| counter(model, n, n)),
    ("disjunctive", |model, n| {
        over(model, 4 * n, 16 * n, |xs| disjunctive(xs.iter().map(|x| Task::new(x, 3))))
    }),
    ("disjunctive many times", |model, n| {
        let xs = model.int_var_vec(n, 0..1_000);
        xs.windows(60)
            .step_by(6)
            .for_each(|it| _ = model.post(disjunctive(it.iter().map(|x| Task::new(x, 3)))));
        xs[0]
    }),
    ("disjunctive_with_setups", |model, n| {
        let count = 6 * n.isqrt();
        let setups =
            (0..count as i64).map(|a| Vec::from_iter((0..count as i64).map(|b| (a * 7 + b) % 5)));
        let starts = model.int_var_vec(count, 0..8 * count as i64);
        model.post(disjunctive_with_setups(starts.iter().map(|x| Task::new(x, 3)), setups));
        starts[0]
    }),
    ("no_overlap", |model, n| {
        over(model, 4 * n, 4 * n.isqrt(), |xs| {
            no_overlap(xs.chunks(2).map(|it| Rectangle::new(it[0], it[1], 2, 3)))
        })
    }),
    ("bin_packing", |model, n| {
        let loads = model.int_var_vec(n, 0..=9);
        over(model, 2 * n, n, |xs| bin_packing(xs.iter().zip((2..=5).cycle()), &loads))
    }),
    ("routes and routes_with_capacity", |model, n| {
        let ends = (1..=n)
            .flat_map(|stop| [(0, stop), (stop, 0), (stop, stop % n + 1), (stop % n + 1, stop)]);
        let arcs = Vec::from_iter(ends.map(|(from, to)| (from, to, model.bool_var())));
        model.post(routes_with_capacity(arcs.iter().copied(), vec![2; n + 1], 99));
        arcs[0].2.var()
    }),
    ("cumulative", |model, n| {
        let task = |(x, place): (&IntVar, i64)| (Task::new(x, 1 + place % 7), 1 + place % 3);
        over(model, 4 * n, 8 * n, |xs| cumulative(xs.iter().zip(0..).map(task), 5))
    }),
    ("predicate", |model, n| chain(model, n, 0..60_000, |x, _, _| predicate([x], |[x]| x != 7))),
    ("predicate_slice", |model, n| {
        over(model, LONG * n, 2, |xs| predicate_slice(xs, |values| values[0] == 1))
    }),
    ("custom", |model, n| over(model, n, n, |xs| custom(xs, Even))),
    ("short rules with large automata", |model, n| {
        let is_allowed = |[x, y, z]: [i64; 3]| (1 + x + 48 * y) >> (z % 12) & 1 == 0 || z >= 12;
        chain(model, n / 10, 0..48, |x, y, z| predicate([x, y, z], is_allowed))
    }),
];

/// One constraint on so many variables with so many values.
fn over(
    model: &mut Model,
    vars: usize,
    values: usize,
    build: impl Fn(&[IntVar]) -> Constraint,
) -> IntVar {
    let xs = model.int_var_vec(vars, 0..values as i64);
    model.post(build(&xs));
    xs[0]
}

/// A constraint on each three neighbours in a row.
fn chain(
    model: &mut Model,
    vars: usize,
    values: std::ops::Range<i64>,
    build: impl Fn(IntVar, IntVar, IntVar) -> Constraint,
) -> IntVar {
    let xs = model.int_var_vec(vars, values);
    xs.windows(3).for_each(|it| _ = model.post(build(it[0], it[1], it[2])));
    xs[0]
}

/// Each node may lead to one of the next twenty.
fn ring(model: &mut Model, nodes: usize, build: impl Fn(&[IntVar]) -> Constraint) -> IntVar {
    let next = |node| Domain::from_iter((1..=20).map(|step| ((node + step) % nodes) as i64));
    let xs: Vec<_> = (0..nodes).map(|node| model.int_var(next(node))).collect();
    model.post(build(&xs));
    xs[0]
}

/// Chosen nodes and edges of a grid, with two corners among them.
fn shape(
    model: &mut Model,
    n: usize,
    build: impl Fn(&Graph, &[BoolVar], &[BoolVar]) -> Constraint,
) -> IntVar {
    let grid = Grid::new((6 * n).isqrt(), (6 * n).isqrt());
    let [nodes, edges] = [grid.node_count(), grid.edges().len()].map(|it| model.bool_var_vec(it));
    model.post(build(&grid, &nodes, &edges));
    model.post(clause([nodes[0]]));
    model.post(clause([nodes[nodes.len() - 1]]));
    nodes[1].var()
}

fn regions(model: &mut Model, side: usize, labels: usize) -> IntVar {
    let sizes = vec![(side * side / labels) as i64; labels];
    over(model, side * side, labels, |xs| graph::regions(&Grid::new(side, side), xs, &sizes))
}

/// A word of bits with half as many ones as its automaton has states.
fn counter(model: &mut Model, length: usize, states: usize) -> IntVar {
    let steps = (0..states).flat_map(|state| [(state, 0, state), (state, 1, state + 1)]);
    let automaton = Automaton::new(0, steps, [states / 2]);
    over(model, length, 2, |xs| regular(xs, &automaton))
}

fn rows(count: usize, width: usize, values: usize) -> Vec<Vec<i64>> {
    let mut rng = fastrand::Rng::with_seed(0);
    (0..count).map(|_| (0..width).map(|_| rng.i64(0..values as i64)).collect()).collect()
}

struct Even;

impl Propagator for Even {
    fn is_satisfied(&self, values: &[i64]) -> bool {
        values.iter().all(|value| value % 2 == 0)
    }

    fn propagate(&self, operands: &mut Operands<'_>) -> Result<(), Conflict> {
        (0..operands.len()).try_for_each(|place| operands.retain(place, |_, value| value % 2 == 0))
    }
}
