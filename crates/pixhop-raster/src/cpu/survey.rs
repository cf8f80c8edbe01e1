//! Lists the commands that reach a band, and chooses the quicker way to paint it.
//!
//! Costs are counted in the time that it takes to blend one pixel. The choice never changes a pixel.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::row_index::BATCH;
use super::{BAND_HEIGHT, BLOCK_HEIGHT, GROUP_WIDTH, Scene};
use crate::Filter;
use crate::list::{Command, Source};

/// With less than this share of a band damaged, it is not worth looking further.
const LEAST_DAMAGE_FOR_ALL: f32 = 0.25;
/// Nor is it once things that hide have covered the band this many times over. The rest need not even be listed.
const DEPTH_THAT_HIDES_ALL: usize = 12;
/// Of things that hide, about this many layers are still painted.
const DEPTH_THAT_SHOWS: f32 = 2.0;
const COST_OF_SAMPLING: usize = 8;
const COST_OF_SMOOTH_SAMPLING: usize = 24;
/// What finding the visible part of a command costs, and how much more its pixels then cost for being scattered.
const COST_OF_A_LOOK: f32 = 700.0;
const COST_OF_SCATTER: f32 = 1.6;

pub(super) enum Way {
    /// Every command, whole. Unless the backmost one covers the band, the band must be cleared first.
    Everything { is_covered: bool },
    /// Only what can be seen. The commands in these chunks have not been listed.
    WhatShows { unlisted: Range<usize> },
}

/// Fills `commands` from the front.
#[inline(always)]
pub(super) fn survey<S: Simd>(simd: S, scene: &Scene, band: usize, commands: &mut Vec<u32>) -> Way {
    let [width, height] = scene.list.size().map(|side| side as usize);
    let top = (band * BAND_HEIGHT) as i16;
    let bottom = height.min((band + 1) * BAND_HEIGHT) as i16;
    let band_area = width * (bottom - top) as usize;
    let damaged = (scene.damage.cells_in_band(band) * GROUP_WIDTH * BLOCK_HEIGHT) as f32 / band_area as f32;
    let mut unlisted = 0..scene.rows.chunk_count();
    let mut found = [0; BATCH];
    let mut cost = 0;
    let mut hiding_area = 0;
    let mut is_covered = false;
    commands.clear();
    while !unlisted.is_empty() && !is_covered {
        if damaged < LEAST_DAMAGE_FOR_ALL || hiding_area > band_area * DEPTH_THAT_HIDES_ALL {
            return Way::WhatShows { unlisted };
        }
        let mut count = scene.rows.take_reaching(simd, scene.list, &mut unlisted, top, &mut found);
        for (place, &index) in found[..count].iter().enumerate() {
            let command = &scene.list.commands[index as usize];
            let area = command.bounds.width() * (command.bounds.bottom.min(bottom) - command.bounds.top.max(top)) as usize;
            let (cost_a_pixel, has_solid, is_opaque) = nature(scene, command);
            cost += area * cost_a_pixel;
            hiding_area += area * usize::from(has_solid && command.style.can_hide());
            if area == band_area && is_opaque && command.style.can_hide() {
                is_covered = true;
                count = place + 1;
                break;
            }
        }
        commands.extend_from_slice(&found[..count]);
    }
    let share_seen = (band_area as f32 * DEPTH_THAT_SHOWS / hiding_area as f32).min(1.0);
    let cost_of_what_shows = cost as f32 * share_seen * tune(0, COST_OF_SCATTER) + commands.len() as f32 * tune(1, COST_OF_A_LOOK);
    if (cost as f32) < cost_of_what_shows * damaged {
        Way::Everything { is_covered }
    } else {
        Way::WhatShows { unlisted: 0..0 }
    }
}

fn tune(i: usize, d: f32) -> f32 {
    static T: std::sync::LazyLock<Vec<f32>> = std::sync::LazyLock::new(|| std::env::var("TUNE").unwrap_or_default().split_whitespace().map(|w| w.parse().unwrap()).collect());
    T.get(i).copied().unwrap_or(d)
}

/// What a pixel of a command costs, whether some of them are opaque, and whether all within its bounds are.
#[inline(always)]
fn nature(scene: &Scene, command: &Command) -> (usize, bool, bool) {
    match command.source {
        Source::Blit { texture, .. } => {
            let texture = scene.textures.upright(texture);
            (1, texture.has_solid, texture.is_opaque)
        }
        Source::Mapped { texture, mapping } => {
            let is_smooth = scene.list.mappings[mapping as usize].filter == Filter::Bilinear;
            let cost = if is_smooth { COST_OF_SMOOTH_SAMPLING } else { COST_OF_SAMPLING };
            (cost, scene.textures.upright(texture).has_solid, false)
        }
        Source::Fill => (1, true, true),
        Source::Ring(_) | Source::Polygon { .. } => (1, true, false),
    }
}
