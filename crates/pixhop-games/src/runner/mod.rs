//! An endless side-scroller, with a swarm of beetles close behind.

mod swarm;

use std::sync::Arc;

use pixhop::prelude::*;
use swarm::Swarm;

use crate::arcade::{About, ArcadeGame};
use crate::effects::Effects;
use crate::{hud, rabbit, sheets};

// Lengths are in pixels, and speeds in pixels a second.
const TILE: f64 = 48.0;
const FIRST_GROUND_WIDTH: f64 = 12.0 * TILE;
const FIRST_GROUND_HEIGHT: f64 = 2.0 * TILE;
/// The ground never rises above this y.
const HIGHEST_GROUND: f64 = 5.0 * TILE;

const START_X: f64 = 3.0 * TILE;
const HERO_WIDTH: f64 = 36.0;
const HERO_HEIGHT: f64 = 56.0;
const RABBIT_HEIGHT: f64 = 66.0;
const JUMP_HEIGHT: f64 = 2.8 * TILE;
const JUMP_RISE_SECONDS: f64 = 0.4;
const RUN_SPEED: f64 = 7.0 * TILE;

/// The view scrolls once the hero is past this share of the screen's width.
const SCROLL_LINE: f64 = 0.4;
// The camera's dead zone reaches this far past the screen, so that the view only ever moves to the right.
const DEAD_ZONE_BEHIND: f64 = 1000.0;
const DEAD_ZONE_ABOVE_AND_BELOW: f64 = 1e6;
/// The hero is kept in a box this much taller than the view, so that only its sides are ever in the way.
const EXTRA_HEIGHT: f64 = 10_000.0;

const COIN_SIZE: (u32, u32) = (30, 30);
/// A coin over spikes or a lift takes a jump to reach.
const HIGH_COIN: f64 = 2.2 * TILE;
const LOW_COIN: f64 = 0.7 * TILE;
/// Level ground has a coin only if it is wider than this.
const WIDTH_FOR_A_COIN: f64 = 3.0 * TILE;
/// Older coins than these have scrolled away, so the game can forget that they were taken.
const COINS_REMEMBERED: usize = 16;
/// Spikes hurt in a box this much narrower and lower than they look, to forgive a near miss.
const SPIKE_MERCY: Vec2 = Vec2::new(16.0, 8.0);

/// Before this revision nothing came after the hero.
const REVISION_WITH_A_SWARM: u32 = 3;
/// The hero may be waiting for a lift if they are within this distance of its first stop, or on it.
const LIFT_QUEUE: f64 = 3.0 * TILE;

/// The solver tells apart the hero's lead on the swarm to within this.
const LEAD_TOLD_APART: f64 = 3.0 * TILE;

const LANDSCAPE_HEIGHT: f64 = 600.0;
/// The sky's image is narrower than the screen, so it is drawn larger.
const SKY_SCALE: f64 = 1.1;

const ABOUT: About = About {
    title: "Runner",
    aim: "Outrun the swarm. Coins hold it back",
    controls: "{left} {right} run    {jump} jump",
    hint_place: 0.27,
    touch_actions: &["left", "right", "jump", "pause"],
    actions: &["left", "right", "jump", "pause"],
    unit: Some("m"),
    has_two_players: false,
};

struct Art {
    poses: Poses,
    effects: Effects,
    terrain: Vec<Image>,
    coin: Clip,
    swarm: Clip,
    sky: Image,
    backdrops: Vec<Backdrop>,
}

impl Art {
    fn load(assets: &mut Assets, screen: Rect) -> Result<Self> {
        let props = sheets::props(assets)?;
        let mut backdrops = crate::landscape(assets, "day")?;
        let sky = backdrops.remove(0).image;
        for backdrop in &mut backdrops {
            *backdrop = backdrop.at((0.0, screen.h - LANDSCAPE_HEIGHT));
        }
        Ok(Self {
            effects: Effects::new(assets),
            poses: rabbit::poses(assets, RABBIT_HEIGHT)?,
            terrain: sheets::terrain(assets)?,
            coin: assets.clip(&props[sheets::COIN], sheets::COIN_FRAME_SECONDS),
            swarm: swarm::look(assets)?,
            sky,
            backdrops,
        })
    }
}

/// The game. Its score is the distance in tiles.
#[derive(Clone)]
pub struct Runner {
    art: Arc<Art>,
    world: World,
    ground: Endless,
    hero: Platformer,
    camera: Camera,
    swarm: Option<Swarm>,
    start: f64,
    /// The pieces whose coins were taken last, by their numbers.
    taken: [Option<u32>; COINS_REMEMBERED],
    coins: u32,
    score: u32,
    state: State,
}

