//! What the workbench asks of the engine. The page is in `page/`.
//!
//! Nothing is kept between calls: each is given the work that it is about. So a worker can be
//! thrown away at any time.

mod cancelling;
mod catalogue;
mod editing;
mod magic;
mod playing;
mod refusal;
mod setting;
mod showing;
mod solving;
mod work;
