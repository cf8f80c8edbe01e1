//! Talks with friends. The game waits for a talk and is not changed by it, so a search can leave talks out.

use super::content::{Kind, ThingId};
use super::play::Play;
use crate::kits::dialogue::DialogueBox;
use crate::kits::stage::Role;
use crate::kits::ui::Theme;
use crate::values::{Anchor, State, Vec2};

/// A friend can be talked to from this many tiles away.
const EARSHOT: f64 = 0.75;

impl Play {
    pub fn action_to_talk(&self) -> &'static str {
        if self.here().course.is_top_down { "jump" } else { "up" }
    }

    /// The friend whom the player could talk to now.
    pub fn friend_at_hand(&self) -> Option<ThingId> {
        let course = &self.here().course;
        let is_standing = course.is_top_down || self.hero.body().moved().on_ground;
        if !is_standing || self.state != State::Playing || self.ticks_to_wait > 0 {
            return None;
        }
        let earshot = Vec2::new(1.0, if course.is_top_down { 1.0 } else { 0.0 }) * course.level.tile_size() * EARSHOT;
        let around = self.player().inflated(earshot * 2.0);
        let friend = self.things_near(around).into_iter().find(|&id| {
            let is_a_friend = matches!(self.content.piece(id).kind, Kind::Friend(_));
            is_a_friend && self.content.thing(id).met_by(around, self.shift_of(id)).is_some()
        })?;
        // At a ladder or a portal, up is for going there. A proof presses it nowhere else, so it never starts a talk.
        let is_taken =
            self.hero.moves(&self.world).contains(&self.action_to_talk()) || self.touched(Role::Portal).is_some();
        if is_taken { None } else { Some(friend) }
    }

    /// A box that is open at the last part of a friend's words which is named after something that is done.
    pub fn talk_to(&self, id: ThingId, theme: Theme) -> Option<DialogueBox> {
        let content = &self.content;
        let Kind::Friend(friend) = &content.piece(id).kind else { return None };
        let mut talk = DialogueBox::new(theme);
        if let Some(portrait) = friend.portrait {
            talk = talk.with_portrait(&friend.name, portrait);
        }
        talk.voice = Some(content.sounds.voice);
        let is_low = self.camera.to_screen(self.player().center()).y > self.camera.viewport.center().y;
        talk.anchor = if is_low { Anchor::TOP } else { Anchor::BOTTOM };
        let done = content.ids().filter(|&id| self.is_done(id));
        let names = done.filter_map(|id| Some(content.thing(id).object.as_ref()?.name()));
        match friend.says.last_part(names) {
            Some(part) => talk.open_at(&friend.says, part).ok()?,
            None => talk.open(&friend.says),
        }
        Some(talk)
    }
}
