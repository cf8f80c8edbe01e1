use pixhop::prelude::*;

use crate::support::{scene, seeds};

#[test]
fn a_group_behaves_like_an_ordered_list_under_random_use() {
    for seed in seeds(20) {
        let (mut rng, mut group) = (Rng::new(seed), Group::new());
        let (mut model, mut every_id) = (Vec::<(Id, i32, bool)>::new(), vec![Group::new().add(0)]);
        for value in 0..600 {
            let id = *rng.pick(&every_id[every_id.len().saturating_sub(30)..]);
            let place = model.iter().position(|member| member.0 == id);
            match rng.int(0..8) {
                0..3 => {
                    every_id.push(group.add(value));
                    model.push((every_id[every_id.len() - 1], value, false));
                }
                3 | 4 => assert_eq!(group.kill(id), place.map(|place| model.remove(place).1)),
                5 => {
                    group.tag(id, "marked");
                    place.into_iter().for_each(|place| model[place].2 = true);
                }
                6 => {
                    group.bring_to_front(id);
                    place.into_iter().for_each(|place| model[place..].rotate_left(1));
                }
                _ => {
                    group.send_to_back(id);
                    place.into_iter().for_each(|place| model[..=place].rotate_right(1));
                }
            }
            assert!(
                group.ids().map(|id| (id, group[id])).eq(model.iter().map(|member| (member.0, member.1))),
                "seed {seed}"
            );
            let marked = model.iter().filter(|member| member.2).map(|member| member.0);
            assert_eq!(group.tagged("marked").len(), marked.clone().count());
            assert!(group.tagged("marked").ids().eq(marked));
        }
    }
}

#[test]
fn members_can_be_killed_and_added_in_mid_iteration() {
    let mut group: Group<i32> = (0..5).collect();
    let (ids, mut visited) = (group.ids().collect::<Vec<_>>(), vec![]);
    group.each(|group, id| {
        visited.push(group[id]);
        if id == ids[1] {
            group.kill(ids[1]);
            group.kill(ids[3]);
            group.add(9);
        }
    });
    assert_eq!((visited, group.iter().copied().collect::<Vec<_>>()), (vec![0, 1, 2, 4], vec![0, 2, 4, 9]));
}

#[test]
fn tag_only_keeps_a_single_member() {
    let mut group = Group::new();
    let (first, second) = (group.add('a'), group.add('b'));
    group.tag_only(first, "target");
    group.tag_only(second, "target");
    group.tagged_mut("target").for_each(|letter| *letter = 'B');
    assert_eq!((group.tags(first).count(), group.tagged("target").iter().collect::<String>()), (0, "B".into()));
}

#[test]
fn drawing_goes_by_layer_then_height_then_order() {
    let block = |y, color| Sprite::block((20, 20), color).at((0, y));
    let members = [block(5, Color::RED), block(3, Color::GREEN), block(1, Color::BLUE)];
    let mut run = scene((1, 1), |_| Group::from_iter(members), |group, canvas| canvas.draw(group));
    assert_eq!(run.screenshot().get(0, 0), Color::BLUE);
    run.game.state.iter_mut().nth(1).unwrap().layer = 1;
    assert_eq!(run.screenshot().get(0, 0), Color::GREEN);
    run.game.state = run.game.state.clone().sorted_by_y();
    assert_eq!(run.screenshot().get(0, 0), Color::GREEN);
    run.game.state.kill_if(|sprite| sprite.layer != 0);
    assert_eq!(run.screenshot().get(0, 0), Color::RED);
}

#[test]
fn only_what_changed_is_repainted() {
    let boxes = |_: &mut Setup| {
        (0..400).map(|n| Sprite::block((8, 8), Color::RED).at((4 + n % 20 * 16, 4 + n / 20 * 16))).collect::<Group>()
    };
    let mut run = scene((320, 320), boxes, |group, canvas| canvas.draw(group));
    assert_eq!(
        [pixhop::tooling::repainted_pixels(&mut run), pixhop::tooling::repainted_pixels(&mut run)],
        [320 * 320, 0]
    );
    let ids: Vec<Id> = run.game.state.ids().collect();
    run.game.state[ids[7]].position.x += 1.0;
    run.game.state.kill(ids[100]);
    run.game.state.bring_to_front(ids[200]);
    assert_eq!(pixhop::tooling::repainted_pixels(&mut run), 4 * 64);
}
