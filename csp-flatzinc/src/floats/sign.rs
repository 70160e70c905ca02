//! The comparisons of a sum of floats with 0.

/// How a sum compares with 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Zero,
    NotZero,
    Negative,
    NotPositive,
    /// Not positive, for a float and one of its declared bounds.
    Bounded,
}

impl Sign {
    /// An undefined sum has no sign.
    pub fn fits(self, sum: f64) -> bool {
        sum.is_finite()
            && match self {
                Self::Zero => sum == 0.0,
                Self::NotZero => sum != 0.0,
                Self::Negative => sum < 0.0,
                Self::NotPositive | Self::Bounded => sum <= 0.0,
            }
    }
}
