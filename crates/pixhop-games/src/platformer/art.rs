//! The platformer's images and clips: our own, or the tutorial's.

use pixhop::Result;
use pixhop::prelude::*;

use crate::Look;

const PIXELS_A_WALK_FRAME: f64 = 30.0;
const BACKDROP_SPEED: f64 = 1.0 / 3.0;

pub struct Art {
    pub idle: Clip,
    pub walk: Clip,
    pub jump: Clip,
    pub fall: Clip,
    pub cheer: Clip,
    /// Left, middle and right.
    pub grass: [Image; 3],
    pub stone: [Image; 3],
    pub lift: Image,
    pub coin: Clip,
    pub sparkle: Clip,
    pub flag: Clip,
    pub scenery: Vec<Image>,
    /// For each level, from back to front.
    pub backdrops: [Vec<Backdrop>; 2],
}

impl Art {
    pub fn load(assets: &mut Assets, look: Look) -> Result<Self> {
        let hero = assets.frames("built-in/hero.png", (80, 100))?;
        let tiles = assets.frames("built-in/tiles.png", (70, 70))?;
        let props = assets.frames("built-in/props.png", (70, 70))?;
        let flag = assets.frames("built-in/flag.png", (70, 140))?;
        let mut art = Self {
            idle: assets.clip(&[7, 8, 9, 8, 7, 8, 9, 8, 7, 8, 9, 10].map(|frame| hero[frame]), 0.2),
            walk: assets.clip(&hero[..7], PIXELS_A_WALK_FRAME).by_distance(),
            jump: hero[11].into(),
            fall: hero[12].into(),
            cheer: assets.clip(&hero[16..18], 0.25),
            grass: [tiles[0], tiles[1], tiles[2]],
            stone: [tiles[3], tiles[4], tiles[5]],
            lift: tiles[6],
            coin: assets.clip(&props[..6], 0.1),
            sparkle: assets.clip(&props[6..8], 0.1).once(),
            flag: assets.clip(&flag, 0.15),
            scenery: props[8..].to_vec(),
            backdrops: Default::default(),
        };
        match look {
            Look::Own => art.backdrops = [landscape(assets, "day")?, landscape(assets, "dusk")?],
            Look::Tutorial => art.use_tutorial_sheets(assets)?,
        }
        Ok(art)
    }

    fn use_tutorial_sheets(&mut self, assets: &mut Assets) -> Result<()> {
        let sheet = assets.image("p1_walk.png")?;
        let frames = [(0, 0, 66), (66, 0, 66), (132, 0, 67), (0, 93, 66), (66, 93, 66), (132, 93, 72), (0, 186, 70)];
        let walk =
            frames.iter().map(|&(x, y, width)| assets.cut(sheet, (x, y, width, 90))).collect::<Result<Vec<_>>>()?;
        self.walk = assets.clip(&walk, PIXELS_A_WALK_FRAME).by_distance();
        (self.idle, self.cheer, self.jump, self.fall) =
            (walk[0].into(), walk[0].into(), walk[5].into(), walk[5].into());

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

fn landscape(assets: &mut Assets, time: &str) -> Result<Vec<Backdrop>> {
    let mut layer =
        |name, speed| assets.image(&format!("built-in/{time}-{name}.png")).map(|image| Backdrop::new(image, speed));
    let mut layers = vec![layer("sky", 0.0)?, layer("far", BACKDROP_SPEED / 3.0)?, layer("near", BACKDROP_SPEED)?];
    layers.push(Backdrop::new(assets.image("built-in/turf.png")?, 1.0).at((0, 576)));
    Ok(layers)
}
