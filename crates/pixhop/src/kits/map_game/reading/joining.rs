//! Finds which rooms meet at their edges, and makes a region of each group of them.

use super::source::Source;
use crate::things::{Layer, Level, Object, Property};
use crate::values::Rect;

/// The player should move alike on both sides of an edge, so joined rooms that lack one of these share it.
const SHARED: [&str; 6] = ["view", "jump_height", "jump_time", "run_speed", "double_jump", "wall_jump"];
/// Rooms that have more than this share of the smaller in common lie over each other, and are not joined.
const MOST_OVERLAP: f64 = 0.5;

/// Where a room is, given where its world says that it is. A world may be older than its maps, and an infinite map is
/// stored in chunks that are larger than what is in it.
pub(super) fn rect_of_room(level: &Level, stated: Rect) -> Rect {
    if level.rect() == stated {
        return stated;
    }
    let tiles = level.layers().iter().flat_map(Layer::tiles).map(|(rect, _)| rect);
    let contents = tiles.chain(level.objects().map(Object::rect));
    contents.fold(stated, Rect::union).intersection(level.rect())
}

/// Tells each of these levels which of the others it touches.
pub(super) fn find_neighbours(sources: &mut [Source], rooms: &[usize]) {
    for &index in rooms {
        let rect = sources[index].rect;
        let is_beside = |&other: &usize| other != index && are_joined(rect, sources[other].rect);
        sources[index].neighbours = rooms.iter().copied().filter(is_beside).collect();
    }
}

fn are_joined(one: Rect, other: Rect) -> bool {
    let area = |rect: Rect| rect.w * rect.h;
    let shared = if one.overlaps(other) { area(one.intersection(other)) } else { 0.0 };
    let do_touch = one.inflated((2, 0)).overlaps(other) || one.inflated((0, 2)).overlaps(other);
    do_touch && shared <= area(one).min(area(other)) * MOST_OVERLAP
}

pub(super) fn make_regions(sources: &mut [Source]) {
    let mut has_a_region = vec![false; sources.len()];
    let mut region = 0;
    for first in 0..sources.len() {
        let mut members = Vec::new();
        let mut waiting = vec![first];
        while let Some(member) = waiting.pop() {
            if !has_a_region[member] {
                has_a_region[member] = true;
                sources[member].region = region;
                members.push(member);
                waiting.extend(&sources[member].neighbours);
            }
        }
        members.sort_unstable();
        share_properties(sources, &members);
        if let [only] = members[..] {
            sources[only].rect = sources[only].level.rect();
        }
        region += usize::from(!members.is_empty());
    }
}

fn share_properties(sources: &mut [Source], members: &[usize]) {
    for name in SHARED {
        let value_in = |source: &Source| match source.level.properties().get(name)? {
            Property::Number(number) => Some(number.to_string()),
            Property::Flag(flag) => Some(flag.to_string()),
            _ => source.text(name).map(str::to_owned),
        };
        let Some(value) = members.iter().find_map(|&member| value_in(&sources[member])) else { continue };
        for &member in members {
            if value_in(&sources[member]).is_none() {
                sources[member].level = sources[member].level.with_property(name, &value);
            }
        }
    }
}
