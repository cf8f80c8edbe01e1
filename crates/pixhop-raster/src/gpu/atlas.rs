//! Every texture that has been drawn, in the pages of one texture array.
//!
//! Small textures share pages. One that is larger than a page is cut over pages of its own, row by row, so the
//! device's limit on a texture's size does not matter.

use etagere::{AtlasAllocator, size2};
use wgpu::{BufferUsages, TextureUsages};

use super::device::{Device, GrowingBuffer};
use crate::{TextureId, Textures};

/// Every device has textures this large. `quads.wgsl` has the same number.
const PAGE: u32 = 2048;
/// The atlas is packed anew once more than one texel in this many is wasted.
const TEXELS_PER_WASTED: u64 = 4;
/// When the array grows, it gets one spare page for each this many that are needed.
const PAGES_PER_SPARE: u32 = 4;

/// Where a texture is, as `quads.wgsl` reads it. With no size, it is not in the atlas.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Place {
    corner: [u32; 2],
    size: [u32; 2],
    first_page: u32,
    pages_across: u32,
}

pub(super) struct Atlas {
    array: wgpu::Texture,
    pub places_buffer: GrowingBuffer,
    /// `None` for a page of a large texture.
    pages: Vec<Option<AtlasAllocator>>,
    /// The place of each texture, by its index.
    places: Vec<Place>,
    placed: Vec<TextureId>,
    unwritten: Vec<TextureId>,
    /// Texels left behind by textures that changed size.
    wasted: u64,
    revision: u64,
}

fn new_array(device: &Device, pages: u32) -> Result<wgpu::Texture, String> {
    device.texture([PAGE; 2], pages, TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST)
}

impl Atlas {
    pub fn new(device: &Device) -> Result<Self, String> {
        Ok(Self {
            array: new_array(device, 1)?,
            places_buffer: GrowingBuffer::new(device, BufferUsages::STORAGE),
            pages: Vec::new(),
            places: Vec::new(),
            placed: Vec::new(),
            unwritten: Vec::new(),
            wasted: 0,
            revision: 0,
        })
    }

    pub fn view(&self) -> wgpu::TextureView {
        let dimension = Some(wgpu::TextureViewDimension::D2Array);
        self.array.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() })
    }

    /// Call it before a frame's textures are required.
    pub fn notice_changes(&mut self, textures: &Textures) {
        self.places.resize(textures.count(), Place::default());
        let seen = std::mem::replace(&mut self.revision, textures.revision());
        if seen == self.revision {
            return;
        }
        self.placed.retain(|&texture| {
            let place = &mut self.places[texture.index()];
            if place.size != textures.size(texture) {
                let large = |side: u32| if side > PAGE { side.next_multiple_of(PAGE) } else { side };
                self.wasted += std::mem::take(place).size.map(large).map(u64::from).iter().product::<u64>();
                return false;
            }
            if textures.changed_since(texture, seen) {
                self.unwritten.push(texture);
            }
            true
        });
        if self.wasted > self.pages.len() as u64 * u64::from(PAGE * PAGE) / TEXELS_PER_WASTED {
            self.places.fill(Place::default());
            self.pages.clear();
            self.placed.clear();
            self.unwritten.clear();
            self.wasted = 0;
        }
    }

    #[inline]
    pub fn require(&mut self, texture: TextureId, textures: &Textures) {
        if self.places[texture.index()].size[0] == 0 {
            self.place(texture, textures);
        }
    }

    #[cold]
    fn place(&mut self, texture: TextureId, textures: &Textures) {
        self.places[texture.index()] = self.allocate(textures.size(texture));
        self.placed.push(texture);
        self.unwritten.push(texture);
    }

    fn allocate(&mut self, size: [u32; 2]) -> Place {
        let [pages_across, pages_down] = size.map(|side| side.div_ceil(PAGE));
        let in_page = |(first_page, page): (u32, &mut Option<AtlasAllocator>)| {
            let corner = page.as_mut()?.allocate(size2(size[0] as i32, size[1] as i32))?.rectangle.min;
            Some(Place { corner: [corner.x as u32, corner.y as u32], size, first_page, pages_across })
        };
        let first_page = self.pages.len() as u32;
        if pages_across * pages_down == 1 {
            if let Some(place) = (0..).zip(&mut self.pages).find_map(in_page) {
                return place;
            }
            let mut page = Some(AtlasAllocator::new(size2(PAGE as i32, PAGE as i32)));
            if let Some(place) = in_page((first_page, &mut page)) {
                self.pages.push(page);
                return place;
            }
        }
        self.pages.extend((0..pages_across * pages_down).map(|_| None));
        Place { corner: [0, 0], size, first_page, pages_across }
    }

    pub fn upload(&mut self, device: &Device, textures: &Textures) -> Result<(), String> {
        let pages = self.pages.len() as u32;
        if pages > self.array.depth_or_array_layers() {
            self.array = new_array(device, pages + pages / PAGES_PER_SPARE)?;
            self.unwritten.clone_from(&self.placed);
        }
        if !self.unwritten.is_empty() {
            self.places_buffer.write(device, bytemuck::cast_slice(&self.places))?;
        }
        for id in self.unwritten.drain(..) {
            let place = self.places[id.index()];
            let texture = textures.upright(id);
            for page in 0..place.pages_across * place.size[1].div_ceil(PAGE) {
                let [x, y] = [page % place.pages_across, page / place.pages_across].map(|pages| pages * PAGE);
                let origin = wgpu::Origin3d { x: place.corner[0], y: place.corner[1], z: place.first_page + page };
                let width = (place.size[0] - x).min(PAGE);
                let height = (place.size[1] - y).min(PAGE);
                device.queue.write_texture(
                    wgpu::TexelCopyTextureInfo { origin, ..self.array.as_image_copy() },
                    bytemuck::cast_slice(&texture.texels[texture.texel_index(x as i32, y as i32)..]),
                    wgpu::TexelCopyBufferLayout {
                        bytes_per_row: Some(texture.stride() as u32 * super::PIXEL_BYTES),
                        ..Default::default()
                    },
                    wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
                );
            }
        }
        Ok(())
    }
}
