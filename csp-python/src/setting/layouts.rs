//! New puzzles from layouts that are written in Python.

use std::sync::Arc;

use csp_core::setting::{Designer, Dice, Layout};
use csp_core::{Error, IntVar, Progress};
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;

use super::answers::either;
use crate::callbacks::call_python;
use crate::job::{Job, parcel};
use crate::model::Model;
use crate::options::seconds;

/// One of the package's `_Draft`s, which takes a seed wherever a layout takes dice.
#[derive(Clone)]
struct Draft(Arc<Py<PyAny>>);

impl Draft {
    fn ask<T>(&self, method: &str, args: impl for<'py> PyCallArgs<'py>) -> T
    where
        T: for<'py> FromPyObjectOwned<'py>,
    {
        call_python(|py| self.0.bind(py).call_method1(method, args)?.extract().map_err(Into::into))
    }

    fn of(object: Py<PyAny>) -> Self {
        Self(object.into())
    }
}

impl Layout for Draft {
    fn rules(&self) -> Result<(csp_core::Model, Vec<(IntVar, i64)>), Error> {
        Ok(call_python(|py| {
            let (mut model, solution): (PyRefMut<'_, Model>, Bound<'_, PyAny>) =
                self.0.bind(py).call_method0("rules")?.extract()?;
            Ok((model.snapshot().model, model.values(&solution)?))
        }))
    }

    fn changed(&self, place: usize, dice: &mut Dice) -> Option<Self> {
        self.ask::<Option<_>>("changed", (place, dice.roll())).map(Self::of)
    }

    fn loose_clues(&self, dice: &mut Dice) -> Vec<usize> {
        (0..self.ask("count_loose_clues", (dice.roll(),))).collect()
    }

    fn remove(&mut self, clue: usize) {
        *self = Self::of(self.ask("without", (clue,)));
    }
}

/// The job's answer is the draft with its miss, and the impasse, of which one is `None`.
#[pyfunction]
pub fn design(
    sketch: Bound<'_, PyAny>,
    miss: Option<Py<PyAny>>,
    seed: u64,
    time_limit: Option<f64>,
) -> PyResult<Job> {
    let (py, sketch) = (sketch.py(), sketch.unbind());
    Job::start(py, true, Progress::new(), move |outbox| {
        let mut designer = Designer::new(|dice| {
            call_python(|py| Ok(sketch.call1(py, (dice.roll(),))?.extract::<Option<_>>(py)?))
                .map(Draft::of)
        });
        if let Some(miss) = &miss {
            designer =
                designer.difficulty(|it| call_python(|py| miss.call1(py, (&*it.0,))?.extract(py)));
        }
        let designer = time_limit.map(seconds).into_iter().fold(designer, Designer::time_limit);
        let made = designer.seed(seed).cancel_on(&outbox.cancel).generate();
        let fields = |draft: Draft, miss| call_python(|py| Ok((draft.0.clone_ref(py), miss)));
        Ok(either(made.map(|it| parcel(fields(it.layout, it.miss)))))
    })
}
