//! Draws a screen of widgets.

use super::form::{KNOB_WIDTH, TOGGLE_WIDTH};
use super::layout::Layout;
use super::widget::{Kind, List, Widget};
use super::{Sizes, Skin, Theme, Ui};
use crate::media::{Canvas, Color, Draw, TextStyle};
use crate::values::{Anchor, DT, Rect, Vec2};

/// The caret is seen for this share of each second.
const CARET_SHOWN: f64 = 0.6;
/// The thumb of a scroll bar is at least this share of the bar.
const SHORTEST_THUMB: f64 = 0.1;
/// A switch that is off, a scroll bar and a widget that cannot be used have this opacity.
const FAINT: f64 = 0.5;

impl Draw for Ui {
    fn draw(&self, canvas: &mut Canvas) {
        if self.shown_on == 0 || self.shown_on != canvas.tick {
            return;
        }
        let theme = &self.theme;
        let screen = &self.screen;
        let Layout { sizes, panel, heading, heading_size, view, most_scroll, .. } = screen.layout;
        let style = theme.style(sizes);
        canvas.clear(theme.backdrop);
        theme.panel.draw(canvas, panel, sizes.dot);
        let heading_style = style.resized(heading_size).color(theme.accent).wrapped(heading.w).anchored(Anchor::TOP);
        canvas.text(&screen.title, heading.point(Anchor::TOP), heading_style);
        canvas.within(view, |canvas| {
            for (index, widget) in screen.widgets.iter().enumerate() {
                let is_selected = index == screen.selected && widget.can_be_selected();
                let style = style.color(if is_selected { theme.selected_text } else { theme.text });
                if widget.rect.overlaps(view) {
                    let tint = Color::WHITE.faded(if widget.is_enabled { 1.0 } else { FAINT });
                    let is_rich = screen.is_rich;
                    canvas.tinted(tint, |canvas| {
                        Brush { canvas, theme, sizes, style, is_rich }.widget(widget, is_selected)
                    });
                }
            }
        });
        let bar = Rect::new(view.right() + sizes.gap, view.y, sizes.gap, view.h);
        scroll_bar(canvas, bar, screen.scroll, most_scroll, theme.text);
        if let Some((note, is_warning)) = &screen.note {
            let whole = canvas.screen();
            let style = style.wrapped(whole.w - 2.0 * sizes.padding).anchored(Anchor::CENTER);
            let size = canvas.measure(note, style) + Vec2::new(2.0 * sizes.padding, sizes.gap);
            let rect = Rect::anchored(Anchor::BOTTOM, whole.point(Anchor::BOTTOM), size);
            theme.well.draw(canvas, rect, sizes.dot);
            canvas.text(note, rect.center(), style.color(if *is_warning { theme.warning } else { theme.text }));
        }
    }
}

/// `scroll` and `most_scroll` are in pixels. With nothing to scroll there is no bar.
fn scroll_bar(canvas: &mut Canvas, bar: Rect, scroll: f64, most_scroll: f64, color: Color) {
    if most_scroll > 0.0 {
        let height = bar.h * (bar.h / (bar.h + most_scroll)).max(SHORTEST_THUMB);
        canvas.rect((bar.x, bar.y + (bar.h - height) * scroll / most_scroll, bar.w, height), color.faded(FAINT));
    }
}

struct Brush<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    theme: &'a Theme,
    sizes: Sizes,
    style: TextStyle,
    is_rich: bool,
}

impl Brush<'_, '_> {
    fn widget(&mut self, widget: &Widget, is_selected: bool) {
        let Widget { rect, control, .. } = *widget;
        let Sizes { line, dot, padding, .. } = self.sizes;
        let inside = rect.inflated((-2.0 * padding, 0.0));
        match &widget.kind {
            Kind::Text => return self.label(&widget.label, rect, Anchor::CENTER),
            Kind::List(list) => return self.list(list, rect, is_selected),
            _ => self.skin(if is_selected { self.theme.selected } else { self.theme.widget }, rect),
        }
        if let Kind::Button = widget.kind {
            return self.label(&widget.label, inside, Anchor::CENTER);
        }
        self.label(&widget.label, Rect { w: inside.w - control.w - padding, ..inside }, Anchor::LEFT);
        let strip = centered(control, line);
        match &widget.kind {
            &Kind::Toggle(is_on) => {
                let well = centered(Rect { w: TOGGLE_WIDTH * line, ..control }, line - 2.0 * dot);
                let slot = well.inflated((-2.0 * dot, -2.0 * dot));
                let side = if is_on { Anchor::RIGHT } else { Anchor::LEFT };
                let color = if is_on { self.theme.accent } else { self.theme.text.faded(FAINT) };
                self.skin(self.theme.well, well);
                self.skin(Skin::Flat(color, color), Rect::anchored(side, slot.point(side), (slot.h, slot.h)));
            }
            &Kind::Slider { value, share, .. } => {
                let track = centered(widget.track(KNOB_WIDTH * line), padding);
                let filled = Rect { w: (track.w * share).round(), ..track };
                let knob =
                    Rect::anchored(Anchor::CENTER, filled.point(Anchor::RIGHT), (KNOB_WIDTH * line, line - 2.0 * dot));
                self.skin(self.theme.well, track.inflated((2.0 * dot, 0.0)));
                self.canvas.rect(filled.inflated((0.0, -2.0 * dot)), self.theme.accent);
                self.skin(Skin::Flat(self.theme.text, self.theme.text), knob);
                self.canvas.text(value, strip.point(Anchor::RIGHT), self.style.anchored(Anchor::RIGHT));
            }
            Kind::Choice(shown) => {
                self.clipped_text(shown, strip.inflated((-line, 0.0)), self.style);
                arrow(self.canvas, strip.point(Anchor::LEFT) + (padding, 0.0), -1.0, dot, self.theme.accent);
                arrow(self.canvas, strip.point(Anchor::RIGHT) - (padding, 0.0), 1.0, dot, self.theme.accent);
            }
            Kind::Field { text, caret } => self.field(widget, text, *caret),
            Kind::Keys { names, is_waiting, has_clash } => {
                let color = if *has_clash && !is_waiting { self.theme.warning } else { self.theme.accent };
                self.skin(self.theme.well, strip);
                self.clipped_text(names, strip, self.style.color(color));
            }
            Kind::Text | Kind::Button | Kind::List(_) => {}
        }
    }

