//! Moves a rectangle past others without ever skipping one, however fast it goes.

use crate::game_loop::Tick;
use crate::things::{Group, Id, Member, Shape, Sprite};
use crate::values::{Rect, Vec2};

/// What a moving rectangle does when it meets an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Response {
    /// Goes on along its side.
    Slide,
    /// Goes on, reflected.
    Bounce,
    /// Ends the move there.
    Stop,
    /// Goes through, and reports it.
    Pass,
}

/// One meeting during a [`Sweep`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact<K> {
    /// Which obstacle it was.
    pub id: K,
    /// Points out of the obstacle's side that was met. Zero if the move began inside it.
    pub normal: Vec2,
    /// Where the moving rectangle was.
    pub rect: Rect,
    /// The share of the move that was done, from 0 to 1.
    pub share: f64,
}

/// The outcome of [`Rect::sweep`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sweep<K> {
    /// Where the rectangle ended.
    pub rect: Rect,
    /// What its velocity has become, in pixels a second.
    pub velocity: Vec2,
    /// What it met, in order.
    pub contacts: Vec<Contact<K>>,
}

/// A rectangle wedged between two things that it bounces off would never finish.
const MOST_TURNS: usize = 64;

impl Rect {
    /// Moves at `velocity` for `seconds` among obstacles, each given as an id of your choice, a rectangle and a
    /// response. It can always move out of an obstacle that it starts inside.
    ///
    /// ```
    /// # use pixhop::prelude::*;
    /// let wall = ("wall", Rect::new(100.0, 0.0, 1.0, 50.0), Response::Bounce);
    /// let moved = Rect::new(0.0, 0.0, 10.0, 10.0).sweep((120, 0), 1.0, [wall]);
    /// assert_eq!((moved.rect.x, moved.velocity.x, moved.contacts[0].id), (60.0, -120.0, "wall"));
    /// ```
    pub fn sweep<K: Copy>(
        self,
        velocity: impl Into<Vec2>,
        seconds: f64,
        obstacles: impl IntoIterator<Item = (K, Rect, Response)>,
    ) -> Sweep<K> {
        let mut sweep = Sweep { rect: self, velocity: velocity.into(), contacts: Vec::new() };
        let reach = self.inflated((sweep.velocity * seconds).map(|length| 2.0 * length.abs() + 2.0));
        let mut obstacles: Vec<_> = obstacles.into_iter().filter(|(_, rect, _)| rect.overlaps(reach)).collect();
        let mut time = 0.0;
        for _ in 0..MOST_TURNS {
            let (start, motion) = (sweep.rect, sweep.velocity * seconds * (1.0 - time));
            let meet = |(index, &(_, rect, response)): (usize, &(K, Rect, Response))| {
                Some((index, meeting(start, motion, rect)?))
                    .filter(|(_, met)| met.normal != Vec2::ZERO || response == Response::Pass)
            };
            let mut meetings: Vec<_> = obstacles.iter().enumerate().filter_map(meet).collect();
            // A side before a corner, or the seam between two tiles would stop a slide along them.
            meetings.sort_by(|(_, a), (_, b)| a.share.total_cmp(&b.share).then(a.is_corner.cmp(&b.is_corner)));
            let blocking = meetings.iter().position(|&(index, _)| obstacles[index].2 != Response::Pass);
            meetings.truncate(blocking.map_or(usize::MAX, |position| position + 1));
            sweep.rect = start.moved(motion * blocking.map_or(1.0, |position| meetings[position].1.share));
            for &(_, solid, _) in
                obstacles.iter().filter(|(_, rect, response)| *response != Response::Pass && !rect.overlaps(start))
            {
                sweep.rect = kept_out(sweep.rect, start, solid);
            }
            for &(index, Meeting { share, normal, .. }) in &meetings {
                let (id, _, response) = obstacles[index];
                let rect = if response == Response::Pass { start.moved(motion * share) } else { sweep.rect };
                sweep.contacts.push(Contact { id, normal, rect, share: time + (1.0 - time) * share });
                let into = normal * sweep.velocity.dot(normal);
                match response {
                    Response::Slide => sweep.velocity -= into,
                    Response::Bounce => sweep.velocity -= into * 2.0,
                    Response::Stop => sweep.velocity = Vec2::ZERO,
                    // Emptied, so that it is reported once.
                    Response::Pass => obstacles[index].1 = Rect::default(),
                }
            }
            let Some(position) = blocking else { break };
            time += (1.0 - time) * meetings[position].1.share;
        }
        sweep
    }
}

