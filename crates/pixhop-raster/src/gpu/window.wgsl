// Fills the viewport with the frame, as `scaler.rs` does: sharp blocks, mixed only where a pixel straddles two.

@group(0) @binding(0) var frame: texture_2d<f32>;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) share: vec2f,
}

@vertex
fn corner(@builtin(vertex_index) index: u32) -> Corner {
    let share = vec2f(vec2(index & 1, index >> 1));
    return Corner(vec4(share.x * 2 - 1, 1 - share.y * 2, 0, 1), share);
}

@fragment
fn paint(corner: Corner) -> @location(0) vec4f {
    let size = textureDimensions(frame);
    let middle = corner.share * vec2f(size);
    let width = min(abs(vec2(dpdx(middle.x), dpdy(middle.y))), vec2(1.0));
    let start = max(middle - width / 2, vec2(0.0));
    let first = min(vec2u(start), size - 1);
    let next = min(first + 1, size - 1);
    let spill = saturate((start + width - vec2f(first + 1)) / width);
    let upper = mix(textureLoad(frame, first, 0), textureLoad(frame, vec2(next.x, first.y), 0), spill.x);
    let lower = mix(textureLoad(frame, vec2(first.x, next.y), 0), textureLoad(frame, next, 0), spill.x);
    return vec4(mix(upper, lower, spill.y).rgb, 1);
}
