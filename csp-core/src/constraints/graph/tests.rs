use super::*;
use crate::explain::Explanation;
use crate::testing::{Draw, Harness, Strength, narrowed};
use crate::{BoolVar, Domain, Engine, Error, Model, subcircuit};

/// Sparse enough to have bridges, with loops and parallel edges now and then.
fn graph(draw: &mut Draw, most_nodes: u32, most_edges: u32) -> Graph {
    if most_edges >= 7 && draw.one_in(4) {
        return (*Grid::new(most_nodes as usize / 3, 3)).clone();
    }
    let nodes = draw.length(1..=most_nodes);
    let edges = 0..draw.length(0..=most_edges);
    Graph::new(nodes, edges.map(|_| (draw.rng.usize(..nodes), draw.rng.usize(..nodes))))
}

fn booleans(draw: &mut Draw, count: usize) -> Vec<Expr> {
    let boolean =
        |_| if draw.one_in(12) { draw.operand(0..=1) } else { Expr::from(draw.literal()) };
    (0..count).map(boolean).collect()
}

fn harness(strength: Strength, own_reasons: u64) -> Harness {
    let is_adaptive = strength == Strength::Checking;
    Harness { space: 1100, own_reasons, is_adaptive, ..Harness::new(strength) }
}

fn check_with_edges(harness: Harness, build: fn(&Graph, Vec<Expr>, Vec<Expr>) -> Constraint) {
    harness.check(|draw| {
        let graph = graph(draw, 5, 6);
        build(&graph, booleans(draw, graph.node_count()), booleans(draw, graph.edges().len()))
    });
}

#[test]
fn an_area_is_domain_consistent() {
    harness(Strength::Domain, 80).check(|draw| {
        let graph = graph(draw, 9, 11);
        connected(&graph, booleans(draw, graph.node_count()))
    });
}

#[test]
fn connected_edges_are_domain_consistent() {
    check_with_edges(harness(Strength::Domain, 80), connected_by_edges);
}

#[test]
fn loops_paths_and_trees_have_just_their_solutions() {
    check_with_edges(harness(Strength::Checking, 80), single_loop);
    check_with_edges(harness(Strength::Checking, 80), tree);
    check_with_edges(harness(Strength::Checking, 80), |graph, nodes, edges| {
        path(graph, nodes, edges, 0, graph.node_count() / 2)
    });
}

#[test]
fn regions_have_just_their_solutions() {
    harness(Strength::Checking, 80).check(|draw| {
        let graph = graph(draw, 6, 8);
        let count = graph.node_count() as u32;
        let top = draw.rng.i64(0..=1);
        regions(&graph, draw.operands(count..=count, -1..=top), draw.operands(0..=2, 0..=4))
    });
    harness(Strength::Checking, 60).check(|draw| {
        let graph = graph(draw, 6, 8);
        let count = graph.node_count() as u32;
        regions_by_size(&graph, draw.operands(count..=count, 0..=3))
    });
}

#[test]
fn they_can_be_switched_off() {
    harness(Strength::Checking, 0).check(|draw| {
        let graph = graph(draw, 4, 4);
        let (nodes, edges) =
            (booleans(draw, graph.node_count()), booleans(draw, graph.edges().len()));
        let constraint = match draw.rng.u32(..5) {
            0 => single_loop(&graph, nodes, edges),
            1 => tree(&graph, nodes, edges),
            2 => regions(&graph, nodes, [1, 2]),
            3 => regions_by_size(&graph, nodes),
            _ => subcircuit(draw.operands(3..=3, 0..=3)),
        };
        draw.literal().implies(constraint)
    });
}

/// The On-Line Encyclopedia of Integer Sequences: A059525, A140517, A007764 and A007341.
#[test]
fn counts_on_grids_are_the_published_ones() {
    type Build = fn(&Graph, Vec<BoolVar>, Vec<BoolVar>) -> Constraint;
    let count = |side, nodes, edges, build: Build| {
        let mut model = Model::new();
        let (nodes, edges) = (model.bool_var_vec(nodes), model.bool_var_vec(edges));
        model.post(build(&Grid::new(side, side), nodes, edges));
        model.compile().unwrap().solutions().count()
    };
    assert_eq!(count(4, 16, 0, |grid, nodes, _| connected(grid, nodes)), 11_506 + 1);
    assert_eq!(count(5, 25, 40, single_loop), 9_349);
    assert_eq!(count(4, 16, 24, |grid, nodes, edges| path(grid, nodes, edges, 0, 15)), 184);
    assert_eq!(count(3, 0, 12, |grid, _, edges| tree(grid, [1; 9], edges)), 192);
}

