//! The pipelines that draw quads: one for each way to blend.

use wgpu::{BindingResource, BindingType, BlendFactor, BufferBindingType, BufferUsages};

use super::atlas::Atlas;
use super::batch::Quad;
use super::device::Device;

/// A quad is drawn as a strip of this many corners.
pub(super) const CORNERS: u32 = 4;
/// The frame's size takes less room than this, but a uniform buffer is padded to it.
const UNIFORM_BYTES: u64 = 16;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Over,
    Add,
    /// Leaves the frame's opacity as it is. Where that is not full, [`Mode::Under`] must follow.
    Multiply,
    Under,
}

pub(super) struct Pipelines {
    layout: wgpu::BindGroupLayout,
    by_mode: [wgpu::RenderPipeline; 4],
    frame_size: wgpu::Buffer,
}

impl Pipelines {
    pub fn new(device: &Device) -> Self {
        let buffer = |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let table = buffer(BufferBindingType::Storage { read_only: true });
        let pages = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: false },
            view_dimension: wgpu::TextureViewDimension::D2Array,
            multisampled: false,
        };
        let entry = |(binding, ty)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty,
            count: None,
        };
        let entries: Vec<_> = (0..).zip([buffer(BufferBindingType::Uniform), pages, table, table]).map(entry).collect();
        let layout =
            device.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries });
        let shared = device.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&layout)],
            ..Default::default()
        });
        let shader = device.device.create_shader_module(wgpu::include_wgsl!("quads.wgsl"));
        let quads = wgpu::VertexBufferLayout {
            array_stride: size_of::<Quad>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Sint16x4, 1 => Uint32, 2 => Uint32, 3 => Uint32],
        };
        use BlendFactor::{Dst, One, OneMinusDstAlpha, OneMinusSrcAlpha};
        // In the order of `Mode`.
        let factors = [(One, OneMinusSrcAlpha), (One, One), (Dst, OneMinusSrcAlpha), (OneMinusDstAlpha, One)];
        let by_mode = factors.map(|(src_factor, dst_factor)| {
            let sum = wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
            let blend = Some(wgpu::BlendState { color: sum, alpha: sum });
            let target = wgpu::ColorTargetState { blend, ..super::FORMAT.into() };
            pipeline(device, &shader, Some(&shared), &[Some(quads.clone())], target)
        });
        Self {
            layout,
            by_mode,
            frame_size: device.buffer(UNIFORM_BYTES, BufferUsages::UNIFORM | BufferUsages::COPY_DST),
        }
    }

    pub fn get(&self, mode: Mode) -> &wgpu::RenderPipeline {
        &self.by_mode[mode as usize]
    }

    pub fn bind(&self, device: &Device, size: [u32; 2], atlas: &Atlas, mappings: &wgpu::Buffer) -> wgpu::BindGroup {
        device.queue.write_buffer(&self.frame_size, 0, bytemuck::cast_slice(&size));
        let [size, places, mappings] =
            [&self.frame_size, &atlas.places_buffer.buffer, mappings].map(wgpu::Buffer::as_entire_binding);
        device.bind(&self.layout, &[size, BindingResource::TextureView(&atlas.view()), places, mappings])
    }
}

/// Draws strips of four corners with a shader that has one entry point of each kind.
pub(super) fn pipeline(
    device: &Device,
    module: &wgpu::ShaderModule,
    layout: Option<&wgpu::PipelineLayout>,
    buffers: &[Option<wgpu::VertexBufferLayout>],
    target: wgpu::ColorTargetState,
) -> wgpu::RenderPipeline {
    let entry_point = None;
    let targets = &[Some(target)];
    device.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout,
        vertex: wgpu::VertexState { module, entry_point, compilation_options: Default::default(), buffers },
        primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState { module, entry_point, compilation_options: Default::default(), targets }),
        multiview_mask: None,
        cache: None,
    })
}
