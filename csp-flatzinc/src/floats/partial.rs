//! Functions such as `ln` that have no value for some arguments. MiniZinc states them as if they
//! always had one, even under a condition, so only their uses show where they need it.

use std::collections::{HashMap, HashSet};

use super::definitions::Known;
use super::formula::{Definition, Operand, Operation};
use super::functions::{Function, Kind};
use super::predicates::Statement;
use super::sign::Sign;
use crate::error::{InputError, Result};
use crate::program::{Constraint, Guard, Program, bounds_of};

/// Far more than rounding moves a bound by, in relative terms.
const SAME_BOUND: f64 = 1e-12;

type Range = [f64; 2];
const ALL: Range = [f64::NEG_INFINITY, f64::INFINITY];

#[derive(Default)]
pub struct Partial {
    /// The floats that may be undefined in a solution.
    floats: HashSet<usize>,
    /// The bounds that MiniZinc can derive for each float from those of its operands.
    derived: HashMap<usize, Range>,
    /// The floats that have to be defined, whatever their uses.
    needed: HashSet<usize>,
}

impl Partial {
    /// `rounded` are the floats that are rounded to integers.
    pub fn find(
        statements: &[(Constraint, Statement)],
        (known, defined): (&Known, &[Option<usize>]),
        rounded: &[usize],
        program: &Program,
    ) -> Result<Self> {
        let mut ranges = HashMap::new();
        for (index, [low, high]) in statements.iter().filter_map(|it| bound(&it.0, &it.1)) {
            let range = ranges.entry(index).or_insert(ALL);
            *range = [range[0].max(low), range[1].min(high)];
        }
        let mut ordered = Vec::from_iter(known.definitions.iter().map(|(&at, it)| (at, it)));
        ordered.sort_unstable_by_key(|(_, (rank, _))| *rank);

        let (mut this, mut sources) = (Self::default(), Vec::new());
        // Unlike `ranges`, these follow every function.
        let mut tight = HashMap::new();
        // Those that are undefined somewhere within `tight`. That is rounded, so it decides only
        // what is refused.
        let mut at_risk = HashSet::new();
        for &(index, (_, definition)) in &ordered {
            let [wide, narrow] = [&ranges, &tight].map(|ranges| {
                Vec::from_iter(definition.operands.iter().map(|&it| range_of(it, ranges, program)))
            });
            let [low, high] = ranges.get(&index).copied().unwrap_or(ALL);
            let within = |range: Range| [range[0].max(low), range[1].min(high)];
            let (mut derived, mut reach) = (image(definition, &wide), image(definition, &narrow));
            if let Operation::Function(function) = definition.operation {
                if function.may_be_undefined(&narrow) {
                    at_risk.insert(index);
                }
                if matches!(function.kind, Kind::Power | Kind::Monotone) {
                    sources.push(index);
                    this.floats.insert(index);
                }
                if function.kind == Kind::Exponential {
                    reach[0] = 0.0;
                }
                if !matches!(function.kind, Kind::Plain | Kind::Wave) {
                    derived = ALL;
                }
            }
            if variables(definition).any(|it| this.floats.contains(&it)) {
                this.floats.insert(index);
            }
            if variables(definition).any(|it| at_risk.contains(&it)) {
                at_risk.insert(index);
            }
            this.derived.insert(index, derived);
            ranges.insert(index, within(derived));
            tight.insert(index, within(reach));
        }

        let shown = program.outputs.iter().flat_map(|it| it.terms.iter());
        this.needed.extend(shown.filter_map(|term| term.variable()));
        this.needed.extend(this.floats.iter().filter(|&&it| !program.variables[it].introduced));
        let mut used = this.needed.clone();
        for ((item, statement), _) in statements.iter().zip(defined).filter(|it| it.1.is_none()) {
            match statement {
                Statement::Compares(..) if this.is_derived_bound(item, statement) => {}
                Statement::Compares(terms, _) => {
                    used.extend(terms.iter().filter_map(|term| term.1.variable()));
                }
                Statement::Computes(it, result) => {
                    used.extend(variables(it).chain(result.variable()));
                }
            }
        }
        for (index, (_, definition)) in ordered.iter().rev() {
            if used.contains(index) {
                used.extend(variables(definition));
            }
        }
        sources.retain(|it| !used.contains(it));
        this.needed.extend(&sources);
        if let Some(&index) = rounded.iter().chain(&sources).find(|it| at_risk.contains(it)) {
            let cause = "a function such as `ln`, `asin` or `pow` may be undefined here, and MiniZinc \
                         does not say whether it stands under a condition; keep its argument in \
                         range, as in `ln(max(x, 1))`";
            return Err(InputError::new(program.variables[index].line, cause));
        }
        Ok(this)
    }

