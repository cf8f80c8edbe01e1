//! The walker's garden: its ground, what stands on it, and what is in the way.

use pixhop::prelude::*;

const TILE: usize = 32;
const COLUMNS: u16 = 20;
const ROWS: u16 = 15;
/// The vegetable bed lies in the first few columns. A carrot there stands in soil, and any other in grass.
const BED_COLUMNS: usize = 6;
const WATER_FRAME_SECONDS: f64 = 0.6;

// The cells of `garden.png`: first the ground, and then what stands on it.
const GRASS: usize = 0;
const TUFTS: usize = 1;
const FLOWERS: usize = 2;
const SOIL: usize = 3;
const STEPPING_STONES: usize = 4;
const WATER: usize = 5;
const RIPPLED_WATER: usize = 6;
const HEDGE: usize = 7;
const CARROT: usize = 8;
const HOLE: usize = 9;
const FENCE: usize = 10;
const ROCK: usize = 11;
const BUSH: usize = 12;
const EMPTY_BASKET: usize = 13;
const FULL_BASKET: usize = 14;
const CHICK: usize = 15;

// The cells of `garden-tall.png`.
const ROUND_TREE: usize = 0;
const FRUIT_TREE: usize = 1;
const COTTAGE: usize = 2;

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
    pub carrot: Image,
    pub hole: Image,
    pub hedge: Image,
    pub empty_basket: Image,
    pub full_basket: Image,
}

impl Garden {
    pub fn load(assets: &mut Assets) -> Result<Self> {
        let cells = assets.frames("built-in/garden.png", (TILE as u32, TILE as u32))?;
        let tall_cells = assets.frames("built-in/garden-tall.png", (96, 128))?;
        let mut tileset: Vec<Clip> = cells[GRASS..=HEDGE].iter().map(|&cell| cell.into()).collect();
        tileset[WATER] = assets.clip(&cells[WATER..=RIPPLED_WATER], WATER_FRAME_SECONDS);
        let mut garden = Self {
            ground: TileMap::new(&tileset, COLUMNS, ROWS),
            scenery: Group::new().sorted_by_y(),
            world: World::new(),
            carrots: Vec::new(),
            basket: Vec2::ZERO,
            carrot: cells[CARROT],
            hole: cells[HOLE],
            hedge: cells[HEDGE],
            empty_basket: cells[EMPTY_BASKET],
            full_basket: cells[FULL_BASKET],
        };
        // The plan starts with a line break, which is not a row.
        for (row, line) in PLAN.lines().skip(1).enumerate() {
            for (column, letter) in line.chars().enumerate() {
                let is_in_bed = letter == 'c' && line.contains(':') && column < BED_COLUMNS;
                let ground = if is_in_bed { SOIL } else { ground_cell(letter) };
                garden.ground.set(column as i32, row as i32, Some(ground));

                let foot = Rect::from((column * TILE, row * TILE, TILE, TILE)).point(Anchor::BOTTOM);
                if let Some(image) = scenery_image(letter, &cells, &tall_cells) {
                    garden.scenery.add(Sprite::new(image).anchored(Anchor::BOTTOM).at(foot));
                }
                if let Some(size) = footprint(letter) {
                    garden.world.add(Solid::block(Rect::anchored(Anchor::BOTTOM, foot, size)));
                }
                match letter {
                    'c' => garden.carrots.push(foot),
                    'B' => garden.basket = foot,
                    _ => {}
                }
            }
        }
        Ok(garden)
    }
}

fn ground_cell(letter: char) -> usize {
    match letter {
        ',' => TUFTS,
        '*' => FLOWERS,
        ':' => SOIL,
        'o' => STEPPING_STONES,
        '~' => WATER,
        '#' => HEDGE,
        _ => GRASS,
    }
}

fn scenery_image(letter: char, cells: &[Image], tall_cells: &[Image]) -> Option<Image> {
    match letter {
        '=' => Some(cells[FENCE]),
        'r' => Some(cells[ROCK]),
        'b' => Some(cells[BUSH]),
        'k' => Some(cells[CHICK]),
        'T' => Some(tall_cells[ROUND_TREE]),
        'F' => Some(tall_cells[FRUIT_TREE]),
        'H' => Some(tall_cells[COTTAGE]),
        _ => None,
    }
}

/// The width and height of the part that is in the hero's way. It is only the foot, so the hero can walk behind things.
fn footprint(letter: char) -> Option<(usize, usize)> {
    match letter {
        '~' | '#' => Some((TILE, TILE)),
        '=' => Some((TILE, 8)),
        'r' => Some((24, 12)),
        'b' => Some((26, 12)),
        'T' | 'F' => Some((20, 12)),
        'H' => Some((78, 48)),
        _ => None,
    }
}
