use std::any::Any;

/// What an incremental solver keeps of its methods between questions: one value of each type.
#[derive(Default)]
pub(crate) struct Kept {
    values: Vec<Box<dyn Any + Send>>,
    /// The row in the table of the method that answered last.
    pub last_row: Option<usize>,
}

impl Kept {
    pub fn take<T: Any>(&mut self) -> Option<Box<T>> {
        let place = self.values.iter().position(|value| value.is::<T>())?;
        self.values.swap_remove(place).downcast().ok()
    }

    pub fn put<T: Any + Send>(&mut self, value: Box<T>) {
        self.take::<T>();
        self.values.push(value);
    }
}
