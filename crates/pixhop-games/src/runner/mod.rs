//! An endless side-scroller.

use std::sync::Arc;

use pixhop::prelude::*;

use crate::arcade::About;
use crate::effects::Effects;
use crate::{hud, rabbit};

const TILE: f64 = 48.0;

pub(crate) const ABOUT: About = About {
    title: "Runner",
    controls: "← → run    ↑ or Space jump",
    unit: "m",
    has_two_players: false,
    has_jump: true,
};

struct Art {
    poses: Poses,
    effects: Effects,
    terrain: Vec<Image>,
    coin: Clip,
    backdrops: Vec<Backdrop>,
}

/// The game. Its score is the distance in tiles.
#[derive(Clone)]
pub struct Runner {
    art: Arc<Art>,
    world: World,
    ground: Endless,
    hero: Platformer,
    camera: Camera,
    start: f64,
    /// The pieces whose coins were taken last, by their numbers.
    taken: [Option<u32>; 16],
    coins: u32,
    score: u32,
    state: State,
}

impl Runner {
    /// At the start of the run that the seed gives.
    pub fn new(setup: &mut Setup) -> Result<Self> {
        let (mut world, screen) = (World::new(), setup.screen());
        let first = Rect::new(0.0, screen.h - 2.0 * TILE, 12.0 * TILE, 2.0 * TILE);
        let hero = Platformer::new((3.0 * TILE, first.y - 56.0, 36.0, 56.0), 2.8 * TILE, 0.4, 7.0 * TILE);
        let mut ground = Endless::rightward(setup.rng(), &hero, first, TILE, 5.0 * TILE);
        ground.update(&mut world, screen);
        let mut camera = Camera::new(screen);
        // The view only ever moves to the right.
        camera.dead_zone = Rect::new(-1000.0, -1e6, 1000.0 + screen.w * 0.4, 2e6);
        let props = setup.frames("built-in/props.png", (70, 70))?;
        let art = Art {
            effects: Effects::new(setup),
            poses: rabbit::poses(setup, 66.0)?,
            terrain: setup.frames("built-in/terrain.png", (48, 48))?,
            coin: setup.clip(&props[..6], 0.1),
            backdrops: crate::landscape(setup, "day")?
                .into_iter()
                .map(|layer| layer.at((0.0, screen.h - 600.0)))
                .collect(),
        };
        let start = hero.body.rect().x;
        Ok(Self {
            art: Arc::new(art),
            world,
            ground,
            hero,
            camera,
            start,
            taken: [None; 16],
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
        let height = match piece.kind {
            _ if piece.number == 0 || self.taken.contains(&Some(piece.number)) => return None,
            PieceKind::Spikes | PieceKind::Moving => 2.2 * TILE,
            PieceKind::Plain if piece.rect.w > 3.0 * TILE => 0.7 * TILE,
            _ => return None,
        };
        Some(piece.rect.point(Anchor::TOP) - Vec2::new(0.0, height))
    }

    fn draw_piece(&self, canvas: &mut Canvas, piece: &Piece) {
        let (rect, tiles) = (piece.rect_in(&self.world), &self.art.terrain);
        for (column, row) in (0..(rect.w / TILE) as i32)
            .flat_map(|column| (0..(rect.h / TILE).ceil() as i32).map(move |row| (column, row)))
        {
            let corner = rect.top_left() + Vec2::from((column, row)) * TILE;
            let is_open = |x: f64| !self.world.is_blocked((corner.x + x, corner.y + 1.0, 1.0, 1.0));
            let side = if is_open(-1.0) { 0 } else { 1 + usize::from(is_open(TILE)) };
            match (piece.kind, row) {
                (PieceKind::Moving, _) => {
                    canvas.draw(&Sprite::new(tiles[28 + column as usize]).anchored(Anchor::TOP_LEFT).at(corner))
                }
                (PieceKind::Spikes, _) => canvas.image(tiles[19], corner - Vec2::new(0.0, TILE / 2.0)),
                (PieceKind::Uphill, 0 | 1) => canvas.image(tiles[4 + 2 * row as usize], corner),
                (PieceKind::Downhill, 0 | 1) => canvas.image(tiles[5 + 2 * row as usize], corner),
                _ => canvas.image(tiles[side + if row == 0 { 0 } else { 8 }], corner),
            }
        }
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
        self.hero.body.keep_in(view.inflated((0, 10_000)));
        let hero = self.hero.body.rect();
        let touched = self
            .ground
            .pieces()
            .find(|piece| self.coin(piece).is_some_and(|coin| hero.inflated((30, 30)).contains_point(coin)));
        if let Some(piece) = touched {
            self.art.effects.touch(tick, Role::Collectible, self.coin(piece).unwrap_or_default());
            self.taken[self.coins as usize % self.taken.len()] = Some(piece.number);
            self.coins += 1;
        }
        self.score = self.score.max(((hero.x - self.start) / TILE) as u32);
        let is_spiked = self
            .ground
            .pieces()
            .any(|piece| piece.kind == PieceKind::Spikes && piece.rect.inflated((-16, -8)).overlaps(hero));
        if is_spiked || hero.y > view.bottom() {
            self.state = State::Lost;
            self.art.effects.death(tick, self.hero.body.rect().center());
        }
        self.camera.follow(hero);
        self.ground.update(&mut self.world, self.camera.visible());
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (art, time) = (&*self.art, canvas.time());
        canvas.view(&self.camera, |canvas| {
            canvas.parallax((0, 0), |canvas| {
                canvas.draw(&Sprite::new(art.backdrops[0].image).scaled(1.1).at(canvas.screen().center()))
            });
            art.backdrops[1..].iter().for_each(|backdrop| canvas.draw(backdrop));
            for piece in self.ground.pieces() {
                self.draw_piece(canvas, piece);
                self.coin(piece)
                    .into_iter()
                    .for_each(|coin| canvas.draw(&Sprite::new(art.coin).at(coin).animated(time)));
            }
            let mut hero = art.poses.sprite(&self.hero, &self.world, time);
            if self.state == State::Lost {
                hero.play(art.poses.hurt);
            }
            canvas.draw(&hero);
            canvas.particles();
            canvas.inspect(&self.world);
            canvas.inspect(&self.hero.body);
        });
        canvas.draw(&Sprite::new(art.coin).at((32, 32)));
        canvas.text(self.coins, (58, 30), hud::text(36, Anchor::LEFT));
        canvas.text(format!("{} m", self.score), (848, 30), hud::text(48, Anchor::RIGHT));
    }

    fn status(&self) -> Status {
        Status::new(self.state)
            .score(self.score)
            .deaths((self.state == State::Lost).into())
            .player(self.hero.body.rect())
    }
}

impl Solvable for Runner {
    fn moves(&self) -> Vec<&str> {
        self.hero.moves(&self.world)
    }

    fn key(&self, key: &mut StateKey) {
        key.add_platformer(&self.hero, &self.world);
    }

    fn estimate(&self) -> f64 {
        -self.hero.body.rect().x / self.hero.run_speed * 60.0
    }
}
