//! What a game says of its level, for the notes and the picture.

use std::collections::BTreeSet;

use crate::values::{Rect, Vec2};

/// A level's extent and landmarks, from [`Solvable::chart`](super::Solvable::chart). Rectangles are in world pixels.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Chart {
    /// The whole level.
    pub area: Rect,
    /// What wins it.
    pub goals: Vec<Rect>,
    /// What should be within reach, such as coins.
    pub prizes: Vec<Rect>,
    /// What the game itself knows to be wrong with it.
    pub notes: Vec<String>,
    /// What the player may need on the way, such as keys, and what each is called.
    pub(crate) aids: Vec<(&'static str, Rect)>,
    /// Where each level lies in it, if it shows several. They are in the order of their numbers, from 1.
    pub(crate) levels: Vec<LevelInChart>,
}

#[derive(Clone, Debug)]
pub(crate) struct LevelInChart {
    pub name: String,
    pub area: Rect,
    /// Where the level's own 0, 0 is.
    pub origin: Vec2,
}

impl Chart {
    /// A level with no landmarks yet.
    pub fn new(area: impl Into<Rect>) -> Self {
        Self { area: area.into(), ..Self::default() }
    }

    /// A note that names the levels which a route goes through, and those that it leaves out.
    pub(super) fn levels_along(&self, trail: &[Whereabouts]) -> Option<String> {
        let numbers: BTreeSet<u32> = trail.iter().map(|&(number, _)| number).collect();
        let names = |is_on_the_route: bool| {
            let levels = (1..).zip(&self.levels).filter(|(number, _)| numbers.contains(number) == is_on_the_route);
            levels.map(|(_, level)| level.name.as_str()).collect::<Vec<_>>().join(", ")
        };
        let others = if numbers.len() < self.levels.len() {
            format!(", and not through {}", names(false))
        } else {
            String::new()
        };
        if self.levels.is_empty() { None } else { Some(format!("the route goes through {}{others}", names(true))) }
    }

    /// Where the middle of a rectangle of the chart is, as the level's editor counts.
    pub(super) fn place_of(&self, rect: Rect) -> String {
        let point = rect.center();
        let distance = |level: &&LevelInChart| level.area.nearest_point(point).distance(point) as i64;
        let Some(level) = self.levels.iter().min_by_key(distance) else {
            return format!("{:.0}, {:.0}", point.x, point.y);
        };
        format!("{:.0}, {:.0} in {}", point.x - level.origin.x, point.y - level.origin.y, level.name)
    }
}

/// The number of a level, and the player's box in it.
pub(crate) type Whereabouts = (u32, Rect);

/// Where each level is in a chart.
#[derive(Clone)]
pub(super) struct Placing {
    /// The number of the one that a chart with no others shows.
    level: u32,
    origins: Vec<Vec2>,
}

impl Placing {
    pub fn new(chart: &Chart, level: u32) -> Self {
        Self { level, origins: chart.levels.iter().map(|level| level.origin).collect() }
    }

    /// Where the player is in the chart, if it shows their level.
    #[inline]
    pub fn locate(&self, (level, player): Whereabouts) -> Option<Rect> {
        if self.origins.is_empty() {
            return if level == self.level { Some(player) } else { None };
        }
        Some(player.moved(*self.origins.get(level.checked_sub(1)? as usize)?))
    }

    /// The other way round: the level that a part of the chart is in, and where in that.
    pub fn whereabouts_of(&self, chart: &Chart, rect: Rect) -> Option<Whereabouts> {
        if self.origins.is_empty() {
            return Some((self.level, rect));
        }
        let distance = |level: &LevelInChart| level.area.nearest_point(rect.center()).distance(rect.center()) as i64;
        let (number, level) = (1..).zip(&chart.levels).min_by_key(|(_, level)| distance(level))?;
        Some((number, rect.moved(-level.origin)))
    }
}
