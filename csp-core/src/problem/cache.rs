use std::any::Any;
use std::sync::OnceLock;

/// What the methods make of a problem or a question, and share: one value of each type.
#[derive(Default)]
pub(crate) struct Cache(OnceLock<(Box<dyn Any + Send + Sync>, Box<Cache>)>);

impl Cache {
    pub fn get<T: Any + Default + Send + Sync>(&self) -> &T {
        let (first, rest) = self.0.get_or_init(|| (Box::new(T::default()), Box::default()));
        first.downcast_ref().unwrap_or_else(|| rest.get())
    }
}
