//! How a game goes from one tick to the next: its simulation, its effects, and what is recorded and saved of it.

pub mod app;
mod assets_at_hand;
mod bookmark;
mod effects;
pub mod game;
mod lines;
mod new_fields;
mod pace;
mod playthrough;
mod replay;
mod save_changes;
mod saved_keys;
mod saves;
mod setup;
mod simulation;
mod storing;
mod tick;
mod tick_input;
mod tick_sound;

pub(crate) use app::App;
pub(crate) use assets_at_hand::{AssetsAtHand, take_turn};
pub(crate) use bookmark::Bookmark;
pub(crate) use effects::{Effects, Typing};
pub(crate) use game::{Game, Setup, Tick};
pub(crate) use lines::numbered_lines;
pub(crate) use pace::Pace;
pub(crate) use playthrough::Playthrough;
pub(crate) use replay::{MOST_TICKS, Place, Playback, Recording, Replay};
pub(crate) use save_changes::{Keep, SaveChanges, read_number};
pub(crate) use saves::{Saves, Unreadable};
pub(crate) use setup::Start;
pub(crate) use simulation::{Asked, ImageRequests, Memory, Simulation};
