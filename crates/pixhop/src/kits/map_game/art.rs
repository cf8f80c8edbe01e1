//! Our art, for whatever a map does not draw, and the hero's.

use std::ops::Range;

use crate::kits::stage::Role;
use crate::kits::stage::hero::Hero;
use crate::kits::stage::spawn::Spawn;
use crate::media::{Assets, Clip, Filter, Image, Sheet};
use crate::things::animation::Walks;
use crate::things::{Poses, Sprite};
use crate::values::{Anchor, Result, Vec2};

// The cells of `things.png`, which `art/README.md` lists.
const CELL: (u32, u32) = (48, 48);
const COIN: Range<usize> = 0..6;
const HEART: usize = 6;
const EMPTY_HEART: usize = 7;
const KEY: usize = 8;
const PANEL: usize = 9;
const LOCK: usize = 10;
const BARS: usize = 11;
const LEVER: usize = 12;
const PULLED_LEVER: usize = 13;
const SIGN: usize = 14;
const CRATE: usize = 15;
const PORTAL: Range<usize> = 16..20;
const FEATHER: usize = 20;
const BOOTS: usize = 21;
const TORCH: Range<usize> = 22..24;
const BEETLE: [usize; 4] = [24, 25, 26, 25];
const SLIME: Range<usize> = 27..29;
const BAT: Range<usize> = 29..31;
const SPRING: usize = 31;
const LANTERN: usize = 32;
const LIT_LANTERN: usize = 33;
const FLAG: Range<usize> = 34..38;
/// Both halves of the lift, in pixels.
const LIFT: (u32, u32, u32, u32) = (288, 192, 96, 24);

// The cells of `rabbit.png`. Standing, the rabbit breathes three times and then blinks.
const RABBIT_CELL: (u32, u32) = (44, 55);
const RUN: Range<usize> = 0..7;
const IDLE: [usize; 12] = [7, 8, 9, 8, 7, 8, 9, 8, 7, 8, 9, 10];
const JUMP: usize = 11;
const FALL: usize = 12;
const HURT: usize = 13;
const CLIMB: Range<usize> = 14..16;
const CHEER: Range<usize> = 16..18;
/// Each row of `walker.png` is the rabbit standing, and then its two steps.
const WALKER_CELL: (u32, u32) = (32, 36);
const STEPS: [usize; 4] = [0, 1, 0, 2];
const CELLS_A_ROW: usize = 3;

/// A frame lasts this many seconds, or this many pixels of the way.
const QUICK: f64 = 0.12;
const SLOW: f64 = 0.2;
const STRIDE: f64 = 16.0;
/// A hero that has to be scaled is made this many times as high as their box.
const HERO_SCALE: f64 = 1.25;
/// A designer's hero keeps its own size while it is within these shares of the box's height.
const FITTING_HEIGHTS: Range<f64> = 0.6..2.4;

pub(super) struct Art {
    cells: Vec<Image>,
    coin: Clip,
    portal: Clip,
    beetle: Clip,
    flag: Clip,
    lift: Image,
    pub slime: Clip,
    pub bat: Clip,
    pub torch: Clip,
    rabbit: Figure,
    walker: Figure,
}

/// How the player looks.
#[derive(Clone)]
pub(super) enum HeroArt {
    Sheet(Box<Figure>),
    /// The tile of the start's marker, from the feet.
    Marker(Box<Sprite>),
}

#[derive(Clone)]
pub(super) struct Figure {
    poses: Poses,
    /// For a sheet that faces four ways.
    walks: Option<Walks>,
    /// Where the feet are in a frame, and how many pixels the figure rises above them.
    feet: Anchor,
    height: f64,
    is_ours: bool,
}

fn cells_of(assets: &mut Assets, name: &str, png: &[u8], cell: (u32, u32)) -> Result<(Image, Vec<Image>)> {
    // No file has a path like this.
    let image = assets.stored_or(&format!("\0{name}"), || pixhop_formats::image::decode(png))?;
    Ok((image, assets.cut_grid(image, cell)?))
}

