//! What each predicate means, from the MiniZinc specification. Shares nothing with the solver.

/// The values of one argument. A scalar has one, and a set lists its members.
pub type Values = Vec<i64>;

pub struct Predicate {
    pub name: &'static str,
    /// A letter for each argument; the generator gives their meanings.
    pub signature: &'static str,
    /// The suffixes under which the predicate takes its truth value as one more argument.
    pub suffixes: &'static [&'static str],
    pub holds: fn(&[Values]) -> bool,
}

const fn plain(
    name: &'static str,
    signature: &'static str,
    holds: fn(&[Values]) -> bool,
) -> Predicate {
    Predicate { name, signature, suffixes: &[], holds }
}

const fn reifiable(
    name: &'static str,
    signature: &'static str,
    holds: fn(&[Values]) -> bool,
) -> Predicate {
    Predicate { name, signature, suffixes: &["_reif", "_imp"], holds }
}

pub const PREDICATES: &[Predicate] = &[
    reifiable("int_eq", "ii", |a| a[0] == a[1]),
    reifiable("int_ne", "ii", |a| a[0] != a[1]),
    reifiable("int_le", "ii", |a| a[0] <= a[1]),
    reifiable("int_lt", "ii", |a| a[0] < a[1]),
    reifiable("int_lin_eq", "KIk", |a| dot(a) == a[2][0]),
    reifiable("int_lin_ne", "KIk", |a| dot(a) != a[2][0]),
    reifiable("int_lin_le", "KIk", |a| dot(a) <= a[2][0]),
    reifiable("set_in", "is", |a| a[1].contains(&a[0][0])),
    reifiable("bool_eq", "bb", |a| a[0] == a[1]),
    reifiable("bool_not", "bb", |a| a[0] != a[1]),
    reifiable("bool_ne", "bb", |a| a[0] != a[1]),
    reifiable("bool_le", "bb", |a| a[0] <= a[1]),
    reifiable("bool_lt", "bb", |a| a[0] < a[1]),
    reifiable("bool_xor", "bb", |a| a[0] != a[1]),
    reifiable("bool_lin_eq", "KBi", |a| dot(a) == a[2][0]),
    reifiable("bool_lin_le", "KBk", |a| dot(a) <= a[2][0]),
    reifiable("bool_clause", "B/B", |a| a[0].contains(&1) || a[1].contains(&0)),
    plain("bool_xor", "bbb", |a| a[0][0] ^ a[1][0] == a[2][0]),
    plain("bool_and", "bbb", |a| a[0][0] & a[1][0] == a[2][0]),
    plain("bool_or", "bbb", |a| a[0][0] | a[1][0] == a[2][0]),
    plain("bool_and_imp", "bbb", |a| a[0][0] & a[1][0] >= a[2][0]),
    plain("bool_or_imp", "bbb", |a| a[0][0] | a[1][0] >= a[2][0]),
    plain("array_bool_and", "Bb", |a| a[0].contains(&0) == (a[1][0] == 0)),
    plain("array_bool_or", "Bb", |a| a[0].contains(&1) == (a[1][0] == 1)),
    plain("array_bool_and_imp", "Bb", |a| !a[0].contains(&0) || a[1][0] == 0),
    plain("array_bool_or_imp", "Bb", |a| a[0].contains(&1) || a[1][0] == 0),
    plain("array_bool_xor", "B", |a| occurrences(&a[0], 1) % 2 == 1),
    plain("bool2int", "bi", |a| a[0] == a[1]),
    plain("int_abs", "ii", |a| a[0][0].abs() == a[1][0]),
    plain("int_plus", "iii", |a| a[0][0] + a[1][0] == a[2][0]),
    plain("int_times", "iii", |a| a[0][0] * a[1][0] == a[2][0]),
    plain("int_div", "iii", |a| a[0][0].checked_div(a[1][0]) == Some(a[2][0])),
    plain("int_mod", "iii", |a| a[0][0].checked_rem(a[1][0]) == Some(a[2][0])),
    plain("int_pow", "iii", power),
    plain("int_pow_fixed", "iki", power),
    plain("int_min", "iii", |a| a[0][0].min(a[1][0]) == a[2][0]),
    plain("int_max", "iii", |a| a[0][0].max(a[1][0]) == a[2][0]),
    plain("array_int_minimum", "iI", |a| a[1].iter().min() == Some(&a[0][0])),
    plain("array_int_maximum", "iI", |a| a[1].iter().max() == Some(&a[0][0])),
    plain("array_int_element", "iKi", element),
    plain("array_bool_element", "iLb", element),
    plain("array_var_int_element", "iIi", element),
    plain("array_var_bool_element", "iBb", element),
    plain("array_var_int_element_nonshifted", "iIi", element),
    plain("array_var_bool_element_nonshifted", "iBb", element),
    plain("fzn_all_different_int", "I", |a| a[0].iter().all(|&v| occurrences(&a[0], v) == 1)),
    plain("fzn_alldifferent_except", "Is", |a| {
        a[0].iter().all(|&v| a[1].contains(&v) || occurrences(&a[0], v) == 1)
    }),
    plain("csp_table_int", "+IT", |a| a[1].chunks(a[0].len()).any(|row| row == a[0])),
    plain("csp_table_bool", "+BU", |a| a[1].chunks(a[0].len()).any(|row| row == a[0])),
    plain("fzn_count_eq", "Iii", |a| occurrences(&a[0], a[1][0]) == a[2][0]),
    plain("csp_global_cardinality", "I/KI", |a| {
        a[1].iter().zip(&a[2]).all(|(&value, &count)| occurrences(&a[0], value) == count)
    }),
    plain("fzn_lex_less_int", "I/I", |a| a[0] < a[1]),
    plain("fzn_lex_less_bool", "B/B", |a| a[0] < a[1]),
    plain("fzn_lex_lesseq_int", "I/I", |a| a[0] <= a[1]),
    plain("fzn_lex_lesseq_bool", "B/B", |a| a[0] <= a[1]),
    plain("csp_inverse", "IfIf", |a| {
        let undoes = |f: &Values, f_first: i64, g: &Values, g_first: i64| {
            (f_first..).zip(f).all(|(index, &image)| at(g, g_first, image) == Some(index))
        };
        undoes(&a[0], a[1][0], &a[2], a[3][0]) && undoes(&a[2], a[3][0], &a[0], a[1][0])
    }),
    plain("csp_regular", "IA", regular),
    plain("csp_circuit", "+If", circuit),
    plain("fzn_cumulative", "+IIIi", |a| fits(&a[0], &a[1], &a[2], a[3][0])),
    plain("csp_cumulative_opt", "+IIIBi", |a| {
        let used: Values =
            a[2].iter().zip(&a[3]).map(|(demand, present)| demand * present).collect();
        a[2].iter().all(|&demand| demand >= 0) && fits(&a[0], &a[1], &used, a[4][0])
    }),
    plain("fzn_disjunctive", "II", |a| fits(&a[0], &a[1], &vec![1; a[0].len()], 1)),
];

