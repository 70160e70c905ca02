//! Variables, expressions and conditions as people read them.

use std::fmt;

use super::words::{self, joined, listed, plain};
use super::{Atom, Call, Condition, Domain, Expr, Function, IntVar, Nested, Relation, Terms, Test};

/// About how many functions one phrase spells out. An expression may be too large to print.
const ROOM: usize = 256;
/// The room that a Boolean needs to be called by its condition, and a quarter of which is left
/// within that. So conditions stand at most two deep, and words stay short.
const ROOM_FOR_MEANING: usize = ROOM / 8;

/// What wording needs to know of a model.
pub(crate) trait Naming {
    fn name(&self, var: IntVar) -> String;

    /// The name of one of the variable's values, if it has one.
    fn value_name(&self, _var: IntVar, _value: i64) -> Option<&str> {
        None
    }

    /// The condition of a Boolean that was made for it and has no name.
    fn stands_for(&self, _var: IntVar) -> Option<Condition> {
        None
    }

    /// What a constraint within a condition says.
    fn nested(&self, nested: &Nested, operands: &[Expr], words: &Phrases) -> String {
        words.applied(nested.0.kind(), operands)
    }
}

/// Calls each variable by its index.
struct Nameless;

impl Naming for Nameless {
    fn name(&self, var: IntVar) -> String {
        format!("x{}", var.index())
    }
}

impl fmt::Debug for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Phrases::new(&Nameless, None).expr(self))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Phrases<'a> {
    names: &'a dyn Naming,
    /// What a variable is called, as in "the last cell".
    pub noun: Option<&'a str>,
    room: usize,
}

/// A coefficient, and its variable or function.
type Term<'a> = (i128, Result<IntVar, &'a Call>);

fn terms(expr: &Expr) -> (Vec<Term<'_>>, i128) {
    let (Terms { terms, constant }, calls) = Terms::and_calls(expr);
    let calls = calls.into_iter().filter(|it| it.0 != 0).map(|(factor, call)| (factor, Err(call)));
    (calls.chain(terms.into_iter().map(|(factor, var)| (factor, Ok(var)))).collect(), constant)
}

fn is_truth(expr: &Expr) -> bool {
    matches!(expr.as_atom(), Some(Atom::Call(call)) if call.function.is_truth())
}

/// A variable whose values are of the kind that an expression has.
fn typical(mut expr: &Expr) -> Option<IntVar> {
    loop {
        match expr.as_atom()? {
            Atom::Var(var) => return Some(*var),
            Atom::Call(call) => expr = typical_operand(call)?,
        }
    }
}

fn typical_operand(call: &Call) -> Option<&Expr> {
    let first = match call.function {
        Function::Min | Function::Max | Function::Provided => 0,
        Function::Element => 1,
        _ => return None,
    };
    call.operands[first..].iter().find(|it| it.as_constant().is_none())
}

impl<'a> Phrases<'a> {
    pub fn new(names: &'a dyn Naming, noun: Option<&'a str>) -> Self {
        Self { names, noun, room: ROOM }
    }

    pub fn variable(&self, var: IntVar) -> String {
        let name = || plain(self.names.name(var));
        self.meaning(var, true).map_or_else(name, |meaning| format!("[{meaning}]"))
    }

    /// A value of a variable, by its name if it has one.
    pub fn value(&self, var: IntVar, value: i64) -> String {
        self.names.value_name(var, value).map_or_else(|| value.to_string(), |it| plain(it.into()))
    }

    /// `red or green`, or `1, 2 or 5 to 9`
    pub fn values(&self, var: IntVar, domain: &Domain) -> String {
        self.values_with(var, domain, "or")
    }

    pub fn values_with(&self, var: IntVar, domain: &Domain, conjunction: &str) -> String {
        let names = domain.iter().map(|value| self.names.value_name(var, value));
        match names.map(|name| Some(plain(name?.into()))).collect::<Option<Vec<_>>>() {
            Some(names) if !names.is_empty() => joined(names, conjunction),
            _ => words::values_with(domain, conjunction),
        }
    }

