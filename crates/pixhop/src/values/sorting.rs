//! Sorts many whole numbers without comparing them, in memory that can be used again.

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
