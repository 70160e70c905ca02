//! Why the engine will not answer.

use std::fmt::Display;

use wasm_bindgen::JsValue;

/// It is thrown as a string. So the page can tell it from a crash, which throws an `Error`.
pub struct Refusal(String);

pub type Result<T> = std::result::Result<T, Refusal>;

impl<E: Display> From<E> for Refusal {
    fn from(cause: E) -> Self {
        Self(cause.to_string())
    }
}

impl From<Refusal> for JsValue {
    fn from(Refusal(cause): Refusal) -> Self {
        cause.into()
    }
}
