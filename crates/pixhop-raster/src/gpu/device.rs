//! Opens a GPU, and turns its failures, which wgpu would panic on, into errors.

use std::sync::{Arc, OnceLock};

use wgpu::{BufferUsages, TextureUsages};

pub(super) struct Device {
    pub instance: wgpu::Instance,
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    failure: Arc<OnceLock<String>>,
}

impl Device {
    pub fn open(allows_software: bool) -> Result<Self, String> {
        let flags = wgpu::InstanceFlags::empty();
        let descriptor = wgpu::InstanceDescriptor { flags, ..wgpu::InstanceDescriptor::new_without_display_handle() };
        let instance = wgpu::Instance::new(descriptor.with_env());
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(|_| "there is no GPU adapter")?;
        if adapter.get_info().device_type == wgpu::DeviceType::Cpu && !allows_software {
            return Err("there is no hardware GPU adapter".into());
        }
        let descriptor = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&descriptor)).map_err(|error| error.to_string())?;
        let failure = Arc::new(OnceLock::new());
        let on_error = Arc::clone(&failure);
        let on_loss = Arc::clone(&failure);
        // Only the first failure is kept, so it does not matter if `set` refuses a later one.
        device.on_uncaptured_error(Arc::new(move |error| {
            let _ = on_error.set(format!("the GPU failed: {error}"));
        }));
        device.set_device_lost_callback(move |reason, _| {
            let _ = on_loss.set(format!("the GPU was lost ({reason:?})"));
        });
        Ok(Self { instance, adapter, device, queue, failure })
    }

    /// The first failure, if there has been one.
    pub fn check(&self) -> Result<(), String> {
        // A loss is reported only when the device is polled.
        if self.failure.get().is_none() {
            let _ = self.device.poll(wgpu::PollType::Poll);
        }
        match self.failure.get() {
            Some(failure) => Err(failure.clone()),
            None => Ok(()),
        }
    }

    pub fn buffer(&self, size: u64, usage: BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    }

    pub fn texture(
        &self,
        [width, height]: [u32; 2],
        layers: u32,
        usage: TextureUsages,
    ) -> Result<wgpu::Texture, String> {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: layers },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: super::FORMAT,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        self.check()?;
        Ok(texture)
    }

    pub fn bind(&self, layout: &wgpu::BindGroupLayout, resources: &[wgpu::BindingResource]) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = (0..).zip(resources.iter().cloned()).map(entry).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    /// Clears `view` to transparent, and submits what `draw` draws on it.
    pub fn draw_on(&self, view: &wgpu::TextureView, draw: impl FnOnce(&mut wgpu::RenderPass)) -> Result<(), String> {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT), store: wgpu::StoreOp::Store };
        let attachment = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
        let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() };
        draw(&mut encoder.begin_render_pass(&pass));
        self.queue.submit([encoder.finish()]);
        self.check()
    }
}

/// A buffer that is replaced by a larger one when it has to be.
pub(super) struct GrowingBuffer {
    pub buffer: wgpu::Buffer,
}

impl GrowingBuffer {
    pub fn new(device: &Device, usage: BufferUsages) -> Self {
        const FIRST_BYTES: u64 = 4096;
        Self { buffer: device.buffer(FIRST_BYTES, usage | BufferUsages::COPY_DST) }
    }

    pub fn write(&mut self, device: &Device, bytes: &[u8]) -> Result<(), String> {
        if bytes.len() as u64 > self.buffer.size() {
            self.buffer = device.buffer((bytes.len() as u64).next_power_of_two(), self.buffer.usage());
            device.check()?;
        }
        device.queue.write_buffer(&self.buffer, 0, bytes);
        Ok(())
    }
}
