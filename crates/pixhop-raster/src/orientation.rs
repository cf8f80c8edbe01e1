//! The eight ways to lay an image down without resampling it.

/// Flips and quarter turns. As in Tiled, the diagonal flip comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Orientation(u8);

const FLIP_X: u8 = 1;
const FLIP_Y: u8 = 2;
const FLIP_DIAGONAL: u8 = 4;
const ALL_FLIPS: u8 = FLIP_X | FLIP_Y | FLIP_DIAGONAL;

impl Orientation {
    /// Mirrors left to right, top to bottom, and across the diagonal from the top left corner.
    #[inline]
    pub const fn new(flip_x: bool, flip_y: bool, flip_diagonal: bool) -> Self {
        Self(flip_x as u8 | (flip_y as u8) << 1 | (flip_diagonal as u8) << 2)
    }

    /// The three arguments of [`Orientation::new`].
    #[inline]
    pub const fn flips(self) -> [bool; 3] {
        [self.0 & FLIP_X != 0, self.0 & FLIP_Y != 0, self.0 & FLIP_DIAGONAL != 0]
    }

    /// The size that an image has once it is laid this way.
    #[inline]
    pub fn size<T>(self, [width, height]: [T; 2]) -> [T; 2] {
        let [_, _, flip_diagonal] = self.flips();
        if flip_diagonal { [height, width] } else { [width, height] }
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0 & ALL_FLIPS)
    }

    /// Which pixel of an image of `size` comes to lie at `x`, `y`.
    pub(crate) fn source(self, size: [usize; 2], x: usize, y: usize) -> [usize; 2] {
        let [flip_x, flip_y, _] = self.flips();
        let [width, height] = self.size(size);
        self.size([if flip_x { width - 1 - x } else { x }, if flip_y { height - 1 - y } else { y }])
    }
}