    pub fn contains(&self, float: usize) -> bool {
        self.floats.contains(&float)
    }

    /// Whether the float may be undefined, and that is no solution even if nothing compares it.
    pub fn is_needed(&self, float: usize) -> bool {
        self.contains(float) && self.needed.contains(&float)
    }

    /// Whether this is a bound that says nothing new about a float that may be undefined.
    pub fn is_derived_bound(&self, item: &Constraint, statement: &Statement) -> bool {
        bound(item, statement).filter(|it| self.contains(it.0)).is_some_and(|(index, stated)| {
            let derived = self.derived[&index];
            let is_below = |a: f64, b: f64| a <= b || a - b < SAME_BOUND * a.abs().max(1.0);
            is_below(stated[0], derived[0]) && is_below(derived[1], stated[1])
        })
    }
}

/// What a root or a quotient asks of its operand. MiniZinc guards these two itself where it has to.
pub fn requirement(item: &Constraint, statement: &Statement) -> Option<(Definition, Sign)> {
    let Statement::Computes(definition, _) = statement else { return None };
    let sign = match item.predicate {
        "float_sqrt" => Sign::NotPositive,
        "float_div" => Sign::NotZero,
        _ => return None,
    };
    Some((Definition::sum([(-1.0, *definition.operands.last()?)]), sign))
}

fn variables(definition: &Definition) -> impl Iterator<Item = usize> {
    definition.operands.iter().filter_map(|operand| operand.variable())
}

/// The variable and its range, if the statement is a bound that always holds.
fn bound(item: &Constraint, statement: &Statement) -> Option<(usize, Range)> {
    use Operand::{Number, Variable};
    let Statement::Compares(terms, Sign::Bounded | Sign::NotPositive) = statement else {
        return None;
    };
    match terms[..] {
        _ if item.guard != Guard::Always => None,
        [(1.0, Variable(index)), (-1.0, Number(high))] => Some((index, [ALL[0], high.value])),
        [(1.0, Number(low)), (-1.0, Variable(index))] => Some((index, [low.value, ALL[1]])),
        _ => None,
    }
}

fn range_of(operand: Operand, ranges: &HashMap<usize, Range>, program: &Program) -> Range {
    match operand {
        Operand::Number(number) => [number.value; 2],
        Operand::Variable(index) => ranges.get(&index).copied().unwrap_or_else(|| {
            let bounds = bounds_of(&program.variables[index].domain);
            bounds.map_or(ALL, |(low, high)| [low as f64, high as f64])
        }),
    }
}

/// A range for the result, given those of the operands.
fn image(definition: &Definition, operands: &[Range]) -> Range {
    match &definition.operation {
        Operation::Sum(weights) => {
            let terms = weights.iter().zip(operands).filter(|term| term.0.value != 0.0);
            let terms = terms.map(|(weight, range)| hull(range.map(|end| weight.value * end)));
            terms.fold([0.0; 2], |sum, term| [sum[0] + term[0], sum[1] + term[1]])
        }
        Operation::Element => hull(operands[1..].iter().flatten().copied()),
        Operation::Function(Function { kind: Kind::Wave, .. }) => [-1.0, 1.0],
        Operation::Function(Function { kind: Kind::Tangent, .. }) => ALL,
        // Between these points, the other functions only rise or only fall.
        Operation::Function(Function { double, .. }) => {
            let points = |[low, high]: Range| {
                [low, high, -1.0, -0.0, 0.0, 1.0]
                    .map(|point| if point < low || point > high { low } else { point })
            };
            match *operands {
                [x] => hull(points(x).map(|x| double(&[x]))),
                [x, y] => {
                    hull(points(x).into_iter().flat_map(|x| points(y).map(|y| double(&[x, y]))))
                }
                _ => [0, 1].map(|end| double(&Vec::from_iter(operands.iter().map(|it| it[end])))),
            }
        }
    }
}

fn hull(points: impl IntoIterator<Item = f64>) -> Range {
    points.into_iter().fold([ALL[1], ALL[0]], |[low, high], it| [low.min(it), high.max(it)])
}
