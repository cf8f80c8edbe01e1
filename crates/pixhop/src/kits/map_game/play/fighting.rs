//! Blows: those that the player gives an enemy by jumping on it, and those that they take.

use super::{Events, Noise, Play};
use crate::kits::map_game::content::{Kind, ThingId};
use crate::kits::stage::hero::{Hero, KNOCK};
use crate::things::Body;
use crate::values::{Health, Rect, Vec2};

/// A blow throws the player for this long.
const KNOCK_SECONDS: f64 = 0.2;
/// An enemy that has lost a heart neither hurts nor can be hurt for this long.
const DAZED_SECONDS: f64 = 1.5;

impl Play {
    /// The hearts of an enemy that has been jumped on and is not beaten yet.
    pub fn wounds_of(&self, id: ThingId) -> Option<Health> {
        self.wounded.iter().find(|(own, _)| *own == id).map(|&(_, health)| health)
    }

    /// How many hearts it has lost.
    pub fn blows_taken_by(&self, id: ThingId) -> u32 {
        self.wounds_of(id).map_or(0, |health| health.most() - health.left())
    }

    /// Lets a daze wear off, and brings back the enemies of a level that has been left.
    pub(super) fn tend_enemies(&mut self) {
        for (_, health) in &mut self.wounded {
            health.update();
        }
        let is_left = |&level: &usize| level != self.level && !self.is_near(level);
        let Some(place) = self.battlefields.iter().position(is_left) else { return };
        let left = self.battlefields.remove(place);
        self.wounded.retain(|(id, _)| id.level != left);
        let level = &self.content.levels[left];
        for (index, piece) in level.pieces.iter().enumerate() {
            // One that guarded a door stays beaten, as the door stays open.
            if matches!(piece.kind, Kind::Enemy(_)) && piece.opens().is_empty() {
                self.done.remove(level.first_mark + index);
            }
        }
    }

    pub(super) fn remember_a_fight_in(&mut self, level: usize) {
        if !self.battlefields.contains(&level) {
            self.battlefields.push(level);
        }
    }

    /// `reach` is the part of the enemy that counts. Returns whether it has killed the player.
    pub(super) fn meet_enemy(&mut self, id: ThingId, before: &Body, reach: Rect, events: &mut Events) -> bool {
        let Kind::Enemy(enemy) = &self.content.piece(id).kind else { return false };
        let mut health = self.wounds_of(id).unwrap_or(Health::new(enemy.hearts, DAZED_SECONDS));
        if health.safety() > 0.0 {
            return false;
        }
        if !self.hero.stomp(before, reach) {
            return self.hurt(reach.center(), events);
        }
        health.hurt(1);
        self.wounded.retain(|(own, _)| *own != id);
        if health.most() > 1 {
            events.noises.push(Noise::Blow);
        }
        if health.is_dead() {
            self.set_off(id, events);
            self.stones.retain(|stone| stone.thrower != id);
        } else {
            self.report(id, events);
            self.wounded.push((id, health));
            self.remember_a_fight_in(id.level);
        }
        false
    }

    /// Takes a heart for a blow from this place, and returns whether that was the last.
    pub(super) fn hurt(&mut self, from: Vec2, events: &mut Events) -> bool {
        if !self.health.hurt(1) || self.health.is_dead() {
            return self.health.is_dead();
        }
        events.was_hurt = true;
        let away = self.player().center() - from;
        match &mut self.hero {
            Hero::Side(hero) => {
                hero.knock_back(KNOCK * Vec2::new(away.x.signum(), 1.0) * hero.run_speed, KNOCK_SECONDS)
            }
            Hero::Top(hero) => hero.knock_back(away.normalized() * hero.speed, KNOCK_SECONDS),
        }
        false
    }
}