#[test]
fn learning_misses_no_cut_between_its_walks_of_a_large_graph() {
    let (grid, mut rng, mut total) = (Grid::new(9, 9), fastrand::Rng::with_seed(1), 0);
    for _ in 0..12 {
        let mut model = Model::new();
        let mut domains = [vec![0..=1; 9], vec![0..=0; 18], vec![1..=1; 54]].concat();
        rng.shuffle(&mut domains);
        let cells = Vec::from_iter(domains.into_iter().map(|domain| model.int_var(domain)));
        model.post(connected(&grid, cells));
        let problem = model.compile().unwrap();
        let [walked, learned] = [Engine::Event, Engine::Learning]
            .map(|engine| problem.solver().engine(engine).unwrap().count().value);
        assert_eq!(walked, learned);
        total += learned;
    }
    assert!(total > 100, "{total}");
}

#[test]
fn a_region_reaches_no_farther_than_its_size() {
    let mut domains = vec![Domain::from(-1..=0); 6];
    domains[1] = [0].into();
    let left = narrowed(&domains, |labels| regions(&Grid::new(1, 6), labels, [3])).unwrap();
    assert_eq!(
        Vec::from_iter(left.iter().map(Domain::value)),
        [None, Some(0), None, None, Some(-1), Some(-1)]
    );
}

#[test]
fn a_wall_leaves_out_what_only_fences_off_a_hole() {
    // The chosen corner's side has a hole at (1, 1), and the wall at column 3 is two thick.
    let rows = ["o..##....", ".#.##....", "...##...o"].concat();
    let domains = rows.chars().map(|it| Domain::from(i64::from(it == 'o')..=i64::from(it != '#')));
    let store =
        crate::kernel::Store::new(&Vec::from_iter(domains), crate::terms::Meter::unlimited());
    let literals = (0..27).map(|var| crate::kernel::Literal::is_true(crate::kernel::Var(var)));
    let selection = selection::Selection::new((*Grid::new(3, 9)).clone(), literals);
    let words = cut::Cut::in_words(&selection, &store, |node| node.to_string());
    assert_eq!(words.unwrap(), "0 would be cut off from 26 by 3, 12 and 21");
}

#[test]
fn conflicts_are_put_in_words() {
    let why = |build: fn([Expr; 4]) -> Constraint, givens: [i64; 4]| {
        let mut model = Model::new();
        let vars = givens.map(|given| model.int_var(if given < 0 { 0..=3 } else { given..=given }));
        vars.iter().zip('a'..).for_each(|(var, name)| model.set_name(var, name));
        model.post(build(vars.map(Expr::from))).named("rule");
        let Explanation::Conflict(conflict) = model.explainer().conflict().unwrap() else {
            panic!()
        };
        conflict.chain.unwrap().to_string()
    };
    assert_eq!(
        why(|it| connected(&Grid::new(2, 2), it), [1, 0, 0, 1]),
        "1. rule: a would be cut off from d by b and c."
    );
    assert_eq!(
        why(|it| tree(&Grid::new(2, 2), [1; 4], it), [1; 4]),
        "1. rule: a, d, b and c would close a loop."
    );
    assert_eq!(
        why(|it| regions(&Grid::new(1, 4), it, [2]), [0, 1, 0, 1]),
        "1. rule: a would be cut off from c."
    );
    assert_eq!(
        why(|it| regions(&Grid::new(1, 4), it, [2, 2]), [0, 1, 0, 1]),
        "1. rule: in region 0, a would be cut off from c."
    );
    assert_eq!(
        why(|it| regions_by_size(&Grid::new(1, 4), it), [3, -1, 1, -1]),
        "1. rule: the region of a would have room for only 2 nodes, not 3."
    );
    assert_eq!(why(subcircuit, [1, 0, 3, 2]), "1. rule: no way would lead from a to c.");
}

#[test]
fn operands_that_do_not_fit_the_graph_are_refused() {
    let grid = Grid::new(1, 2);
    for (constraint, expected) in [
        (connected(&grid, [1]), "the graph has 2 nodes, but 1 were given"),
        (tree(&grid, [1, 1], [1, 1]), "the graph has 1 edges, but 2 were given"),
        (path(&grid, [1, 1], [1], 0, 2), "the graph has no node 2"),
        (
            regions(&Graph::new(1, [(0, 1)]), [0], [1]),
            "an edge joins nodes 0 and 1, but the graph has 1 nodes",
        ),
    ] {
        let mut model = Model::new();
        model.post(constraint);
        assert!(
            matches!(model.compile(), Err(Error::Malformed { reason, .. }) if reason == expected)
        );
    }
}