impl Art {
    pub fn new(assets: &mut Assets) -> Result<Self> {
        let (sheet, cells) = cells_of(assets, "things", include_bytes!("things.png"), CELL)?;
        let (_, rabbit) = cells_of(assets, "rabbit", include_bytes!("rabbit.png"), RABBIT_CELL)?;
        let (_, walker) = cells_of(assets, "walker", include_bytes!("walker.png"), WALKER_CELL)?;
        let idle = assets.clip(&IDLE.map(|cell| rabbit[cell]), SLOW);
        let poses = Poses {
            jump: rabbit[JUMP].into(),
            fall: rabbit[FALL].into(),
            hurt: rabbit[HURT].into(),
            climb: assets.clip(&rabbit[CLIMB], STRIDE).by_distance(),
            cheer: assets.clip(&rabbit[CHEER], SLOW),
            ..Poses::new(idle, assets.clip(&rabbit[RUN], STRIDE).by_distance())
        };
        let walks = [0, 1, 2, 3].map(|row| assets.clip(&STEPS.map(|step| walker[row * CELLS_A_ROW + step]), QUICK));
        let ours = |poses: Poses, walks: Option<Walks>| Figure {
            poses,
            walks,
            feet: Anchor::BOTTOM,
            height: poses.idle.first.size().y,
            is_ours: true,
        };
        Ok(Self {
            coin: assets.clip(&cells[COIN], QUICK),
            portal: assets.clip(&cells[PORTAL], QUICK),
            beetle: assets.clip(&BEETLE.map(|cell| cells[cell]), QUICK),
            flag: assets.clip(&cells[FLAG], QUICK),
            lift: assets.cut(sheet, LIFT)?,
            slime: assets.clip(&cells[SLIME], SLOW),
            bat: assets.clip(&cells[BAT], QUICK),
            torch: assets.clip(&cells[TORCH], SLOW),
            rabbit: ours(poses, None),
            walker: ours(Poses::new(walker[0], walker[0]), Some(Walks::new(walks))),
            cells,
        })
    }

    /// The art for a role. `is_on` is for a switch that is pulled, and the checkpoint that is in use.
    pub fn of(&self, role: Role, is_on: bool) -> Option<Clip> {
        let cell = match role {
            Role::Collectible => return Some(self.coin),
            Role::Portal => return Some(self.portal),
            Role::Enemy => return Some(self.beetle),
            Role::Friend => return Some(self.rabbit.poses.idle),
            Role::Goal => return Some(self.flag),
            Role::MovingPlatform => return Some(self.lift.into()),
            Role::Switch if is_on => PULLED_LEVER,
            Role::Switch => LEVER,
            Role::Checkpoint if is_on => LIT_LANTERN,
            Role::Checkpoint => LANTERN,
            Role::Heart => HEART,
            Role::Key => KEY,
            Role::Sign => SIGN,
            Role::Crate => CRATE,
            Role::DoubleJump => FEATHER,
            Role::WallJump => BOOTS,
            Role::Spring => SPRING,
            _ => return None,
        };
        Some(self.cells[cell].into())
    }

    pub fn heart(&self, is_full: bool) -> Image {
        self.cells[if is_full { HEART } else { EMPTY_HEART }]
    }

    /// What a door is covered with, and its lock. One that no key fits is a gate.
    pub fn door(&self, has_a_key: bool) -> (Image, Option<Image>) {
        if has_a_key { (self.cells[PANEL], Some(self.cells[LOCK])) } else { (self.cells[BARS], None) }
    }

    /// The player as they are now, with their feet at 0, 0. `pose` replaces the usual one.
    pub fn hero(&self, art: Option<&HeroArt>, hero: &Hero, pose: Option<fn(&Poses) -> Clip>, time: f64) -> Sprite {
        match (art, hero) {
            (Some(HeroArt::Marker(sprite)), _) => {
                let mut sprite = Sprite::clone(sprite).animated(time);
                sprite.flip_x ^= hero.faces_left();
                sprite
            }
            (Some(HeroArt::Sheet(figure)), _) => figure.sprite(hero, pose, time),
            (None, Hero::Side(_)) => self.rabbit.sprite(hero, pose, time),
            (None, Hero::Top(_)) => self.walker.sprite(hero, pose, time),
        }
    }
}

