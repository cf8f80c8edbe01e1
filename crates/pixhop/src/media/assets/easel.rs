//! Edits and paints images. Only the part that changes is worked on, so a game can do it on every tick.

use pixhop_raster::{DrawList, Orientation, Renderer, SharedTexture, Style, TextureId, changed_area};

use super::{Assets, Image, Pixels};
use crate::media::Canvas;

/// The pixels of this many images are kept from one edit to the next, and of the older ones no more than these bytes.
const MOST_DRAFTS: usize = 16;
const MOST_BYTES_OF_DRAFTS: usize = 32 << 20;

/// An image's pixels, as they were at a revision of the textures.
struct Draft {
    texture: TextureId,
    revision: u64,
    pixels: Pixels,
}

#[derive(Default)]
pub(super) struct Easel {
    /// The one that was used last is at the end.
    drafts: Vec<Draft>,
    list: DrawList,
    renderer: Option<Renderer>,
}

impl Assets {
    /// Changes an image's pixels, wherever it is shown. Parts that were cut from it earlier stay as they are. A
    /// restart undoes it.
    pub fn edit(&mut self, image: Image, change: impl FnOnce(&mut Pixels)) {
        let texture = image.texture;
        let mut pixels = self.take_draft(texture).unwrap_or_else(|| self.pixels(image));
        let Some(area) = changed_area(&mut pixels, change) else {
            return self.change_own(image, |textures| textures.replace(texture, &pixels));
        };
        self.change_own(image, |textures| textures.patch_from_pixels(texture, &mut pixels, area));
        let drafts = &mut self.easel.drafts;
        while drafts.len() >= MOST_DRAFTS
            || drafts.iter().map(|draft| draft.pixels.rgba().len()).sum::<usize>() > MOST_BYTES_OF_DRAFTS
        {
            drafts.remove(0);
        }
        drafts.push(Draft { texture, revision: self.textures.revision(), pixels });
    }

    /// The pixels that the last edit of a texture left, brought up to date.
    fn take_draft(&mut self, texture: TextureId) -> Option<Pixels> {
        let place = self.easel.drafts.iter().position(|draft| draft.texture == texture)?;
        let Draft { revision, mut pixels, .. } = self.easel.drafts.remove(place);
        for area in self.textures.patches_since(texture, revision)? {
            self.textures.read_into(texture, area, &mut pixels);
        }
        Some(pixels)
    }

    /// Makes a transparent image of this width and height in pixels, and draws on it.
    pub fn painted(&mut self, (width, height): (u32, u32), draw: impl FnOnce(&mut Canvas)) -> Image {
        let texture = self.render([width, height], draw);
        self.make_own(texture)
    }

    pub(crate) fn render(&mut self, [width, height]: [u32; 2], draw: impl FnOnce(&mut Canvas)) -> SharedTexture {
        let mut list = DrawList::default();
        list.reset(width, height);
        self.record_at_once(&mut list, draw);
        let mut renderer = Renderer::new(1);
        renderer.render(&mut list, &self.textures);
        SharedTexture::from_frame(renderer.frame())
    }

    /// The list is rendered before anything else is drawn, so its maps of the light can be used again.
    fn record_at_once(&mut self, list: &mut DrawList, draw: impl FnOnce(&mut Canvas)) {
        let shades_in_use = self.shades.used;
        Canvas::new(list, self).record(draw);
        self.shades.used = shades_in_use;
    }

    /// Draws on top of an image, as if it were the screen. A restart undoes it.
    pub fn paint(&mut self, image: Image, draw: impl FnOnce(&mut Canvas)) {
        let mut list = std::mem::take(&mut self.easel.list);
        let [width, height] = self.textures.size(image.texture);
        list.reset(width, height);
        list.blit(&self.textures, image.texture, [0, 0], Orientation::default(), Style::PLAIN);
        let mark = list.mark();
        self.record_at_once(&mut list, draw);
        let mut renderer = self.easel.renderer.take().unwrap_or_else(|| Renderer::new(1));
        renderer.render_additions(&list, mark, &self.textures);
        self.change_own(image, |textures| {
            textures.patch_from_frame(image.texture, renderer.frame(), renderer.repainted());
        });
        self.easel.list = list;
        self.easel.renderer = Some(renderer);
    }
}
