use pixhop::prelude::*;

use crate::support::seeds;

const BOX: Rect = Rect::new(0.0, 0.0, 10.0, 10.0);

#[test]
fn each_response_ends_where_it_should() {
    let ends = [Response::Slide, Response::Bounce, Response::Stop, Response::Pass].map(|response| {
        let moved = BOX.sweep((100, 50), 1.0, [((), Rect::new(50.0, -500.0, 1.0, 1000.0), response)]);
        assert_eq!(
            moved.contacts.iter().map(|contact| (contact.share, contact.normal)).collect::<Vec<_>>(),
            [(0.4, (-1, 0).into())]
        );
        (moved.rect.x, moved.rect.y)
    });
    assert_eq!(ends, [(40.0, 50.0), (-20.0, 50.0), (40.0, 20.0), (100.0, 50.0)]);
}

#[test]
fn contacts_come_in_the_order_in_which_they_happen() {
    let obstacles = [
        ("wall", 90, Response::Bounce),
        ("behind", -15, Response::Pass),
        ("coin", 40, Response::Pass),
        ("far", 95, Response::Pass),
    ];
    let moved =
        BOX.sweep((200, 0), 1.0, obstacles.map(|(name, x, response)| (name, Rect::from((x, 0, 2, 10)), response)));
    assert_eq!(moved.contacts.iter().map(|contact| contact.id).collect::<Vec<_>>(), ["coin", "wall", "behind"]);
}

#[test]
fn a_box_that_starts_inside_something_gets_out() {
    assert_eq!(BOX.sweep((30, 0), 1.0, [((), BOX.moved((5, 0)), Response::Bounce)]).rect.x, 30.0);
}

#[test]
fn nothing_escapes_a_room_with_walls_of_one_pixel() {
    for seed in seeds(40) {
        let mut rng = Rng::new(seed);
        let room = Rect::new(rng.float(-1e6..1e6), rng.float(-9.0..9.0), 100.1, 70.7);
        let walls =
            [(-1.0, -1.0, 102.1, 1.0), (-1.0, 70.7, 102.1, 1.0), (-1.0, -1.0, 1.0, 72.7), (100.1, -1.0, 1.0, 72.7)];
        let response = *rng.pick(&[Response::Slide, Response::Bounce, Response::Stop]);
        let walls = walls.map(|wall| ((), Rect::from(wall).moved(room.top_left()), response));
        let mut rect = Rect::anchored(Anchor::CENTER, room.center(), (rng.float(0.1..20.0), rng.float(0.1..20.0)));
        for _ in 0..500 {
            rect = rect.sweep(Vec2::from_angle(rng.float(0.0..360.0)) * 10_000.0, 1.0 / 60.0, walls).rect;
            assert!(room.overlaps(rect) && walls.iter().all(|(_, wall, _)| !wall.overlaps(rect)), "seed {seed}");
        }
    }
}

#[test]
fn a_slide_never_catches_on_the_seam_between_tiles() {
    let floor: Vec<_> = (0..100).rev().map(|n| ((), Rect::from((n * 10, 10, 10, 10)), Response::Slide)).collect();
    let end = (0..100).fold(BOX, |rect, _| rect.sweep((5, 5), 1.0, floor.iter().copied()).rect);
    assert_eq!(end, BOX.moved((500, 0)));
}
