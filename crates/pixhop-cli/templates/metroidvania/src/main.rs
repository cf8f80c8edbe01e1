//! Fight through a dark cave to the golden carrot. Its rooms are Tiled maps, and `cave.world` says where each lies.

use pixhop::prelude::*;

// Lengths are in pixels, speeds in pixels a second, and times in seconds.
const HERO_SIZE: (u32, u32) = (22, 40);
const JUMP_HEIGHT: f64 = 104.0;
const JUMP_TIME: f64 = 0.36;
const RUN_SPEED: f64 = 190.0;
const DASH_SPEED: f64 = 640.0;
const DASH_TIME: f64 = 0.22;
const GRAVITY: f64 = 1600.0;
const HEARTS: u32 = 3;
/// A blow throws the hero this fast, and nothing else hurts for a while.
const KNOCK: Vec2 = Vec2::new(260.0, -260.0);
const KNOCK_TIME: f64 = 0.25;
const SAFE_TIME: f64 = 1.0;
const SLOW_SPEED: f64 = 0.3;
const SLOW_TIME: f64 = 0.4;
const HIT_STOP: f64 = 0.07;
/// The sword breaks cracked rock in a box that is this much larger than it, which takes in the floor.
const ROCK_REACH: (u32, u32) = (0, 16);
const SWISH_FRAME: usize = 1;
const SWISH_PITCH: f64 = 4.0;

const BEETLE_SIZE: (u32, u32) = (26, 18);
/// It is negative because the art faces left.
const BEETLE_SPEED: f64 = -50.0;
const TOUGH_HEARTS: u32 = 3;
const BEETLE_SAFE_TIME: f64 = 0.25;
const TOUGH_SHELL: [(Color, Color); 1] = [(Color::hex(0xec5744), Color::hex(0x5bb8dc))];

const DARKNESS: Color = Color::hex(0x3a3558);
const LAMP_RADIUS: f64 = 220.0;
const TORCH_RADIUS: f64 = 170.0;
const SPARKS: Burst = Burst::new(Color::WHITE, 12, 220.0).fading_to(Color::ORANGE).lasting(0.3);
const RUBBLE: Burst = Burst::new(Color::hex(0xe6dacd), 14, 200.0).aimed(-90.0, 140.0).falling(700.0);
const EMBERS: Burst = Burst::new(Color::YELLOW, 5, 30.0).aimed(-90.0, 40.0).fading_to(Color::RED).scaling(0.4, 0.1);

/// What happens, one after the other, when a lever is pulled.
#[derive(Clone)]
enum Step {
    Rumble,
    Open(Object),
}

#[derive(Clone)]
struct MyGame {
    menu: PauseMenu,
    rooms: Rooms,
    hero: Platformer,
    health: Health,
    sprite: Sprite,
    lamp: Vec2,
    beetles: Group<Actor>,
    script: Script<Step>,
    scenes: Scenes<State>,
    can_dash: bool,
    deeds: u32,
    poses: Poses,
    swing: Clip,
    sword: SliceId,
    hand: SliceId,
    tough: Palette,
    thud: Sound,
}

impl MyGame {
    fn new(setup: &mut Setup) -> Result<Self> {
        let rooms = Rooms::new(setup, "cave.world")?.with_crates("crate", GRAVITY);
        let start = Rect::anchored(Anchor::BOTTOM, rooms.object("player")?.position(), HERO_SIZE);
        let sheet = setup.sheet("fighter.json")?;
        Ok(Self {
            menu: PauseMenu::new(setup),
            rooms,
            hero: Platformer::new(start, JUMP_HEIGHT, JUMP_TIME, RUN_SPEED),
            health: Health::new(HEARTS, SAFE_TIME),
            sprite: Sprite::new(sheet.clip("idle")?),
            lamp: start.center(),
            beetles: Group::new(),
            script: Script::new(),
            scenes: Scenes::new(State::Playing),
            can_dash: false,
            deeds: 0,
            poses: Poses::from_sheet(&sheet)?,
            swing: sheet.clip("swing")?,
            sword: sheet.slice_id("sword")?,
            hand: sheet.slice_id("lamp")?,
            tough: setup.palette(&TOUGH_SHELL),
            thud: setup.synth(&[Synth::slide(Wave::Noise, 900.0, 100.0, 0.2)]),
        })
    }

