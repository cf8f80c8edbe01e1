//! An endless climb.

use std::sync::Arc;

use pixhop::prelude::*;

use crate::arcade::About;
use crate::effects::Effects;
use crate::{hud, rabbit};

const SPRING_HEIGHT: f64 = 420.0;

pub(crate) const ABOUT: About = About {
    title: "Tower",
    controls: "← → run    ↑ or Space jump",
    unit: "ledges",
    has_two_players: false,
    has_jump: true,
};

struct Art {
    poses: Poses,
    effects: Effects,
    /// Grassy, moving and crumbling.
    ledges: Vec<NineSlice>,
    ground: Image,
    spring: Image,
    backdrops: [Backdrop; 2],
}

impl Art {
    fn load(assets: &mut Assets) -> Result<Self> {
        let (ledges, terrain) =
            (assets.frames("built-in/ledges.png", (100, 20))?, assets.frames("built-in/terrain.png", (48, 48))?);
        let mut backdrop = |path, speed| -> Result<Backdrop> {
            let mut backdrop = Backdrop::new(assets.image(path)?, speed);
            backdrop.repeat_y = true;
            Ok(backdrop)
        };
        Ok(Self {
            backdrops: [backdrop("built-in/tower-sky.png", 0.2)?, backdrop("built-in/tower-wall.png", 0.6)?],
            effects: Effects::new(assets),
            poses: rabbit::poses(assets, 42.0)?,
            ledges: ledges.into_iter().map(|ledge| assets.nine_slice(ledge, (12, 0, 76, 20))).collect::<Result<_>>()?,
            ground: terrain[1],
            spring: assets.scaled(terrain[20], 0.6),
        })
    }
}

/// The game. Its score is the number of the highest platform landed on.
#[derive(Clone)]
pub struct Tower {
    art: Arc<Art>,
    world: World,
    ledges: Endless,
    hero: Platformer,
    camera: Camera,
    score: u32,
    state: State,
}

/// The part of a ledge that throws the hero.
fn spring_on(ledge: Rect) -> Rect {
    Rect::anchored(Anchor::BOTTOM_RIGHT, (ledge.right() - 4.0, ledge.y), (20, 12))
}

impl Tower {
    /// At the foot of the tower that the seed gives.
    pub fn new(setup: &mut Setup) -> Result<Self> {
        let (mut world, screen) = (World::new(), setup.screen());
        let floor = Rect::anchored(Anchor::BOTTOM, screen.point(Anchor::BOTTOM), (screen.w, 20.0));
        let mut hero = Platformer::new(
            Rect::anchored(Anchor::BOTTOM, floor.point(Anchor::TOP), (30, 30)),
            210.0,
            29.0 / 60.0,
            250.0,
        );
        hero.slipperiness = 0.12;
        let mut ledges = Endless::upward(setup.rng(), &hero, floor, 12.0, 50.0..100.0);
        ledges.update(&mut world, screen);
        let mut camera = Camera::new(screen);
        // Wide and deep enough that the view only ever rises.
        camera.dead_zone = Rect::new(-1000.0, screen.h / 3.0, 2000.0, 1e9);
        Ok(Self { art: Arc::new(Art::load(setup)?), world, ledges, hero, camera, score: 0, state: State::Playing })
    }

    /// The platforms that there are now.
    pub fn ledges(&self) -> &Endless {
        &self.ledges
    }
}

impl Game for Tower {
    fn update(&mut self, tick: &mut Tick) {
        self.world.update();
        if self.state == State::Lost {
            return;
        }
        self.hero.update(&self.world, tick.input);
        self.art.effects.hop(tick, &self.hero.body);
        let (view, feet) = (self.camera.visible(), self.hero.body.rect().center());
        self.hero.body.wrap_in(Rect { y: feet.y - 1.0, ..view });
        if let Some(ledge) = self.ledges.step_on(&self.hero.body) {
            self.score = self.score.max(ledge.number);
            if ledge.kind == PieceKind::Spring && spring_on(ledge.rect).overlaps(self.hero.body.rect()) {
                self.hero.launch(SPRING_HEIGHT);
                self.art.effects.touch(tick, Role::Spring, feet);
            }
        }
        self.camera.follow(self.hero.body.rect());
        self.ledges.update(&mut self.world, self.camera.visible());
        if self.hero.body.rect().y > view.bottom() {
            self.state = State::Lost;
            self.art.effects.death(tick, self.hero.body.rect().center());
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let art = &*self.art;
        canvas.clear(Color::hex(0x8fcdeb));
        canvas.view(&self.camera, |canvas| {
            art.backdrops.iter().for_each(|backdrop| canvas.draw(backdrop));
            for ledge in self.ledges.pieces() {
                let rect = ledge.rect_in(&self.world).moved((0.0, ledge.wear.powi(4) * 4.0));
                let look = [PieceKind::Moving, PieceKind::Crumbling]
                    .iter()
                    .position(|&kind| kind == ledge.kind)
                    .map_or(0, |look| look + 1);
                if ledge.number == 0 {
                    canvas.draw(&Backdrop::new(art.ground, 1.0).at(rect.top_left()));
                } else {
                    canvas.tinted(Color::WHITE.faded(1.0 - ledge.wear * 0.7), |canvas| {
                        canvas.nine_slice(&art.ledges[look], Rect { h: 20.0, ..rect })
                    });
                }
                if ledge.kind == PieceKind::Spring {
                    canvas.draw(
                        &Sprite::new(art.spring).anchored(Anchor::BOTTOM).at(spring_on(rect).point(Anchor::BOTTOM)),
                    );
                }
            }
            // Twice more, so that what leaves one side is seen to enter the other.
            let hero = art.poses.sprite(&self.hero, &self.world, canvas.time());
            for laps in [-1.0, 0.0, 1.0] {
                canvas.draw(&hero.clone().at(hero.position + Vec2::new(laps * canvas.screen().w, 0.0)));
            }
            canvas.particles();
            canvas.inspect(&self.world);
            canvas.inspect(&self.hero.body);
        });
        canvas.text(self.score, (200, 4), hud::text(48, Anchor::TOP));
    }

    fn status(&self) -> Status {
        Status::new(self.state)
            .score(self.score)
            .deaths((self.state == State::Lost).into())
            .player(self.hero.body.rect())
    }
}

impl Solvable for Tower {
    fn moves(&self) -> Vec<&str> {
        self.hero.moves(&self.world)
    }

    fn key(&self, key: &mut StateKey) {
        key.add_platformer(&self.hero, &self.world);
        key.add(self.score);
    }

    /// Landings count for most, and then being above the next platform.
    fn estimate(&self) -> f64 {
        let feet = self.hero.body.rect().point(Anchor::BOTTOM);
        let next = self.ledges.pieces().find(|ledge| ledge.number > self.score && ledge.rect.y < feet.y + 100.0);
        next.map_or(0.0, |ledge| ledge.rect_in(&self.world).point(Anchor::TOP).distance(feet) / 4.0)
            - f64::from(self.score) * 200.0
    }
}
