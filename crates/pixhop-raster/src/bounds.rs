//! Whole-pixel rectangles on a frame.

/// A rectangle of frame pixels. `right` and `bottom` are just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Bounds {
    pub left: i16,
    pub top: i16,
    pub right: i16,
    pub bottom: i16,
}

impl Bounds {
    /// A whole frame.
    pub fn of_size(width: u32, height: u32) -> Self {
        let side = |length: u32| length.min(crate::MAX_SIDE) as i16;
        Self { left: 0, top: 0, right: side(width), bottom: side(height) }
    }

    /// The pixels of `self` whose centres lie between these left, top, right and bottom edges.
    pub fn within(self, edges: [f64; 4]) -> Self {
        if edges.iter().any(|edge| edge.is_nan()) {
            return Self::default();
        }
        let x = |edge| first_pixel_from(edge, self.left.into(), self.right.into()) as i16;
        let y = |edge| first_pixel_from(edge, self.top.into(), self.bottom.into()) as i16;
        let [left, top, right, bottom] = edges;
        let left = x(left);
        let top = y(top);
        Self { left, top, right: x(right).max(left), bottom: y(bottom).max(top) }
    }

    /// Its left, top, right and bottom edges.
    #[inline]
    pub fn edges(self) -> [f64; 4] {
        [self.left.into(), self.top.into(), self.right.into(), self.bottom.into()]
    }

    /// The least that holds both.
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Whether it holds no pixel.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    /// Its width in pixels.
    #[inline]
    pub fn width(self) -> usize {
        (self.right - self.left) as usize
    }

    /// Its height in pixels.
    #[inline]
    pub fn height(self) -> usize {
        (self.bottom - self.top) as usize
    }
}

/// The first pixel in `low..=high` whose centre is at or past `edge`.
#[inline(always)]
pub(crate) fn first_pixel_from(edge: f64, low: i32, high: i32) -> i32 {
    // Counting down from `high` makes truncation round up, without a call to `ceil`.
    high - ((f64::from(high) + 0.5 - edge) as i32).max(0).min(high - low)
}

/// The left, top, right and bottom edges around some points, or nothing if one of them is not finite.
pub(crate) fn edges_around(points: &[[f64; 2]]) -> Option<[f64; 4]> {
    let start = [f64::INFINITY, f64::INFINITY, f64::NEG_INFINITY, f64::NEG_INFINITY];
    points.iter().try_fold(start, |[left, top, right, bottom], &[x, y]| {
        if x.is_finite() && y.is_finite() { Some([left.min(x), top.min(y), right.max(x), bottom.max(y)]) } else { None }
    })
}
