//! Sound with no files. The keys A to K play a scale.

use pixhop::prelude::*;

const KEYS: [Key; 8] = [Key::A, Key::S, Key::D, Key::F, Key::G, Key::H, Key::J, Key::K];
const NOTES: [&str; 8] = ["C4", "D4", "E4", "F4", "G4", "A4", "B4", "C5"];
const NOTE_SECONDS: f64 = 0.6;

struct Piano {
    sounds: [Sound; KEYS.len()],
    held: [bool; KEYS.len()],
}

impl Game for Piano {
    fn update(&mut self, tick: &mut Tick) {
        for (index, key) in KEYS.into_iter().enumerate() {
            self.held[index] = tick.input.held(key);
            if tick.input.pressed(key) {
                tick.play(self.sounds[index]);
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x4a2c3d));
        let style = TextStyle::new(24).color(Color::BLACK).anchored(Anchor::CENTER);
        for (index, key) in KEYS.into_iter().enumerate() {
            let rect = Rect::from((18 + index * 56, 40, 52, 190));
            canvas.rect(rect, if self.held[index] { Color::ORANGE } else { Color::WHITE });
            canvas.text(key.name(), rect.center() + (0, 70), style);
        }
    }
}

fn main() {
    App::new("Piano").size(480, 270).run(|setup| {
        let sounds = NOTES.map(|note| setup.synth(&[Synth::notes(Wave::Triangle, note, NOTE_SECONDS)]));
        Ok(Piano { sounds, held: [false; KEYS.len()] })
    });
}
