//! Random scenes, and changes to them.

use pixhop_raster::*;
use proptest::prelude::*;

const IMAGES: usize = 5;
const FRAMES: usize = 5;

#[derive(Clone, Debug)]
enum Kind {
    Blit(usize, Orientation),
    Quad(usize, [f64; 2], [f64; 2], Filter),
    /// This many of an image in a row, each of this width and height: often enough of them to get a copy.
    Uprights(usize, usize, [u32; 2], Orientation, Filter),
    Fill([f64; 2]),
    Ring(f64, f64),
    /// Enough of them to get a copy, with this radius.
    Discs(f64),
    Polygon(Vec<[f64; 2]>, usize),
}

#[derive(Clone, Debug)]
pub struct Item {
    kind: Kind,
    at: [f64; 2],
    style: Style,
    clip: Option<[f64; 4]>,
}

#[derive(Clone, Debug)]
pub enum Change {
    Move(usize, [f64; 2]),
    Kill(usize, usize),
    Add(usize, Vec<Item>),
    Reorder(usize, usize),
    Restyle(usize, Style),
    Edit(usize, Pixels),
    Patch(usize, [u32; 2], Pixels),
}

/// Mostly ordinary, sometimes a value that a faulty game would pass.
fn number(low: f64, high: f64) -> impl Strategy<Value = f64> + Clone {
    let wild = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1e300, -1e300, 3e9, -3e9, 40_000.0, -40_000.0, 1e-300, 0.0];
    prop_oneof![30 => (low..high).prop_map(f64::round), 30 => low..high, 1 => prop::sample::select(wild.to_vec())]
}

fn pair(low: f64, high: f64) -> impl Strategy<Value = [f64; 2]> + Clone {
    [number(low, high), number(low, high)]
}

fn image() -> impl Strategy<Value = Pixels> {
    (prop_oneof![4 => 0..90u32, 1 => 90..220u32], 0..50u32, 0..5u32, any::<u32>()).prop_map(
        |(width, height, kind, seed)| {
            Pixels::from_fn(width, height, |x, y| {
                let [r, g, b, noise] = (seed ^ (x * 7919 + y * 104_729)).wrapping_mul(2_654_435_761).to_be_bytes();
                let patches = [0, 255, 255, noise][((x / 13 + y / 5 + seed % 4) % 4) as usize];
                let is_in_diamond =
                    x.abs_diff(width / 2) * height + y.abs_diff(height / 2) * width < width * height / 2;
                let diamond = if is_in_diamond { noise } else { 0 };
                Color::rgba(r, g, b, [255, noise, patches, patches, diamond][kind as usize])
            })
        },
    )
}

fn style() -> impl Strategy<Value = Style> {
    let alpha = prop_oneof![Just(255), any::<u8>()];
    let blend = prop::sample::select(vec![Blend::Normal, Blend::Normal, Blend::Add, Blend::Multiply]);
    let tinted =
        (any::<[u8; 3]>(), alpha, blend).prop_map(|([r, g, b], a, blend)| Style::new(Color::rgba(r, g, b, a), blend));
    prop_oneof![3 => Just(Style::PLAIN), 3 => tinted, 1 => Just(Style::new(Color::WHITE, Blend::Multiply))]
}

fn item() -> impl Strategy<Value = Item> {
    let filter = || prop::sample::select(vec![Filter::Nearest, Filter::Bilinear]);
    let kind = prop_oneof![
        8 => (0..IMAGES, any::<[bool; 3]>()).prop_map(|(image, [x, y, d])| Kind::Blit(image, Orientation::new(x, y, d))),
        2 => (0..IMAGES, pair(-90.0, 90.0), pair(-90.0, 90.0), filter()).prop_map(|(i, a, d, f)| Kind::Quad(i, a, d, f)),
        2 => (0..IMAGES, pair(-90.0, 200.0), filter()).prop_map(|(i, [w, h], f)| Kind::Quad(i, [w, 0.0], [0.0, h], f)),
        1 => (0..IMAGES, 1..25usize, [0..140u32, 0..140u32], any::<[bool; 3]>(), filter())
            .prop_map(|(i, count, size, [x, y, d], f)| Kind::Uprights(i, count, size, Orientation::new(x, y, d), f)),
        1 => prop_oneof![number(-1.0, 35.0), Just(6.5_f64.sqrt())].prop_map(Kind::Discs),
        1 => pair(-10.0, 250.0).prop_map(Kind::Fill),
        1 => (number(-5.0, 70.0), number(-40.0, 40.0)).prop_map(|(outer, inner)| Kind::Ring(outer, inner)),
        1 => (prop::collection::vec(pair(-70.0, 70.0), 0..9), 0..9usize).prop_map(|(points, n)| Kind::Polygon(points, n)),
    ];
    let clip =
        prop::option::weighted(0.15, (pair(-20.0, 120.0), pair(40.0, 300.0)).prop_map(|([l, t], [r, b])| [l, t, r, b]));
    (kind, pair(-60.0, 300.0), style(), clip).prop_map(|(kind, at, style, clip)| Item { kind, at, style, clip })
}