impl Sprite {
    /// Takes one tick as [`Sprite::update`] does, but bounces off the members of a group, and returns those that it
    /// met. It never skips one. Hitboxes count as their upright rectangles.
    pub fn update_bouncing<T: Member>(&mut self, tick: &Tick, obstacles: &Group<T>) -> Vec<Contact<Id>> {
        let bounds = |sprite: &Sprite| Shape::from(sprite).bounds;
        let obstacles = obstacles.placed().map(|(_, id, member)| (id, bounds(member.sprite()), Response::Bounce));
        let start = bounds(self);
        let sweep = start.sweep(self.velocity, tick.dt(), obstacles);
        self.position += sweep.rect.top_left() - start.top_left();
        self.velocity = sweep.velocity;
        self.animate_one_tick();
        sweep.contacts
    }
}

#[derive(Clone, Copy)]
struct Meeting {
    share: f64,
    normal: Vec2,
    is_corner: bool,
}

fn meeting(rect: Rect, motion: Vec2, other: Rect) -> Option<Meeting> {
    // The shares of the motion between which the two overlap along one axis.
    let overlap = |start: f64, end: f64, low: f64, high: f64, step: f64| match step {
        0.0 => (start < high && low < end).then_some((f64::NEG_INFINITY, f64::INFINITY)),
        _ if step > 0.0 => Some(((low - end) / step, (high - start) / step)),
        _ => Some(((high - start) / step, (low - end) / step)),
    };
    let (enter_x, leave_x) = overlap(rect.x, rect.right(), other.x, other.right(), motion.x)?;
    let (enter_y, leave_y) = overlap(rect.y, rect.bottom(), other.y, other.bottom(), motion.y)?;
    let (enter, leave) = (enter_x.max(enter_y), leave_x.min(leave_y));
    let normal = match enter_x > enter_y {
        _ if enter < 0.0 => Vec2::ZERO,
        true => Vec2::new(-motion.x.signum(), 0.0),
        false => Vec2::new(0.0, -motion.y.signum()),
    };
    let meets = enter < leave && enter < 1.0 && leave > 0.0 && !other.is_empty();
    meets.then_some(Meeting { share: enter.max(0.0).abs(), normal, is_corner: enter_x == enter_y })
}

/// Undoes the last bit of rounding, if that has put `rect`, coming from `start`, inside `solid`.
fn kept_out(mut rect: Rect, start: Rect, solid: Rect) -> Rect {
    if !rect.overlaps(solid) {
        return rect;
    }
    let before = |edge: f64, length: f64| {
        let at = edge - length;
        if at + length > edge { at.next_down() } else { at }
    };
    let ways_out = [
        (start.right() <= solid.x, Vec2::new(before(solid.x, rect.w), rect.y)),
        (start.x >= solid.right(), Vec2::new(solid.right(), rect.y)),
        (start.bottom() <= solid.y, Vec2::new(rect.x, before(solid.y, rect.h))),
        (start.y >= solid.bottom(), Vec2::new(rect.x, solid.bottom())),
    ];
    let corners = ways_out.into_iter().filter_map(|(came_from_there, corner)| came_from_there.then_some(corner));
    if let Some(corner) = corners.min_by(|a, b| a.distance(rect.top_left()).total_cmp(&b.distance(rect.top_left()))) {
        (rect.x, rect.y) = (corner.x, corner.y);
    }
    rect
}
