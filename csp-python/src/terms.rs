//! Variables, and reading the sums that Python builds from them.

use csp_core::{BoolVar, Domain, Expr, IntVar};
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyTuple};

use crate::errors::ModelError;
use crate::model::Model;

/// A sum that shares its parts can be exponentially long. This many still fit in memory.
const MOST_PARTS: usize = 1 << 25;
/// Well under a millisecond's worth.
const PARTS_BETWEEN_SIGNALS: usize = 1 << 12;

/// Inclusive ranges.
pub type Ranges = Vec<(i64, i64)>;

/// The base class of the package's variables.
#[pyclass(subclass, frozen, module = "csp_core._native")]
pub struct Var {
    pub var: IntVar,
    pub boolean: Option<BoolVar>,
    /// What errors, traces and explanations call it.
    #[pyo3(get)]
    pub name: String,
    /// Its least and greatest value.
    #[pyo3(get)]
    bounds: (i64, i64),
}

#[pymethods]
impl Var {
    /// With no ranges it is a Boolean. It may stand for a test or, with ranges, for a sum.
    #[new]
    #[pyo3(signature = (model, name, ranges, meaning=None))]
    fn new(
        mut model: PyRefMut<'_, Model>,
        name: Option<String>,
        ranges: Option<Ranges>,
        meaning: Option<Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let (var, boolean, bounds) = if let Some(domain) = ranges.map(domain) {
            let bounds = domain.min().zip(domain.max()).unwrap_or_default();
            let var = match meaning.map(|sum| model.expr(&sum)).transpose()? {
                Some(sum) => model.change().define(sum),
                None => model.change().int_var(domain),
            };
            (var, None, bounds)
        } else {
            let boolean = match meaning.map(|test| model.condition(&test)).transpose()? {
                Some(test) => model.change().reify(test),
                None => model.change().bool_var(),
            };
            (boolean.var(), Some(boolean), (0, 1))
        };
        if let Some(name) = &name {
            model.change().set_name(var, name);
        }
        model.vars.push(var);
        Ok(Self { var, boolean, name: name.unwrap_or_else(|| format!("x{}", var.index())), bounds })
    }
}

pub fn domain(ranges: Ranges) -> Domain {
    Domain::from_ranges(ranges.into_iter().map(|(low, high)| low..=high))
}

pub fn ranges(domain: &Domain) -> Ranges {
    domain.ranges().map(|range| range.into_inner()).collect()
}

type Leaves<'py> = Vec<(i64, Bound<'py, PyAny>)>;

/// The terms and the constant of an `int` or an expression. A sum is whatever has `_parts`: a
/// coefficient, a part, a coefficient, and so on.
#[pyfunction]
pub fn flatten<'py>(expr: &Bound<'py, PyAny>) -> PyResult<(Leaves<'py>, i64)> {
    let py = expr.py();
    let (mut leaves, mut constant) = (Vec::new(), 0_i64);
    let (mut pending, mut seen) = (vec![(1_i64, expr.clone())], 0);
    while let Some((factor, part)) = pending.pop() {
        seen += 1;
        if seen % PARTS_BETWEEN_SIGNALS == 0 {
            py.check_signals()?;
        }
        if seen > MOST_PARTS {
            return Err(ModelError::new_err(format!(
                "a sum has over {MOST_PARTS} parts: `define` those that it uses again and again"
            )));
        }
        if part.is_instance_of::<PyInt>() {
            let total = i128::from(constant) + i128::from(scaled(factor, &part)?);
            constant = total.try_into().map_err(|_| overflow(total))?;
        } else if !part.is_instance_of::<Var>()
            && let Ok(parts) = part.getattr(intern!(py, "_parts"))?.cast_into::<PyTuple>()
        {
            for place in (0..parts.len() / 2).rev() {
                let factor = scaled(factor, &parts.get_item(2 * place)?)?;
                pending.push((factor, parts.get_item(2 * place + 1)?));
            }
        } else {
            leaves.push((factor, part));
        }
    }
    Ok((leaves, constant))
}

fn scaled(factor: i64, number: &Bound<'_, PyAny>) -> PyResult<i64> {
    let number: i64 = number.extract().map_err(|_| overflow(number))?;
    factor.checked_mul(number).ok_or_else(|| overflow(format_args!("{factor} * {number}")))
}

fn overflow(number: impl std::fmt::Display) -> PyErr {
    PyOverflowError::new_err(format!("{number} does not fit in 64 bits"))
}

pub fn as_var<'a>(item: &'a Bound<'_, PyAny>) -> PyResult<&'a Var> {
    let var = item.cast::<Var>();
    Ok(var.map_err(|_| PyTypeError::new_err(format!("expected a variable, not {item:?}")))?.get())
}

impl Model {
    pub fn var(&self, item: &Bound<'_, PyAny>) -> PyResult<IntVar> {
        let Var { var, name, .. } = as_var(item)?;
        if self.vars.get(var.index()) == Some(var) {
            Ok(*var)
        } else {
            Err(ModelError::new_err(format!("{name} is a variable of another model")))
        }
    }

    pub fn vars_of(&self, items: &Bound<'_, PyAny>) -> PyResult<Vec<IntVar>> {
        each(items, |item| self.var(item))
    }

    /// Reads pairs of a variable and its value.
    pub fn values(&self, pairs: &Bound<'_, PyAny>) -> PyResult<Vec<(IntVar, i64)>> {
        each(pairs, |pair| Ok((self.var(&pair.get_item(0)?)?, pair.get_item(1)?.extract()?)))
    }

    /// `None` if some term is no variable.
    pub fn linear(&self, item: &Bound<'_, PyAny>) -> PyResult<Option<Expr>> {
        if item.is_instance_of::<Var>() {
            return Ok(Some(self.var(item)?.into()));
        }
        if item.is_instance_of::<PyInt>() {
            return Ok(Some(scaled(1, item)?.into()));
        }
        let (leaves, constant) = flatten(item)?;
        let mut expr = Expr::from(constant);
        for (coefficient, leaf) in leaves {
            if !leaf.is_instance_of::<Var>() {
                return Ok(None);
            }
            expr += coefficient * self.var(&leaf)?;
        }
        Ok(Some(expr))
    }

    pub fn expr(&self, item: &Bound<'_, PyAny>) -> PyResult<Expr> {
        self.linear(item)?.ok_or_else(|| PyTypeError::new_err(format!("{item} is not linear")))
    }
}

pub fn each<'py, T>(
    items: &Bound<'py, PyAny>,
    mut read: impl FnMut(&Bound<'py, PyAny>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    items.try_iter()?.map(|item| read(&item?)).collect()
}

/// The same, but `None` as soon as an item gives that.
pub fn each_if_all<'py, T>(
    items: &Bound<'py, PyAny>,
    mut read: impl FnMut(&Bound<'py, PyAny>) -> PyResult<Option<T>>,
) -> PyResult<Option<Vec<T>>> {
    let read: Option<PyResult<_>> =
        items.try_iter()?.map(|item| item.and_then(|it| read(&it)).transpose()).collect();
    read.transpose()
}

pub fn indices(vars: &[IntVar]) -> Vec<usize> {
    vars.iter().map(|var| var.index()).collect()
}
