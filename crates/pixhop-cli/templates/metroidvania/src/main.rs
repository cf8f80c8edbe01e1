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
const HIT_STOP: f64 = 0.07;
/// A beetle that is hit flashes, and cannot be hit again until that has faded. It loses this much of 255 a tick.
const FLASH_FADE: u8 = 20;

const BEETLE_SIZE: (u32, u32) = (26, 18);
const BEETLE_SPEED: f64 = 50.0;
const TOUGH_SHELL: [(Color, Color); 1] = [(Color::hex(0xec5744), Color::hex(0x5bb8dc))];

const DARKNESS: Color = Color::hex(0x3a3558);
const LAMP_RADIUS: f64 = 220.0;
const TORCH_RADIUS: f64 = 170.0;
const SPARKS: Burst = Burst::new(Color::WHITE, 12, 220.0).turning(Color::ORANGE).lasting(0.3);
const RUBBLE: Burst = Burst::new(Color::hex(0xe6dacd), 14, 200.0).aimed(-90.0, 140.0).falling(700.0);
const EMBERS: Burst = Burst::new(Color::YELLOW, 5, 30.0).aimed(-90.0, 40.0).turning(Color::RED).scaling(0.4, 0.1);

/// The level checker heads for these things in these rooms, in turn. Each that is done is worth a long way.
const QUEST: [(&str, &str); 3] = [("boots", "cellar"), ("lever", "cellar"), ("carrot", "shrine")];
const WORTH_OF_A_DEED: f64 = 10_000.0;

#[derive(Clone, Copy)]
struct Art {
    poses: Poses,
    swing: Clip,
    sword: SliceId,
    lamp: SliceId,
    tough: Palette,
    swish: Sound,
    thud: Sound,
}

#[derive(Clone)]
struct Beetle {
    body: Body,
    sprite: Sprite,
    health: u32,
}

impl Member for Beetle {
    fn sprite(&self) -> &Sprite {
        &self.sprite
    }
}

/// What happens, one after the other, when a lever is pulled.
#[derive(Clone)]
enum Step {
    Rumble,
    Open(Object),
}

#[derive(Clone)]
struct MyGame {
    rooms: Rooms,
    hero: Platformer,
    sprite: Sprite,
    lamp: Vec2,
    art: Art,
    beetles: Group<Beetle>,
    crate_sprite: Option<Sprite>,
    script: Script<Step>,
    scenes: Scenes<State>,
    hearts: u32,
    safe: Timer,
    is_swinging: bool,
    can_dash: bool,
    deeds: u32,
}

impl MyGame {
    fn new(setup: &mut Setup) -> Result<Self> {
        let rooms = Rooms::new(setup, "cave.world")?;
        let start = Rect::anchored(Anchor::BOTTOM, rooms.object("player")?.position(), HERO_SIZE);
        let sheet = setup.sheet("fighter.json")?;
        let art = Art {
            poses: Poses::from_sheet(&sheet)?,
            swing: sheet.clip("swing")?,
            sword: sheet.slice_id("sword")?,
            lamp: sheet.slice_id("lamp")?,
            tough: setup.palette(&TOUGH_SHELL),
            swish: setup.synth(&[Synth::slide(Wave::Noise, 6000.0, 1500.0, 0.1).volume(0.1)]),
            thud: setup.synth(&[Synth::slide(Wave::Noise, 900.0, 100.0, 0.2)]),
        };
        Ok(Self {
            rooms,
            hero: Platformer::new(start, JUMP_HEIGHT, JUMP_TIME, RUN_SPEED),
            sprite: Sprite::new(art.poses.idle).anchored(Anchor::BOTTOM),
            lamp: start.center(),
            art,
            beetles: Group::new(),
            crate_sprite: None,
            script: Script::new(),
            scenes: Scenes::new(State::Playing),
            hearts: HEARTS,
            safe: Timer::new(SAFE_TIME).finished(),
            is_swinging: false,
            can_dash: false,
            deeds: 0,
        })
    }