fn change() -> impl Strategy<Value = Change> {
    let index = || 0..1000usize;
    prop_oneof![
        4 => (index(), pair(-9.0, 9.0)).prop_map(|(index, by)| Change::Move(index, by)),
        2 => (index(), prop_oneof![Just(1), 1..40usize]).prop_map(|(index, count)| Change::Kill(index, count)),
        2 => (index(), prop::collection::vec(item(), 1..4)).prop_map(|(index, items)| Change::Add(index, items)),
        2 => (index(), index()).prop_map(|(from, to)| Change::Reorder(from, to)),
        1 => (index(), style()).prop_map(|(index, style)| Change::Restyle(index, style)),
        1 => (0..IMAGES, image()).prop_map(|(index, pixels)| Change::Edit(index, pixels)),
        2 => (0..IMAGES, [0..90u32, 0..50u32], image()).prop_map(|(index, at, part)| Change::Patch(index, at, part)),
    ]
}

pub struct Scene {
    pub size: [u32; 2],
    items: Vec<Item>,
    pub textures: Textures,
    ids: Vec<TextureId>,
}

/// A scene's size, images and items, and the changes before each of its frames.
pub type Film = ([u32; 2], Vec<Pixels>, Vec<Item>, Vec<Vec<Change>>);

pub fn film() -> impl Strategy<Value = Film> {
    use prop::collection::vec;
    ([0..300u32, 0..220u32], vec(image(), IMAGES), vec(item(), 0..150), vec(vec(change(), 0..5), FRAMES))
}

/// A film whose frames are large enough for the renderer to share them among its threads. It is several small films
/// side by side, so that things happen all over it.
pub fn large_film() -> impl Strategy<Value = Film> {
    const COLUMNS: usize = 3;
    const TILE: [f64; 2] = [300.0, 220.0];
    ([700..900u32, 500..660u32], prop::collection::vec(film(), COLUMNS * COLUMNS)).prop_map(|(size, films)| {
        let mut whole: Film = (size, Vec::new(), Vec::new(), vec![Vec::new(); FRAMES]);
        let (_, all_images, all_items, all_frames) = &mut whole;
        for (place, (_, images, items, frames)) in films.into_iter().enumerate() {
            let x = (place % COLUMNS) as f64 * TILE[0];
            let y = (place / COLUMNS) as f64 * TILE[1];
            *all_images = images;
            for item in items {
                let clip = item.clip.map(|[left, top, right, bottom]| [left + x, top + y, right + x, bottom + y]);
                all_items.push(Item { at: [item.at[0] + x, item.at[1] + y], clip, ..item });
            }
            for (all_changes, changes) in all_frames.iter_mut().zip(frames) {
                all_changes.extend(changes);
            }
        }
        whole
    })
}

/// A film that is stretched out across a frame as wide as the widest displays.
pub fn wide_film() -> impl Strategy<Value = Film> {
    (film(), 1900..5200u32).prop_map(|(([_, height], images, mut items, frames), width)| {
        for item in &mut items {
            item.at[0] *= f64::from(width) / 300.0;
        }
        ([width, height], images, items, frames)
    })
}

impl Scene {
    pub fn new(size: [u32; 2], images: &[Pixels], items: Vec<Item>) -> Self {
        let mut textures = Textures::default();
        let ids = images.iter().map(|pixels| textures.add(pixels)).collect();
        Self { size, items, textures, ids }
    }

