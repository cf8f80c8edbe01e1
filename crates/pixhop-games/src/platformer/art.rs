//! The platformer's images and clips: our own, or the tutorial's.

use pixhop::prelude::*;

use crate::Look;
use crate::effects::Effects;

const BACKDROP_SPEED: f64 = 1.0 / 3.0;

pub struct Art {
    pub poses: Poses,
    /// Left, middle and right.
    pub grass: [Image; 3],
    pub stone: [Image; 3],
    pub lift: Image,
    pub coin: Clip,
    pub effects: Effects,
    pub flag: Clip,
    pub scenery: Vec<Image>,
    /// For each level, from back to front.
    pub backdrops: [Vec<Backdrop>; 2],
}

impl Art {
    pub fn load(assets: &mut Assets, look: Look) -> Result<Self> {
        let tiles = assets.frames("built-in/tiles.png", (70, 70))?;
        let props = assets.frames("built-in/props.png", (70, 70))?;
        let flag = assets.frames("built-in/flag.png", (70, 140))?;
        let mut art = Self {
            poses: crate::rabbit::poses(assets, 100.0)?,
            grass: [tiles[0], tiles[1], tiles[2]],
            stone: [tiles[3], tiles[4], tiles[5]],
            lift: tiles[6],
            coin: assets.clip(&props[..6], 0.1),
            effects: Effects::new(assets),
            flag: assets.clip(&flag, 0.15),
            scenery: props[8..].to_vec(),
            backdrops: Default::default(),
        };
        match look {
            Look::Own => art.backdrops = [meadow(assets, "day")?, meadow(assets, "dusk")?],
            Look::Tutorial => art.use_tutorial_sheets(assets)?,
        }
        Ok(art)
    }

    fn use_tutorial_sheets(&mut self, assets: &mut Assets) -> Result<()> {
        let sheet = assets.image("p1_walk.png")?;
        let frames = [(0, 0, 66), (66, 0, 66), (132, 0, 67), (0, 93, 66), (66, 93, 66), (132, 93, 72), (0, 186, 70)];
        let walk =
            frames.iter().map(|&(x, y, width)| assets.cut(sheet, (x, y, width, 90))).collect::<Result<Vec<_>>>()?;
        self.poses = Poses::new(walk[0], assets.clip(&walk, crate::rabbit::STRIDE).by_distance());
        (self.poses.jump, self.poses.fall) = (walk[5].into(), walk[5].into());

        let sheet = assets.image("tiles_spritesheet.png")?;
        let mut tile = |x, y, height| assets.cut(sheet, (x, y, 70, height));
        self.grass = [tile(576, 720, 70)?, tile(504, 576, 70)?, tile(576, 576, 70)?];
        self.stone = [tile(432, 720, 40)?, tile(648, 648, 40)?, tile(792, 648, 40)?];
        self.lift = self.stone[1];

        let mut backdrop =
            |file| assets.keyed_image(file, Color::WHITE).map(|image| vec![Backdrop::new(image, BACKDROP_SPEED)]);
        self.backdrops = [backdrop("background_01.png")?, backdrop("background_02.png")?];
        Ok(())
    }
}

fn meadow(assets: &mut Assets, time: &str) -> Result<Vec<Backdrop>> {
    let mut layers = crate::landscape(assets, time)?;
    layers.push(Backdrop::new(assets.image("built-in/turf.png")?, 1.0).at((0, 576)));
    Ok(layers)
}