    /// Beetles and crates start afresh whenever the hero comes into a room.
    fn fill_room(&mut self) {
        self.beetles.clear();
        self.rooms.world.remove_crates();
        for object in self.rooms.objects() {
            let Some(mut sprite) = object.sprite() else { continue };
            if object.class() == "crate" {
                self.rooms.world.add_crate(object.rect(), GRAVITY);
                self.crate_sprite = Some(sprite);
            } else if object.class() == "beetle" {
                let is_tough = object.properties().flag("tough") == Some(true);
                sprite.palette = if is_tough { Some(self.art.tough) } else { None };
                let body = Body::new(Rect::anchored(Anchor::BOTTOM, object.rect().point(Anchor::BOTTOM), BEETLE_SIZE));
                let health = if is_tough { 3 } else { 1 };
                self.beetles.add(Beetle { body, sprite: sprite.anchored(Anchor::BOTTOM), health });
            }
        }
    }

    fn move_hero(&mut self, tick: &mut Tick) {
        let way = if self.hero.faces_left() { -1.0 } else { 1.0 };
        if tick.input.pressed("dash") && self.can_dash {
            self.can_dash = false;
            self.hero.dash((way * DASH_SPEED, 0.0), DASH_TIME);
        }
        let moved = self.hero.update_among(&mut self.rooms.world, tick.input);
        // The boots give the wall jump and the dash, which comes back on the ground.
        self.can_dash |= self.hero.wall_jump && moved.on_ground && !self.hero.is_dashing();
        self.is_swinging |= tick.input.pressed("attack");
        self.sprite.play(if self.is_swinging { self.art.swing } else { self.art.poses.of(&self.hero) });
        self.sprite.animate(tick.dt());
        self.is_swinging &= !self.sprite.ended_clip(tick);
        self.sprite.position = self.hero.body.rect().point(Anchor::BOTTOM);
        self.sprite.flip_x = self.hero.faces_left();
        self.sprite.outline = if self.hero.is_dashing() { Color::CYAN } else { Color::TRANSPARENT };
        self.sprite.flash = Color::RED.faded(1.0 - self.safe.progress());
        if let Some(pivot) = self.sprite.slice(tick, self.art.lamp).and_then(|lamp| lamp.pivot) {
            self.lamp = pivot;
        }
    }

    /// The sword is where the artist drew its box, on the frames that have one.
    fn cut(&mut self, tick: &mut Tick) {
        if self.is_swinging && self.sprite.began_clip(tick) {
            tick.play(self.art.swish);
        }
        let Some(sword) = self.sprite.slice(tick, self.art.sword) else { return };
        for beetle in &mut self.beetles {
            if beetle.sprite.flash.a == 0 && sword.rect.overlaps(beetle.body.rect()) {
                beetle.health -= 1;
                beetle.sprite.flash = Color::WHITE;
                tick.burst(SPARKS, beetle.body.rect().center());
                tick.play(self.art.thud);
                tick.freeze(HIT_STOP);
            }
        }
        self.beetles.kill_if(|beetle| beetle.health == 0);
        // It breaks cracked rock in front of the hero, and in the floor.
        for point in [sword.rect.center(), sword.rect.point(Anchor::BOTTOM) + Vec2::new(0.0, sword.rect.h / 2.0)] {
            if self.rooms.tile_at("solid", point).is_some_and(|found| found.tile().class() == "cracked") {
                self.rooms.set_tile("solid", point, None);
                tick.burst(RUBBLE, point);
                tick.play(self.art.thud);
            }
        }
    }

