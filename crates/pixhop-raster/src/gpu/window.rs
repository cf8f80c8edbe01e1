//! Shows the GPU's frame in a window, scaled, and in step with the display.

use wgpu::CurrentSurfaceTexture;

use super::{GpuRenderer, pipelines};
use crate::Bounds;

/// A window that one [`GpuRenderer`] draws to.
pub struct GpuWindow {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    pipeline: wgpu::RenderPipeline,
}

impl GpuWindow {
    /// Fails if the renderer's adapter cannot draw to this window.
    pub fn new(renderer: &GpuRenderer, window: impl Into<wgpu::SurfaceTarget<'static>>) -> Result<Self, String> {
        let device = &renderer.device;
        let surface = device.instance.create_surface(window).map_err(|error| error.to_string())?;
        // Pixels are in sRGB already, and must not be converted.
        let plain = [super::FORMAT, wgpu::TextureFormat::Rgba8Unorm];
        let format = surface.get_capabilities(&device.adapter).formats.into_iter().find(|it| plain.contains(it));
        let (Some(format), Some(usual)) = (format, surface.get_default_config(&device.adapter, 1, 1)) else {
            return Err("the GPU cannot draw to this window".into());
        };
        let config = wgpu::SurfaceConfiguration {
            format,
            present_mode: wgpu::PresentMode::Fifo,
            desired_maximum_frame_latency: 1,
            ..usual
        };
        let shader = device.device.create_shader_module(wgpu::include_wgsl!("window.wgsl"));
        let pipeline = pipelines::pipeline(device, &shader, None, &[], format.into());
        device.check()?;
        Ok(Self { surface, config, is_configured: false, pipeline })
    }

    /// Shows the renderer's last frame in `area` of a window of this size, with black around it.
    pub fn present(&mut self, renderer: &GpuRenderer, size: [u32; 2], area: Bounds) -> Result<(), String> {
        let device = &renderer.device;
        if !self.is_configured || size != [self.config.width, self.config.height] {
            let [width, height] = size;
            self.config.width = width;
            self.config.height = height;
            self.is_configured = true;
            self.surface.configure(&device.device, &self.config);
            device.check()?;
        }
        let current = self.surface.get_current_texture();
        self.is_configured = !matches!(current, CurrentSurfaceTexture::Suboptimal(_) | CurrentSurfaceTexture::Outdated);
        let picture = match current {
            CurrentSurfaceTexture::Success(picture) | CurrentSurfaceTexture::Suboptimal(picture) => picture,
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                device.check()?;
                return Err("the GPU has lost the window".into());
            }
            _ => return device.check(),
        };
        let frame = renderer.target.create_view(&Default::default());
        let bindings =
            device.bind(&self.pipeline.get_bind_group_layout(0), &[wgpu::BindingResource::TextureView(&frame)]);
        device.draw_on(&picture.texture.create_view(&Default::default()), |pass| {
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &bindings, &[]);
            pass.set_viewport(area.left.into(), area.top.into(), area.width() as f32, area.height() as f32, 0.0, 1.0);
            pass.draw(0..pipelines::CORNERS, 0..1);
        })?;
        device.queue.present(picture);
        Ok(())
    }
}
