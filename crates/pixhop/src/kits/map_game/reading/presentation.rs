//! A level's title, hero, hearts, music and sounds. The first level gives them to those that say nothing.

use pixhop_formats::slip_for;

use super::notes::Notes;
use super::source::Source;
use crate::kits::map_game::art::HeroArt;
use crate::kits::map_game::sounds::Sounds;
use crate::media::{Assets, Sound};
use crate::values::{Result, lower_case};

pub(in crate::kits::map_game) const MOST_HEARTS: u32 = 20;
/// The rest of a longer title is left out.
const LONGEST_TITLE: usize = 80;
const CLIPS: [&str; 9] = ["idle", "walk", "run", "jump", "fall", "climb", "slide", "hurt", "cheer"];

pub(in crate::kits::map_game) struct Presentation {
    /// It is shown on arriving.
    pub title: Option<String>,
    /// With none, the player is our rabbit.
    pub hero: Option<HeroArt>,
    pub hearts: u32,
    pub music: Option<Sound>,
    pub jump_sound: Sound,
    pub death_sound: Sound,
}

pub(super) fn of(assets: &mut Assets, own: &Source, first: &Source, ours: &Sounds, notes: &mut Notes) -> Presentation {
    if let Some(text) = own.text("hero") {
        check_hero(assets, own, text, notes);
    }
    let level_with = |name| if own.has(name) { own } else { first };
    let mut sound = |name| file_of(assets, level_with(name), name, notes, Assets::sound);
    let is_silent = level_with("music").text("music").is_some_and(|text| lower_case(text) == "none");
    Presentation {
        title: title_of(own),
        music: if is_silent { None } else { Some(sound("music").unwrap_or(ours.music)) },
        jump_sound: sound("jump_sound").unwrap_or(ours.jump),
        death_sound: sound("death_sound").unwrap_or(ours.death),
        hero: file_of(assets, level_with("hero"), "hero", notes, HeroArt::of_sheet),
        hearts: hearts_of(level_with("hearts"), notes),
    }
}

/// Warns of a sheet's image that was named in place of the sheet, and of clips whose names are nearly ours.
fn check_hero(assets: &mut Assets, source: &Source, text: &str, notes: &mut Notes) {
    let Ok(path) = source.find_file(assets, text) else { return };
    let Ok(sheet) = assets.sheet(&path) else { return };
    let without_ending = path.rsplit_once('.').map_or(path.as_str(), |(start, _)| start);
    let descriptions = ["json", "xml"].map(|ending| format!("{without_ending}.{ending}"));
    if let Some(description) = descriptions.iter().find(|&other| *other != path && assets.files.exists(other))
        && sheet.frames().count() == 1
    {
        notes.warn(source, format_args!("the hero is all of {path:?} at once; did you mean {description:?}?"));
    }
    let lacking: Vec<&str> = CLIPS.into_iter().filter(|clip| sheet.clip(clip).is_err()).collect();
    for name in sheet.clip_names().filter(|name| CLIPS.iter().all(|clip| !clip.eq_ignore_ascii_case(name))) {
        let longer_form =
            lacking.iter().copied().find(|&clip| lower_case(name).starts_with(clip) && name.ends_with("ing"));
        if let Some(right) = longer_form.or(slip_for(name, lacking.iter().copied())) {
            notes.warn(source, format_args!("the hero's clip {name:?} is not used; did you mean {right:?}?"));
        }
    }
}

/// Loads the file that a property of a level names. Another game may use the name in its own way, so a fault is
/// only a warning.
fn file_of<T>(
    assets: &mut Assets,
    source: &Source,
    name: &str,
    notes: &mut Notes,
    load: impl FnOnce(&mut Assets, &str) -> Result<T>,
) -> Option<T> {
    match source.find_file(assets, source.text(name)?).and_then(|path| load(assets, &path)) {
        Ok(loaded) => Some(loaded),
        Err(error) => {
            notes.warn(source, format_args!("the property {name:?} is left out: {error}"));
            None
        }
    }
}

pub(super) fn title_of(source: &Source) -> Option<String> {
    let letters = source.text("title")?.chars().take(LONGEST_TITLE);
    Some(letters.map(|letter| if letter.is_control() { ' ' } else { letter }).collect())
}

fn hearts_of(source: &Source, notes: &mut Notes) -> u32 {
    if !source.has("hearts") {
        return 1;
    }
    match source.level.properties().number("hearts") {
        Some(hearts) if hearts.fract() == 0.0 && (1.0..=f64::from(MOST_HEARTS)).contains(&hearts) => hearts as u32,
        _ => {
            notes.warn(source, format_args!("the property \"hearts\" must be a whole number from 1 to {MOST_HEARTS}"));
            1
        }
    }
}
