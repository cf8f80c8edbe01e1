//! The platformer's images and clips: our own, or those in the folder of `--art`.

use pixhop::prelude::*;

use super::levels::{STONE_HEIGHT, TILE};
use crate::effects::Effects;
use crate::{Look, rabbit, sheets};

// The cells of `tiles.png`. A platform has a left, a middle and a right one.
const GRASS: [usize; 3] = [0, 1, 2];
const STONE: [usize; 3] = [3, 4, 5];
const LIFT: usize = 6;
/// The strip of turf lies along the bottom of the screen, from this y down.
const TURF_TOP: f64 = 576.0;

/// The x, y, width and height of each frame in `p1_walk.png`.
const FOLDER_WALK: [(u32, u32, u32, u32); 7] = [
    (0, 0, 66, 90),
    (66, 0, 66, 90),
    (132, 0, 67, 90),
    (0, 93, 66, 90),
    (66, 93, 66, 90),
    (132, 93, 72, 90),
    (0, 186, 70, 90),
];
// That sheet has no frames for standing or jumping, so two frames of the walk stand in for them.
const FOLDER_IDLE: usize = 0;
const FOLDER_IN_AIR: usize = 5;
/// The folder's backdrops move at this share of the camera's speed.
const FOLDER_BACKDROP_SPEED: f64 = 1.0 / 3.0;

pub struct Art {
    pub poses: Poses,
    /// A platform is drawn from a left, a middle and a right tile.
    pub grass: [Image; 3],
    pub stone: [Image; 3],
    pub lift: Image,
    pub coin: Clip,
    pub effects: Effects,
    pub flag: Clip,
    pub lantern: Image,
    pub lit_lantern: Image,
    pub scenery: Vec<Image>,
    /// Each level has its own layers, listed from back to front.
    pub backdrops: [Vec<Backdrop>; 2],
}

impl Art {
    pub fn load(assets: &mut Assets, look: Look) -> Result<Self> {
        let tiles = assets.frames("built-in/tiles.png", (70, 70))?;
        let props = sheets::props(assets)?;
        let lanterns = assets.frames("built-in/lantern.png", (96, 135))?;
        let mut art = Self {
            poses: rabbit::poses(assets, rabbit::FULL_HEIGHT)?,
            grass: GRASS.map(|cell| tiles[cell]),
            stone: STONE.map(|cell| tiles[cell]),
            lift: tiles[LIFT],
            coin: assets.clip(&props[sheets::COIN], sheets::COIN_FRAME_SECONDS),
            effects: Effects::new(assets),
            flag: sheets::flag(assets)?,
            lantern: lanterns[0],
            lit_lantern: lanterns[1],
            scenery: props[sheets::SCENERY].to_vec(),
            backdrops: Default::default(),
        };
        match look {
            Look::Own => art.backdrops = [meadow(assets, "day")?, meadow(assets, "dusk")?],
            Look::FromFolder => art.use_sheets_in_folder(assets)?,
        }
        Ok(art)
    }

    fn use_sheets_in_folder(&mut self, assets: &mut Assets) -> Result<()> {
        let sheet = assets.image("p1_walk.png")?;
        let mut walk = Vec::new();
        for part in FOLDER_WALK {
            walk.push(assets.cut(sheet, part)?);
        }
        self.poses = Poses::new(walk[FOLDER_IDLE], assets.clip(&walk, rabbit::STRIDE).by_distance());
        self.poses.jump = walk[FOLDER_IN_AIR].into();
        self.poses.fall = walk[FOLDER_IN_AIR].into();

        let sheet = assets.image("tiles_spritesheet.png")?;
        let grass_left = assets.cut(sheet, (576, 720, TILE, TILE))?;
        let grass_middle = assets.cut(sheet, (504, 576, TILE, TILE))?;
        let grass_right = assets.cut(sheet, (576, 576, TILE, TILE))?;
        let stone_left = assets.cut(sheet, (432, 720, TILE, STONE_HEIGHT))?;
        let stone_middle = assets.cut(sheet, (648, 648, TILE, STONE_HEIGHT))?;
        let stone_right = assets.cut(sheet, (792, 648, TILE, STONE_HEIGHT))?;
        self.grass = [grass_left, grass_middle, grass_right];
        self.stone = [stone_left, stone_middle, stone_right];
        self.lift = stone_middle;

        self.backdrops =
            [backdrop_in_folder(assets, "background_01.png")?, backdrop_in_folder(assets, "background_02.png")?];
        Ok(())
    }
}

fn meadow(assets: &mut Assets, time: &str) -> Result<Vec<Backdrop>> {
    let mut layers = crate::landscape(assets, time)?;
    layers.push(Backdrop::new(assets.image("built-in/turf.png")?, 1.0).at((0.0, TURF_TOP)));
    Ok(layers)
}

fn backdrop_in_folder(assets: &mut Assets, path: &str) -> Result<Vec<Backdrop>> {
    let image = assets.keyed_image(path, Color::WHITE)?;
    Ok(vec![Backdrop::new(image, FOLDER_BACKDROP_SPEED)])
}
