//! The menu of games, each with a recording of itself.

use pixhop::prelude::*;

use crate::NAMES;
use crate::effects::Effects;
use crate::hud::{self, CREAM, INK, RED};

const FIRST_CARD: Rect = Rect::new(16.0, 104.0, 256.0, 226.0);
const CARDS_PER_ROW: usize = 3;
const PREVIEW_SIZE: (u32, u32) = (224, 168);
const FADE_SECONDS: f64 = 0.3;
const MUSIC_FADE_SECONDS: f64 = 1.0;
/// The landscape drifts by as if the camera moved this many pixels a second.
const DRIFT_SPEED: f64 = 60.0;

pub struct Launcher {
    menu: Menu,
    previews: Vec<Clip>,
    backdrops: Vec<Backdrop>,
    effects: Effects,
    /// This becomes the index of the chosen game once the menu has faded out.
    chosen: Scenes<Option<usize>>,
    /// It is never opened here, but sets the volumes and the full screen as they were saved.
    options: PauseMenu,
    ignores_double_clicks: bool,
}

impl Launcher {
    pub fn new(setup: &mut Setup) -> Result<Self> {
        let mut previews = Vec::new();
        for name in NAMES {
            let sheet = setup.sheet(&format!("built-in/preview-{name}.gif"))?;
            previews.push(sheet.whole());
        }
        let mut options = hud::pause_menu(setup);
        options.can_pause = false;
        Ok(Self {
            menu: Menu::new(FIRST_CARD, NAMES.len(), CARDS_PER_ROW),
            previews,
            backdrops: crate::landscape(setup, "day")?,
            effects: Effects::new(setup),
            chosen: Scenes::new(None),
            options,
            ignores_double_clicks: setup.revision() >= crate::REVISION,
        })
    }

    fn draw_card(&self, canvas: &mut Canvas, game: usize) {
        let is_selected = game == self.menu.selected();
        let card = self.menu.rect(game).inflated((-12, -12));
        canvas.rect(card, if is_selected { RED } else { CREAM });
        canvas.rect_outline(card, 3.0, INK);

        let window = Rect::anchored(Anchor::TOP, card.point(Anchor::TOP) + Vec2::new(0.0, 10.0), PREVIEW_SIZE);
        canvas.draw(&Sprite::new(self.previews[game]).at(window.center()).animated(canvas.time()));
        canvas.rect_outline(window.inflated((4, 4)), 2.0, INK);

        let color = if is_selected { Color::WHITE } else { INK };
        let style = TextStyle::new(24).color(color).anchored(Anchor::BOTTOM);
        canvas.text(NAMES[game], card.point(Anchor::BOTTOM) - Vec2::new(0.0, 7.0), style);
    }
}

impl Game for Launcher {
    fn update(&mut self, tick: &mut Tick) {
        self.options.update(tick);
        tick.set_music(Some(self.effects.music), MUSIC_FADE_SECONDS);
        tick.show_touch_buttons(&[]);
        self.chosen.update();
        if let Some(game) = *self.chosen.current() {
            tick.change_setting("game", NAMES[game]);
            tick.restart_on_title();
        } else if !(self.chosen.is_leaving() || self.ignores_double_clicks && tick.input.double_clicked()) {
            let before = self.menu.selected();
            let choice = self.menu.update(tick.input);
            if let Some(game) = choice {
                self.chosen.fade_to(Some(game), FADE_SECONDS);
            }
            if choice.is_some() || before != self.menu.selected() {
                tick.play(self.effects.blip);
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        for backdrop in &self.backdrops {
            let x = -canvas.time() * DRIFT_SPEED * backdrop.parallax.x;
            canvas.draw(&backdrop.at((x, 0.0)));
        }
        canvas.text("pixhop", (400, 48), hud::text(84, Anchor::CENTER));
        for game in 0..NAMES.len() {
            self.draw_card(canvas, game);
        }
        let hint = match canvas.input().device() {
            Device::Touch => "Tap a game".to_owned(),
            _ => canvas.input().hint("{left} {up} {right} {down} choose    {confirm} play"),
        };
        canvas.text(hint, (400, 590), hud::text(hud::size_to_read(canvas), Anchor::BOTTOM));
        canvas.draw(&self.chosen);
    }
}