    fn field(&mut self, widget: &Widget, text: &str, caret: Option<f64>) {
        let Sizes { line, dot, .. } = self.sizes;
        let well = centered(widget.control, line);
        let x = widget.text_start(self.sizes);
        let (style, accent) = (self.style.color(self.theme.text), self.theme.accent);
        self.skin(self.theme.well, well);
        self.canvas.within(well.inflated((-2.0 * dot, 0.0)), |canvas| {
            canvas.text(text, (x, well.y), style);
            if let Some(caret) = caret.filter(|_| (canvas.tick as f64 * DT).fract() < CARET_SHOWN) {
                canvas.rect((x + caret, well.y + dot, dot, line - 2.0 * dot), accent);
            }
        });
    }

    fn list(&mut self, list: &List, rect: Rect, is_selected: bool) {
        let Sizes { row, dot, padding, gap, .. } = self.sizes;
        let most_scroll = list.count.saturating_sub(list.rows) as f64 * row;
        let width = if most_scroll > 0.0 { rect.w - padding } else { rect.w };
        let theme = self.theme;
        self.skin(theme.well, rect);
        self.canvas.within(rect, |canvas| {
            for (index, entry) in (list.first..).zip(&list.entries) {
                let slot = Rect::new(rect.x, rect.y + ((index as f64 - list.scroll) * row).round(), width, row);
                let mut style = self.style.color(theme.text).anchored(Anchor::LEFT);
                if index == list.selected {
                    if is_selected { theme.selected } else { theme.widget }.draw(canvas, slot, dot);
                    style = self.style.anchored(Anchor::LEFT);
                }
                let inside = slot.inflated((-2.0 * padding, 0.0));
                canvas.within(inside, |canvas| canvas.text(entry, inside.point(Anchor::LEFT), style));
            }
        });
        let bar = Rect::new(rect.right() - gap - dot, rect.y + dot, gap, rect.h - 2.0 * dot);
        scroll_bar(self.canvas, bar, list.scroll * row, most_scroll, theme.text);
    }

    fn skin(&mut self, skin: Skin, rect: Rect) {
        skin.draw(self.canvas, rect, self.sizes.dot);
    }

    fn label(&mut self, text: &str, rect: Rect, anchor: Anchor) {
        let style = self.style.wrapped(rect.w).anchored(anchor);
        if self.is_rich {
            self.canvas.rich_text(text, rect.point(anchor), style);
        } else {
            self.canvas.text(text, rect.point(anchor), style);
        }
    }

    fn clipped_text(&mut self, text: &str, rect: Rect, style: TextStyle) {
        self.canvas.within(rect, |canvas| canvas.text(text, rect.center(), style.anchored(Anchor::CENTER)));
    }
}

/// A strip of this height across the middle of a rectangle, on whole pixels.
fn centered(rect: Rect, height: f64) -> Rect {
    Rect { y: rect.y + ((rect.h - height) / 2.0).floor(), h: height, ..rect }
}

/// A small triangle of dots, since a game's own font may have no arrows. `way` is -1 for left and 1 for right.
fn arrow(canvas: &mut Canvas, base: Vec2, way: f64, dot: f64, color: Color) {
    const COLUMNS: u32 = 4;
    for column in 0..COLUMNS {
        let middle = base + Vec2::new(way * f64::from(column) * dot, 0.0);
        canvas.rect(Rect::anchored(Anchor::CENTER, middle, (dot, f64::from(COLUMNS - column) * 2.0 * dot)), color);
    }
}
