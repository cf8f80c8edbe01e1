//! Where the player starts: where the map says, or else somewhere safe.

use super::Role;
use super::course::Course;
use super::roles::Basis;
use crate::things::{Body, Sprite};
use crate::values::{Anchor, Error, Rect, Result, Vec2};

pub(super) struct Spawn {
    pub rect: Rect,
    /// The map's own art for the player.
    pub sprite: Option<Sprite>,
    /// What is wrong with a start that the map states.
    pub fault: Option<&'static str>,
}

impl Course {
    pub fn find_start(&mut self) -> Result<Spawn> {
        let size = (self.level.tile_size() * Vec2::new(0.75, 0.875)).map(|side| side.round().max(1.0));
        let markers = self.things.iter().enumerate().filter(|(_, thing)| thing.role == Role::Player);
        let marker = markers.min_by_key(|(_, thing)| (thing.basis, thing.rect.x as i64)).map(|(index, _)| index);
        if let Some(marker) = marker.map(|index| self.things.remove(index)) {
            let rect = if marker.rect.is_empty() {
                Rect::anchored(Anchor::BOTTOM, marker.rect.center(), size)
            } else {
                marker.rect
            };
            let rect = Body::new(rect).rect();
            let rect = self.nudged(rect, rect.h.min(self.level.tile_size().y) / 2.0).unwrap_or(rect);
            let fault = self.fault(rect);
            if marker.basis == Basis::Stated || fault.is_none() && self.has_floor(rect) {
                return Ok(Spawn { rect, sprite: marker.sprite, fault });
            }
        }
        let rect = self.safe_place(size).ok_or_else(|| {
            let layer =
                self.level.layers().iter().rfind(|layer| layer.tiles().next().is_some()).or(self.level.layers().last());
            let example = format!("{}=solid", layer.map_or("Ground", |layer| layer.name()));
            Error::new(format!(
                "there is no ground to stand on; say which layer it is, as in --role {example:?}, \
                 or set the map's property view to top"
            ))
        })?;
        let feet = rect.point(Anchor::BOTTOM);
        self.notes.push(format!(
            "there is no usable start, so the player starts at {}, {}; \
             an object called \"player\" sets one",
            feet.x, feet.y
        ));
        Ok(Spawn { rect, sprite: None, fault: None })
    }

    /// `rect`, moved by the least that frees it from the terrain, up to `most` pixels up or sideways.
    pub fn nudged(&self, rect: Rect, most: f64) -> Option<Rect> {
        let shifts = (0..=most as i32).flat_map(|by| [(0, -by), (by, 0), (-by, 0)]);
        shifts.map(|shift| rect.moved(shift)).find(|&rect| !self.world.is_blocked(rect))
    }

    fn fault(&self, rect: Rect) -> Option<&'static str> {
        let in_hazard = || {
            self.things
                .iter()
                .any(|thing| matches!(thing.role, Role::Hazard | Role::Enemy) && thing.rect.overlaps(rect))
        };
        if self.world.is_blocked(rect) {
            Some("the start is inside a wall")
        } else {
            in_hazard().then_some("the start is inside a hazard")
        }
    }

    fn has_floor(&self, rect: Rect) -> bool {
        self.is_top_down || self.world.floor_under(rect, self.level.rect().bottom() - rect.bottom()).is_some()
    }

    /// The first place from the left, and from the bottom, with level ground and room to move.
    fn safe_place(&self, size: Vec2) -> Option<Rect> {
        const MOST_TRIES: usize = 1_000_000;
        let (area, cell) = (self.level.rect(), self.level.tile_size());
        let (columns, rows) = ((area.w / cell.x) as i32, (area.h / cell.y) as i32);
        let in_cell = |(column, row): (i32, i32)| {
            Rect::anchored(
                Anchor::BOTTOM,
                area.top_left() + Vec2::new(f64::from(column) + 0.5, f64::from(row) + 1.0) * cell,
                size,
            )
        };
        let places = || {
            let all = (0..columns)
                .flat_map(|column| (0..rows).rev().map(move |row| (column, row)))
                .take(MOST_TRIES)
                .map(in_cell);
            let free = all.map(|rect| Body::new(rect).rect()).filter(|&rect| !self.world.is_blocked(rect));
            free.filter_map(|rect| {
                if self.is_top_down {
                    Some(rect)
                } else {
                    Some(Rect { y: self.world.floor_under(rect, cell.y - 1.0)? - rect.h, ..rect })
                }
            })
        };
        let is_roomy = |&rect: &Rect| {
            let room = Rect::anchored(
                Anchor::BOTTOM,
                rect.point(Anchor::BOTTOM),
                Vec2::new(rect.w + cell.x * 2.0, rect.h + cell.y * 2.0),
            );
            let is_level = self.is_top_down
                || [-1.0, 1.0]
                    .iter()
                    .all(|side| self.world.floor_under(rect.moved((side * cell.x, 0.0)), 0.0).is_some());
            area.contains(room) && is_level && self.fault(room).is_none()
        };
        places().take(2000).find(is_roomy).or_else(|| places().take(2000).find(|&rect| self.fault(rect).is_none()))
    }
}