    /// Beetles start afresh whenever the hero comes into a room.
    fn fill_room(&mut self) {
        self.beetles.clear();
        for object in self.rooms.claim("beetle") {
            let Some(sprite) = object.sprite() else { continue };
            let mut beetle = Actor::new(sprite, BEETLE_SIZE);
            if object.properties().flag("tough") == Some(true) {
                beetle.sprite.palette = Some(self.tough);
                beetle.health = Health::new(TOUGH_HEARTS, BEETLE_SAFE_TIME);
            }
            self.beetles.add(beetle);
        }
    }

    fn move_hero(&mut self, tick: &mut Tick) {
        if tick.input.pressed("dash") && self.can_dash {
            self.can_dash = false;
            self.hero.dash((self.hero.facing() * DASH_SPEED, 0.0), DASH_TIME);
        }
        if tick.input.pressed("attack") {
            self.sprite.play_once(self.swing);
        }
        let moved = self.hero.update_among(&mut self.rooms.world, tick.input);
        // The boots give the wall jump and the dash, which comes back on the ground.
        self.can_dash |= self.hero.wall_jump && moved.on_ground && !self.hero.is_dashing();
        self.health.update();
        self.poses.update(&mut self.sprite, &self.hero, &self.rooms.world);
        self.sprite.outline = if self.hero.is_dashing() { Color::CYAN } else { Color::TRANSPARENT };
        self.sprite.flash = Color::RED.faded(self.health.safety());
        self.lamp = self.sprite.slice(tick, self.hand).and_then(|hand| hand.pivot).unwrap_or(self.lamp);
    }

    /// The sword is where the artist drew its box, on the frames that have one.
    fn cut(&mut self, tick: &mut Tick) {
        let Some(sword) = self.sprite.slice(tick, self.sword) else { return };
        if self.sprite.began_frame(tick, SWISH_FRAME) {
            tick.play(self.thud.pitch(SWISH_PITCH));
        }
        for beetle in &mut self.beetles {
            if sword.rect.overlaps(beetle.body.rect()) && beetle.health.hurt(1) {
                tick.burst(SPARKS, beetle.body.rect().center());
                tick.play(self.thud);
                tick.freeze(HIT_STOP);
            }
        }
        self.beetles.kill_if(|beetle| beetle.health.is_dead());
        for cell in self.rooms.remove_tiles("cracked", sword.rect.inflated(ROCK_REACH)) {
            tick.burst(RUBBLE, cell.center());
            tick.play(self.thud);
        }
    }

    fn move_beetles(&mut self, tick: &mut Tick) {
        let hero = self.hero.body.rect();
        for beetle in &mut self.beetles {
            beetle.patrol(&self.rooms.world, BEETLE_SPEED, GRAVITY);
            if beetle.body.rect().overlaps(hero) && self.health.hurt(1) {
                let away = (hero.center().x - beetle.body.rect().center().x).signum();
                self.hero.knock_back((away * KNOCK.x, KNOCK.y), KNOCK_TIME);
                self.hero.face(-away);
                tick.slow_down(SLOW_SPEED, SLOW_TIME);
            }
        }
    }

    fn touch_things(&mut self, tick: &mut Tick) {
        for object in self.rooms.objects() {
            if object.class() == "torch" {
                tick.emit(EMBERS, object.position());
            } else if object.rect().overlaps(self.hero.body.rect()) {
                match object.class() {
                    "boots" => self.hero.wall_jump = true,
                    "carrot" => self.end(State::Won),
                    "lever" => {
                        let Some(gate) = self.rooms.follow(tick, &object, "opens") else { continue };
                        self.script = Script::new().wait(0.3).then(Step::Rumble).wait(0.6).then(Step::Open(gate));
                    }
                    _ => continue,
                }
                self.rooms.remove(&object);
                self.deeds += 1;
                tick.burst(SPARKS, object.position());
            }
        }
        for step in self.script.update() {
            match step {
                Step::Rumble => tick.shake(5.0, 0.6),
                Step::Open(gate) => self.rooms.remove(&gate),
            }
            tick.play(self.thud);
        }
    }

