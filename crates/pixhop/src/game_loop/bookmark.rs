//! All of a playthrough at one tick besides the game itself, so that it can go back there.

use super::{Effects, Game, Place, Playthrough, Simulation};
use crate::media::OwnImages;

pub(crate) struct Bookmark {
    simulation: Simulation,
    effects: Effects,
    place: Place,
    reloads: u32,
}

impl Bookmark {
    pub fn images(&self) -> &OwnImages {
        &self.simulation.memory.images
    }
}

impl Playthrough {
    pub fn bookmark(&self) -> Bookmark {
        let mut effects = Effects::new(0);
        effects.go_back_to(&self.effects);
        let place = self.recording().map(|recording| recording.place).unwrap_or_default();
        Bookmark { simulation: self.simulation.clone(), effects, place, reloads: self.reloads }
    }

    /// `game` is as it was at the bookmark. With none, the bookmark is from before the first build, which must follow.
    pub fn go_back_to(&mut self, bookmark: &Bookmark, game: Option<&mut dyn Game>) {
        // The devices belong to the player, who stays in the present.
        let devices = std::mem::take(&mut self.simulation.devices);
        self.simulation = Simulation { devices, ..bookmark.simulation.clone() };
        self.assets.show(bookmark.images().clone());
        self.effects.go_back_to(&bookmark.effects);
        if let Some(mut recording) = self.recording() {
            recording.place = bookmark.place;
        }
        if let Some(game) = game
            && bookmark.reloads != self.reloads
        {
            self.tell_of_a_reload(game);
        }
        self.let_go_in_the_present();
    }
}
