//! A sort that is quick for many whole numbers.

/// Fewer than this are quicker to compare.
const FEW: usize = 200;
const MOST_DIGIT_BITS: u32 = 11;

/// How many bits it takes to write every number up to this one.
pub(crate) fn bits_for(largest: u64) -> u32 {
    u64::BITS - largest.leading_zeros()
}

/// Sorts numbers that have no bit set from `bits` on. They must be in the order of their lowest `sorted_bits` already.
pub(crate) fn sort_by_bits(numbers: &mut Vec<u64>, spare: &mut Vec<u64>, sorted_bits: u32, bits: u32) {
    if numbers.len() < FEW {
        return numbers.sort_unstable();
    }
    let passes = (bits - sorted_bits).div_ceil(MOST_DIGIT_BITS);
    let digit_bits = (bits - sorted_bits).div_ceil(passes.max(1));
    spare.resize(numbers.len(), 0);
    for pass in 0..passes {
        let digit = |number: u64| (number >> (sorted_bits + pass * digit_bits)) as usize & ((1 << digit_bits) - 1);
        let mut starts = [0_u32; 1 << MOST_DIGIT_BITS];
        for &number in numbers.iter() {
            starts[digit(number)] += 1;
        }
        let mut total = 0;
        for start in &mut starts[..1 << digit_bits] {
            total += std::mem::replace(start, total);
        }
        for &number in numbers.iter() {
            let start = &mut starts[digit(number)];
            spare[*start as usize] = number;
            *start += 1;
        }
        std::mem::swap(numbers, spare);
    }
}

#[cfg(test)]
mod tests {
    use crate::values::{Rng, sort_by_number};

    #[test]
    fn sorting_by_a_number_gives_what_the_standard_sort_gives() {
        let mut rng = Rng::new(1);
        for count in 0..100 {
            let mut items: Vec<(f64, usize)> = (0..count).map(|place| (rng.float(-5.0..5.0).round(), place)).collect();
            let mut expected = items.clone();
            expected.sort_by(|a, b| a.0.total_cmp(&b.0));
            sort_by_number(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}
