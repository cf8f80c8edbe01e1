//! Text in small sizes, with colours and icons, and in a font that is made of images.

use pixhop::prelude::*;

const SIZES: [u32; 5] = [6, 8, 12, 16, 24];
const TEXT_SIZE: u32 = 24;
const MARGIN: f64 = 12.0;
const GAP: f64 = 6.0;
const NIGHT: Color = Color::hex(0x2f2740);
const COIN_CELL: (u32, u32) = (56, 56);
const COIN_FRAME_SECONDS: f64 = 0.1;

/// A player may type anything as a name, even something that looks like a tag.
const NAME: &str = "[red]Zoë";

/// A real font would be a PNG that `setup.frames` cuts up. These three letters are typed, with a gap on their right.
const LETTERS: &str = "HOP";
const LETTER_ART: [&str; 3] = [
    "##..##.\n##..##.\n######.\noo..oo.\noo..oo.\noo..oo.",
    ".####..\n##..##.\n##..##.\noo..oo.\noo..oo.\n.oooo..",
    "#####..\n##..##.\n##..##.\nooooo..\noo.....\noo.....",
];
const INKS: [(char, Color); 2] = [('#', Color::YELLOW), ('o', Color::ORANGE)];
const HEADING_SIZE: u32 = 36;

struct Poster {
    heading_font: Font,
}

impl Game for Poster {
    fn update(&mut self, _: &mut Tick) {}

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(NIGHT);
        let mut corner = Vec2::new(MARGIN, MARGIN);
        canvas.text("HOP HOP ♥ 123", corner, TextStyle::new(HEADING_SIZE).font(self.heading_font));
        corner.y += f64::from(HEADING_SIZE) + MARGIN;

        // A size is the distance between lines, so it tells where the next line goes.
        for size in SIZES {
            canvas.text(format!("Size {size}: the quick brown rabbit"), corner, TextStyle::new(size));
            corner.y += f64::from(size) + GAP;
        }

        corner.y += MARGIN;
        let name = pixhop::text::escaped(NAME);
        let words =
            format!("The [green]well-kept[/] door costs [gold]30[/] [coin], and {name} has only [#ff8800]12[/].");
        let width = canvas.screen().w - MARGIN - corner.x;
        canvas.rich_text(words, corner, TextStyle::new(TEXT_SIZE).wrapped(width));
    }
}

fn main() {
    App::new("Lettering").size(480, 270).run(|setup| {
        let frames = setup.frames("coins.png", COIN_CELL)?;
        let coin = setup.clip(&frames, COIN_FRAME_SECONDS);
        setup.name_icon("coin", coin);

        let cells = LETTER_ART.map(|art| setup.add_image(&Pixels::from_text(art, &INKS)));
        let own_font = setup.grid_font(&cells, LETTERS)?;
        // That font has no heart and no digits, so they come from the built-in one.
        Ok(Poster { heading_font: setup.font_with_fallback(own_font, Font::default()) })
    });
}
