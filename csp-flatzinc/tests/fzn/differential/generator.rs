//! Small random models, each known both as FlatZinc text and as something to evaluate.

use std::fmt::Write;

use fastrand::Rng;

use super::oracle::{Predicate, Values};

const INTS: usize = 4;
const BOOLS: usize = 3;
pub const VARIABLES: usize = INTS + BOOLS;

pub struct RandomModel {
    rng: Rng,
    /// The integers, then the Booleans.
    domains: Vec<Values>,
    /// Most constraints are chosen to allow this assignment, or few models would have solutions.
    planted: Values,
    constraints: Vec<Call>,
}

#[derive(Clone, Copy)]
enum Operand {
    Int(i64),
    Bool(bool),
    Variable(usize),
}

struct Argument {
    /// What stands around the operands.
    brackets: (&'static str, &'static str),
    operands: Vec<Operand>,
}

struct Call {
    predicate: &'static Predicate,
    suffix: &'static str,
    arguments: Vec<Argument>,
}

impl Call {
    fn holds(&self, assignment: &[i64]) -> bool {
        let value = |operand: &Operand| match *operand {
            Operand::Int(value) => value,
            Operand::Bool(value) => value.into(),
            Operand::Variable(index) => assignment[index],
        };
        let values: Vec<Values> =
            self.arguments.iter().map(|a| a.operands.iter().map(value).collect()).collect();
        let holds = (self.predicate.holds)(&values);
        match self.suffix {
            "_reif" => holds == (values[values.len() - 1] == [1]),
            "_imp" => holds || values[values.len() - 1] == [0],
            _ => holds,
        }
    }
}

