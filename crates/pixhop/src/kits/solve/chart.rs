//! Where in a level the search has been, in words and as a picture.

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
}

impl Chart {
    /// A level with no landmarks yet.
    pub fn new(area: impl Into<Rect>) -> Self {
        Self { area: area.into(), ..Self::default() }
    }
}

/// The cells of a level that the player's centre has been in.
pub(super) struct Coverage {
    area: Rect,
    level: u32,
    player: Vec2,
    cell: f64,
    columns: usize,
    visited: Vec<bool>,
    prizes: Vec<Rect>,
}

const ROUTE: Color = Color::hex(0xff2080);

impl Coverage {
    pub fn new(chart: &Chart, start: &Status) -> Self {
        const MOST_CELLS: f64 = 8e6;
        let (player, area) = (start.player.size(), chart.area.inflated(start.player.size() * 4.0));
        let cell = (player.x.min(player.y) / 4.0)
            .max((area.w * area.h / MOST_CELLS).sqrt())
            .max(area.w.max(area.h) / 16_000.0)
            .max(1.0);
        let [columns, rows] = (area.size() / cell).to_array().map(|cells| cells as usize + 1);
        Self {
            area,
            level: start.level,
            player,
            cell,
            columns,
            visited: vec![false; columns * rows],
            prizes: chart.prizes.clone(),
        }
    }

    #[inline]
    pub fn visit(&mut self, status: &Status) {
        if status.level == self.level && self.area.contains_point(status.player.center()) {
            let [column, row] = self.cell_at(status.player.center());
            self.visited[row * self.columns + column] = true;
        }
    }

    #[inline]
    fn cell_at(&self, point: Vec2) -> [usize; 2] {
        ((self.area.nearest_point(point) - self.area.top_left()) / self.cell).to_array().map(|cells| cells as usize)
    }

    /// Whether the player has touched `rect`, or come within a cell of it.
    fn has_reached(&self, rect: Rect) -> bool {
        let reach = rect.inflated(self.player + Vec2::ONE * self.cell);
        let ([left, top], [right, bottom]) =
            (self.cell_at(reach.top_left()), self.cell_at(reach.point(Anchor::BOTTOM_RIGHT)));
        (top..=bottom).any(|row| self.visited[row * self.columns..][left..=right].contains(&true))
    }

    fn missed_prizes(&self) -> impl Iterator<Item = Rect> {
        self.prizes.iter().copied().filter(|&prize| !self.has_reached(prize))
    }

    pub fn misses_a_prize(&self) -> bool {
        self.missed_prizes().next().is_some()
    }

    /// `is_complete` says whether the search went everywhere that it could.
    pub fn notes(&self, chart: &Chart, is_complete: bool, nearest: Option<Rect>) -> Vec<String> {
        let place = |rect: Rect| format!("{:.0}, {:.0}", rect.center().x, rect.center().y);
        let verb = if is_complete { "cannot be reached" } else { "was not reached, in a search that was cut short" };
        let prizes = self.missed_prizes().map(|prize| format!("the collectible at {} {verb}", place(prize)));
        let nearest =
            nearest.map(|player| format!("the nearest that the player gets to the goal is {}", place(player)));
        chart.notes.iter().cloned().chain(nearest).chain(prizes).collect()
    }

    pub fn picture(
        &self,
        assets: &mut Assets,
        chart: &Chart,
        trail: &[Vec2],
        nearest: Option<Rect>,
        draw_level: impl Fn(&mut Canvas),
    ) -> Result<Pixels> {
        let (columns, rows) = (self.columns as u32, (self.visited.len() / self.columns) as u32);
        let [width, height] = (self.player / self.cell).to_array().map(|cells| (cells.round() as u32).clamp(1, 64));
        let (mut shade, stamp) = (
            Pixels::new(columns, rows, Color::TRANSPARENT),
            Pixels::new(width, height, Color::hex(0x30ff70).faded(0.35)),
        );
        for (cell, _) in (0u32..).zip(&self.visited).filter(|(_, visited)| **visited) {
            shade.paste(
                &stamp,
                (cell % columns).saturating_sub(width / 2),
                (cell / columns).saturating_sub(height / 2),
            );
        }
        let shade = assets.add_image(&shade);
        let zoom = (4096.0 / chart.area.w.max(chart.area.h)).min(1.0);
        let pen = (self.player.y / 8.0).max(2.0 / zoom);
        assets.picture_of(chart.area, zoom, |canvas| {
            draw_level(canvas);
            canvas.upright(
                shade.texture,
                Rect::anchored(Anchor::TOP_LEFT, self.area.top_left(), shade.size() * self.cell),
                Look::PLAIN,
            );
            trail.windows(2).for_each(|ends| canvas.line(ends[0], ends[1], pen, ROUTE));
            chart
                .goals
                .iter()
                .for_each(|&goal| canvas.rect_outline(goal.inflated(Vec2::ONE * pen * 2.0), pen, Color::YELLOW));
            self.missed_prizes()
                .for_each(|prize| canvas.circle_outline(prize.center(), prize.w.max(prize.h), pen, Color::ORANGE));
            if let Some(player) = nearest {
                canvas.rect(player, ROUTE);
                canvas.circle_outline(player.center(), player.h * 1.5, pen, ROUTE);
            }
        })
    }
}
