//! How far a player has come, in a form that can be saved and that outlives changes to the maps.

use std::collections::BTreeSet;

use pixhop_formats::map::Editor;
use serde_json::{Value, json};

use super::content::{Content, Spot, ThingId};
use super::play::Play;
use crate::kits::stage::MOST_TILES_NUDGED;
use crate::values::{Rect, Vec2};

/// Players keep this in their saves, so a change to its form needs a new version, and the old must still be read.
const VERSION: u64 = 2;
/// This one did not say which levels had been seen.
const FIRST_VERSION: u64 = 1;
/// No box in a save can be larger than this, or farther from zero.
const FARTHEST: f64 = 1e8;

impl Content {
    /// A name for a thing that stays the same when others are added or moved.
    fn lasting_name(&self, id: ThingId) -> String {
        let level = &self.levels[id.level];
        let thing = self.thing(id);
        let is_ldtk = level.course.level.editor() == Editor::Ldtk;
        let own = match &thing.object {
            Some(object) if is_ldtk => object.iid().to_owned(),
            Some(object) if object.id() > 0 => object.id().to_string(),
            _ => {
                let place = thing.rect.center() - level.course.level.origin();
                format!("{:.0},{:.0}", place.x, place.y)
            }
        };
        format!("{}/{}/{own}", level.name, thing.role.name())
    }

    pub fn describe(&self, spot: Spot) -> Value {
        let level = &self.levels[spot.level];
        let Rect { x, y, w, h } = spot.rect.moved(-level.course.level.origin());
        json!({ "level": level.name, "box": [x, y, w, h] })
    }

    /// The place that was described, or the nearest with room in it. There is none if its level is gone.
    pub fn find(&self, place: &Value) -> Option<Spot> {
        let index = self.levels.iter().position(|level| place["level"] == level.name)?;
        let level = &self.levels[index];
        let number = |index: usize| place["box"][index].as_f64().filter(|number| number.abs() < FARTHEST);
        let rect = Rect::new(number(0)?, number(1)?, number(2)?, number(3)?).moved(level.course.level.origin());
        let has_room = rect.size().x <= level.rect.w && rect.size().y <= level.rect.h && rect.size() != Vec2::ZERO;
        if !has_room || !level.rect.overlaps(rect) {
            return None;
        }
        let rect = level.course.nudged(rect, level.course.level.tile_size().y * MOST_TILES_NUDGED)?;
        Some(Spot { level: index, rect })
    }

    /// Whether a game could go on from this. One that was told to start in another level is another game.
    pub fn can_continue(&self, progress: &Value) -> bool {
        let has_the_same_start = progress["start"] == self.levels[self.start].name;
        let is_known = progress["version"].as_u64().is_some_and(|version| (FIRST_VERSION..=VERSION).contains(&version));
        is_known && has_the_same_start && self.checkpoint_of(progress).is_some()
    }

    /// A checkpoint that has been built over gives way to its level's start.
    fn checkpoint_of(&self, progress: &Value) -> Option<Spot> {
        let place = &progress["checkpoint"];
        self.find(place).or_else(|| {
            let index = self.levels.iter().position(|level| place["level"] == level.name)?;
            let level = &self.levels[index];
            if level.has_a_start { Some(Spot { level: index, rect: level.course.start.rect }) } else { None }
        })
    }
}

impl Play {
    pub fn progress(&self) -> Value {
        let content = &self.content;
        let done: Vec<String> =
            content.ids().filter(|&id| self.is_done(id)).map(|id| content.lasting_name(id)).collect();
        let keys: Vec<&str> = self.keys.iter().map(|&color| content.colors[color].name.as_str()).collect();
        let levels = content.levels.iter().enumerate();
        let seen: Vec<&str> =
            levels.filter(|&(at, _)| self.seen.has(at)).map(|(_, level)| level.name.as_str()).collect();
        json!({
            "version": VERSION,
            "start": content.levels[content.start].name,
            "checkpoint": content.describe(self.checkpoint),
            "done": done,
            "keys": keys,
            "seen": seen,
            "score": self.score,
            "deaths": self.deaths,
            "ticks": self.ticks,
        })
    }

    /// Takes a game that has just begun to where another had come. What the maps no longer have is passed over.
    pub fn restore(&mut self, progress: &Value) {
        let content = std::sync::Arc::clone(&self.content);
        let texts = |name: &str| progress[name].as_array().into_iter().flatten().filter_map(Value::as_str);
        let done: BTreeSet<&str> = texts("done").collect();
        for id in content.ids().filter(|&id| !done.is_empty() && done.contains(content.lasting_name(id).as_str())) {
            self.mark_as_done(id);
        }
        let seen: BTreeSet<&str> = texts("seen").collect();
        for (index, level) in content.levels.iter().enumerate() {
            if seen.contains(level.name.as_str()) {
                self.seen.add(index);
            }
        }
        self.keys =
            texts("keys").filter_map(|name| content.colors.iter().position(|color| color.name == name)).collect();
        self.keys.sort_unstable();
        // No count is taken near its limit, where adding to it would overflow.
        let count = |name: &str| progress[name].as_i64().unwrap_or(0).clamp(i32::MIN.into(), i32::MAX.into());
        self.score = count("score");
        self.deaths = count("deaths").max(0) as u32;
        self.ticks = count("ticks").max(0) as u64;
        self.checkpoint = content.checkpoint_of(progress).unwrap_or(self.checkpoint);
        self.go_back();
    }
}
