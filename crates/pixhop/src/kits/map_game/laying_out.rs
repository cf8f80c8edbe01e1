//! Describes a whole game's terrain and things to the solver.

use super::content::{self, Kind, ThingId};
use super::play::Play;
use crate::kits::solve::{Landmark, Layout, LevelInLayout, Purpose, Region, Spot};
use crate::kits::stage::Role;
use crate::values::Vec2;

impl Play {
    pub(super) fn layout(&self) -> Option<Layout> {
        let content = &self.content;
        let mut regions = Vec::new();
        for (index, region) in content.regions.iter().enumerate() {
            let mut heroes = Vec::new();
            let mut landmarks = Vec::new();
            if index == self.here().region {
                heroes.push(self.hero);
            }
            for &level in &region.levels {
                heroes.push(content.levels[level].hero);
                for (index, thing) in content.levels[level].course.things.iter().enumerate() {
                    let id = ThingId { level, index };
                    if !content.piece(id).opens().is_empty() {
                        landmarks.push(Landmark { range: thing.range_of_reach(), purpose: self.switch_of(id) });
                    }
                    let purpose = self.purpose_of(id);
                    landmarks.extend(purpose.map(|purpose| Landmark { range: thing.range_of_reach(), purpose }));
                }
            }
            let tile = content.levels[region.levels[0]].course.level.tile_size();
            regions.push(Region::new(region.world.clone(), region.rect, tile, heroes, landmarks)?);
        }

        let mut levels = Vec::new();
        let mut is_whole = self.deeds.hash == 0 && self.hero.body().velocity == Vec2::ZERO;
        for level in &content.levels {
            is_whole &= level.crates.is_empty() && (level.course.is_top_down || level.farthest_sight == 0.0);
            levels.push(LevelInLayout {
                number: level.number,
                name: level.name.clone(),
                region: level.region,
                area: level.rect,
                origin: level.course.level.origin(),
            });
        }
        let start = self.spot_in_layout(content::Spot { level: self.level, rect: self.player() });
        Some(Layout::new(regions, levels, start, is_whole))
    }

    fn spot_in_layout(&self, spot: content::Spot) -> Spot {
        Spot { region: self.content.levels[spot.level].region, rect: spot.rect }
    }

    /// An enemy that opens doors is a switch too.
    fn switch_of(&self, id: ThingId) -> Purpose {
        let mut solids = Vec::new();
        for &door in self.content.piece(id).opens() {
            if let Kind::Door(it) = &self.content.piece(door).kind {
                solids.push((self.content.levels[door.level].region, it.solid));
            }
        }
        Purpose::Switch(solids)
    }

    fn purpose_of(&self, id: ThingId) -> Option<Purpose> {
        let content = &self.content;
        let thing = content.thing(id);
        match &content.piece(id).kind {
            Kind::Leads(spot) => Some(Purpose::Way(self.spot_in_layout(*spot))),
            Kind::Key(color) => {
                Some(Purpose::Key { color: *color, number: content.levels[id.level].first_mark + id.index })
            }
            Kind::Door(door) => {
                let color = &content.colors[door.color];
                let name = if color.is_plain() { "door".to_owned() } else { format!("{} door", color.name) };
                Some(Purpose::Door { color: door.color, name, solid: door.solid })
            }
            _ if thing.role == Role::DoubleJump => Some(Purpose::DoubleJump),
            _ if thing.role == Role::WallJump => Some(Purpose::WallJump),
            _ => content.levels[id.level].course.purpose_of(thing),
        }
    }
}