impl HeroArt {
    pub fn of_marker(start: &Spawn) -> Option<Self> {
        let sprite = start.sprite.clone()?;
        let position = sprite.position - start.rect.point(Anchor::BOTTOM);
        Some(Self::Marker(Box::new(sprite.at(position))))
    }

    /// A sheet with no clips of the usual names, such as a plain image or a GIF, is shown whole for every pose.
    pub fn of_sheet(assets: &mut Assets, path: &str) -> Result<Self> {
        let sheet = assets.sheet(path)?;
        let walks = walks_of(&sheet);
        // A pose of one frame is no clip in a sheet that has only names of frames.
        let pose = |name: &str| {
            sheet.clip(name).or(sheet.frame(name).or(sheet.frame(&format!("{name}1"))).map(Clip::from)).ok()
        };
        let walk = pose("walk").or(pose("run")).or(pose("walk_down"));
        let idle = pose("idle").or(walk.map(|walk| walk.first.into())).unwrap_or(sheet.whole());
        let jump = pose("jump").unwrap_or(idle);
        let fall = pose("fall").unwrap_or(jump);
        let poses = Poses {
            jump,
            fall,
            climb: pose("climb").unwrap_or(idle),
            cheer: pose("cheer").unwrap_or(idle),
            hurt: pose("hurt").unwrap_or(fall),
            slide: pose("slide"),
            ..Poses::new(idle, walk.unwrap_or(idle))
        };
        // Frames often have clear rows below the feet and above the head.
        let pixels = assets.pixels(poses.idle.first);
        let is_painted = |&y: &u32| (0..pixels.width()).any(|x| pixels.get(x, y).a > 0);
        let top = (0..pixels.height()).find(is_painted).unwrap_or(0);
        let bottom = (0..pixels.height()).rfind(is_painted).map_or(pixels.height(), |row| row + 1);
        let feet = Anchor::new(0.5, f64::from(bottom) / f64::from(pixels.height().max(1)));
        let height = f64::from(bottom - top).max(1.0);
        Ok(Self::Sheet(Box::new(Figure { poses, walks, feet, height, is_ours: false })))
    }
}

/// The clips `walk_down`, `walk_up`, `walk_left` and `walk_right`, which may leave out the first word.
fn walks_of(sheet: &Sheet) -> Option<Walks> {
    let clip = |way: &str| {
        ["walk_", "walk-", "walk ", "walk", ""].iter().find_map(|word| sheet.clip(&format!("{word}{way}")).ok())
    };
    Some(Walks::new([clip("down")?, clip("up")?, clip("left")?, clip("right")?]))
}

impl Figure {
    fn sprite(&self, hero: &Hero, pose: Option<fn(&Poses) -> Clip>, time: f64) -> Sprite {
        let body = hero.body();
        let keeps_its_size = !self.is_ours && FITTING_HEIGHTS.contains(&(self.height / body.rect().h));
        let scale = if keeps_its_size { 1.0 } else { body.rect().h * HERO_SCALE / self.height };
        let mut sprite = if let (Hero::Top(hero), Some(walks)) = (hero, &self.walks) {
            walks.sprite(hero, time)
        } else {
            let clip = match (pose, hero) {
                (Some(pose), _) => pose(&self.poses),
                (None, Hero::Side(hero)) => self.poses.of(hero),
                (None, Hero::Top(_)) if body.velocity == Vec2::ZERO => self.poses.idle,
                (None, Hero::Top(_)) => self.poses.walk,
            };
            let mut sprite = Sprite::new(clip).animated(if clip.by_distance { body.travelled() / scale } else { time });
            sprite.flip_x = hero.faces_left();
            sprite
        };
        if self.is_ours || scale < 1.0 {
            sprite.filter = Filter::Bilinear;
        }
        sprite.anchored(self.feet).at(Vec2::ZERO).scaled(scale)
    }
}
