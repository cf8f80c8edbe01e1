//! A sword whose hitbox is a slice of its sheet. Arrows and Space, X to cut and C to dash.

use pixhop::prelude::*;

// Lengths are in pixels, and speeds in pixels a second.
const HERO_START: Rect = Rect::new(100.0, 184.0, 22.0, 40.0);
const RIVAL_START: Rect = Rect::new(256.0, 184.0, 22.0, 40.0);
const JUMP_HEIGHT: f64 = 80.0;
const JUMP_RISE_SECONDS: f64 = 0.35;
const RUN_SPEED: f64 = 170.0;
const DASH_SPEED: f64 = 420.0;
const DASH_SECONDS: f64 = 0.3;
const KNOCK: Vec2 = Vec2::new(220.0, -260.0);
const KNOCK_SECONDS: f64 = 0.3;
const FLASH_SECONDS: f64 = 0.15;
const HIT_STOP_SECONDS: f64 = 0.08;
const SPARKS: Burst = Burst::new(Color::YELLOW, 16, 320.0).fading_to(Color::ORANGE);
/// The rival is drawn from the hero's sheet, with the first of each pair of colours changed to the second.
const RIVAL_COLORS: [(Color, Color); 2] =
    [(Color::hex(0xfff4de), Color::hex(0xf4c880)), (Color::hex(0x35a3a0), Color::hex(0x9650d2))];

struct Duel {
    level: Level,
    world: World,
    hero: Platformer,
    rival: Platformer,
    /// The hero's sprite is kept, because it knows how far a swing has come.
    sprite: Sprite,
    poses: Poses,
    swing: Clip,
    sword: SliceId,
    palette: Palette,
    rival_health: Health,
}

impl Game for Duel {
    fn update(&mut self, tick: &mut Tick) {
        if tick.input.pressed("dash") {
            self.hero.dash((self.hero.facing() * DASH_SPEED, 0.0), DASH_SECONDS);
        }
        if tick.input.pressed("attack") {
            self.sprite.play_once(self.swing);
        }
        self.hero.update(&self.world, tick.input);
        self.rival.update(&self.world, Controls::default());
        self.rival_health.update();
        self.poses.update(&mut self.sprite, &self.hero, &self.world);
        self.sprite.outline = if self.hero.is_dashing() { Color::CYAN } else { Color::TRANSPARENT };

        // Only the frames that cut have the slice. The rival's safe time keeps one swing from landing twice.
        let Some(sword) = self.sprite.slice(tick, self.sword) else { return };
        if sword.rect.overlaps(self.rival.body.rect()) && self.rival_health.hurt(1) {
            self.rival.knock_back((self.hero.facing() * KNOCK.x, KNOCK.y), KNOCK_SECONDS);
            self.rival.face(-self.hero.facing());
            tick.burst(SPARKS, sword.rect.center());
            // A short stop makes the blow feel heavy.
            tick.freeze(HIT_STOP_SECONDS);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let mut rival = self.poses.sprite(&self.rival, &self.world, canvas.time());
        rival.palette = Some(self.palette);
        rival.flash = Color::WHITE.faded(self.rival_health.safety());
        canvas.draw(&self.level);
        canvas.particles();
        canvas.draw(&rival);
        canvas.draw(&self.sprite);
    }
}

fn main() {
    let app = App::new("Combat").size(480, 270);
    app.action("attack", &[Key::X, Key::PadWest]).action("dash", &[Key::C, Key::PadEast]).run(|setup| {
        let level = setup.level("arena.tmx")?;
        let sheet = setup.sheet("fighter.json")?;
        let poses = Poses::from_sheet(&sheet)?;
        let fighter = |start| Platformer::new(start, JUMP_HEIGHT, JUMP_RISE_SECONDS, RUN_SPEED);
        Ok(Duel {
            world: level.world()?,
            level,
            hero: fighter(HERO_START),
            rival: fighter(RIVAL_START),
            sprite: Sprite::new(poses.idle).anchored(Anchor::BOTTOM).at(HERO_START.point(Anchor::BOTTOM)),
            poses,
            swing: sheet.clip("swing")?,
            sword: sheet.slice_id("sword")?,
            palette: setup.palette(&RIVAL_COLORS),
            rival_health: Health::new(u32::MAX, FLASH_SECONDS),
        })
    });
}
