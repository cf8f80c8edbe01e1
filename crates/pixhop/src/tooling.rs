//! What the `pixhop` command needs and no game does. This is not part of the stable API.

pub use crate::platform::flags::FLAGS;
pub use crate::platform::has_display;
