//! Lets long work notice that the page no longer waits for it.

use std::cell::OnceCell;

use csp_core::CancelHandle;
use js_sys::Function;
use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;

thread_local!(static IS_WANTED: OnceCell<Function> = const { OnceCell::new() });

#[wasm_bindgen(js_name = goOnWhile)]
pub fn go_on_while(#[wasm_bindgen(unchecked_param_type = "() => boolean")] is_wanted: Function) {
    IS_WANTED.with(|it| _ = it.set(is_wanted));
}

pub fn handle() -> CancelHandle {
    CancelHandle::polling(|| {
        IS_WANTED.with(|it| it.get()?.call0(&JsValue::NULL).ok()?.as_bool()).unwrap_or(true)
    })
}