    fn end(&mut self, state: State) {
        let hero = self.rooms.camera.to_screen(self.hero.body.rect().center());
        self.scenes.change_to(state, Transition::Iris(hero), 1.2);
    }
}

impl Game for MyGame {
    fn update(&mut self, tick: &mut Tick) {
        if self.menu.update(tick) {
            return;
        }
        self.scenes.update();
        if *self.scenes.current() != State::Playing && tick.input.pressed("confirm") {
            tick.restart();
        }
        if *self.scenes.current() != State::Playing || self.scenes.is_leaving() {
            return;
        }
        self.move_hero(tick);
        self.cut(tick);
        self.move_beetles(tick);
        self.touch_things(tick);
        if self.health.is_dead() {
            self.end(State::Lost);
        }
        if self.rooms.update(tick, self.hero.body.rect()) {
            self.fill_room();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let mut lights = vec![Light::new(self.lamp, LAMP_RADIUS, Color::WHITE)];
        for torch in self.rooms.objects_in_view().filter(|object| object.class() == "torch") {
            lights.push(Light::new(torch.position(), TORCH_RADIUS, Color::ORANGE));
        }
        self.rooms.draw_with(canvas, |canvas| {
            canvas.draw(&self.beetles);
            canvas.draw(&self.sprite);
            canvas.darken(DARKNESS, &lights, &self.rooms.world);
            canvas.particles();
        });
        let style = TextStyle::new(24).outlined(Color::BLACK);
        canvas.text("♥".repeat(self.health.left() as usize), (12, 8), style.color(Color::RED));
        let hint = match self.scenes.current() {
            State::Won => "The golden carrot! Press {confirm}",
            State::Lost => "Game over. Press {confirm}",
            _ if self.hero.wall_jump => "{dash} dash    {jump} jump off walls",
            _ => "{jump} jump    {attack} cut",
        };
        canvas.text(canvas.input().hint(hint), canvas.screen().point(Anchor::BOTTOM), style.anchored(Anchor::BOTTOM));
        canvas.draw(&self.scenes);
        canvas.draw(&self.menu);
    }

    /// Each lost heart counts as a death, so the level checker proves that nothing need hurt.
    fn status(&self) -> Status {
        let hurts = HEARTS - self.health.left();
        Status::new(*self.scenes.current()).score(self.deeds).deaths(hurts).player(self.hero.body.rect())
    }

    /// Lets the rooms follow a map that was saved while the game runs.
    fn reload(&mut self, setup: &mut Setup) -> Result<()> {
        self.rooms.reload(setup)
    }

    /// This makes the rewind in F3's overlay quick.
    fn copy_for_rewind(&self) -> Option<Box<dyn Game>> {
        Some(Box::new(self.clone()))
    }
}

/// Tells the level checker what to try, and which states count as the same.
impl Solvable for MyGame {
    fn moves(&self) -> Vec<&str> {
        let mut moves = self.hero.moves(&self.rooms.world);
        if self.hero.body.moved().on_ground && self.rooms.current().name() == "hall" {
            moves.push("attack");
        } else if self.can_dash {
            moves.push("right dash");
        }
        moves
    }

    fn key(&self, key: &mut StateKey) {
        key.add_platformer(&self.hero, &self.rooms.world);
        key.add_rooms(&self.rooms);
        key.add((self.can_dash, self.sprite.is_busy(), &self.scenes));
    }
}

fn app() -> App {
    App::new("{{title}}")
        .size(640, 360)
        .action("attack", &[Key::X, Key::J, Key::PadWest])
        .action("dash", &[Key::C, Key::K, Key::PadEast])
}

fn main() {
    app().run(MyGame::new);
}

#[test]
fn the_recorded_run_wins() -> Result<()> {
    let run = app().replay("tests/play.replay", MyGame::new)?;
    assert_eq!(run.status().state, State::Won);
    Ok(())
}

#[test]
fn the_cave_can_be_finished_unhurt() -> Result<()> {
    let report = Solver::new().budget(100_000).solve(&app(), MyGame::new)?;
    report.assert_solved();
    Ok(())
}
