//! Sound with no files. The keys A to K play a scale.

use pixhop::prelude::*;

const KEYS: [Key; 8] = [Key::A, Key::S, Key::D, Key::F, Key::G, Key::H, Key::J, Key::K];
const NOTES: [&str; 8] = ["C4", "D4", "E4", "F4", "G4", "A4", "B4", "C5"];

struct Piano {
    sounds: [Sound; 8],
    held: [bool; 8],
}

impl Game for Piano {
    fn update(&mut self, tick: &mut Tick) {
        self.held = KEYS.map(|key| tick.input.held(key));
        for (key, sound) in KEYS.into_iter().zip(self.sounds) {
            if tick.input.pressed(key) {
                tick.play(sound);
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x4a2c3d));
        for ((n, key), is_held) in (0..).zip(KEYS).zip(self.held) {
            let rect = Rect::from((18 + n * 56, 40, 52, 190));
            canvas.rect(rect, if is_held { Color::ORANGE } else { Color::WHITE });
            canvas.text(
                key.name(),
                rect.center() + (0, 70),
                TextStyle::new(24).color(Color::BLACK).anchored(Anchor::CENTER),
            );
        }
    }
}

fn main() {
    App::new("Piano").size(480, 270).run(|setup| {
        let sounds = NOTES.map(|note| setup.synth(&[Synth::notes(Wave::Triangle, note, 0.6)]));
        Ok(Piano { sounds, held: [false; 8] })
    });
}