impl RandomModel {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut domains: Vec<_> = (0..INTS).map(|_| random_domain(&mut rng)).collect();
        domains.resize(VARIABLES, vec![0, 1]);
        let planted = domains.iter().map(|domain| *rng.choice(domain).unwrap()).collect();
        Self { rng, domains, planted, constraints: Vec::new() }
    }

    pub fn add(&mut self, predicate: &'static Predicate, suffix: &'static str) {
        let signature = [predicate.signature, if suffix.is_empty() { "" } else { "b" }].concat();
        let mut tries = if self.rng.u8(..8) == 0 { 1 } else { 200 };
        loop {
            let call = Call { predicate, suffix, arguments: self.arguments(&signature) };
            tries -= 1;
            if tries == 0 || call.holds(&self.planted) {
                return self.constraints.push(call);
            }
        }
    }

    /// | letter    | argument                                                          |
    /// |-----------|-------------------------------------------------------------------|
    /// | `i` `b`   | an integer or a Boolean, fixed or not                             |
    /// | `k` `f`   | a fixed integer; a first index                                    |
    /// | `s`       | a set                                                             |
    /// | `I` `B`   | arrays of `i` and `b`, all of one length                          |
    /// | `K` `L`   | arrays of fixed integers and Booleans, of that length             |
    /// | `T` `U`   | rows of fixed integers and Booleans, of that length               |
    /// | `A`       | the five arguments of an automaton                                |
    /// | `/` `+`   | none: the arrays after it have a new length; one that is not zero |
    fn arguments(&mut self, signature: &str) -> Vec<Argument> {
        let rng = &mut self.rng;
        let new_length = |rng: &mut Rng| rng.choice([0, 1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5]).unwrap();
        let mut length = new_length(rng);
        let mut arguments = Vec::new();
        for letter in signature.chars() {
            let rows = rng.usize(..9);
            let mut push = |brackets, count, operand: &mut dyn FnMut() -> Operand| {
                let operands = (0..count).map(|_| operand()).collect();
                arguments.push(Argument { brackets, operands });
            };
            let (scalar, array, set) = (("", ""), ("[", "]"), ("{", "}"));
            match letter {
                'i' => push(scalar, 1, &mut || int(rng)),
                'b' => push(scalar, 1, &mut || boolean(rng)),
                'k' => push(scalar, 1, &mut || Operand::Int(rng.i64(-4..=6))),
                'f' => push(scalar, 1, &mut || Operand::Int(rng.i64(-1..=1))),
                's' => push(set, length, &mut || fixed_int(rng)),
                'I' => push(array, length, &mut || int(rng)),
                'B' => push(array, length, &mut || boolean(rng)),
                'K' => push(array, length, &mut || fixed_int(rng)),
                'L' => push(array, length, &mut || Operand::Bool(rng.bool())),
                'T' => push(array, length * rows, &mut || fixed_int(rng)),
                'U' => push(array, length * rows, &mut || Operand::Bool(rng.bool())),
                'A' => {
                    let (states, symbols) = (rng.i64(1..=3), rng.i64(1..=3));
                    push(scalar, 1, &mut || Operand::Int(states));
                    push(scalar, 1, &mut || Operand::Int(symbols));
                    let transitions = (states * symbols) as usize;
                    push(array, transitions, &mut || Operand::Int(rng.i64(0..=states)));
                    push(scalar, 1, &mut || Operand::Int(rng.i64(1..=states)));
                    push(set, rows % 4, &mut || Operand::Int(rng.i64(1..=states)));
                }
                '/' => length = new_length(rng),
                '+' => length = length.max(1),
                _ => unreachable!("{letter}"),
            }
        }
        arguments
    }

    /// Every solution, by brute force.
    pub fn solutions(&self) -> Vec<Values> {
        let extend = |partial: Vec<Values>, domain: &Values| {
            let longer = |head| domain.iter().map(move |&last| [head, &[last][..]].concat());
            partial.iter().flat_map(|head| longer(&head[..])).collect()
        };
        let mut assignments = self.domains.iter().fold(vec![Vec::new()], extend);
        assignments.retain(|values| self.constraints.iter().all(|call| call.holds(values)));
        assignments
    }

    /// Everything but the solve item. The variables in `shown` are output.
    pub fn text(&mut self, shown: &[usize]) -> String {
        let (mut text, mut constraints) = (String::new(), String::new());
        for (index, domain) in self.domains.iter().enumerate() {
            let set = format!("{{{}}}", join(domain.iter().map(i64::to_string)));
            let kind = match self.rng.u8(..12) {
                _ if index >= INTS => "bool",
                0 => {
                    writeln!(constraints, "constraint set_in(v{index}, {set});").unwrap();
                    "int"
                }
                // Behind a Boolean, the domain is hidden from the inference of bounds.
                1 => {
                    writeln!(text, "var bool: in{index};").unwrap();
                    constraints += &format!(
                        "constraint bool_eq(in{index}, true);\n\
                         constraint set_in_reif(v{index}, {set}, in{index});\n"
                    );
                    "int"
                }
                _ => &set,
            };
            let output = if shown.contains(&index) { " :: output_var" } else { "" };
            writeln!(text, "var {kind}: v{index}{output};").unwrap();
        }
        for call in &self.constraints {
            let (name, suffix) = (call.predicate.name, call.suffix);
            let arguments = join(call.arguments.iter().map(argument_text));
            let strength = self.rng.choice(["", "", " :: domain", " :: bounds"]).unwrap();
            writeln!(constraints, "constraint {name}{suffix}({arguments}){strength};").unwrap();
        }
        text + &constraints
    }

    /// A search annotation over some of the variables, and perhaps restarts.
    pub fn annotation(&mut self) -> String {
        const VARIABLE: &str = "input_order first_fail anti_first_fail smallest largest occurrence \
                                most_constrained max_regret dom_w_deg impact";
        const VALUE: &str = "indomain indomain_min indomain_max indomain_middle indomain_median \
                             indomain_random indomain_split indomain_reverse_split \
                             indomain_interval outdomain_min outdomain_max";
        let rng = &mut self.rng;
        let mut phase = |name: &str, operand: fn(&mut Rng) -> Operand| {
            let operands = (0..rng.usize(..4)).map(|_| operand(rng)).collect();
            let array = argument_text(&Argument { brackets: ("[", "]"), operands });
            let [variable, value] =
                [VARIABLE, VALUE].map(|all| rng.choice(Vec::from_iter(all.split(' '))).unwrap());
            format!("{name}({array}, {variable}, {value}, complete)")
        };
        let phases = [phase("int_search", int), phase("bool_search", boolean)];
        let restart = ["none", "luby(1)", "geometric(1.5, 1)", "linear(1)", "constant(1000)"];
        let restart = rng.choice(restart).unwrap();
        format!(":: seq_search([{}]) :: restart_{restart}", phases.join(", "))
    }
}

fn random_domain(rng: &mut Rng) -> Values {
    let low = rng.choice([-3, -2, -1, 0, 0, 0, 1, 1]).unwrap();
    let mut values: Values = (low..=low + rng.i64(1..=4)).collect();
    match rng.u8(..8) {
        0 | 1 => _ = values.remove(rng.usize(..values.len())),
        // Too wide for one machine word.
        2 => values[0] = rng.choice([-70, 90, 100_000]).unwrap(),
        _ => {}
    }
    values
}

fn fixed_int(rng: &mut Rng) -> Operand {
    Operand::Int(rng.i64(-2..=3))
}

fn int(rng: &mut Rng) -> Operand {
    if rng.u8(..5) == 0 { fixed_int(rng) } else { Operand::Variable(rng.usize(..INTS)) }
}

fn boolean(rng: &mut Rng) -> Operand {
    let variable = Operand::Variable(rng.usize(INTS..VARIABLES));
    if rng.u8(..6) == 0 { Operand::Bool(rng.bool()) } else { variable }
}

fn argument_text(Argument { brackets: (open, close), operands }: &Argument) -> String {
    let text = |operand: &Operand| match operand {
        Operand::Int(value) => value.to_string(),
        Operand::Bool(value) => value.to_string(),
        Operand::Variable(index) => format!("v{index}"),
    };
    format!("{open}{}{close}", join(operands.iter().map(text)))
}

fn join(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}