    /// Leaves out the images whose sides are not upright.
    #[cfg(feature = "gpu")]
    pub fn remove_turned(&mut self) {
        self.items
            .retain(|item| !matches!(item.kind, Kind::Quad(_, across, down, _) if across[1] != 0.0 || down[0] != 0.0));
    }

    /// Puts an opaque colour behind everything, as most games do.
    pub fn add_background(&mut self) {
        let style = Style::new(Color::SKY, Blend::Normal);
        self.items.insert(0, Item { kind: Kind::Fill([1e3, 1e3]), at: [0.0, 0.0], style, clip: None });
    }

    pub fn apply(&mut self, change: Change) {
        let count = self.items.len();
        match change {
            Change::Add(index, items) => {
                let place = index % (count + 1);
                self.items.splice(place..place, items);
            }
            Change::Edit(index, pixels) => self.textures.replace(self.ids[index], &pixels),
            Change::Patch(index, [x, y], part) => {
                let mut pixels = self.textures.pixels(self.ids[index]);
                let area = changed_area(&mut pixels, |pixels| pixels.paste(&part, x, y)).unwrap();
                self.textures.patch_from_pixels(self.ids[index], &mut pixels, area);
            }
            _ if count == 0 => {}
            Change::Move(index, [dx, dy]) => {
                let at = &mut self.items[index % count].at;
                *at = [at[0] + dx, at[1] + dy];
            }
            Change::Kill(index, many) => {
                let first = index % count;
                self.items.drain(first..(first + many).min(count));
            }
            Change::Reorder(from, to) => {
                let item = self.items.remove(from % count);
                self.items.insert(to % count, item);
            }
            Change::Restyle(index, style) => self.items[index % count].style = style,
        }
    }

    /// The list with no copies in it, as the reference and the GPU get it.
    pub fn record(&mut self) -> DrawList {
        self.list(false)
    }

    pub fn record_with_copies(&mut self) -> DrawList {
        self.textures.begin_frame(true);
        self.list(true)
    }

    fn list(&mut self, has_copies: bool) -> DrawList {
        let mut list = DrawList::default();
        list.reset(self.size[0], self.size[1]);
        let frame = list.clip();
        for &Item { ref kind, at, style, clip } in &self.items {
            list.set_clip(clip.map_or(frame, |edges| frame.within(edges)));
            match *kind {
                Kind::Blit(image, orientation) => {
                    list.blit(&self.textures, self.ids[image], at.map(|v| v as i32), orientation, style)
                }
                Kind::Quad(image, across, down, filter) => {
                    list.quad(&self.textures, self.ids[image], &Quad { corner: at, across, down }, filter, style);
                }
                Kind::Uprights(image, count, size, orientation, filter) => {
                    let texture = self.ids[image];
                    // A narrow size stands for the image's own.
                    let own_size = orientation.size(self.textures.size(texture));
                    let [width, height] = if size[0] < 40 { own_size } else { size }.map(f64::from);
                    for step in 0..count {
                        let [x, y] = at.map(|at| f64::from(at as i32) - 7.0 * step as f64);
                        let edges = [x, y, x + width, y + height];
                        if has_copies {
                            list.upright(&mut self.textures, texture, edges, orientation, filter, style);
                        } else if [width, height] == own_size.map(f64::from) {
                            list.blit(&self.textures, texture, [x as i32, y as i32], orientation, style);
                        } else {
                            list.quad(
                                &self.textures,
                                texture,
                                &Quad::upright(edges).oriented(orientation),
                                filter,
                                style,
                            );
                        }
                    }
                }
                Kind::Fill([width, height]) => list.fill([at[0], at[1], at[0] + width, at[1] + height], style),
                Kind::Discs(radius) => {
                    for step in 0..18 {
                        let center = [at[0].round() - f64::from(step) * 9.0, at[1].round()];
                        if has_copies {
                            list.disc(&mut self.textures, center, radius, style);
                        } else {
                            list.ring(center, radius, 0.0, style);
                        }
                    }
                }
                Kind::Ring(outer, inner) => list.ring(at, outer, inner, style),
                Kind::Polygon(ref points, corners) => {
                    let points: Vec<_> = points.iter().map(|[x, y]| [at[0] + x, at[1] + y]).collect();
                    list.polygons(&points, corners, style);
                }
            }
        }
        list
    }
}