impl Runner {
    /// Starts the run that the seed gives.
    pub fn new(setup: &mut Setup) -> Result<Self> {
        let screen = setup.screen();
        let first = Rect::new(0.0, screen.h - FIRST_GROUND_HEIGHT, FIRST_GROUND_WIDTH, FIRST_GROUND_HEIGHT);
        let body = Rect::new(START_X, first.y - HERO_HEIGHT, HERO_WIDTH, HERO_HEIGHT);
        let hero = Platformer::new(body, JUMP_HEIGHT, JUMP_RISE_SECONDS, RUN_SPEED);
        let mut world = World::new();
        let mut ground = Endless::rightward(setup.rng(), &hero, first, TILE, HIGHEST_GROUND);
        ground.update(&mut world, screen);
        let mut camera = Camera::new(screen);
        camera.dead_zone = Rect::new(
            -DEAD_ZONE_BEHIND,
            -DEAD_ZONE_ABOVE_AND_BELOW,
            DEAD_ZONE_BEHIND + screen.w * SCROLL_LINE,
            2.0 * DEAD_ZONE_ABOVE_AND_BELOW,
        );
        let start = hero.body.rect().x;
        Ok(Self {
            art: Arc::new(Art::load(setup, screen)?),
            world,
            ground,
            hero,
            camera,
            swarm: if setup.revision() >= REVISION_WITH_A_SWARM { Some(Swarm::behind(start)) } else { None },
            start,
            taken: [None; COINS_REMEMBERED],
            coins: 0,
            score: 0,
            state: State::Playing,
        })
    }

    /// The ground that there is now.
    pub fn ground(&self) -> &Endless {
        &self.ground
    }

    /// The coin that is still over a piece, if any.
    fn coin(&self, piece: &Piece) -> Option<Vec2> {
        let is_first = piece.number == 0;
        if is_first || self.taken.contains(&Some(piece.number)) {
            return None;
        }
        let height = match piece.kind {
            PieceKind::Spikes | PieceKind::Moving => HIGH_COIN,
            PieceKind::Plain if piece.rect.w > WIDTH_FOR_A_COIN => LOW_COIN,
            _ => return None,
        };
        Some(piece.rect.point(Anchor::TOP) - Vec2::new(0.0, height))
    }

    fn take_coin(&mut self, tick: &mut Tick) {
        let reach = self.hero.body.rect().inflated(COIN_SIZE);
        for piece in self.ground.pieces() {
            if let Some(coin) = self.coin(piece)
                && reach.contains_point(coin)
            {
                self.art.effects.touch(tick, Role::Collectible, coin);
                self.taken[self.coins as usize % COINS_REMEMBERED] = Some(piece.number);
                self.coins += 1;
                if let Some(swarm) = &mut self.swarm {
                    swarm.push_back();
                }
                return;
            }
        }
    }

    /// Moves the swarm on, and returns whether it has caught the hero.
    fn is_caught(&mut self, tick: &Tick) -> bool {
        let Some(swarm) = &mut self.swarm else { return false };
        let hero = self.hero.body.rect();
        let is_at_a_lift = self.ground.pieces().any(|piece| {
            let far_end = piece.rect_in(&self.world).right();
            piece.kind == PieceKind::Moving && hero.right() > piece.rect.x - LIFT_QUEUE && hero.x < far_end
        });
        swarm.update(tick, &self.hero.body, self.score, is_at_a_lift)
    }

    fn is_on_spikes(&self) -> bool {
        let hero = self.hero.body.rect();
        self.ground
            .pieces()
            .any(|piece| piece.kind == PieceKind::Spikes && piece.rect.inflated(-SPIKE_MERCY).overlaps(hero))
    }

    fn draw_piece(&self, canvas: &mut Canvas, piece: &Piece) {
        let rect = piece.rect_in(&self.world);
        let tiles = &self.art.terrain;
        let columns = (rect.w / TILE) as usize;
        let rows = (rect.h / TILE).ceil() as usize;
        for column in 0..columns {
            for row in 0..rows {
                let corner = rect.top_left() + Vec2::from((column, row)) * TILE;
                match piece.kind {
                    PieceKind::Moving => {
                        // Unlike a plain image, a sprite moves smoothly between ticks on a fast display.
                        let half = Sprite::new(tiles[sheets::LIFT + column]);
                        canvas.draw(&half.anchored(Anchor::TOP_LEFT).at(corner));
                    }
                    PieceKind::Spikes => canvas.image(tiles[sheets::SPIKES], corner - Vec2::new(0.0, TILE / 2.0)),
                    _ => canvas.image(tiles[self.ground_cell(piece.kind, row, corner)], corner),
                }
            }
        }
    }