fn dot(a: &[Values]) -> i64 {
    a[0].iter().zip(&a[1]).map(|(weight, value)| weight * value).sum()
}

fn occurrences(values: &[i64], wanted: i64) -> i64 {
    values.iter().filter(|&&value| value == wanted).count() as i64
}

fn at(array: &[i64], first: i64, index: i64) -> Option<i64> {
    array.get(usize::try_from(index - first).ok()?).copied()
}

fn element(a: &[Values]) -> bool {
    at(&a[1], 1, a[0][0]) == Some(a[2][0])
}

fn power(a: &[Values]) -> bool {
    let (base, exponent) = (a[0][0], a[1][0]);
    let raised = base.saturating_pow(exponent.unsigned_abs() as u32);
    Some(a[2][0]) == if exponent < 0 { 1i64.checked_div(raised) } else { Some(raised) }
}

fn regular(a: &[Values]) -> bool {
    let symbols = a[2][0];
    let step = |state: i64, &symbol: &i64| {
        let possible = state > 0 && (1..=symbols).contains(&symbol);
        if possible { a[3][((state - 1) * symbols + symbol - 1) as usize] } else { 0 }
    };
    a[5].contains(&a[0].iter().fold(a[4][0], step))
}

/// No node is its own successor, so one node alone makes no circuit.
fn circuit(a: &[Values]) -> bool {
    let (size, first) = (a[0].len(), a[1][0]);
    let walk = std::iter::successors(Some(first), |&node| at(&a[0], first, node));
    size > 1 && walk.skip(1).take(size).position(|node| node == first) == Some(size - 1)
}

fn fits(starts: &[i64], durations: &[i64], demands: &[i64], capacity: i64) -> bool {
    let load = |time: i64| -> i64 {
        let running =
            |&task: &usize| (starts[task]..starts[task] + durations[task]).contains(&time);
        (0..starts.len()).filter(running).map(|task| demands[task]).sum()
    };
    durations.iter().chain(demands).all(|&amount| amount >= 0)
        && starts.iter().all(|&time| load(time) <= capacity)
}
