//! Which on-screen buttons a game gets, and where they go.

use crate::game_loop::Playthrough;
use crate::values::{Anchor, Circle, Device, Key, Rect, Vec2};

/// Buttons are measured in units. When they lie over the picture, its shorter side is this many units.
const UNITS_A_SIDE: f64 = 14.0;

/// The middle of the four arrows, from the bottom left corner.
const CROSS: Vec2 = Vec2::new(2.9, -2.9);
const CROSS_ARM: f64 = 1.6;
const SMALL: f64 = 0.8;
const MEDIUM: f64 = 1.1;
const LARGE: f64 = 1.5;

/// Where one button of a gamepad goes.
struct Place {
    button: Key,
    corner: Anchor,
    offset: Vec2,
    radius: f64,
    /// The usual action that belongs here, whatever its keys are.
    action: Option<&'static str>,
}

const fn place(button: Key, corner: Anchor, (x, y): (f64, f64), radius: f64, action: Option<&'static str>) -> Place {
    Place { button, corner, offset: Vec2::new(x, y), radius, action }
}

/// The arrows come first. An action with no gamepad button takes the first free place that belongs to no action.
const PLACES: [Place; 14] = [
    place(Key::PadLeft, Anchor::BOTTOM_LEFT, (CROSS.x - CROSS_ARM, CROSS.y), MEDIUM, Some("left")),
    place(Key::PadRight, Anchor::BOTTOM_LEFT, (CROSS.x + CROSS_ARM, CROSS.y), MEDIUM, Some("right")),
    place(Key::PadUp, Anchor::BOTTOM_LEFT, (CROSS.x, CROSS.y - CROSS_ARM), MEDIUM, Some("up")),
    place(Key::PadDown, Anchor::BOTTOM_LEFT, (CROSS.x, CROSS.y + CROSS_ARM), MEDIUM, Some("down")),
    place(Key::PadSouth, Anchor::BOTTOM_RIGHT, (-1.9, -2.1), LARGE, None),
    place(Key::PadEast, Anchor::BOTTOM_RIGHT, (-4.7, -1.4), MEDIUM, None),
    place(Key::PadWest, Anchor::BOTTOM_RIGHT, (-4.2, -3.9), MEDIUM, None),
    place(Key::PadNorth, Anchor::BOTTOM_RIGHT, (-1.7, -4.9), MEDIUM, None),
    place(Key::PadRightShoulder, Anchor::BOTTOM_RIGHT, (-1.1, -6.9), SMALL, None),
    place(Key::PadRightTrigger, Anchor::BOTTOM_RIGHT, (-3.0, -6.9), SMALL, None),
    place(Key::PadLeftShoulder, Anchor::BOTTOM_LEFT, (1.1, -6.9), SMALL, None),
    place(Key::PadLeftTrigger, Anchor::BOTTOM_LEFT, (3.0, -6.9), SMALL, None),
    place(Key::PadStart, Anchor::TOP_RIGHT, (-1.0, 2.8), SMALL, Some("pause")),
    place(Key::PadSelect, Anchor::TOP_LEFT, (1.0, 2.8), SMALL, None),
];
const ARROWS: usize = 4;

/// The key that the button in each of [`PLACES`] presses, if there is one there.
pub(in crate::hosts) type Keys = [Option<Key>; PLACES.len()];

/// One button for each action that the game wants shown. If it has not said, that is all that it uses.
pub(in crate::hosts) fn keys_to_show(playthrough: &Playthrough) -> Keys {
    let mut keys = Keys::default();
    let effects = &playthrough.effects;
    if effects.hides_touch_buttons {
        return keys;
    }
    let mut unplaced = Vec::new();
    for (index, binding) in playthrough.simulation.memory.bindings.all().iter().enumerate() {
        let is_wanted = effects.touch_actions.is_none_or(|actions| (actions >> index) & 1 == 1);
        let Some(key) = binding.key_on(Device::Touch).filter(|&key| is_wanted && key != Key::MouseLeft) else {
            continue;
        };
        match PLACES.iter().position(|place| place.button == key) {
            Some(place) => keys[place] = Some(key),
            None => unplaced.push((binding.action, key)),
        }
    }
    for (index, place) in PLACES.iter().enumerate() {
        if effects.touch_actions.is_none() && effects.keys_asked_about & place.button.bit() != 0 {
            keys[index] = Some(place.button);
        }
    }
    for (action, key) in unplaced {
        let free = |action| (0..PLACES.len()).find(|&place| keys[place].is_none() && PLACES[place].action == action);
        if !keys.contains(&Some(key))
            && let Some(place) = free(Some(action)).or(free(None))
        {
            keys[place] = Some(key);
        }
    }
    keys
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::hosts) struct TouchButton {
    pub key: Key,
    pub circle: Circle,
    /// It is measured from this corner.
    pub corner: Anchor,
    /// Which way it points, if it is one of the arrows.
    pub arrow: Option<Vec2>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::hosts) struct Layout {
    pub buttons: Vec<TouchButton>,
    /// The middle of the arrows.
    pub cross: Vec2,
    pub unit: f64,
    /// The game's picture is fitted into this.
    pub room: Rect,
}

impl Layout {
    /// In the corners of the game's own screen, which is all that a window or a test has.
    pub fn over(screen: Rect, keys: &Keys) -> Self {
        Self::in_corners(screen, screen.w.min(screen.h) / UNITS_A_SIDE, keys)
    }

    pub(super) fn in_corners(area: Rect, unit: f64, keys: &Keys) -> Self {
        let mut buttons = Vec::new();
        for (index, place) in PLACES.iter().enumerate() {
            if let Some(key) = keys[index] {
                let circle = Circle::new(area.point(place.corner) + place.offset * unit, place.radius * unit);
                let arrow = if index < ARROWS { Some((place.offset - CROSS) / CROSS_ARM) } else { None };
                buttons.push(TouchButton { key, circle, corner: place.corner, arrow });
            }
        }
        Self { buttons, cross: area.point(Anchor::BOTTOM_LEFT) + CROSS * unit, unit, room: area }
    }
}
