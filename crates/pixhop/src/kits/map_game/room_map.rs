//! The map of the rooms that the player has seen.

use super::content::{GameLevel, Kind, ThingId};
use super::drawing::stretched;
use super::hud::{CREAM, line_height, style};
use super::play::Play;
use crate::kits::stage::Role;
use crate::kits::stage::scenery::{GOLD, INK, RED, fitted};
use crate::media::{Canvas, Color};
use crate::values::{Anchor, DT, Device, Rect, Vec2};

const PAPER: Color = Color::hex(0x2b1a24);
const ROCK: Color = Color::hex(0x5a384b);
const HOLLOW: Color = Color::hex(0xb99a8c);
const HOLLOW_HERE: Color = Color::hex(0xf0d0ac);
/// A room is drawn with no more cells than this across or down.
const MOST_CELLS: f64 = 100.0;
/// While few rooms have been seen, a tile is no more than this share of a line of text across.
const LARGEST_TILE: f64 = 0.35;
/// This many lines are kept free above and below the map, and this many at its sides.
const MARGINS: Vec2 = Vec2::new(1.0, 2.2);
/// A thing on the map is this share of a line across. The player is a dot with a ring that grows, of these radii.
const ICON: f64 = 0.8;
const DOT: f64 = 0.25;
const RING: f64 = 1.0;
const PULSES_A_SECOND: f64 = 1.5;

impl GameLevel {
    /// Each row of open cells, as one rectangle.
    fn find_hollows(&self) -> Vec<Rect> {
        let cells =
            (self.rect.size() / self.course.level.tile_size()).map(|count| count.round().clamp(1.0, MOST_CELLS));
        let cell = self.rect.size() / cells;
        let mut hollows: Vec<Rect> = Vec::new();
        for row in 0..cells.y as u32 {
            let mut is_in_a_row = false;
            for column in 0..cells.x as u32 {
                let rect =
                    Rect::anchored(Anchor::TOP_LEFT, self.rect.top_left() + Vec2::from((column, row)) * cell, cell);
                let is_open = !self.course.world.is_blocked(rect.inflated(cell * -0.5));
                match hollows.last_mut() {
                    Some(last) if is_open && is_in_a_row => *last = last.union(rect),
                    _ if is_open => hollows.push(rect),
                    _ => {}
                }
                is_in_a_row = is_open;
            }
        }
        hollows
    }
}

impl Play {
    pub fn has_a_map(&self) -> bool {
        !self.here().neighbours.is_empty()
    }

    pub fn draw_map(&self, canvas: &mut Canvas) {
        let screen = canvas.screen();
        let line = line_height(screen);
        let mut rooms = self.content.regions[self.here().region].levels.clone();
        rooms.retain(|&room| self.seen.has(room));
        let whole = rooms.iter().fold(self.here().rect, |whole, &room| whole.union(self.content.levels[room].rect));
        let space = screen.inflated(MARGINS * line * -2.0).size();
        let largest = line * LARGEST_TILE / self.here().course.level.tile_size().y;
        let scale = (space.x / whole.w).min(space.y / whole.h).min(largest);
        let on_map = |point: Vec2| (screen.center() + (point - whole.center()) * scale).map(f64::round);
        let rect_on_map = |rect: Rect| Rect::between(on_map(rect.top_left()), on_map(rect.point(Anchor::BOTTOM_RIGHT)));

        canvas.clear(PAPER);
        for &room in &rooms {
            let level = &self.content.levels[room];
            canvas.rect(rect_on_map(level.rect), ROCK);
            for &hollow in level.hollows.get_or_init(|| level.find_hollows()) {
                canvas.rect(rect_on_map(hollow), if room == self.level { HOLLOW_HERE } else { HOLLOW });
            }
            for (index, thing) in level.course.things.iter().enumerate() {
                if thing.role == Role::Secret && !self.is_done(ThingId { level: room, index }) {
                    canvas.rect(rect_on_map(thing.rect), ROCK);
                }
            }
        }
        for &room in &rooms {
            for (index, thing) in self.content.levels[room].course.things.iter().enumerate() {
                let icon = Rect::anchored(Anchor::CENTER, on_map(thing.rect.center()), Vec2::ONE * line * ICON);
                self.draw_icon(canvas, ThingId { level: room, index }, icon);
            }
        }
        // The game's own time stands still here.
        let pulse = (canvas.tick as f64 * DT * PULSES_A_SECOND).fract();
        let player = on_map(self.player().center());
        canvas.circle(player, line * RING * pulse, RED.faded(1.0 - pulse));
        canvas.circle(player, line * DOT, RED);
        canvas.circle_outline(player, line * DOT, 1.0, INK);

        if let Some(title) = &self.here().presentation.title {
            canvas.text(title, (screen.center().x, line), style(line, Anchor::CENTER));
        }
        let foot = screen.bottom() - line;
        canvas.text(self.finds().join("    "), (line, foot), style(line, Anchor::LEFT).color(GOLD));
        let back = if canvas.input().device() == Device::Touch { "Tap to go back" } else { "{pause} back" };
        canvas.text(canvas.input().hint(back), (screen.right() - line, foot), style(line, Anchor::RIGHT).color(CREAM));
    }

    /// The map shows what is worth coming back for, unless a false wall hides it.
    fn draw_icon(&self, canvas: &mut Canvas, id: ThingId, icon: Rect) {
        let art = &self.content.art;
        let thing = self.content.thing(id);
        let is_a_landmark =
            matches!(thing.role, Role::Goal | Role::Portal | Role::Friend) || self.content.opens_the_way(id);
        if !is_a_landmark || self.is_done(id) || self.is_hidden(id) {
            return;
        }
        let kind = &self.content.piece(id).kind;
        if let Kind::Door(door) = kind {
            let (bars, lock) = art.door(door.has_a_key);
            canvas.draw(&stretched(lock.unwrap_or(bars), icon).tinted(self.content.colors[door.color].tint));
        } else if let Some(sprite) = &thing.sprite {
            canvas.draw(&fitted(sprite.clip, icon));
        } else if let Some(look) = art.of(thing.role, false) {
            let tint = if let &Kind::Key(color) = kind { self.tint_of_key(color) } else { Color::WHITE };
            canvas.draw(&fitted(look, icon).tinted(tint));
        }
    }

    fn is_hidden(&self, id: ThingId) -> bool {
        let middle = self.content.thing(id).rect.center();
        let mut is_hidden = false;
        self.content.levels[id.level].course.index.near(middle.into(), |_, index| {
            let wall = ThingId { level: id.level, index: index as usize };
            is_hidden |= self.content.thing(wall).role == Role::Secret && !self.is_done(wall);
        });
        is_hidden
    }

    /// How much has been found of each thing that the game has to find, in words.
    pub fn finds(&self) -> Vec<String> {
        let content = &self.content;
        let prizes: Vec<ThingId> = content.ids().filter(|&id| content.thing(id).role == Role::Collectible).collect();
        let mut finds = Vec::new();
        for (name, all) in [("Found", &prizes), ("Secrets", &content.secrets)] {
            if !all.is_empty() {
                let found = all.iter().filter(|&&id| self.is_done(id)).count();
                finds.push(format!("{name} {found} of {}", all.len()));
            }
        }
        finds
    }
}