    /// Chooses the cell for the tile of ground whose top left corner is here. Rows count down from the surface.
    fn ground_cell(&self, kind: PieceKind, row: usize, corner: Vec2) -> usize {
        let is_left_edge = !self.world.is_blocked((corner.x - 1.0, corner.y + 1.0, 1.0, 1.0));
        let is_right_edge = !self.world.is_blocked((corner.x + TILE, corner.y + 1.0, 1.0, 1.0));
        match (kind, row) {
            (PieceKind::Uphill, 0) => sheets::UPHILL,
            (PieceKind::Uphill, 1) => sheets::UNDER_UPHILL,
            (PieceKind::Downhill, 0) => sheets::DOWNHILL,
            (PieceKind::Downhill, 1) => sheets::UNDER_DOWNHILL,
            (_, 0) if is_left_edge => sheets::GRASS_LEFT,
            (_, 0) if is_right_edge => sheets::GRASS_RIGHT,
            (_, 0) => sheets::GRASS_MIDDLE,
            _ if is_left_edge => sheets::EARTH_LEFT,
            _ if is_right_edge => sheets::EARTH_RIGHT,
            _ => sheets::EARTH_MIDDLE,
        }
    }
}

impl ArcadeGame for Runner {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn draw_scene(&self, canvas: &mut Canvas) {
        let art = &self.art;
        let time = canvas.time();
        canvas.view(&self.camera, |canvas| {
            canvas.parallax((0, 0), |canvas| {
                canvas.draw(&Sprite::new(art.sky).scaled(SKY_SCALE).at(canvas.screen().center()));
            });
            for backdrop in &art.backdrops {
                canvas.draw(backdrop);
            }
            for piece in self.ground.pieces() {
                self.draw_piece(canvas, piece);
                if let Some(coin) = self.coin(piece) {
                    canvas.draw(&Sprite::new(art.coin).at(coin).animated(time));
                }
            }
            let mut hero = art.poses.sprite(&self.hero, &self.world, time);
            if self.state == State::Lost {
                hero.play(art.poses.hurt);
            }
            canvas.draw(&hero);
            if let Some(swarm) = &self.swarm {
                swarm.draw(canvas, art.swarm);
            }
            canvas.particles();
            canvas.inspect(&self.world);
            canvas.inspect(&self.hero.body);
        });
    }

    fn figures(&self) -> String {
        format!("{} m    {} coins", self.score, self.coins)
    }
}

impl Game for Runner {
    fn update(&mut self, tick: &mut Tick) {
        self.world.update();
        if self.state == State::Lost {
            return;
        }
        self.hero.update(&self.world, tick.input);
        self.art.effects.hop(tick, &self.hero.body);
        let view = self.camera.visible();
        self.hero.body.keep_in(view.inflated((0.0, EXTRA_HEIGHT)));
        self.take_coin(tick);
        let hero = self.hero.body.rect();
        self.score = self.score.max(((hero.x - self.start) / TILE) as u32);
        if self.is_caught(tick) || self.is_on_spikes() || hero.y > view.bottom() {
            self.state = State::Lost;
            self.art.effects.death(tick, self.hero.body.rect().center());
        }
        self.camera.follow(hero);
        self.ground.update(&mut self.world, self.camera.visible());
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.draw_scene(canvas);
        canvas.draw(&Sprite::new(self.art.coin).at((32, 32)));
        canvas.text(self.coins, (58, 30), hud::text(36, Anchor::LEFT));
        canvas.text(format!("{} m", self.score), (848, 30), hud::text(48, Anchor::RIGHT));
    }

    fn status(&self) -> Status {
        let deaths = if self.state == State::Lost { 1 } else { 0 };
        Status::new(self.state).score(self.score).deaths(deaths).player(self.hero.body.rect())
    }

    fn copy_for_rewind(&self) -> Option<Box<dyn Game>> {
        Some(Box::new(self.clone()))
    }
}

impl Solvable for Runner {
    fn moves(&self) -> Vec<&str> {
        self.hero.moves(&self.world)
    }

    fn key(&self, key: &mut StateKey) {
        key.add_platformer(&self.hero, &self.world);
        if let Some(swarm) = &self.swarm {
            key.add_roughly((swarm.lead_of(&self.hero.body), 0.0), LEAD_TOLD_APART);
        }
    }

    fn estimate(&self) -> f64 {
        -self.hero.body.rect().x / self.hero.run_speed * f64::from(TICKS_PER_SECOND)
    }
}
