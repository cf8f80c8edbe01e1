//! Finds the shortest way to one node from all of the others.
//!
//! Steps are short and their lengths are whole numbers, so the nodes wait in a ring of lists, one for each distance,
//! and not in a heap. That is several times as quick, and ties are broken in the same way on every machine.

use super::mesh::{Mesh, STEPS};

/// These stand in place of a step.
pub(super) const UNREACHED: u8 = u8::MAX;
pub(super) const ARRIVED: u8 = u8::MAX - 1;

/// Lengths are counted in this many parts to a pixel.
const PARTS: u32 = 2;
/// A diagonal is about this many eighths of its shorter side longer than its longer side.
const EIGHTHS_FOR_A_DIAGONAL: u32 = 3;

/// For each node, the index in [`STEPS`] of its first step toward `goal`. It stops early once `only` has one for good.
pub(super) fn steps_toward(mesh: &Mesh, goal: usize, only: Option<usize>) -> Vec<u8> {
    let [widths, heights] = [&mesh.across, &mesh.down].map(|lines| gaps(&lines.places));
    let longest = widths.iter().chain(&heights).max().map_or(0, |&gap| length(gap, gap));
    let mut ring = vec![Vec::new(); (longest as usize + 1).next_power_of_two()];
    let wrap = ring.len() - 1;
    let columns = mesh.columns();
    let mut steps = vec![UNREACHED; mesh.steps.len()];
    let mut distances = vec![u32::MAX; mesh.steps.len()];
    steps[goal] = ARRIVED;
    distances[goal] = 0;
    ring[0].push([(goal % columns) as u16, (goal / columns) as u16]);
    let mut waiting = 1;
    let mut distance: u32 = 0;
    while waiting > 0 {
        while let Some([column, row]) = ring[distance as usize & wrap].pop() {
            waiting -= 1;
            let node = usize::from(row) * columns + usize::from(column);
            // It has been reached by a shorter way since it was listed.
            if distances[node] != distance {
                continue;
            }
            if only == Some(node) {
                return steps;
            }
            let mut open = mesh.steps[node];
            while open != 0 {
                let step = open.trailing_zeros() as u8;
                open &= open - 1;
                let next = mesh.neighbour(node, step);
                let [right, down] = STEPS[usize::from(step)];
                let width = widths[usize::from(column) + usize::from(right > 0)] * right.unsigned_abs();
                let height = heights[usize::from(row) + usize::from(down > 0)] * down.unsigned_abs();
                let further = distance.saturating_add(length(width, height));
                if further < distances[next] {
                    distances[next] = further;
                    // Each step is beside its opposite.
                    steps[next] = step ^ 1;
                    let cell = [column.wrapping_add_signed(right as i16), row.wrapping_add_signed(down as i16)];
                    ring[further as usize & wrap].push(cell);
                    waiting += 1;
                }
            }
        }
        distance += 1;
    }
    steps
}

/// The gap before each line, and one more for after the last. Those at the ends are 0.
fn gaps(places: &[i32]) -> Vec<u32> {
    let mut gaps = vec![0];
    gaps.extend(places.windows(2).map(|pair| pair[1].abs_diff(pair[0])));
    gaps.push(0);
    gaps
}

#[inline]
fn length(width: u32, height: u32) -> u32 {
    width.max(height) * PARTS + (width.min(height) * PARTS * EIGHTHS_FOR_A_DIAGONAL).div_ceil(8)
}
