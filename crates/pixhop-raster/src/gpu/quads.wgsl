// One quad for each command. `reference.rs` defines which texel lands on each pixel, and `batch.rs` the fields.

const PAGE: u32 = 2048;
const BLIT: u32 = 1;
const MAPPED: u32 = 2;
const GLOWS: u32 = 4;
const FLIP_X: u32 = 8;
const FLIP_Y: u32 = 16;
const FLIP_DIAGONAL: u32 = 32;
const TEXTURE_SHIFT: u32 = 6;

struct Place { corner: vec2u, size: vec2u, first_page: u32, pages_across: u32 }
struct Mapping { u: vec4i, v: vec4i, first_strip: vec4f, second_strip: vec4f }

@group(0) @binding(0) var<uniform> frame_size: vec2u;
@group(0) @binding(1) var pages: texture_2d_array<f32>;
@group(0) @binding(2) var<storage> places: array<Place>;
@group(0) @binding(3) var<storage> mappings: array<Mapping>;

struct Quad {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) tint: vec4f,
    // `what`, the mapping, and the place's first page and pages across.
    @location(1) @interpolate(flat) numbers: vec4u,
    // The place's corner and size.
    @location(2) @interpolate(flat) area: vec4i,
    // The corner of a blit's image, or else of the quad.
    @location(3) @interpolate(flat) origin: vec2i,
}

@vertex
fn corner(
    @builtin(vertex_index) index: u32,
    @location(0) edges: vec4i,
    @location(1) tint: u32,
    @location(2) what: u32,
    @location(3) detail: u32,
) -> Quad {
    let pixel = select(edges.xy, edges.zw, vec2((index & 1) != 0, (index & 2) != 0));
    let share = vec2f(pixel) / vec2f(frame_size);
    let place = places[what >> TEXTURE_SHIFT];
    let blit_origin = bitcast<vec2i>(vec2(detail << 16, detail)) >> vec2(16);
    return Quad(
        vec4(share.x * 2 - 1, 1 - share.y * 2, 0, 1),
        unpack4x8unorm(tint).bgra,
        vec4(what, detail, place.first_page, place.pages_across),
        vec4i(vec4(place.corner, place.size)),
        select(edges.xy, blit_origin, (what & BLIT) != 0),
    );
}

// From 0 to 255. Outside the texture, that of its nearest edge.
fn texel(quad: Quad, at: vec2i) -> vec4f {
    let place = vec2u(quad.area.xy + clamp(at, vec2(0), quad.area.zw - 1));
    let page = quad.numbers.z + place.y / PAGE * quad.numbers.w + place.x / PAGE;
    return round(textureLoad(pages, place % PAGE, page, 0) * 255);
}

fn lerp(a: vec4f, b: vec4f, weight: f32) -> vec4f {
    return floor((a * (256 - weight) + b * weight) / 256);
}

fn is_inside(strip: vec4f, at: vec2i) -> bool {
    let along = dot(strip.xy, vec2f(at));
    return strip.z <= along && along < strip.w;
}

@fragment
fn paint(quad: Quad) -> @location(0) vec4f {
    let what = quad.numbers.x;
    let pixel = vec2i(quad.position.xy);
    let local = pixel - quad.origin;
    var color = vec4(255.0);
    if (what & BLIT) != 0 {
        let is_transposed = (what & FLIP_DIAGONAL) != 0;
        let size = select(quad.area.zw, quad.area.wz, is_transposed);
        let flipped = select(local, size - 1 - local, vec2((what & FLIP_X) != 0, (what & FLIP_Y) != 0));
        color = texel(quad, select(flipped, flipped.yx, is_transposed));
    } else if (what & MAPPED) != 0 {
        let mapping = mappings[quad.numbers.y];
        if !is_inside(mapping.first_strip, local) || !is_inside(mapping.second_strip, local) {
            return vec4(0.0);
        }
        let terms = vec3(1, pixel);
        let exact = vec2(dot(mapping.u.xyz, terms), dot(mapping.v.xyz, terms));
        let at = exact >> vec2(16);
        color = texel(quad, at);
        if mapping.u.w != 0 {
            let weight = vec2f((exact >> vec2(8)) & vec2(255));
            let lower = lerp(texel(quad, at + vec2(0, 1)), texel(quad, at + vec2(1, 1)), weight.x);
            color = lerp(lerp(color, texel(quad, at + vec2(1, 0)), weight.x), lower, weight.y);
        }
    }
    color = round(color * quad.tint) / 255;
    return vec4(color.rgb, select(color.a, 0.0, (what & GLOWS) != 0));
}
