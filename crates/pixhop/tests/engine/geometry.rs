use pixhop::prelude::*;
use serde_json::Value;

/// Every number in a value, with true as 1.
fn numbers(value: &Value) -> Vec<f64> {
    match value {
        Value::Array(items) => items.iter().flat_map(numbers).collect(),
        Value::Bool(flag) => vec![f64::from(*flag)],
        other => other.as_f64().into_iter().collect(),
    }
}

fn rects(value: &Value) -> Vec<Rect> {
    numbers(value).chunks_exact(4).map(|n| Rect::new(n[0], n[1], n[2], n[3])).collect()
}

fn anchor(name: &str) -> Anchor {
    let share = |low, high| if name.contains(low) { 0.0 } else { 0.5 + 0.5 * f64::from(name.contains(high)) };
    Anchor::new(share("left", "right"), share("top", "bottom"))
}

/// Our answer, and how far pygame's truncation can take it from that.
fn answer(case: &Value) -> (Vec<f64>, f64) {
    let (op, a, args) = (case["op"].as_str().unwrap(), rects(&case["a"])[0], numbers(&case["args"]));
    let (b, list) = (rects(&case["b"]).pop().unwrap_or_default(), rects(&case["args"]));
    let parts = |rect: Rect| vec![rect.x, rect.y, rect.w, rect.h];
    let halves = if a.w % 2.0 == 0.0 && a.h % 2.0 == 0.0 { 0.0 } else { 0.5 };
    match op {
        "colliderect" => (vec![a.overlaps(b).into()], 0.0),
        "contains" => (vec![a.contains(b).into()], 0.0),
        "collidepoint" => (vec![a.contains_point((args[0], args[1])).into()], 0.0),
        "clip" => (parts(a.intersection(b)), 0.0),
        "union" => (parts(a.union(b)), 0.0),
        "clamp" => (parts(a.clamped(b)), if a.w < b.w && a.h < b.h { 0.0 } else { 0.5 }),
        "fit" => (parts(a.fitted(b)), 1.0),
        "inflate" => (parts(a.inflated((args[0], args[1]))), 0.5),
        "collidelist" => (vec![a.hits(&list).next().map_or(-1.0, |index| index as f64)], 0.0),
        "collidelistall" => (a.hits(&list).map(|index| index as f64).collect(), 0.0),
        "clipline" => {
            // pygame clips to the last pixel inside.
            let ends = Rect { w: a.w - 1.0, h: a.h - 1.0, ..a }.clip_line((args[0], args[1]), (args[2], args[3]));
            (ends.map_or(vec![], |(from, to)| vec![from.x, from.y, to.x, to.y]), 1.31)
        }
        _ => {
            let (name, mut moved) = (&op[4..], a);
            let at = a.point(anchor(name));
            let (got, target) = match name {
                "left" | "right" | "centerx" => (vec![at.x], (args.first().copied().unwrap_or(0.0), at.y)),
                "top" | "bottom" | "centery" => (vec![at.y], (at.x, args.first().copied().unwrap_or(0.0))),
                _ => (vec![at.x, at.y], if args.is_empty() { (0.0, 0.0) } else { (args[0], args[1]) }),
            };
            moved.set_point(anchor(name), target);
            (if op.starts_with("get_") { got } else { parts(moved) }, halves)
        }
    }
}

#[test]
fn rectangles_agree_with_pygame_but_for_truncation() {
    let (mut cases, mut grazing_lines) = (0, 0);
    for line in include_str!("../oracle/rect.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let ((got, slack), expected) = (answer(&case), numbers(&case["result"]));
        cases += 1;
        if case["op"] == "clipline" && got.len() != expected.len() {
            grazing_lines += 1;
            continue;
        }
        let agrees =
            got.len() == expected.len() && got.iter().zip(&expected).all(|(a, b)| (a - b).abs() <= slack + 1e-9);
        assert!(agrees, "{line} gave {got:?}");
    }
    // Whole-number clipping hits or misses differently on exactly these.
    assert_eq!((cases, grazing_lines), (1500, 6));
}

#[test]
fn angles_go_clockwise_and_right_angles_are_exact() {
    assert_eq!(Vec2::new(3.0, 1.0).rotated(90.0), Vec2::new(-1.0, 3.0));
    assert_eq!(Vec2::from_angle(-90.0), Vec2::new(0.0, -1.0));
    assert_eq!(Vec2::new(0.0, 5.0).angle(), 90.0);
    assert_eq!(Vec2::ZERO.toward((30, 40), 5.0), Vec2::new(3.0, 4.0));
}

#[test]
fn the_random_sequence_never_changes_because_replays_depend_on_it() {
    let mut rng = Rng::new(1);
    assert_eq!([0; 4].map(|_| rng.int(0..1000)), [334, 408, 741, 338]);
}

#[test]
fn a_point_is_rounded_down_to_its_cell() {
    assert_eq!((Vec2::new(70.0, -1.0) / 32.0).floor(), Vec2::new(2.0, -1.0));
}
