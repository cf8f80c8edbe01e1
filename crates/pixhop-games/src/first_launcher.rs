//! The menu of six games. It is only for older recordings, whose keys and clicks were aimed at it.

use pixhop::prelude::*;

use crate::effects::Effects;
use crate::hud::{self, RED};

const GAMES: [&str; 6] = ["platformer", "tower", "runner", "walker", "pong", "boxes"];
const FIRST_CARD: Rect = Rect::new(16.0, 104.0, 256.0, 226.0);
const CARDS_PER_ROW: usize = 3;
const FADE_SECONDS: f64 = 0.3;
const MUSIC_FADE_SECONDS: f64 = 1.0;
/// From this revision on, the second half of a double click chooses nothing.
const REVISION_WITH_DOUBLE_CLICKS: u32 = 2;

pub struct FirstLauncher {
    menu: Menu,
    backdrops: Vec<Backdrop>,
    music: Sound,
    /// This becomes the chosen game once the menu has faded out.
    chosen: Scenes<Option<&'static str>>,
    /// It is never opened here, but sets the volumes as they were saved.
    options: PauseMenu,
    ignores_double_clicks: bool,
}

impl FirstLauncher {
    pub fn new(setup: &mut Setup) -> Result<Self> {
        setup.set_size(800, 600);
        let mut options = hud::pause_menu(setup);
        options.can_pause = false;
        Ok(Self {
            menu: Menu::new(FIRST_CARD, GAMES.len(), CARDS_PER_ROW),
            backdrops: crate::landscape(setup, "day")?,
            music: Effects::new(setup).music,
            chosen: Scenes::new(None),
            options,
            ignores_double_clicks: setup.revision() >= REVISION_WITH_DOUBLE_CLICKS,
        })
    }
}

impl Game for FirstLauncher {
    fn update(&mut self, tick: &mut Tick) {
        self.options.update(tick);
        tick.set_music(Some(self.music), MUSIC_FADE_SECONDS);
        self.chosen.update();
        if let Some(game) = *self.chosen.current() {
            tick.change_setting("game", game);
            tick.restart_on_title();
        } else if !(self.chosen.is_leaving() || self.ignores_double_clicks && tick.input.double_clicked())
            && let Some(card) = self.menu.update(tick.input)
        {
            self.chosen.fade_to(Some(GAMES[card]), FADE_SECONDS);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        for backdrop in &self.backdrops {
            canvas.draw(backdrop);
        }
        canvas.text("pixhop", (400, 48), hud::text(84, Anchor::CENTER));
        self.menu.draw(canvas, &GAMES, hud::text(36, Anchor::CENTER), RED);
        canvas.draw(&self.chosen);
    }
}
