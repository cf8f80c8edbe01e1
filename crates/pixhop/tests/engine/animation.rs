use pixhop::prelude::*;

use crate::support::{blank, scene};

/// Images whose red is their number.
fn numbered(assets: &mut Assets, count: u8) -> Vec<Image> {
    (0..count).map(|red| assets.add_image(&Pixels::new(1, 1, Color::rgb(red, 0, 0)))).collect()
}

#[test]
fn clips_loop_stop_or_turn_round() {
    let mut run = blank(App::new("Test"));
    let assets = run.assets();
    let frames = numbered(assets, 4);
    let clip = assets.clip(&frames, 0.1);
    let uneven = assets.timed_clip(&[(frames[0], 0.1), (frames[1], 0.3), (frames[2], 0.1)]);
    let shown = |clip| {
        (0..10).map(|step| assets.pixels(assets.image_of(clip, f64::from(step) * 0.1)).get(0, 0).r).collect::<Vec<_>>()
    };
    assert_eq!(shown(clip), [0, 1, 2, 3, 0, 1, 2, 3, 0, 1]);
    assert_eq!(shown(clip.once()), [0, 1, 2, 3, 3, 3, 3, 3, 3, 3]);
    assert_eq!(shown(clip.ping_pong()), [0, 1, 2, 3, 2, 1, 0, 1, 2, 3]);
    assert_eq!(shown(clip.ping_pong().once()), [0, 1, 2, 3, 2, 1, 0, 0, 0, 0]);
    assert_eq!(shown(uneven.ping_pong()), [0, 1, 1, 1, 2, 1, 1, 1, 0, 1]);
}

#[test]
fn the_frame_depends_only_on_the_total_so_30_a_second_shows_30() {
    for steps_a_second in [60, 144, 1000] {
        let load = |assets: &mut Setup| {
            let frames = numbered(assets, 200);
            Sprite::new(assets.clip(&frames, 1.0 / 30.0)).anchored(Anchor::TOP_LEFT)
        };
        let mut run = scene((1, 1), load, |sprite, canvas| canvas.draw(sprite));
        (0..steps_a_second * 5).for_each(|_| run.game.state.animate(1.0 / f64::from(steps_a_second)));
        assert_eq!(run.screenshot().get(0, 0).r, 150);
    }
}

#[test]
fn a_clip_by_distance_goes_forward_whichever_way_the_sprite_walks() {
    let load = |assets: &mut Setup| {
        let frames = numbered(assets, 7);
        Sprite::new(assets.clip(&frames, 30.0).by_distance()).anchored(Anchor::TOP_LEFT).at((95, 0)).moving((-95, 0))
    };
    let mut run = scene((1, 1), load, |sprite, canvas| canvas.draw(sprite));
    run.game.update = Member::update;
    run.wait(60);
    assert_eq!(run.screenshot().get(0, 0).r, 3);
}

#[test]
fn playing_the_same_clip_again_does_not_restart_it() {
    let mut run = blank(App::new("Test"));
    let frames = numbered(run.assets(), 2);
    let clip = run.assets().clip(&frames, 0.5).once();
    let mut sprite = Sprite::new(clip).animated(1.0);
    sprite.play(clip);
    assert!(sprite.is_finished());
    sprite.rewind();
    assert!(!sprite.is_finished());
}
