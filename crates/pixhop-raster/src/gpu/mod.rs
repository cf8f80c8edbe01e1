//! The GPU renderer: the same draw list, as instanced quads.
//!
//! 1. [`batch`] turns each command into a quad, and each row of a ring or a polygon into one.
//! 2. [`atlas`] keeps every texture that has been drawn in one array, so no change of image ends a batch.
//! 3. `quads.wgsl` picks texels with the CPU renderer's whole-number arithmetic and no sampler, so nothing bleeds.
//! 4. [`window`] scales the frame to a window, or it is read back.

mod atlas;
mod batch;
mod device;
mod pipelines;
mod window;

use atlas::Atlas;
use batch::Batch;
use device::{Device, GrowingBuffer};
use pipelines::Pipelines;
use wgpu::{BufferUsages, TextureUsages};
pub use window::GpuWindow;

use crate::{DrawList, Frame, Textures};

/// A pixel's bytes are those of a little-endian `0xAARRGGBB`.
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;
const PIXEL_BYTES: u32 = 4;

/// Draws lists on a GPU. Errors are causes for a person to read; after one, it is of no more use.
pub struct GpuRenderer {
    device: Device,
    pipelines: Pipelines,
    atlas: Atlas,
    batch: Batch,
    quads: GrowingBuffer,
    mappings: GrowingBuffer,
    target: wgpu::Texture,
}

fn new_target(device: &Device, size: [u32; 2]) -> Result<wgpu::Texture, String> {
    let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC;
    device.texture(size, 1, usage)
}

impl GpuRenderer {
    /// Opens the fastest adapter. A software one is slower than the CPU renderer, and is taken only if allowed.
    pub fn new(allows_software: bool) -> Result<Self, String> {
        let device = Device::open(allows_software)?;
        let renderer = Self {
            pipelines: Pipelines::new(&device),
            atlas: Atlas::new(&device)?,
            batch: Batch::default(),
            quads: GrowingBuffer::new(&device, BufferUsages::VERTEX),
            mappings: GrowingBuffer::new(&device, BufferUsages::STORAGE),
            target: new_target(&device, [1, 1])?,
            device,
        };
        renderer.device.check()?;
        Ok(renderer)
    }

    /// The adapter's name and back end.
    pub fn adapter(&self) -> String {
        let info = self.device.adapter.get_info();
        format!("{} ({})", info.name, info.backend)
    }

    /// Starts drawing `list`, without waiting for it. `textures` must be the same store every time.
    pub fn render(&mut self, list: &DrawList, textures: &Textures) -> Result<(), String> {
        let device = &self.device;
        let size = list.size().map(|side| side.max(1));
        device.check()?;
        if size != [self.target.width(), self.target.height()] {
            self.target = new_target(device, size)?;
        }
        self.atlas.notice_changes(textures);
        self.batch.fill(list, |texture| self.atlas.require(texture, textures));
        self.atlas.upload(device, textures)?;
        self.quads.write(device, bytemuck::cast_slice(&self.batch.quads))?;
        self.mappings.write(device, bytemuck::cast_slice(&self.batch.mappings))?;
        let bindings = self.pipelines.bind(device, size, &self.atlas, &self.mappings.buffer);
        device.draw_on(&self.target.create_view(&Default::default()), |pass| {
            pass.set_bind_group(0, &bindings, &[]);
            pass.set_vertex_buffer(0, self.quads.buffer.slice(..));
            for (mode, quads) in &self.batch.draws {
                pass.set_pipeline(self.pipelines.get(*mode));
                pass.draw(0..pipelines::CORNERS, quads.clone());
            }
        })
    }

    /// How many draw calls the last list took.
    pub fn draw_calls(&self) -> usize {
        self.batch.draws.len()
    }

    /// Waits until the GPU has finished.
    pub fn wait(&self) -> Result<(), String> {
        self.device.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| error.to_string())?;
        self.device.check()
    }

    /// Reads back what was drawn last.
    pub fn frame(&self) -> Result<Frame, String> {
        let width = self.target.width();
        let height = self.target.height();
        let row_bytes = (width * PIXEL_BYTES).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.device.buffer(u64::from(row_bytes * height), BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        let mut encoder = self.device.device.create_command_encoder(&Default::default());
        let copy = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(self.target.as_image_copy(), copy, self.target.size());
        self.device.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., |_| ());
        self.wait()?;
        let bytes = buffer.get_mapped_range(..).map_err(|error| error.to_string())?;
        let mut frame = Frame::new(width, height);
        let stride = frame.stride();
        for (row, bytes) in frame.rows_mut().chunks_mut(stride).zip(bytes.chunks(row_bytes as usize)) {
            bytemuck::cast_slice_mut(&mut row[..width as usize])
                .copy_from_slice(&bytes[..(width * PIXEL_BYTES) as usize]);
        }
        Ok(frame)
    }

    /// Loses the device, as a driver that crashes does, so that what follows can be tested.
    pub fn lose_device(&self) {
        self.device.device.destroy();
    }
}
