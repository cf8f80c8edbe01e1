//! Where in a level the search has been, in words and as a picture.

use std::collections::BTreeSet;

use crate::media::{Assets, Canvas, Color, Look, Pixels};
use crate::values::{Anchor, Rect, Result, Status, Vec2};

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
    fn place_of(&self, rect: Rect) -> String {
        let point = rect.center();
        let distance = |level: &&LevelInChart| level.area.nearest_point(point).distance(point) as i64;
        let Some(level) = self.levels.iter().min_by_key(distance) else {
            return format!("{:.0}, {:.0}", point.x, point.y);
        };
        format!("{:.0}, {:.0} in {}", point.x - level.origin.x, point.y - level.origin.y, level.name)
    }
}

/// The number of a level, and the player's box in it.
pub(super) type Whereabouts = (u32, Rect);

/// The cells of a level that the player's centre has been in.
pub(super) struct Coverage {
    area: Rect,
    level: u32,
    origins: Vec<Vec2>,
    player: Vec2,
    cell: f64,
    columns: usize,
    visited: Vec<bool>,
    pub cells_visited: usize,
    prizes: Vec<Rect>,
}

/// The cells reach this many times the player's size past each edge of the level.
const PLAYERS_OF_MARGIN: f64 = 2.0;
/// The player's shorter side is this many cells long, unless that would make too many cells.
const CELLS_A_PLAYER: f64 = 4.0;
const MOST_CELLS: f64 = 8e6;
const MOST_CELLS_A_SIDE: f64 = 16_000.0;

/// More missed prizes than this are summed up in one note.
const MOST_PRIZES_LISTED: usize = 3;

const ROUTE: Color = Color::hex(0xff2080);
const SHADE: Color = Color::hex(0x30ff70);
const SHADE_OPACITY: f64 = 0.35;
/// Each visited cell is shaded with a stamp of the player's size, up to this many cells a side.
const LARGEST_STAMP: u32 = 64;
/// A level is shrunk until its picture has at most this many pixels a side.
const LARGEST_PICTURE: f64 = 4096.0;
/// Lines are this share of the player's height thick, but at least this many pixels of the picture.
const PEN_SHARE: f64 = 1.0 / 8.0;
const THINNEST_PEN: f64 = 2.0;
/// The radius of the ring around the place nearest to the goal, in heights of the player.
const RING_RADIUS: f64 = 1.5;
/// The route is drawn through steps of up to about this many times the player's size.
const LONGEST_STEP: f64 = 4.0;

impl Coverage {
    pub fn new(chart: &Chart, start: &Status) -> Self {
        let player = start.player.size();
        let area = chart.area.inflated(player * (PLAYERS_OF_MARGIN * 2.0));
        let cell = (player.x.min(player.y) / CELLS_A_PLAYER)
            .max((area.w * area.h / MOST_CELLS).sqrt())
            .max(area.w.max(area.h) / MOST_CELLS_A_SIDE)
            .max(1.0);
        let columns = (area.w / cell) as usize + 1;
        let rows = (area.h / cell) as usize + 1;
        Self {
            area,
            level: start.level,
            origins: chart.levels.iter().map(|level| level.origin).collect(),
            player,
            cell,
            columns,
            visited: vec![false; columns * rows],
            cells_visited: 0,
            prizes: chart.prizes.clone(),
        }
    }

    /// Where the player is in the chart, if it shows their level.
    #[inline]
    pub fn locate(&self, (level, player): Whereabouts) -> Option<Rect> {
        if self.origins.is_empty() {
            return if level == self.level { Some(player) } else { None };
        }
        Some(player.moved(*self.origins.get(level.checked_sub(1)? as usize)?))
    }

    #[inline]
    pub fn visit(&mut self, status: &Status) {
        if let Some(player) = self.locate((status.level, status.player))
            && self.area.contains_point(player.center())
        {
            let [column, row] = self.cell_at(player.center());
            let is_visited = &mut self.visited[row * self.columns + column];
            self.cells_visited += usize::from(!*is_visited);
            *is_visited = true;
        }
    }

    #[inline]
    fn cell_at(&self, point: Vec2) -> [usize; 2] {
        ((self.area.nearest_point(point) - self.area.top_left()) / self.cell).to_array().map(|cells| cells as usize)
    }

    /// Whether the player has touched `rect`, or come within a cell of it.
    fn has_reached(&self, rect: Rect) -> bool {
        let reach = rect.inflated(self.player + Vec2::ONE * self.cell);
        let [left, top] = self.cell_at(reach.top_left());
        let [right, bottom] = self.cell_at(reach.point(Anchor::BOTTOM_RIGHT));
        (top..=bottom).any(|row| self.visited[row * self.columns..][left..=right].contains(&true))
    }

    pub fn missed_prizes(&self) -> impl Iterator<Item = Rect> {
        self.prizes.iter().copied().filter(|&prize| !self.has_reached(prize))
    }

    pub fn misses_a_prize(&self) -> bool {
        self.missed_prizes().next().is_some()
    }