    fn move_beetles(&mut self, tick: &mut Tick) {
        let hero = self.hero.body.rect();
        for beetle in &mut self.beetles {
            let way = if beetle.sprite.flip_x { 1.0 } else { -1.0 };
            beetle.body.velocity = Vec2::new(way * BEETLE_SPEED, beetle.body.velocity.y + GRAVITY * tick.dt());
            let moved = self.rooms.world.move_body(&mut beetle.body);
            let rect = beetle.body.rect();
            let is_at_a_ledge = self.rooms.world.floor_under(rect.moved((way * rect.w, 0.0)), 1.0).is_none();
            beetle.sprite.flip_x ^= moved.hit_left || moved.hit_right || moved.on_ground && is_at_a_ledge;
            beetle.sprite.position = rect.point(Anchor::BOTTOM);
            beetle.sprite.animate(tick.dt());
            beetle.sprite.flash.a = beetle.sprite.flash.a.saturating_sub(FLASH_FADE);
            if self.safe.is_finished() && rect.inflated((2, 2)).overlaps(hero) {
                self.hearts -= 1;
                self.safe.restart();
                let away = (hero.center().x - rect.center().x).signum();
                self.hero.knock_back((away * KNOCK.x, KNOCK.y), KNOCK_TIME);
                self.hero.face(-away);
                tick.play(self.art.thud);
                tick.slow_down(0.3, 0.4);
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
            tick.play(self.art.thud);
        }
    }

    fn end(&mut self, state: State) {
        let hero = self.rooms.camera.to_screen(self.hero.body.rect().center());
        self.scenes.change_to(state, Transition::Iris(hero), 1.2);
    }
}

impl Game for MyGame {
    fn update(&mut self, tick: &mut Tick) {
        self.scenes.update();
        if *self.scenes.current() != State::Playing && tick.input.pressed("confirm") {
            tick.restart();
        }
        if *self.scenes.current() != State::Playing || self.scenes.is_leaving() {
            return;
        }
        self.safe.update();
        self.move_hero(tick);
        self.cut(tick);
        self.move_beetles(tick);
        self.touch_things(tick);
        if self.hearts == 0 {
            self.end(State::Lost);
        }
        if self.rooms.update(tick, self.hero.body.rect()) {
            self.fill_room();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let mut lights = vec![Light::new(self.lamp, LAMP_RADIUS, Color::WHITE)];
        self.rooms.view(canvas, |canvas| {
            for object in self.rooms.objects_in_view() {
                if object.class() == "torch" {
                    lights.push(Light::new(object.position(), TORCH_RADIUS, Color::ORANGE));
                }
                if !["beetle", "crate"].contains(&object.class())
                    && let Some(sprite) = object.sprite()
                {
                    canvas.draw(&sprite.animated(canvas.time()));
                }
            }
            if let Some(sprite) = &self.crate_sprite {
                for (_, rect) in self.rooms.world.crates() {
                    canvas.draw(&sprite.clone().at(rect.center()));
                }
            }
            canvas.draw(&self.beetles);
            canvas.draw(&self.sprite);
            canvas.darken(DARKNESS, &lights, &self.rooms.world);
            canvas.particles();
        });
        let style = TextStyle::new(24).outlined(Color::BLACK);
        canvas.text("♥".repeat(self.hearts as usize), (12, 8), style.color(Color::RED));
        let hint = match self.scenes.current() {
            State::Won => "The golden carrot! Press {confirm}",
            State::Lost => "Game over. Press {confirm}",
            _ if self.hero.wall_jump => "{dash} dash    {jump} jump off walls",
            _ => "{jump} jump    {attack} cut",
        };
        canvas.text(canvas.input().hint(hint), canvas.screen().point(Anchor::BOTTOM), style.anchored(Anchor::BOTTOM));
        canvas.draw(&self.scenes);
    }

    /// Each lost heart counts as a death, so the level checker proves that nothing need hurt.
    fn status(&self) -> Status {
        Status::new(*self.scenes.current()).score(self.deeds).deaths(HEARTS - self.hearts).player(self.hero.body.rect())
    }

    /// Lets the rooms follow a map that was saved while the game runs.
    fn reload(&mut self, setup: &mut Setup) -> Result<()> {
        self.rooms.reload(setup)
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
        key.add((self.can_dash, self.is_swinging, &self.scenes));
    }

    fn estimate(&self) -> f64 {
        let Some(&(class, room)) = QUEST.get(self.deeds as usize) else { return f64::MIN };
        let thing = self.rooms.objects().find(|object| object.class() == class).map(|object| object.rect());
        let goal = thing.or(self.rooms.room(room).map(Room::rect)).unwrap_or_default();
        goal.center().distance(self.hero.body.rect().center()) - f64::from(self.deeds) * WORTH_OF_A_DEED
    }
}

fn app() -> App {
    App::new("{{title}}")
        .size(640, 360)
        .action("pause", &[])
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
    let report = Solver::new().solve(&app(), MyGame::new)?;
    report.assert_solved();
    Ok(())
}
