//! Moves a rectangle past others without ever skipping one, however fast it goes.

use std::ops::Range;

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
/// Obstacles are looked at up to this many pixels beyond the reach of a move, to allow for rounding.
const SPARE_PIXELS: f64 = 1.0;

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
        let reach = self.inflated((sweep.velocity * seconds).map(|length| 2.0 * (length.abs() + SPARE_PIXELS)));
        let mut near = Vec::new();
        for (id, rect, response) in obstacles {
            if rect.overlaps(reach) {
                near.push(Obstacle { id, rect, response });
            }
        }
        let mut done = 0.0;
        for _ in 0..MOST_TURNS {
            let start = sweep.rect;
            let motion = sweep.velocity * seconds * (1.0 - done);
            let mut meetings = meetings_in_order(start, motion, &near);
            // This turn ends at the first obstacle that cannot be passed.
            let mut free_share = 1.0;
            let blocker = meetings.iter().position(|meeting| near[meeting.obstacle].response != Response::Pass);
            if let Some(blocker) = blocker {
                free_share = meetings[blocker].share;
                meetings.truncate(blocker + 1);
            }
            sweep.rect = start.moved(motion * free_share);
            for obstacle in &near {
                if obstacle.response != Response::Pass && !obstacle.rect.overlaps(start) {
                    sweep.rect = kept_out(sweep.rect, start, obstacle.rect);
                }
            }
            for Meeting { obstacle, share, normal, .. } in meetings {
                let obstacle = &mut near[obstacle];
                let rect = if obstacle.response == Response::Pass { start.moved(motion * share) } else { sweep.rect };
                sweep.contacts.push(Contact { id: obstacle.id, normal, rect, share: done + (1.0 - done) * share });
                let into = normal * sweep.velocity.dot(normal);
                match obstacle.response {
                    Response::Slide => sweep.velocity -= into,
                    Response::Bounce => sweep.velocity -= into * 2.0,
                    Response::Stop => sweep.velocity = Vec2::ZERO,
                    // It is emptied, so that it is reported only once.
                    Response::Pass => obstacle.rect = Rect::default(),
                }
            }
            if blocker.is_none() {
                break;
            }
            done += (1.0 - done) * free_share;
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

struct Obstacle<K> {
    id: K,
    rect: Rect,
    response: Response,
}

#[derive(Clone, Copy)]
struct Meeting {
    /// The index of the obstacle that was met.
    obstacle: usize,
    share: f64,
    normal: Vec2,
    is_corner: bool,
}

fn meetings_in_order<K>(rect: Rect, motion: Vec2, obstacles: &[Obstacle<K>]) -> Vec<Meeting> {
    let mut meetings = Vec::new();
    for (index, obstacle) in obstacles.iter().enumerate() {
        let Some(meeting) = meeting(rect, motion, obstacle.rect, index) else { continue };
        let starts_inside = meeting.normal == Vec2::ZERO;
        if !starts_inside || obstacle.response == Response::Pass {
            meetings.push(meeting);
        }
    }
    // A side comes before a corner, or the seam between two tiles would stop a slide along them.
    meetings.sort_by(|a, b| a.share.total_cmp(&b.share).then(a.is_corner.cmp(&b.is_corner)));
    meetings
}

fn meeting(rect: Rect, motion: Vec2, other: Rect, obstacle: usize) -> Option<Meeting> {
    let (enter_x, leave_x) = overlap(rect.x..rect.right(), other.x..other.right(), motion.x)?;
    let (enter_y, leave_y) = overlap(rect.y..rect.bottom(), other.y..other.bottom(), motion.y)?;
    let enter = enter_x.max(enter_y);
    let leave = leave_x.min(leave_y);
    let meets = enter < leave && enter < 1.0 && leave > 0.0 && !other.is_empty();
    if !meets {
        return None;
    }
    let normal = if enter < 0.0 {
        Vec2::ZERO
    } else if enter_x > enter_y {
        Vec2::new(-motion.x.signum(), 0.0)
    } else {
        Vec2::new(0.0, -motion.y.signum())
    };
    Some(Meeting { obstacle, share: enter.max(0.0).abs(), normal, is_corner: enter_x == enter_y })
}

/// The shares of a step between which a moving span overlaps a fixed one, along one axis.
fn overlap(moving: Range<f64>, fixed: Range<f64>, step: f64) -> Option<(f64, f64)> {
    if step == 0.0 {
        let always_overlaps = moving.start < fixed.end && fixed.start < moving.end;
        return if always_overlaps { Some((f64::NEG_INFINITY, f64::INFINITY)) } else { None };
    }
    let at_start = (fixed.start - moving.end) / step;
    let at_end = (fixed.end - moving.start) / step;
    if step > 0.0 { Some((at_start, at_end)) } else { Some((at_end, at_start)) }
}

/// Undoes the last bit of rounding, if that has put `rect`, coming from `start`, inside `solid`.
fn kept_out(rect: Rect, start: Rect, solid: Rect) -> Rect {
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
    let mut nearest = rect;
    let mut least_distance = f64::INFINITY;
    for (came_from_there, corner) in ways_out {
        let distance = corner.distance(rect.top_left());
        if came_from_there && distance < least_distance {
            least_distance = distance;
            nearest = Rect::new(corner.x, corner.y, rect.w, rect.h);
        }
    }
    nearest
}
