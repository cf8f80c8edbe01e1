//! What happens when the player touches something.

use smallvec::SmallVec;

use super::{Events, Leap, Marks, Play};
use crate::kits::map_game::content::{Content, Kind, REACH, Spot, ThingId};
use crate::kits::map_game::reading::MOST_HEARTS;
use crate::kits::stage::standing::on_whole_pixels;
use crate::kits::stage::{Role, Touched};
use crate::things::Body;
use crate::values::{Anchor, Input, Rect, State, Vec2, hash_of};

/// A stick must be tilted this far up to go through a portal.
const TILT_FOR_A_PORTAL: f64 = 0.5;

impl Play {
    /// The things that may overlap an area, in order. At an edge, those of the next room are among them.
    pub fn things_near(&self, area: Rect) -> SmallVec<[ThingId; 8]> {
        let mut near = SmallVec::new();
        let here = self.here();
        let neighbours =
            if here.neighbours.is_empty() || here.rect.contains(area) { &[][..] } else { &here.neighbours };
        for &level in std::iter::once(&self.level).chain(neighbours) {
            self.content.levels[level]
                .course
                .index
                .near(area, |_, index| near.push(ThingId { level, index: index as usize }));
        }
        near.sort_unstable();
        near
    }

    /// How far a thing is from where the map put it.
    pub fn shift_of(&self, id: ThingId) -> Vec2 {
        let thing = self.content.thing(id);
        let now = match thing.role {
            Role::Crate => {
                self.crates.iter().find(|(own, _)| *own == id).and_then(|&(_, solid)| self.world.rect(solid))
            }
            Role::Enemy => self.chasers.iter().find(|chaser| chaser.id == id).map(|chaser| chaser.body.rect()),
            _ => None,
        };
        match now {
            Some(rect) => rect.point(Anchor::BOTTOM) - thing.rect.point(Anchor::BOTTOM),
            None => thing.shift(&self.world),
        }
    }

    /// The first thing of this role that the player touches, and that is not done with.
    pub fn touched(&self, role: Role) -> Option<ThingId> {
        let player = self.player().inflated(if role == Role::Door { REACH } else { Vec2::ZERO });
        self.things_near(player).into_iter().find(|&id| {
            let thing = self.content.thing(id);
            thing.role == role && !self.is_done(id) && thing.met_by(player, self.shift_of(id)).is_some()
        })
    }

    /// Returns whether something has killed the player.
    pub(super) fn touch_things(&mut self, before: &Body, input: Option<&Input>, events: &mut Events) -> bool {
        let player = self.player();
        let mut near = self.things_near(player.inflated(REACH));
        for chaser in &self.chasers {
            if !near.contains(&chaser.id) {
                near.push(chaser.id);
            }
        }
        let mut is_dead = false;
        let mut is_trying_to_leave = false;
        for id in near {
            let thing = self.content.thing(id);
            // A door is solid, so it is touched by a box that is a little larger than the player's.
            let toucher = if thing.role == Role::Door { player.inflated(REACH) } else { player };
            let Some(reach) = thing.met_by(toucher, self.shift_of(id)).filter(|_| !self.is_done(id)) else { continue };
            match thing.role {
                Role::Hazard => is_dead = true,
                Role::Enemy => is_dead |= self.meet_enemy(id, before, reach, events),
                Role::Secret => {
                    self.report(id, events);
                    for part in self.content.parts_of(id) {
                        self.mark_as_done(part);
                    }
                }
                Role::Spring => {
                    let height = thing.height.map(|tiles| tiles * self.here().course.level.tile_size().y);
                    if self.hero.spring(before, height) {
                        self.report(id, events);
                    }
                }
                Role::Checkpoint => self.touch_checkpoint(id, events),
                Role::Door => self.unlock(id, events),
                Role::Switch => self.set_off(id, events),
                Role::Goal | Role::Portal => {
                    let is_a_goal = thing.role == Role::Goal;
                    let holds_up = input.is_some_and(|input| input.axis("down", "up") > TILT_FOR_A_PORTAL);
                    let Kind::Leads(spot) = self.content.piece(id).kind else {
                        if is_a_goal {
                            self.state = State::Won;
                            self.last_goal = Some(id);
                            self.report(id, events);
                        }
                        continue;
                    };
                    if is_a_goal || holds_up || self.here().course.is_top_down {
                        is_trying_to_leave = true;
                        if !self.has_just_arrived && events.leap.is_none() {
                            events.leap = Some(if is_a_goal { Leap::Goal(spot) } else { Leap::Portal(spot) });
                            self.report(id, events);
                        }
                    }
                }
                role if role.is_picked_up() => self.pick_up(id, events),
                _ => {}
            }
        }
        self.has_just_arrived &= is_trying_to_leave;
        if self.state == State::Won {
            events.leap = None;
        }
        is_dead
    }

