//! The menu of games, each with a recording of itself, and then a card for the options.

use pixhop::prelude::*;

use crate::NAMES;
use crate::effects::Effects;
use crate::hud::{self, CREAM, GOLD, INK, RED, TEAL};

/// What each of the games is, in the order of their names, and then what the last card is for.
const DESCRIPTIONS: [&str; NAMES.len() + 1] = [
    "Go underground after the Beetle King. An adventure of about twenty minutes.",
    "Run, jump and gather coins through five levels.",
    "Climb from ledge to ledge, as high as you can.",
    "Outrun a swarm of beetles. Coins hold them back.",
    "Pull every carrot in the garden before night falls.",
    "First to 11, against the computer or a friend.",
    "Fill the screen with ten thousand sprites.",
    "Turn the music and the effects up or down, or fill the screen.",
];
const OPTIONS_CARD: usize = NAMES.len();
/// The name in the save of the game that was chosen last.
const LAST_GAME: &str = "last_game";

// Lengths are in pixels.
const FIRST_CARD: Rect = Rect::new(4.0, 92.0, 250.0, 224.0);
const CARDS_PER_ROW: usize = 4;
const GAP_BETWEEN_CARDS: f64 = 10.0;
const PREVIEW_SIZE: (u32, u32) = (224, 168);
const CARD_MARGIN: f64 = 8.0;
const VOLUME_BAR_SIZE: Vec2 = Vec2::new(184.0, 16.0);
const FULL_VOLUME: f64 = 100.0;

const FADE_SECONDS: f64 = 0.3;
const MUSIC_FADE_SECONDS: f64 = 1.0;
/// The landscape drifts by as if the camera moved this many pixels a second.
const DRIFT_SPEED: f64 = 60.0;
/// The landscape is smaller than the screen, so it is seen this much larger.
const LANDSCAPE_ZOOM: f64 = 1.05;

pub struct Launcher {
    menu: Menu,
    previews: Vec<Clip>,
    backdrops: Vec<Backdrop>,
    effects: Effects,
    /// This becomes the chosen game once the menu has faded out.
    chosen: Scenes<Option<&'static str>>,
    options: PauseMenu,
}

impl Launcher {
    pub fn new(setup: &mut Setup) -> Result<Self> {
        let mut menu = Menu::new(FIRST_CARD, DESCRIPTIONS.len(), CARDS_PER_ROW);
        let mut previews = Vec::new();
        for (card, name) in NAMES.into_iter().enumerate() {
            previews.push(setup.sheet(&format!("built-in/preview-{name}.gif"))?.whole());
            if setup.saved(LAST_GAME) == Some(name.to_owned()) {
                menu.select(card);
            }
        }
        // Each game has its own controls.
        let mut options = hud::pause_menu(setup).with_actions(&[]);
        options.can_pause = false;
        Ok(Self {
            menu,
            previews,
            backdrops: crate::landscape(setup, "day")?,
            effects: Effects::new(setup),
            chosen: Scenes::new(None),
            options,
        })
    }

    fn choose(&mut self, tick: &mut Tick) {
        let before = self.menu.selected();
        let mut choice = self.menu.update(tick.input);
        if tick.input.pressed(Key::Space) {
            choice = Some(self.menu.selected());
        }
        match choice {
            Some(OPTIONS_CARD) => self.options.open_options(),
            Some(card) => self.chosen.fade_to(Some(NAMES[card]), FADE_SECONDS),
            None => {}
        }
        if choice.is_some() || before != self.menu.selected() {
            tick.play(self.effects.blip);
        }
    }

    fn draw_card(&self, canvas: &mut Canvas, index: usize) {
        let is_selected = index == self.menu.selected();
        let card = self.menu.rect(index).inflated(Vec2::ONE * -GAP_BETWEEN_CARDS);
        canvas.rect(card, if is_selected { RED } else { CREAM });
        canvas.rect_outline(card, 3.0, INK);

        let window = Rect::anchored(Anchor::TOP, card.point(Anchor::TOP) + Vec2::new(0.0, CARD_MARGIN), PREVIEW_SIZE);
        match self.previews.get(index) {
            Some(&preview) => canvas.draw(&Sprite::new(preview).at(window.center()).animated(canvas.time())),
            None => self.draw_volumes(canvas, window),
        }
        canvas.rect_outline(window.inflated((4, 4)), 2.0, INK);

        let style = TextStyle::new(24).color(if is_selected { Color::WHITE } else { INK }).anchored(Anchor::BOTTOM);
        let name = NAMES.get(index).unwrap_or(&"sound and options");
        canvas.text(name, card.point(Anchor::BOTTOM) - Vec2::new(0.0, CARD_MARGIN), style);
    }

    fn draw_volumes(&self, canvas: &mut Canvas, window: Rect) {
        canvas.rect(window, INK);
        let volumes = [("Music", self.options.music_volume, 0.33), ("Effects", self.options.effects_volume, 0.75)];
        for (name, volume, share_of_height) in volumes {
            let bar = Rect::anchored(Anchor::CENTER, window.point(Anchor::new(0.5, share_of_height)), VOLUME_BAR_SIZE);
            canvas.text(name, bar.top_left() - Vec2::new(0.0, 4.0), hud::text(24, Anchor::BOTTOM_LEFT));
            canvas.rect(Rect { w: bar.w * f64::from(volume) / FULL_VOLUME, ..bar }, TEAL);
            canvas.rect_outline(bar, 2.0, CREAM);
        }
    }
}

impl Game for Launcher {
    fn update(&mut self, tick: &mut Tick) {
        tick.set_music(Some(self.effects.music), MUSIC_FADE_SECONDS);
        tick.show_touch_buttons(&[]);
        self.chosen.update();
        if self.options.update(tick) {
            return;
        }
        if let Some(game) = *self.chosen.current() {
            tick.save(LAST_GAME, game);
            tick.change_setting("game", game);
            // The level that one game was told to start in means nothing to another.
            tick.change_setting("level", 1);
            tick.restart_on_title();
        } else if !self.chosen.is_leaving() && !tick.input.double_clicked() {
            self.choose(tick);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let screen = canvas.screen();
        let mut camera = Camera::new(screen);
        camera.zoom = LANDSCAPE_ZOOM;
        camera.center = screen.center() / LANDSCAPE_ZOOM;
        canvas.view(&camera, |canvas| {
            for backdrop in &self.backdrops {
                let mut drifting = backdrop.at((-canvas.time() * DRIFT_SPEED * backdrop.parallax.x, 0.0));
                drifting.parallax = Vec2::ONE;
                canvas.draw(&drifting);
            }
        });
        canvas.text("pixhop", (screen.center().x, 44.0), hud::text(84, Anchor::CENTER));
        for card in 0..DESCRIPTIONS.len() {
            self.draw_card(canvas, card);
        }
        let footer = Rect::between((0.0, self.menu.rect(OPTIONS_CARD).bottom() + CARD_MARGIN), screen.size());
        canvas.rect(footer, INK.faded(0.8));
        let hint = match canvas.input().device() {
            Device::Touch => "Tap a game".to_owned(),
            _ => canvas.input().hint("{left} {up} {right} {down} choose    {confirm} play"),
        };
        let style = hud::text(24, Anchor::CENTER);
        canvas.text(DESCRIPTIONS[self.menu.selected()], footer.point(Anchor::new(0.5, 0.3)), style.color(GOLD));
        canvas.text(hint, footer.point(Anchor::new(0.5, 0.7)), style);
        canvas.draw(&self.options);
        canvas.draw(&self.chosen);
    }
}