    /// What it means that a Boolean is true or false, if it stands for a condition.
    fn meaning(&self, var: IntVar, truth: bool) -> Option<String> {
        let condition = self.names.stands_for(var).filter(|_| self.room >= ROOM_FOR_MEANING)?;
        let Condition { expr, test } = if truth { condition } else { !condition };
        Some(Self { room: self.room / 4, ..*self }.condition(&expr, &test))
    }

    /// That a truth value is true.
    pub fn literal(&self, literal: &Expr) -> String {
        self.condition(literal, &Test::True)
    }

    pub fn expr(&self, expr: &Expr) -> String {
        let (mut terms, constant) = terms(expr);
        match (&terms[..], constant) {
            (&[(-1, Ok(var))], 1) if self.meaning(var, false).is_some() => {
                return format!("[{}]", self.literal(expr));
            }
            (&[(-1, Err(call))], 1) if call.function.is_truth() => {
                return format!("[{}]", self.literal(expr));
            }
            ([(..0, _), (1.., _)], _) => terms.reverse(),
            _ => {}
        }
        self.among(&terms).side(&terms, constant)
    }

    /// `name(a, b)`
    pub fn applied<'e>(&self, name: &str, operands: impl IntoIterator<Item = &'e Expr>) -> String {
        format!("{name}({})", self.list(&Vec::from_iter(operands)))
    }

    /// `name([a, b], [c, d])`
    pub fn applied_to_lists(&self, name: &str, (left, right): (&[Expr], &[Expr])) -> String {
        format!("{name}({}, {})", self.array(left), self.array(right))
    }

    /// `[a, b]`
    pub fn array(&self, items: &[Expr]) -> String {
        format!("[{}]", self.list(&Vec::from_iter(items)))
    }

    /// `max(a, b) = c`, where `c` is the operand at the place `result`.
    pub fn equation(&self, function: Function, operands: &[Expr], result: usize) -> String {
        let inputs = [&operands[..result], &operands[result + 1..]].concat();
        format!("{} = {}", self.expr(&Expr::call(function, inputs)), self.expr(&operands[result]))
    }

    fn list(&self, operands: &[&Expr]) -> String {
        let words = self.shared_by(operands.iter().copied());
        listed(operands, ", ", |operand| words.expr(operand))
    }

    /// For each of these terms, which share the room.
    fn among(&self, terms: &[Term]) -> Self {
        let calls = terms.iter().take(words::MOST_LISTED).filter(|term| term.1.is_err());
        Self { room: self.room / calls.count().max(1), ..*self }
    }

    fn shared_by<'e>(&self, operands: impl IntoIterator<Item = &'e Expr>) -> Self {
        let listed = operands.into_iter().take(words::MOST_LISTED);
        let nested = listed.filter(|operand| operand.calls().next().is_some());
        Self { room: self.room / nested.count().max(1), ..*self }
    }

    /// For what stands within a call, unless there is no room.
    fn within(&self) -> Option<Self> {
        (self.room > 0).then(|| Self { room: self.room * 3 / 4, ..*self })
    }

    fn side(&self, terms: &[Term], constant: i128) -> String {
        let sum = words::sum(terms, |atom| match atom {
            Ok(var) => self.variable(var),
            Err(call) => self.call(call, matches!(terms, [(1, _)])),
        });
        match constant {
            _ if terms.is_empty() => constant.to_string(),
            0 => sum,
            1.. => format!("{sum} + {constant}"),
            _ => format!("{sum} - {}", constant.unsigned_abs()),
        }
    }

    /// An operand of a product or a power, in brackets unless it is plain.
    fn factor(&self, expr: &Expr) -> String {
        use Function::*;
        let is_bare = match terms(expr) {
            (terms, constant) if terms.is_empty() => constant >= 0,
            (terms, constant) => match terms[..] {
                [(1, Err(Call { function: Function::Provided, operands, .. }))]
                    if constant == 0 =>
                {
                    operands[0].calls().next().is_none()
                        && self.factor(&operands[0]) == self.expr(&operands[0])
                }
                [(1, Err(call))] if constant == 0 => {
                    !matches!(call.function, Times | Div | Rem | RemFloor | Pow)
                }
                [(1, _)] => constant == 0,
                _ => false,
            },
        };
        if is_bare { self.expr(expr) } else { format!("({})", self.expr(expr)) }
    }

    /// A quotient is put in brackets unless it stands alone.
    fn call(&self, call: &Call, is_alone: bool) -> String {
        let Some(words) = self.within() else { return "…".to_owned() };
        let operands = &call.operands;
        let infix = |sign| {
            let words = words.shared_by(operands);
            format!("{}{sign}{}", words.factor(&operands[0]), words.factor(&operands[1]))
        };
        let enclosed = |text| if is_alone { text } else { format!("({text})") };
        let rest = || words.list(&Vec::from_iter(&operands[1..]));
        match &call.function {
            Function::Sum | Function::Provided if is_alone => words.expr(&operands[0]),
            Function::Sum | Function::Provided => words.factor(&operands[0]),
            Function::Abs => format!("|{}|", words.expr(&operands[0])),
            Function::Times => infix("·"),
            Function::Div => enclosed(infix(" / ")),
            Function::Rem => enclosed(infix(" % ")),
            Function::DivFloor => format!("⌊{}⌋", infix(" / ")),
            Function::RemFloor => enclosed(infix(" mod ")),
            Function::Pow => infix("^"),
            Function::Min => words.applied("min", operands),
            Function::Max => words.applied("max", operands),
            Function::Count => {
                let named = operands.get(1).and_then(typical).zip(operands[0].as_constant());
                let value =
                    named.map_or_else(|| words.expr(&operands[0]), |it| self.value(it.0, it.1));
                format!("count([{}], {value})", rest())
            }
            Function::Element if operands.len() == 3 && is_truth(&operands[0]) => {
                let words = words.shared_by(operands);
                let (yes, no) = (words.expr(&operands[2]), words.expr(&operands[1]));
                format!("(if {} then {yes} else {no})", words.literal(&operands[0]))
            }
            Function::Element => format!("[{}][{}]", rest(), words.expr(&operands[0])),
            Function::Lookup(items) => {
                format!("[{}][{}]", listed(&items[..], ", ", |it| *it), words.expr(&operands[0]))
            }
            _ => format!("[{}]", self.truth(call, true)),
        }
    }

    /// That a call which is a truth value is true, or false.
    fn truth(&self, call: &Call, is_true: bool) -> String {
        let Some(words) = self.within() else { return "…".to_owned() };
        let operands = &call.operands;
        let junction = |word| {
            let words = words.shared_by(operands);
            listed(operands, word, |operand| match terms(operand).0[..] {
                [
                    (
                        1,
                        Err(Call {
                            function: Function::All | Function::Any | Function::Odd, ..
                        }),
                    ),
                ] => {
                    format!("({})", words.literal(operand))
                }
                _ => words.literal(operand),
            })
        };
        let text = match &call.function {
            Function::Test(test) if !is_true && !operands[0].is_partial() => {
                let Condition { expr, test } =
                    !Condition { expr: operands[0].clone(), test: test.clone() };
                return words.condition(&expr, &test);
            }
            Function::Test(test) => words.condition(&operands[0], test),
            Function::Holds(nested) => self.names.nested(nested, operands, &words),
            function if operands.is_empty() => (*function == Function::All).to_string(),
            Function::All => junction(" and "),
            Function::Any => junction(" or "),
            _ => junction(" xor "),
        };
        if is_true { text } else { format!("not ({text})") }
    }

    /// For a test of one variable or truth value, if there are words just for that.
    fn test_of_one(&self, (factor, atom): Term, constant: i128, test: &Test) -> Option<String> {
        let passes = |value: i64| test.passes(factor.saturating_mul(value.into()) + constant);
        let truth = Some(passes(1)).filter(|&it| it != passes(0));
        let var = match atom {
            Err(call) if call.function.is_truth() => return Some(self.truth(call, truth?)),
            Err(call) => {
                let var = typical(typical_operand(call)?)?;
                let words = match test {
                    Test::In(set) if (factor, constant) == (1, 0) => {
                        format!("is {}", self.values(var, set))
                    }
                    _ => self.comparison_by_name(var, factor, constant, test)?,
                };
                return Some(format!("{} {words}", self.call(call, true)));
            }
            Ok(var) => var,
        };
        let name = || plain(self.names.name(var));
        match (truth.and_then(|truth| self.meaning(var, truth)), test) {
            (Some(meaning), _) => Some(meaning),
            (_, Test::True) => Some(if truth? { name() } else { format!("not {}", name()) }),
            (_, Test::In(set)) if (factor, constant) == (1, 0) => Some(match set.complement() {
                others if others.len() < set.len() => {
                    format!("{} is not {}", self.variable(var), self.values(var, &others))
                }
                _ => format!("{} is {}", self.variable(var), self.values(var, set)),
            }),
            _ => Some(format!(
                "{} {}",
                name(),
                self.comparison_by_name(var, factor, constant, test)?
            )),
        }
    }

    /// `≠ red`, if that is what a test of `factor · var + constant` comes to.
    fn comparison_by_name(
        &self,
        var: IntVar,
        factor: i128,
        constant: i128,
        test: &Test,
    ) -> Option<String> {
        let (Test::Compare(relation), 1 | -1) = (test, factor) else { return None };
        let value = self.names.value_name(var, (-factor * constant).try_into().ok()?)?;
        Some(format!("{} {}", symbol(*relation, factor < 0), plain(value.into())))
    }

    /// Whether its values are things rather than numbers or truths.
    pub fn is_symbolic(&self, var: IntVar, domain: &Domain) -> bool {
        domain
            .min()
            .and_then(|min| self.names.value_name(var, min))
            .is_some_and(|it| !matches!(it, "false" | "true"))
    }

    pub fn condition(&self, expr: &Expr, test: &Test) -> String {
        let (terms, constant) = terms(expr);
        if let [term] = terms[..]
            && let Some(words) = self.test_of_one(term, constant, test)
        {
            return words;
        }
        let relation = match test {
            Test::True => return (constant == 1).to_string(),
            Test::Compare(relation) => *relation,
            Test::In(set) => {
                return match set.complement() {
                    others if others.len() < set.len() => {
                        format!("{} is not {}", self.expr(expr), words::values(&others))
                    }
                    _ => format!("{} is {}", self.expr(expr), words::values(set)),
                };
            }
        };
        let words = self.among(&terms);
        let (left, mut right): (Vec<_>, Vec<_>) = terms.into_iter().partition(|term| term.0 > 0);
        right.iter_mut().for_each(|term| term.0 = -term.0);
        let sign = symbol(relation, left.is_empty());
        if left.is_empty() {
            format!("{} {sign} {constant}", words.side(&right, 0))
        } else if relation == Relation::AtMost && constant == 1 && !right.is_empty() {
            format!("{} < {}", words.side(&left, 0), words.side(&right, 0))
        } else if constant > 0 && !right.is_empty() {
            format!("{} {sign} {}", words.side(&left, constant), words.side(&right, 0))
        } else {
            format!("{} {sign} {}", words.side(&left, 0), words.side(&right, -constant))
        }
    }
}

fn symbol(relation: Relation, is_reversed: bool) -> &'static str {
    match relation {
        Relation::Equal => "=",
        Relation::Different => "≠",
        Relation::AtMost if is_reversed => "≥",
        Relation::AtMost => "≤",
    }
}
