//! Where the game's picture lies in a window or a page, and how large it is drawn.

use pixhop_raster::{Bounds, letterbox};

use crate::game_loop::App;
use crate::values::Vec2;

/// How a game has asked to be shown.
#[derive(Clone, Copy)]
pub(super) struct Framing {
    size: [u32; 2],
    largest_size: Option<[u32; 2]>,
    pub whole_pixels: bool,
    pub is_sharp: bool,
}

impl Framing {
    pub fn of(app: &App) -> Self {
        Self { size: app.size, largest_size: app.largest_size, whole_pixels: app.whole_pixels, is_sharp: app.is_sharp }
    }

    /// The size that the screen should grow to in a room of this size, if it may grow.
    pub fn grown_size(&self, room: [u32; 2]) -> Option<[u32; 2]> {
        let largest = self.largest_size?;
        let scale = Fit::new(self.size, room, self.whole_pixels).scale();
        let scale = scale.x.max(scale.y);
        Some([0, 1].map(|axis| ((f64::from(room[axis]) / scale) as u32).min(largest[axis]).max(self.size[axis])))
    }
}

/// The picture is in the middle of its room, and as large as fits.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Fit {
    /// The width and height of the game's screen.
    pub size: [u32; 2],
    /// The picture's place in the room, in the display's pixels.
    pub area: Bounds,
}

impl Fit {
    pub fn new(size: [u32; 2], room: [u32; 2], whole_pixels: bool) -> Self {
        Self { size, area: letterbox(size, room, whole_pixels) }
    }

    /// The same in a room whose top left corner is here.
    #[cfg(target_arch = "wasm32")]
    pub fn moved(mut self, corner: [u32; 2]) -> Self {
        let [x, y] = corner.map(|length| length.min(pixhop_raster::MAX_SIDE - 1) as i16);
        self.area.left += x;
        self.area.right += x;
        self.area.top += y;
        self.area.bottom += y;
        self
    }

    /// How many of the display's pixels each of the game's takes, across and down.
    pub fn scale(&self) -> Vec2 {
        Vec2::new(self.area.width() as f64, self.area.height() as f64) / Vec2::from((self.size[0], self.size[1]))
    }

    /// The pixel of the game's screen under a pixel of the room.
    pub fn to_screen(self, point: Vec2) -> Vec2 {
        ((point - (self.area.left, self.area.top)) / self.scale()).map(f64::floor)
    }
}

#[test]
fn a_screen_grows_one_way_to_the_shape_of_its_room_and_no_further_than_it_may() {
    let app = App::new("Test").size(320, 180).grow_to(400, 240);
    let grown = |app: &App, room| Framing::of(app).grown_size(room).unwrap();
    assert_eq!(grown(&app, [1920, 1080]), [320, 180]);
    assert_eq!(grown(&app, [2160, 1080]), [360, 180]);
    assert_eq!(grown(&app, [5000, 1080]), [400, 180]);
    assert_eq!(grown(&app, [1280, 800]), [320, 200]);
    assert_eq!(grown(&app.whole_pixels(), [1000, 600]), [333, 200]);
}

#[test]
fn a_point_is_measured_from_the_picture_and_not_from_its_bars() {
    let fit = Fit::new([320, 180], [1000, 1000], true);
    assert_eq!(fit.area, Bounds { left: 20, top: 230, right: 980, bottom: 770 });
    assert_eq!(fit.to_screen(Vec2::new(20.0, 230.0)), Vec2::ZERO);
    assert_eq!(fit.to_screen(Vec2::new(979.0, 769.0)), Vec2::new(319.0, 179.0));
    assert_eq!(fit.to_screen(Vec2::new(19.0, 229.0)), Vec2::new(-1.0, -1.0));
}
