//! Reads the trees that Python's operators build, as the engine's expressions.

use csp_core::{self as csp, At, Condition, Expr};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString, PyTuple};

use crate::constraints::global;
use crate::model::Model;
use crate::read::{Memory, Read};
use crate::terms::{Var, domain};

/// A part is remembered once it has taken so many steps to read. So a shared part is soon met
/// again, and yet few are remembered.
pub const STEPS_TO_REMEMBER: usize = 64;
/// Well under a millisecond's worth.
const PARTS_BETWEEN_SIGNALS: usize = 1 << 10;

/// A part whose operands are being read.
struct Open<'py> {
    part: Bound<'py, PyAny>,
    operands: Bound<'py, PyTuple>,
    /// Where they begin among the finished ones.
    first: usize,
    steps: usize,
}

impl Model {
    /// It adds to `new` what the model does not remember.
    pub fn read(&self, item: &Bound<'_, PyAny>, new: &mut Memory) -> PyResult<Read> {
        let py = item.py();
        let (mut open, mut finished) = (Vec::<Open>::new(), Vec::new());
        let mut next = Some(item.clone());
        for count in 1.. {
            if count % PARTS_BETWEEN_SIGNALS == 0 {
                py.check_signals()?;
            }
            let mut steps = 1;
            if let Some(part) = next.take() {
                if let Some(read) = self.at_hand(&part, new)? {
                    finished.push(read);
                } else {
                    let operands = part.getattr(intern!(py, "_args"))?.cast_into()?;
                    open.push(Open { part, operands, first: finished.len(), steps });
                    steps = 0;
                }
            } else if let Some(Open { part, first, steps: own, .. }) = open.pop() {
                let mut read = build(&part, finished.drain(first..), new)?;
                if own >= STEPS_TO_REMEMBER && !open.is_empty() {
                    read = shared(read);
                    new.parts.insert(part.as_ptr().addr(), (part.unbind(), read.clone()));
                } else {
                    steps = own;
                }
                finished.push(read);
            }
            let Some(last) = open.last_mut() else { break };
            last.steps += steps;
            next = (Some(finished.len() - last.first).filter(|&place| place < last.operands.len()))
                .map(|place| last.operands.get_item(place))
                .transpose()?;
        }
        Ok(finished.swap_remove(0))
    }

    /// A number, a variable or a part that is remembered.
    fn at_hand(&self, part: &Bound<'_, PyAny>, new: &Memory) -> PyResult<Option<Read>> {
        if part.is_instance_of::<Var>() {
            return Ok(Some(match self.boolean(part)? {
                Some(boolean) => Read::Truth(boolean.into()),
                None => Read::Number(self.var(part)?.into()),
            }));
        }
        if part.is_instance_of::<PyInt>() {
            return Ok(Some(Read::Number(number(part)?.into())));
        }
        let address = part.as_ptr().addr();
        Ok([&self.memory, new].iter().find_map(|it| it.parts.get(&address)).map(|it| it.1.clone()))
    }

    pub fn expr(&self, item: &Bound<'_, PyAny>) -> PyResult<Expr> {
        self.read_plain(item).map(Expr::from)
    }

    pub fn condition(&self, item: &Bound<'_, PyAny>) -> PyResult<Condition> {
        self.read_plain(item).map(Condition::from)
    }

    /// For what outlives the call but is no part of the model, which alone keeps functions alive.
    fn read_plain(&self, item: &Bound<'_, PyAny>) -> PyResult<Read> {
        let mut new = Memory::default();
        let read = self.read(item, &mut new)?;
        if !new.functions.is_empty() {
            return Err(PyTypeError::new_err(format!(
                "`{item}` has a predicate: `define` it first"
            )));
        }
        Ok(read)
    }
}

/// In a form whose clones take no time.
fn shared(read: Read) -> Read {
    match read {
        Read::Number(expr) => Read::Number(csp::sum([expr])),
        read => Read::Truth(Condition::from(read).shared()),
    }
}

fn number(number: &Bound<'_, PyAny>) -> PyResult<i64> {
    let too_large = |_| PyOverflowError::new_err(format!("{number} does not fit in 64 bits"));
    number.extract().map_err(too_large)
}

fn build(
    part: &Bound<'_, PyAny>,
    mut operands: impl ExactSizeIterator<Item = Read>,
    new: &mut Memory,
) -> PyResult<Read> {
    let py = part.py();
    let kind = part.getattr(intern!(py, "_kind"))?.cast_into::<PyString>()?;
    let (kind, data) = (kind.to_str()?, || part.getattr(intern!(py, "_data")));
    let count = operands.len();
    let mut next = || Expr::from(operands.next().expect("an operand that the package gives"));
    Ok(match kind {
        "+" => {
            let weights = data()?.cast_into::<PyTuple>()?;
            let terms = weights.iter().map(|weight| Ok(next() * number(&weight)?));
            // Two terms are added in place, as most sums grow by one at a time.
            Read::Number(match count {
                2 => terms.reduce(|a: PyResult<_>, b| Ok(a? + b?)).expect("two terms")?,
                _ => terms.sum::<PyResult<_>>()?,
            })
        }
        "==" => Read::Truth(next().equals(next())),
        "!=" => Read::Truth(next().differs_from(next())),
        "<=" => Read::Truth(next().at_most(next())),
        ">=" => Read::Truth(next().at_least(next())),
        "<" => Read::Truth(next().less_than(next())),
        ">" => Read::Truth(next().greater_than(next())),
        "in" => Read::Truth(next().is_in(domain(data()?.getattr("ranges")?.extract()?))),
        "~" => Read::Truth(!csp::Condition::from(operands.next().expect("a condition"))),
        "&" => Read::Truth(csp::all_of(operands)),
        "|" => Read::Truth(csp::any_of(operands)),
        "^" => Read::Global(csp::parity(operands, true)),
        "abs" => Read::Number(next().abs()),
        "times" => Read::Number(next() * next()),
        "div" => Read::Number(next() / next()),
        "rem" => Read::Number(next() % next()),
        "floordiv" => Read::Number(next().div_floor(next())),
        "mod" => Read::Number(next().rem_floor(next())),
        "pow" => {
            let (base, exponent) = (next(), next());
            Read::Number(base.pow(exponent.clone().provided(exponent.at_least(0))))
        }
        "place" => {
            let index = next();
            Read::Number(index.clone().provided(index.is_in(0..number(&data()?)?)))
        }
        "minimum" => Read::Number(csp::min_of(operands)),
        "maximum" => Read::Number(csp::max_of(operands)),
        "count" => {
            let value = next();
            Read::Number(csp::count_of(operands, value))
        }
        "element" => {
            let index = next();
            Read::Number(Vec::from_iter(operands.map(Expr::from)).at(index))
        }
        _ => {
            let lengths: Vec<usize> = part.getattr(intern!(py, "_lengths"))?.extract()?;
            let groups = Vec::from_iter(
                lengths.iter().map(|&length| Vec::from_iter(operands.by_ref().take(length))),
            );
            let unknown = || PyValueError::new_err(format!("no {kind} takes these operands"));
            Read::Global(global(kind, &groups, &data()?, new)?.ok_or_else(unknown)?)
        }
    })
}
