//! Puts a group's members in the order in which they are drawn.

use crate::values::{bits_for, sort_by_bits};

/// Its memory is kept from frame to frame.
#[derive(Default)]
pub(crate) struct DrawOrder {
    /// Each member's layer, height and place, in the order of their places.
    pub members: Vec<(i32, i64, u32)>,
    keys: Vec<u64>,
    spare: Vec<u64>,
}

impl DrawOrder {
    /// The members' places, by layer, then by height, then by place.
    pub fn places(&mut self) -> impl Iterator<Item = usize> {
        let mut lowest = (i32::MAX, i64::MAX);
        let mut highest = (i32::MIN, i64::MIN);
        for &(layer, height, _) in &self.members {
            lowest = (lowest.0.min(layer), lowest.1.min(height));
            highest = (highest.0.max(layer), highest.1.max(height));
        }
        let place_bits = bits_for(self.members.last().map_or(0, |&(.., place)| place.into()));
        let height_bits = bits_for(highest.1.abs_diff(lowest.1));
        let bits = bits_for(highest.0.abs_diff(lowest.0).into()) + height_bits + place_bits;
        self.keys.clear();
        // Nearly always the three fit in one number, which is much quicker to sort.
        if bits < u64::BITS {
            self.keys.extend(self.members.iter().map(|&(layer, height, place)| {
                let rank = u64::from(layer.abs_diff(lowest.0)) << height_bits | height.abs_diff(lowest.1);
                rank << place_bits | u64::from(place)
            }));
            sort_by_bits(&mut self.keys, &mut self.spare, place_bits, bits);
        } else {
            self.members.sort_unstable();
            self.keys.extend(self.members.iter().map(|&(.., place)| u64::from(place)));
        }
        self.keys.iter().map(move |key| (key & !(u64::MAX << place_bits)) as usize)
    }
}
