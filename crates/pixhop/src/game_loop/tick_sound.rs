//! What a game can ask to hear.

use super::{Effects, Tick};
use crate::media::{Bus, Sound};

impl Tick<'_> {
    /// Plays a sound once.
    pub fn play(&mut self, sound: Sound) {
        if let Some(Effects { mixer: Some(mixer), .. }) = &mut self.effects {
            self.assets.read(|assets| mixer.play(sound, &assets.sounds));
        }
    }

    /// Loops an effect, such as an engine or rain, for as long as this is called on every tick. Its volume, pitch and
    /// pan may change as it goes. Two calls in one tick play it twice.
    pub fn keep_playing(&mut self, sound: Sound) {
        if let Some(Effects { mixer: Some(mixer), .. }) = &mut self.effects {
            self.assets.read(|assets| mixer.keep_playing(sound, &assets.sounds));
        }
    }

    /// Loops this music, or none, fading over `seconds`. Music that is playing already goes on unbroken, and glides
    /// to the volume and pan that it is given now.
    pub fn set_music(&mut self, music: Option<Sound>, seconds: f64) {
        let Some(effects) = &mut self.effects else { return };
        effects.lasting_sound.music = music;
        if let Some(mixer) = &mut effects.mixer {
            self.assets.read(|assets| mixer.set_music(music, seconds, &assets.sounds));
        }
    }

    /// The volume of all sound, from 0 to 1.
    pub fn set_volume(&mut self, volume: f64) {
        self.set_volume_of(Bus::All, volume);
    }

    /// The volume of the music, from 0 to 1.
    pub fn set_music_volume(&mut self, volume: f64) {
        self.set_volume_of(Bus::Music, volume);
    }

    /// The volume of every other sound, from 0 to 1. Those that are playing follow it.
    pub fn set_effects_volume(&mut self, volume: f64) {
        self.set_volume_of(Bus::Effects, volume);
    }

    /// These multiply the game's own volumes.
    pub(crate) fn set_players_volumes(&mut self, music: f64, effects: f64) {
        let Some(Effects { mixer, lasting_sound, .. }) = &mut self.effects else { return };
        lasting_sound.players_music_volume = music;
        lasting_sound.players_effects_volume = effects;
        if let Some(mixer) = mixer {
            mixer.set_players_volume(Bus::Music, music);
            mixer.set_players_volume(Bus::Effects, effects);
        }
    }

    fn set_volume_of(&mut self, bus: Bus, volume: f64) {
        let Some(effects) = &mut self.effects else { return };
        effects.lasting_sound.volumes[bus as usize] = volume;
        if let Some(mixer) = &mut effects.mixer {
            mixer.set_volume(bus, volume);
        }
    }
}
