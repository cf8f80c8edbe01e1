//! A story that plays itself: a script shows words and changes the scene, while tweens move and colour it.

use pixhop::prelude::*;

// Places are in pixels, and times in seconds.
const GROUND: Rect = Rect::new(0.0, 220.0, 480.0, 50.0);
const TREE: Vec2 = Vec2::new(380.0, 228.0);
const OFFSTAGE: Vec2 = Vec2::new(-30.0, 232.0);
const BY_THE_TREE: Vec2 = Vec2::new(310.0, 232.0);
const SUN: Vec2 = Vec2::new(130.0, 200.0);
const SUN_RADIUS: f64 = 44.0;
const WORDS: Vec2 = Vec2::new(240.0, 60.0);
const TEXT_SIZE: u32 = 24;
const GOLD: Color = Color::hex(0xffe090);
const GRASS: Color = Color::hex(0x5a9c48);
const DUSK: Color = Color::hex(0xe8846c);
const WALK_SECONDS: f64 = 2.5;
const READING_SECONDS: f64 = 2.0;
const CHANGE_SECONDS: f64 = 1.6;

#[derive(Clone)]
enum Step {
    Say(&'static str),
    Close,
}

enum Scene {
    Meadow,
    End,
}

struct Story {
    script: Script<Step>,
    scenes: Scenes<Scene>,
    feet: Tween<Vec2>,
    sky: Tween<Color>,
    words: &'static str,
    poses: Poses,
    tree: Sprite,
}

impl Game for Story {
    fn update(&mut self, _: &mut Tick) {
        self.scenes.update();
        self.feet.update();
        self.sky.update();
        // A script only says when a step is due, so a step can do anything to the game.
        for step in self.script.update() {
            match step {
                Step::Say(words) => self.words = words,
                Step::Close => self.scenes.change_to(Scene::End, Transition::Iris(BY_THE_TREE), CHANGE_SECONDS),
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let style = TextStyle::new(TEXT_SIZE).outlined(Color::BLACK).anchored(Anchor::CENTER);
        canvas.clear(self.sky.value());
        match self.scenes.current() {
            Scene::Meadow => {
                canvas.circle(SUN, SUN_RADIUS, GOLD);
                canvas.rect(GROUND, GRASS);
                canvas.draw(&self.tree);
                let pose = if self.feet.is_finished() { self.poses.idle } else { self.poses.walk };
                canvas.draw(&Sprite::new(pose).anchored(Anchor::BOTTOM).at(self.feet.value()).animated(canvas.time()));
                canvas.text(self.words, WORDS, style);
            }
            Scene::End => canvas.text("The end", canvas.screen().center(), style),
        }
        // The transition comes last, so that it covers everything.
        canvas.draw(&self.scenes);
    }
}

fn main() {
    // With `sharp`, the words and the sun stay smooth in a window of any size.
    App::new("Cutscene").size(480, 270).sharp().run(|setup| {
        let script = Script::new().then(Step::Say("It was a long day.")).wait(WALK_SECONDS);
        Ok(Story {
            script: script.then(Step::Say("Home at last!")).wait(READING_SECONDS).then(Step::Close),
            scenes: Scenes::new(Scene::Meadow),
            feet: Tween::between(OFFSTAGE, BY_THE_TREE, WALK_SECONDS, Ease::Linear),
            sky: Tween::between(Color::SKY, DUSK, WALK_SECONDS + READING_SECONDS, Ease::InOut),
            words: "",
            poses: Poses::from_sheet(&setup.sheet("fighter.json")?)?,
            tree: Sprite::new(setup.image("tree.png")?).anchored(Anchor::BOTTOM).at(TREE),
        })
    });
}
