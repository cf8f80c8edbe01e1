//! Draws a level with what a search has found in it.

use super::Coverage;
use super::chart::{Chart, Whereabouts};
use crate::media::{Assets, Canvas, Color, Look, Pixels};
use crate::values::{Anchor, Rect, Result, Vec2};

const ROUTE: Color = Color::hex(0xff2080);
const DEAD_END: Color = Color::hex(0xe01010);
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

/// What is marked on a level.
#[derive(Clone, Debug, Default)]
pub(crate) struct Marks {
    /// Where the player is on each tick of the route.
    pub trail: Vec<Whereabouts>,
    /// Where they come nearest to a goal that they do not reach.
    pub nearest: Option<Whereabouts>,
    pub dead_ends: Vec<Whereabouts>,
}

impl Marks {
    /// `locate` says where the player's box is on the canvas. Lines are at least `thinnest` wide.
    pub fn draw(&self, canvas: &mut Canvas, thinnest: f64, locate: impl Fn(Whereabouts) -> Option<Rect>) {
        let pen_for = |player: Rect| (player.h * PEN_SHARE).max(thinnest);
        for &[from, to] in self.trail.array_windows() {
            // A portal or a goal takes the player a long way in one tick.
            if let (Some(from), Some(to)) = (locate(from), locate(to))
                && from.inflated(from.size() * LONGEST_STEP).overlaps(to)
            {
                canvas.line(from.center(), to.center(), pen_for(from), ROUTE);
            }
        }
        if let Some(player) = self.nearest.and_then(&locate) {
            canvas.rect(player, ROUTE);
            canvas.circle_outline(player.center(), player.h * RING_RADIUS, pen_for(player), ROUTE);
        }
        for player in self.dead_ends.iter().filter_map(|&place| locate(place)) {
            let pen = pen_for(player);
            let radius = player.h.max(pen / PEN_SHARE);
            canvas.circle(player.center(), radius, Color::WHITE);
            canvas.circle_outline(player.center(), radius, pen, DEAD_END);
            for arm in [Vec2::new(radius, radius) / 2.0, Vec2::new(radius, -radius) / 2.0] {
                canvas.line(player.center() - arm, player.center() + arm, pen * 2.0, DEAD_END);
            }
        }
    }
}

impl Coverage {
    /// A pixel for each cell, which is coloured wherever the player's box has been.
    fn shade(&self) -> Pixels {
        let width = ((self.player.x / self.cell).round() as u32).clamp(1, LARGEST_STAMP);
        let height = ((self.player.y / self.cell).round() as u32).clamp(1, LARGEST_STAMP);
        let stamp = Pixels::new(width, height, SHADE.faded(SHADE_OPACITY));
        let mut shade = Pixels::new(self.columns as u32, self.rows() as u32, Color::TRANSPARENT);
        for row in 0..self.rows() {
            for column in 0..self.columns {
                if self.is_visited(column, row) {
                    let left = (column as u32).saturating_sub(width / 2);
                    shade.paste(&stamp, left, (row as u32).saturating_sub(height / 2));
                }
            }
        }
        shade
    }

    pub fn picture(
        &self,
        assets: &mut Assets,
        chart: &Chart,
        marks: &Marks,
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
            marks.draw(canvas, pen, |whereabouts| self.placing.locate(whereabouts));
            for goal in &chart.goals {
                canvas.rect_outline(goal.inflated(Vec2::ONE * pen * 2.0), pen, Color::YELLOW);
            }
            for prize in self.missed_prizes() {
                canvas.circle_outline(prize.center(), prize.w.max(prize.h), pen, Color::ORANGE);
            }
        })
    }
}