    fn touch_checkpoint(&mut self, id: ThingId, events: &mut Events) {
        let foot = self.content.thing(id).foot() + self.shift_of(id);
        let rect = on_whole_pixels(Rect::anchored(Anchor::BOTTOM, foot, self.player().size()));
        let spot = Spot { level: id.level, rect };
        let can_heal = !self.health.is_dead() && self.health.left() < self.health.most();
        if (self.checkpoint != spot || can_heal) && !self.world.is_blocked(rect) {
            self.checkpoint = spot;
            if can_heal {
                self.health.heal(self.health.most());
            }
            self.report(id, events);
        }
    }

    fn pick_up(&mut self, id: ThingId, events: &mut Events) {
        match (self.content.thing(id).role, &self.content.piece(id).kind) {
            (Role::Collectible, _) => self.score += 1,
            (Role::Heart, _) if self.health.left() < self.health.most() => self.health.heal(1),
            (Role::Heart, _) if self.health.most() < MOST_HEARTS => self.health.raise(1),
            (_, &Kind::Key(color)) => self.keys.insert(self.keys.partition_point(|&held| held < color), color),
            _ => {}
        }
        self.finish_with(id, events);
    }

    fn unlock(&mut self, id: ThingId, events: &mut Events) {
        let Kind::Door(door) = &self.content.piece(id).kind else { return };
        let color = door.color;
        let Some(place) = self.keys.iter().position(|&held| held == color) else { return };
        self.keys.remove(place);
        for part in self.content.parts_of(id) {
            self.finish_with(part, events);
        }
    }

    /// Finishes with a switch or an enemy, and opens its doors.
    pub(super) fn set_off(&mut self, id: ThingId, events: &mut Events) {
        self.finish_with(id, events);
        for door in self.content.piece(id).opens().to_vec() {
            self.finish_with(door, events);
        }
    }

    fn finish_with(&mut self, id: ThingId, events: &mut Events) {
        if !self.is_done(id) {
            self.report(id, events);
            self.mark_as_done(id);
        }
    }

    pub(super) fn report(&self, id: ThingId, events: &mut Events) {
        let thing = self.content.thing(id);
        let position = thing.post.unwrap_or(thing.rect).center() + self.shift_of(id);
        events.happened.touched.push(Touched { role: thing.role, position });
        events.set_off.push(id);
    }

    /// Takes a thing away for good, and gives what it gives for good.
    pub fn mark_as_done(&mut self, id: ThingId) {
        self.done.add(self.content.levels[id.level].first_mark + id.index);
        self.chasers.retain(|chaser| chaser.id != id);
        let role = self.content.thing(id).role;
        if role == Role::Enemy {
            self.remember_a_fight_in(id.level);
        }
        self.has_double_jump |= role == Role::DoubleJump;
        self.has_wall_jump |= role == Role::WallJump;
        self.give_abilities();
        if let Kind::Door(door) = &self.content.piece(id).kind
            && self.content.levels[id.level].region == self.here().region
        {
            self.world.remove(door.solid);
        }
        if self.content.opens_the_way(id) {
            self.deeds.hash ^= hash_of((id.level as u64, id.index as u64));
            self.deeds.count += 1;
            self.deeds.visited = Marks::new(self.content.levels.len());
            self.deeds.visited.add(self.level);
        }
    }
}

impl Content {
    /// Whether being done with a thing changes where the player can get to.
    pub fn opens_the_way(&self, id: ThingId) -> bool {
        matches!(self.thing(id).role, Role::Key | Role::Door | Role::Switch | Role::DoubleJump | Role::WallJump)
            || !self.piece(id).opens().is_empty()
    }
}
