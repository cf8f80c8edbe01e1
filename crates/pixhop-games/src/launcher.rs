//! The menu of games, each with a recording of itself.

use pixhop::prelude::*;

use crate::NAMES;
use crate::effects::Effects;
use crate::hud::{self, CREAM, INK, RED};

pub struct Launcher {
    menu: Menu,
    previews: Vec<Clip>,
    backdrops: Vec<Backdrop>,
    effects: Effects,
    chosen: Scenes<Option<usize>>,
    volume: f64,
}

impl Launcher {
    pub fn new(setup: &mut Setup) -> Result<Self> {
        let previews = NAMES
            .iter()
            .map(|name| Ok(setup.sheet(&format!("built-in/preview-{name}.gif"))?.whole()))
            .collect::<Result<_>>()?;
        Ok(Self {
            menu: Menu::new((16, 104, 256, 226), NAMES.len(), 3),
            previews,
            backdrops: crate::landscape(setup, "day")?,
            effects: Effects::new(setup),
            chosen: Scenes::new(None),
            volume: setup.saved("volume").unwrap_or(100.0) / 100.0,
        })
    }
}

impl Game for Launcher {
    fn update(&mut self, tick: &mut Tick) {
        tick.set_volume(self.volume);
        tick.set_music(Some(self.effects.music), 1.0);
        self.chosen.update();
        if let Some(game) = *self.chosen.current() {
            tick.change_setting("game", NAMES[game]);
            tick.restart_on_title();
        } else if !self.chosen.is_leaving() {
            let (before, choice) = (self.menu.selected(), self.menu.update(tick.input));
            choice.into_iter().for_each(|game| self.chosen.fade_to(Some(game), 0.3));
            if choice.is_some() || before != self.menu.selected() {
                tick.play(self.effects.blip);
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.backdrops
            .iter()
            .for_each(|backdrop| canvas.draw(&backdrop.at((-canvas.time() * 60.0 * backdrop.parallax.x, 0.0))));
        canvas.text("pixhop", (400, 48), hud::text(84, Anchor::CENTER));
        for (item, (name, &preview)) in NAMES.iter().zip(&self.previews).enumerate() {
            let (card, is_selected) = (self.menu.rect(item).inflated((-12, -12)), item == self.menu.selected());
            canvas.rect(card, if is_selected { RED } else { CREAM });
            canvas.rect_outline(card, 3.0, INK);
            let window = Rect::anchored(Anchor::TOP, card.point(Anchor::TOP) + Vec2::new(0.0, 10.0), (224, 168));
            canvas.draw(&Sprite::new(preview).at(window.center()).animated(canvas.time()));
            canvas.rect_outline(window.inflated((4, 4)), 2.0, INK);
            let label = TextStyle::new(24).color(if is_selected { Color::WHITE } else { INK }).anchored(Anchor::BOTTOM);
            canvas.text(name, card.point(Anchor::BOTTOM) - Vec2::new(0.0, 7.0), label);
        }
        canvas.text("← ↑ → ↓ choose    Return play", (400, 590), hud::text(24, Anchor::BOTTOM));
        canvas.draw(&self.chosen);
    }
}