    /// Where the player comes nearest to a goal that they do not reach. `by_estimate` is where the game's estimate was
    /// lowest, which is the better answer unless it may have led to something else.
    pub fn nearest_to_a_goal(&self, chart: &Chart, by_estimate: Option<Whereabouts>) -> Option<Rect> {
        let goal = chart.goals.iter().find(|&&goal| !self.has_reached(goal))?;
        if chart.aids.is_empty() && chart.levels.is_empty() {
            return self.locate(by_estimate?);
        }
        let visited = self.visited.iter().enumerate().filter(|&(_, &is_visited)| is_visited);
        let cells = visited
            .map(|(index, _)| Vec2::new((index % self.columns) as f64 + 0.5, (index / self.columns) as f64 + 0.5));
        let places = cells.map(|cell| self.area.top_left() + cell * self.cell);
        let nearest = places.min_by_key(|place| place.distance(goal.center()) as i64)?;
        Some(Rect::anchored(Anchor::CENTER, nearest, self.player))
    }

    pub fn missed_aids(&self, chart: &Chart, is_complete: bool) -> Vec<String> {
        let missed = chart.aids.iter().filter(|(_, rect)| !self.has_reached(*rect));
        missed
            .map(|(name, rect)| format!("the {name} at {} {}", chart.place_of(*rect), missed_words(is_complete)))
            .collect()
    }

    /// `is_complete` says whether the search went everywhere that it could.
    pub fn notes(&self, chart: &Chart, is_complete: bool, nearest: Option<Rect>) -> Vec<String> {
        let verb = missed_words(is_complete);
        let mut notes = chart.notes.clone();
        if let Some(player) = nearest {
            notes.push(format!("the nearest that the player gets to the goal is {}", chart.place_of(player)));
        }
        let missed: Vec<Rect> = self.missed_prizes().collect();
        if missed.len() > MOST_PRIZES_LISTED {
            let places: Vec<String> =
                missed.iter().take(MOST_PRIZES_LISTED).map(|&prize| chart.place_of(prize)).collect();
            let verb = verb.replacen("was", "were", 1);
            notes.push(format!(
                "{} of the {} collectibles {verb}, such as those at {}",
                missed.len(),
                self.prizes.len(),
                places.join("; ")
            ));
        } else {
            notes.extend(missed.iter().map(|&prize| format!("the collectible at {} {verb}", chart.place_of(prize))));
        }
        notes
    }

    /// A pixel for each cell, which is coloured wherever the player's box has been.
    fn shade(&self) -> Pixels {
        let columns = self.columns as u32;
        let rows = (self.visited.len() / self.columns) as u32;
        let width = ((self.player.x / self.cell).round() as u32).clamp(1, LARGEST_STAMP);
        let height = ((self.player.y / self.cell).round() as u32).clamp(1, LARGEST_STAMP);
        let stamp = Pixels::new(width, height, SHADE.faded(SHADE_OPACITY));
        let mut shade = Pixels::new(columns, rows, Color::TRANSPARENT);
        for row in 0..rows {
            for column in 0..columns {
                if self.visited[(row * columns + column) as usize] {
                    shade.paste(&stamp, column.saturating_sub(width / 2), row.saturating_sub(height / 2));
                }
            }
        }
        shade
    }

    pub fn picture(
        &self,
        assets: &mut Assets,
        chart: &Chart,
        trail: &[Whereabouts],
        nearest: Option<Rect>,
        draw_level: impl Fn(&mut Canvas),
    ) -> Result<Pixels> {
        let shade = assets.add_image(&self.shade());
        let zoom = (LARGEST_PICTURE / chart.area.w.max(chart.area.h)).min(1.0);
        let pen = (self.player.y * PEN_SHARE).max(THINNEST_PEN / zoom);
        assets.picture_of(chart.area, zoom, |canvas| {
            draw_level(canvas);
            canvas.upright(
                shade.texture,
                Rect::anchored(Anchor::TOP_LEFT, self.area.top_left(), shade.size() * self.cell),
                Look::PLAIN,
            );
            for &[from, to] in trail.array_windows() {
                // A portal or a goal takes the player a long way in one tick.
                if let (Some(from), Some(to)) = (self.locate(from), self.locate(to))
                    && from.inflated(from.size() * LONGEST_STEP).overlaps(to)
                {
                    canvas.line(from.center(), to.center(), pen, ROUTE);
                }
            }
            for goal in &chart.goals {
                canvas.rect_outline(goal.inflated(Vec2::ONE * pen * 2.0), pen, Color::YELLOW);
            }
            for prize in self.missed_prizes() {
                canvas.circle_outline(prize.center(), prize.w.max(prize.h), pen, Color::ORANGE);
            }
            if let Some(player) = nearest {
                canvas.rect(player, ROUTE);
                canvas.circle_outline(player.center(), player.h * RING_RADIUS, pen, ROUTE);
            }
        })
    }
}

fn missed_words(is_complete: bool) -> &'static str {
    if is_complete { "cannot be reached" } else { "was not reached, in a search that was cut short" }
}
