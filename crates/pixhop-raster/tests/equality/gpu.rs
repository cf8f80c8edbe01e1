//! The GPU renderer gives the reference's pixels, to within 3 of 255. It needs an adapter, which may be software.

use pixhop_raster::*;
use proptest::prelude::*;

use crate::scenes::{Scene, film};
use crate::{rows, seeded};

/// How many pixels are more than 3 of 255 from the reference in some channel.
fn misses(gpu: &mut GpuRenderer, list: &DrawList, textures: &Textures) -> usize {
    gpu.render(list, textures).unwrap();
    let (drawn, expected) = (gpu.frame().unwrap(), reference::render(list, textures));
    let differs = |(a, b): &(u32, u32)| a.to_be_bytes().iter().zip(b.to_be_bytes()).any(|(a, b)| a.abs_diff(b) > 3);
    rows(&drawn).concat().into_iter().zip(rows(&expected).concat()).filter(differs).count()
}

fn list_of(size: [u32; 2]) -> DrawList {
    let mut list = DrawList::default();
    list.reset(size[0], size[1]);
    list
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded() })]

    #[test]
    fn random_scenes_match_but_for_a_pixel_in_a_thousand_at_turned_edges(
        (size, images, items, frames) in film(),
        (is_upright, is_opaque) in any::<(bool, bool)>(),
    ) {
        let (mut scene, mut gpu) = (Scene::new(size, &images, items), GpuRenderer::new(true).unwrap());
        if is_opaque {
            scene.add_background();
        }
        for changes in frames {
            changes.into_iter().for_each(|change| scene.apply(change));
            if is_upright {
                scene.remove_turned();
            }
            let (missed, pixels) = (misses(&mut gpu, &scene.record(), &scene.textures), (size[0] * size[1]) as usize);
            prop_assert!(missed <= if is_upright { 0 } else { pixels.div_ceil(1000) }, "{missed} of {pixels} differ");
        }
    }
}

#[test]
fn neighbours_in_the_atlas_leave_no_seam_and_never_bleed_at_any_zoom() {
    let (mut textures, mut gpu) = (Textures::default(), GpuRenderer::new(true).unwrap());
    let [green, red] = [Color::GREEN, Color::RED].map(|color| textures.add(&Pixels::new(8, 8, color)));
    for (zoom, filter) in
        (1..60).map(|step| f64::from(step) * 0.137).zip([Filter::Nearest, Filter::Bilinear].repeat(30))
    {
        let (mut list, side) = (list_of([64, 64]), 8.0 * zoom);
        list.blit(&textures, red, [0, 0], Orientation::default(), Style::PLAIN);
        let edge = |tile: u32| (f64::from(tile) * side).round();
        for (x, y) in (0..64).flat_map(|x| (0..64).map(move |y| (x, y))) {
            let (across, down) = ([edge(x + 1) - edge(x), 0.0], [0.0, edge(y + 1) - edge(y)]);
            list.quad(&textures, green, &Quad { corner: [edge(x), edge(y)], across, down }, filter, Style::PLAIN);
        }
        gpu.render(&list, &textures).unwrap();
        assert!(gpu.frame().unwrap().to_pixels() == Pixels::new(64, 64, Color::GREEN), "at a zoom of {zoom}");
    }
}

#[test]
fn images_larger_than_a_page_are_whole_as_the_atlas_grows_and_is_rebuilt() {
    let (mut textures, mut gpu) = (Textures::default(), GpuRenderer::new(true).unwrap());
    let noise =
        |width, height| Pixels::from_fn(width, height, |x, y| Color::hex((x * 7919 + y * 31).wrapping_mul(104_729)));
    let (small, large) = (textures.add(&noise(9, 9)), textures.add(&noise(1, 1)));
    for [width, height] in [[5, 5], [2100, 2100], [MAX_SIDE, 3], [2048, 2048], [3, MAX_SIDE], [40, 40]] {
        textures.replace(large, &noise(width, height));
        let (mut list, corner) = (list_of([200, 200]), [width, height].map(|side| 150 - side.min(2100) as i32));
        list.blit(&textures, large, corner, Orientation::default(), Style::PLAIN);
        let quad = Quad { corner: [0.0, 160.0], across: [200.0, 0.0], down: [0.0, 40.0] };
        list.quad(&textures, large, &quad, Filter::Bilinear, Style::PLAIN);
        list.blit(&textures, small, [0, 0], Orientation::default(), Style::PLAIN);
        assert_eq!(misses(&mut gpu, &list, &textures), 0, "{width}x{height}");
    }
}

#[test]
fn a_hundred_thousand_sprites_of_fifty_images_take_one_draw_call_even_if_some_glow() {
    let (mut textures, mut gpu, mut list) = (Textures::default(), GpuRenderer::new(true).unwrap(), list_of([300, 200]));
    let images: Vec<_> = (0..50).map(|n| textures.add(&Pixels::new(2 + n % 3, 2, Color::hex(n * 300_001)))).collect();
    list.fill([0.0, 0.0, 300.0, 200.0], Style::new(Color::SKY, Blend::Normal));
    for n in 0..100_000 {
        let style = Style::new(Color::WHITE, if n % 7 == 0 { Blend::Add } else { Blend::Normal });
        list.blit(&textures, images[n as usize % 50], [n % 299, n % 199], Orientation::default(), style);
    }
    assert_eq!((misses(&mut gpu, &list, &textures), gpu.draw_calls()), (0, 1));
}
