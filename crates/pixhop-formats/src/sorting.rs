//! A sort that adds little to a game's download.

/// Sorts by a number, and keeps items with the same number in their order.
///
/// The standard sorts are compiled again for each place that calls them, at some thousands of bytes each time.
pub fn sort_by_number<T>(items: &mut [T], number: impl Fn(&T) -> f64) {
    let order = places_in_order(&items.iter().map(number).collect::<Vec<f64>>());
    let mut destinations = vec![0; items.len()];
    for (destination, &place) in order.iter().enumerate() {
        destinations[place] = destination;
    }
    for place in 0..items.len() {
        while destinations[place] != place {
            let destination = destinations[place];
            items.swap(place, destination);
            destinations.swap(place, destination);
        }
    }
}

fn places_in_order(numbers: &[f64]) -> Vec<usize> {
    let mut places: Vec<usize> = (0..numbers.len()).collect();
    places.sort_by(|&a, &b| numbers[a].total_cmp(&numbers[b]));
    places
}
