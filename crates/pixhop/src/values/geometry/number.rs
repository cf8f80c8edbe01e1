//! Lets any kind of number stand for pixels, so that games need no casts.

/// Any whole number or fraction: what a tuple that stands for a point or a rectangle may hold.
pub trait Number: sealed::Number {}

mod sealed {
    pub trait Number: Copy + ToString + std::str::FromStr {
        fn into_f64(self) -> f64;
        fn into_i64(self) -> i64;
    }
}

macro_rules! numbers {
    ($($type:ty)*) => {$(
        impl Number for $type {}

        impl sealed::Number for $type {
            #[inline]
            fn into_f64(self) -> f64 {
                self as f64
            }

            #[inline]
            fn into_i64(self) -> i64 {
                self as i64
            }
        }
    )*};
}

numbers!(f32 f64 i8 i16 i32 i64 isize u8 u16 u32 u64 usize);
