//! The fast renderer, reusing its last frame, gives exactly the pixels of a plain full redraw.

#[cfg(feature = "gpu")]
mod gpu;
mod scenes;

use pixhop_raster::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use scenes::{Scene, film, large_film, wide_film};

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

fn rows(frame: &Frame) -> Vec<&[u32]> {
    (0..frame.height() as usize).map(|y| frame.row(y)).collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_frame_equals_the_reference_and_the_window_follows(
        (size, images, items, frames) in film(),
        window in [1..400u32, 1..300u32],
    ) {
        let mut scene = Scene::new(size, &images, items);
        let mut renderers: Vec<_> = SimdLevel::available().into_iter().map(|level| Renderer::with_level(1, level)).collect();
        renderers.push(Renderer::new(3));
        let mut scaler = Scaler::new(size, window[0], letterbox(size, window, false));
        let mut shown = vec![0; (window[0] * window[1]) as usize];
        for changes in frames {
            for change in changes {
                scene.apply(change);
            }
            let expected = reference::render(&scene.record(), &scene.textures);
            for (index, renderer) in renderers.iter_mut().enumerate() {
                renderer.render(&mut scene.record_with_copies(), &scene.textures);
                prop_assert!(rows(renderer.frame()) == rows(&expected), "renderer {index} differs");
            }
            for area in renderers[0].repainted() {
                scaler.scale(renderers[0].frame(), area, &mut shown);
            }
            if size[0] * size[1] > 0 {
                let mut whole = vec![0; shown.len()];
                scaler.scale(&expected, Bounds::of_size(size[0], size[1]), &mut whole);
                prop_assert!(shown == whole, "presenting only the repainted areas missed a pixel");
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, ..seeded() })]

    #[test]
    fn frames_that_threads_share_equal_the_reference((size, images, items, frames) in large_film(), has_background: bool) {
        let mut scene = Scene::new(size, &images, items);
        if has_background {
            scene.add_background();
        }
        let mut renderers = [2, 3, 8].map(Renderer::new);
        for changes in frames {
            for change in changes {
                scene.apply(change);
            }
            let expected = reference::render(&scene.record(), &scene.textures);
            for (index, renderer) in renderers.iter_mut().enumerate() {
                renderer.render(&mut scene.record_with_copies(), &scene.textures);
                prop_assert!(rows(renderer.frame()) == rows(&expected), "renderer {index} differs");
            }
        }
        // The first frame is painted whole. Later ones, which keep part of the last, must be shared too.
        for renderer in &renderers {
            prop_assert!(renderer.shared_frames() > 1);
        }
        prop_assert!(scene.textures.bytes_of_copies() > 0);
    }

    #[test]
    fn very_wide_frames_equal_the_reference((size, images, items, frames) in wide_film()) {
        let mut scene = Scene::new(size, &images, items);
        let mut renderer = Renderer::new(2);
        for changes in frames {
            for change in changes {
                scene.apply(change);
            }
            let expected = reference::render(&scene.record(), &scene.textures);
            renderer.render(&mut scene.record_with_copies(), &scene.textures);
            prop_assert!(rows(renderer.frame()) == rows(&expected));
        }
    }
}

#[test]
fn what_is_invisible_is_never_drawn_however_often_it_is_asked_for() {
    let mut textures = Textures::default();
    let image = textures.add(&Pixels::new(4, 4, Color::RED));
    let style = Style::new(Color::TRANSPARENT, Blend::Normal);
    let mut list = DrawList::default();
    textures.begin_frame(true);
    list.reset(64, 64);
    for _ in 0..50 {
        list.upright(&mut textures, image, [0.0, 0.0, 4.0, 4.0], Orientation::default(), Filter::Nearest, style);
        list.disc(&mut textures, [9.0, 9.0], 5.0, style);
    }
    assert_eq!(list.mark(), 0);
}

#[test]
fn copies_stay_within_their_memory_and_are_dropped_when_no_longer_drawn() {
    let mut textures = Textures::default();
    let image = textures.add(&Pixels::new(16, 16, Color::RED));
    let mut list = DrawList::default();
    let mut most = 0;
    for frame in 0..900 {
        textures.begin_frame(true);
        list.reset(64, 64);
        let side = f64::from(300 + frame);
        for _ in 0..if frame < 150 { 20 } else { 0 } {
            let edges = [0.0, 0.0, side, side];
            list.upright(&mut textures, image, edges, Orientation::default(), Filter::Nearest, Style::PLAIN);
        }
        most = most.max(textures.bytes_of_copies());
    }
    assert!((40 << 20..50 << 20).contains(&most), "{most}");
    assert_eq!(textures.bytes_of_copies(), 0);
}
