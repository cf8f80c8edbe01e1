//! A talk from the file `assets/chick.txt`, with portraits, choices and a gift. Return or a click starts it.

use pixhop::prelude::*;

// A sheet's cells count along its rows, from 0.
const GARDEN_CELL: (u32, u32) = (32, 32);
const CARROT_CELL: usize = 8;
const CHICK_CELL: usize = 15;
const RABBIT_CELL: (u32, u32) = (32, 36);
const RABBIT_FROM_THE_FRONT: usize = 0;
const RABBIT_FACING_RIGHT: usize = 9;

const RABBIT_PLACE: Vec2 = Vec2::new(70.0, 70.0);
const CHICK_PLACE: Vec2 = Vec2::new(120.0, 72.0);
const HINT_PLACE: Vec2 = Vec2::new(8.0, 6.0);
const HINT_SIZE: u32 = 12;
const GRASS: Color = Color::hex(0x7cc44f);
const FIRST_CARROTS: u32 = 2;

struct Garden {
    /// The dialogue is what is said, and the box shows it.
    dialogue: Dialogue,
    talk: DialogueBox,
    rabbit: Sprite,
    chick: Sprite,
    carrots: u32,
}

impl Game for Garden {
    fn update(&mut self, tick: &mut Tick) {
        self.talk.set("carrots", self.carrots);
        if self.talk.is_open() {
            // A line that starts with `!` is not shown. Its words come here, for the game to act on.
            let event = self.talk.update(tick);
            if event.as_deref() == Some("give carrot") {
                self.carrots += 1;
            }
        } else if tick.input.pressed("confirm") || tick.input.pressed(Key::MouseLeft) {
            // The `else` keeps the press that ends one talk from starting the next.
            self.talk.open(&self.dialogue);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(GRASS);
        canvas.draw(&self.rabbit);
        canvas.draw(&self.chick);
        if !self.talk.is_open() {
            let hint = canvas.input().hint("Press {confirm} to talk");
            canvas.text(hint, HINT_PLACE, TextStyle::new(HINT_SIZE).outlined(Color::BLACK));
        }
        canvas.draw(&self.talk);
    }
}

fn main() {
    App::new("Dialogue").size(320, 180).run(|setup| {
        let garden = setup.frames("garden.png", GARDEN_CELL)?;
        let rabbit = setup.frames("walker.png", RABBIT_CELL)?;
        setup.name_icon("carrot", garden[CARROT_CELL]);
        let talk = DialogueBox::default()
            .with_portrait("Chick", garden[CHICK_CELL])
            .with_portrait("Rabbit", rabbit[RABBIT_FROM_THE_FRONT]);
        let mut chick = Sprite::new(garden[CHICK_CELL]).at(CHICK_PLACE);
        chick.flip_x = true;
        Ok(Garden {
            dialogue: setup.dialogue("chick.txt")?,
            talk,
            rabbit: Sprite::new(rabbit[RABBIT_FACING_RIGHT]).at(RABBIT_PLACE),
            chick,
            carrots: FIRST_CARROTS,
        })
    });
}
