//! One thing for a search to go and do in a world of rooms, such as taking a key.

use std::sync::OnceLock;

use super::content::{Kind, ThingId};
use super::play::Play;
use crate::kits::solve::ERRAND_DONE;
use crate::kits::stage::Role;
use crate::kits::stage::guide::Guide;
use crate::values::{Rect, Vec2};

/// Only so many of the nearest are tried.
const MOST_ERRANDS: usize = 12;
/// A switch may be meant for a crate, so it gets an errand for each of the first so many in its room.
const MOST_CRATES: usize = 3;
/// A crate's distance from its switch counts this many times as much as the player's distance from the crate.
const WEIGHT_OF_A_CRATE: f64 = 4.0;

pub(super) struct Errand {
    /// The game as it was when the errand began.
    from: Play,
    target: ThingId,
    /// The crate to push onto the target, if the player is not to go there.
    pushed: Option<ThingId>,
    /// It is made when it is first needed, as most errands are never tried.
    guide: OnceLock<Guide>,
}

impl Errand {
    /// One for each thing that is worth doing and that no wall or door shuts off, with the nearest first. A game with
    /// no joined rooms needs none.
    pub fn all_of(play: &Play) -> Vec<Self> {
        let content = &play.content;
        if content.regions.len() == content.levels.len() {
            return Vec::new();
        }
        let from_the_player = guide_to(play.player(), play);
        let mut targets = Vec::new();
        for id in content.ids().filter(|id| content.levels[id.level].region == play.here().region) {
            let is_worth_doing = match content.piece(id).kind {
                Kind::Leads(spot) => {
                    content.levels[spot.level].region != play.here().region && !play.deeds.visited.has(spot.level)
                }
                _ => content.thing(id).role == Role::Goal || play.can_be_done(id),
            };
            let place = content.thing(id).rect.center();
            if is_worth_doing && from_the_player.leads_to(place) {
                targets.push((from_the_player.distance(place) as i64, id));
            }
        }
        targets.sort_unstable();
        let mut errands = Vec::new();
        for (_, target) in targets.into_iter().take(MOST_ERRANDS) {
            let mut add = |pushed| errands.push(Self { from: play.clone(), target, pushed, guide: OnceLock::new() });
            add(None);
            if content.thing(target).role == Role::Switch {
                for &index in content.levels[target.level].crates.iter().take(MOST_CRATES) {
                    add(Some(ThingId { level: target.level, index }));
                }
            }
        }
        errands
    }

    /// Anything that opens the way ends the errand, even if it is not what was meant.
    pub fn estimate(&self, play: &Play) -> f64 {
        let from = &self.from;
        let is_elsewhere = play.here().region != from.here().region && !from.deeds.visited.has(play.level);
        if is_elsewhere || play.deeds.hash != from.deeds.hash || play.harm_to_guards() > from.harm_to_guards() {
            return ERRAND_DONE;
        }
        if let Some(distance) =
            play.distance_to_a_guard().filter(|_| play.chasers.iter().any(|it| it.id == self.target))
        {
            return play.ticks_for(distance);
        }
        let guide = self.guide.get_or_init(|| guide_to(from.content.thing(self.target).rect, from));
        let player = play.player().center();
        let Some(pushed) = self.pushed else { return play.ticks_for(guide.distance(player)) };
        let pushed_box = play.content.thing(pushed).rect.moved(play.shift_of(pushed));
        let way_to_the_switch = (play.content.thing(self.target).rect.center() - pushed_box.center()).normalized();
        let behind_it = pushed_box.center() - way_to_the_switch * pushed_box.w;
        let players_way = if play.level == pushed.level { player.distance(behind_it) } else { guide.distance(player) };
        play.ticks_for(guide.distance(pushed_box.center()) * WEIGHT_OF_A_CRATE + players_way)
    }
}

/// A guide through all of the player's rooms, with the doors as they are now.
fn guide_to(goal: Rect, play: &Play) -> Guide {
    let region = &play.content.regions[play.here().region];
    let mut last_room = play.here().rect;
    let is_open = |point: Vec2| {
        if !last_room.contains_point(point) {
            let mut rooms = region.levels.iter().map(|&room| play.content.levels[room].rect);
            let Some(room) = rooms.find(|room| room.contains_point(point)) else { return false };
            last_room = room;
        }
        let is_a_crate = || play.world.crates().any(|(_, rect)| rect.contains_point(point));
        !play.world.is_blocked((point.x, point.y, 1, 1)) || is_a_crate()
    };
    Guide::through(region.rect, play.here().course.level.tile_size(), vec![goal], is_open)
}
