//! Lists the commands that reach a band, and chooses the quicker way to paint it.
//!
//! Costs are counted in the time that it takes to blend one pixel. The choice never changes a pixel.

use fearless_simd::prelude::*;

use super::row_index::{BATCH, EVERY_ZONE};
use super::visibility::Visibility;
use super::{BAND_HEIGHT, BLOCK_HEIGHT, GROUP_WIDTH, Scene};
use crate::list::{Command, Source};
use crate::{Bounds, Filter};

/// With less than this share of a band damaged, it is not worth looking further.
const LEAST_DAMAGE_FOR_ALL: f32 = 0.25;
/// Nor is it if things that hide seem to cover the band this many times over.
const DEPTH_THAT_HIDES_ALL: f32 = 16.0;
/// Once this many commands have been looked at, the rest are taken to be like them.
const ENOUGH_TO_GO_BY: usize = 32;
/// Of things that hide, about this many layers are still painted.
const DEPTH_THAT_SHOWS: f32 = 1.3;
/// A texture of more texels than this is too large for the cache.
const LARGE_TEXTURE: usize = 200_000;
const COST_OF_A_LARGE_TEXTURE: usize = 2;
/// Enlarging counts for less than it costs, since it is quicker down a whole band than block by block.
const COST_OF_ENLARGING: usize = 1;
const COST_OF_SAMPLING: usize = 8;
const COST_OF_SMOOTH_SAMPLING: usize = 24;
/// What finding the visible part of a command costs, and of each pixel of the band.
const COST_OF_A_LOOK: f32 = 360.0;
const COST_OF_MASKS: f32 = 0.5;
/// Painting cell by cell costs this many times as much as painting in strips. Cells leave out what is transparent, but
/// only strips can use the widest vectors.
const COST_OF_CELLS: f32 = 0.8;
const COST_OF_CELLS_BESIDE_WIDE_STRIPS: f32 = 1.2;

pub(super) enum Way {
    /// Every command, whole. Unless the backmost one covers the band, the band must be cleared first.
    Everything { is_covered: bool },
    /// Only what can be seen. Not every command has been listed.
    WhatShows,
}

#[inline(always)]
pub(super) fn survey<S: Simd>(simd: S, scene: &Scene, band: usize, visibility: &mut Visibility) -> Way {
    let Visibility { rows, listed: commands, .. } = visibility;
    let [width, height] = scene.list.size().map(|side| side as usize);
    let top = (band * BAND_HEIGHT) as i16;
    let bottom = height.min((band + 1) * BAND_HEIGHT) as i16;
    let band_area = width * (bottom - top) as usize;
    let damaged = (scene.damage.cells_in_band(band) * GROUP_WIDTH * BLOCK_HEIGHT) as f32 / band_area as f32;
    let mut found = [0; BATCH];
    let mut cost = 0;
    let mut hiding_area = 0;
    commands.clear();
    rows.begin_band();
    if damaged < LEAST_DAMAGE_FOR_ALL {
        return Way::WhatShows;
    }
    let covers_the_band = |command: &Command| {
        let Bounds { top: first, bottom: end, .. } = command.bounds;
        command.bounds.width() == width && first <= top && end >= bottom && is_opaque(scene, command)
    };
    while rows.has_more() && commands.len() < ENOUGH_TO_GO_BY {
        let count = rows.take_reaching(simd, scene.list, top, EVERY_ZONE, &mut found);
        for &index in &found[..count] {
            let command = &scene.list.commands[index as usize];
            let lines = command.bounds.bottom.min(bottom) - command.bounds.top.max(top);
            let area = command.bounds.width() * lines as usize;
            let (cost_a_pixel, has_solid) = nature(scene, command);
            cost += area * cost_a_pixel;
            hiding_area += area * usize::from(has_solid && command.style.can_hide());
            commands.push(index);
            if covers_the_band(command) {
                rows.skip_the_rest();
                break;
            }
        }
    }

    let [cost, hiding_area, count] = [cost, hiding_area, commands.len()].map(|sum| sum as f32 / rows.share_scanned());
    let depth = hiding_area / band_area as f32;
    let has_wide_strips = S::u32s::LEN > GROUP_WIDTH;
    let cost_a_cell = if has_wide_strips { COST_OF_CELLS_BESIDE_WIDE_STRIPS } else { COST_OF_CELLS };
    let cost_of_cells = cost * (DEPTH_THAT_SHOWS / depth).min(1.0) * cost_a_cell;
    let cost_of_what_shows = (cost_of_cells + count * COST_OF_A_LOOK) * damaged + band_area as f32 * COST_OF_MASKS;
    if depth > DEPTH_THAT_HIDES_ALL || cost > cost_of_what_shows {
        return Way::WhatShows;
    }
    while rows.has_more() {
        let count = rows.take_reaching(simd, scene.list, top, EVERY_ZONE, &mut found);
        commands.extend_from_slice(&found[..count]);
    }
    let backmost = commands.last().map(|&index| &scene.list.commands[index as usize]);
    Way::Everything { is_covered: backmost.is_some_and(covers_the_band) }
}

/// Whether a command hides all that is within its bounds.
fn is_opaque(scene: &Scene, command: &Command) -> bool {
    let is_filled = match command.source {
        Source::Blit { texture, .. } => scene.textures.upright(texture).is_opaque,
        Source::Fill => true,
        _ => false,
    };
    is_filled && command.style.can_hide()
}

/// What a pixel of a command costs, and whether some of them are opaque.
#[inline(always)]
fn nature(scene: &Scene, command: &Command) -> (usize, bool) {
    match command.source {
        Source::Blit { texture, .. } => {
            let texture = scene.textures.upright(texture);
            (if texture.texels.len() > LARGE_TEXTURE { COST_OF_A_LARGE_TEXTURE } else { 1 }, texture.has_solid)
        }
        Source::Mapped { texture, mapping } => {
            let mapping = &scene.list.mappings[mapping as usize];
            let cost = match mapping.filter {
                Filter::Nearest => COST_OF_SAMPLING,
                Filter::Bilinear if mapping.is_smooth_enlargement() => COST_OF_ENLARGING,
                Filter::Bilinear => COST_OF_SMOOTH_SAMPLING,
            };
            (cost, scene.textures.upright(texture).has_solid)
        }
        Source::Fill | Source::Ring(_) | Source::Polygon { .. } => (1, true),
    }
}
