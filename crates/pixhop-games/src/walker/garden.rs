//! The walker's garden: its ground, what stands on it, and what is in the way.

use pixhop::prelude::*;

const TILE: i32 = 32;

/// `,` `*` `:` `o` are tufts, flowers, soil and stepping stones. `~` water, `#` hedge, `=` fence, `r` rock, `b` bush,
/// `T` and `F` trees and `H` the cottage are in the way. `c` is a carrot, `k` a chick and `B` the basket.
const PLAN: &str = "
  ,    *     ,    * 
     ,   ,      T  c
 *  H        ,      
  , o B   *     ~~~ 
    o    ,     ~~~~ 
    ooo      * ~~~ ,
 T    oo        ,   
  k ,  ooo       F  
 ====    ,   ,     c
 :c:c       *  #### 
 ::::  ,         c# 
 c:c:     ,    # k# 
 ====  b       #### 
  ,       r  T    , 
    *  F c     ,   *";

pub struct Garden {
    pub ground: TileMap,
    pub scenery: Group,
    pub world: World,
    pub carrots: Vec<Vec2>,
    pub basket: Vec2,
    pub things: Vec<Image>,
}

impl Garden {
    pub fn load(assets: &mut Assets) -> Result<Self> {
        let (things, tall) =
            (assets.frames("built-in/garden.png", (32, 32))?, assets.frames("built-in/garden-tall.png", (96, 128))?);
        let mut tileset: Vec<Clip> = things[..8].iter().map(|&tile| tile.into()).collect();
        tileset[5] = assets.clip(&things[5..7], 0.6);
        let ground = TileMap::new(&tileset, 20, 15);
        let mut garden = Self {
            ground,
            scenery: Group::new().sorted_by_y(),
            world: World::new(),
            carrots: Vec::new(),
            basket: Vec2::ZERO,
            things,
        };
        for (row, line) in (0..).zip(PLAN.lines().skip(1)) {
            for (column, letter) in (0..).zip(line.chars()) {
                let is_in_bed = letter == 'c' && line.contains(':') && column < 6;
                garden.ground.set(
                    column,
                    row,
                    Some(" ,*:o~ #".find(if is_in_bed { ':' } else { letter }).unwrap_or(0)),
                );
                let foot = Rect::from((column * TILE, row * TILE, TILE, TILE)).point(Anchor::BOTTOM);
                let (image, footprint) = match letter {
                    '~' | '#' => (None, (32, 32)),
                    '=' => (Some(garden.things[10]), (32, 8)),
                    'r' => (Some(garden.things[11]), (24, 12)),
                    'b' => (Some(garden.things[12]), (26, 12)),
                    'k' => (Some(garden.things[15]), (0, 0)),
                    'T' | 'F' => (Some(tall[usize::from(letter == 'F')]), (20, 12)),
                    'H' => (Some(tall[2]), (78, 48)),
                    _ => (None, (0, 0)),
                };
                garden.scenery.extend(image.map(|image| Sprite::new(image).anchored(Anchor::BOTTOM).at(foot)));
                garden.world.add(Solid::block(Rect::anchored(Anchor::BOTTOM, foot, footprint)));
                garden.carrots.extend((letter == 'c').then_some(foot));
                garden.basket = if letter == 'B' { foot } else { garden.basket };
            }
        }
        Ok(garden)
    }
}
