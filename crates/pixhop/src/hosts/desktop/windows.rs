//! What an exported game asks of Windows itself. It is marked as needing no console, so that none opens beside it.
#![allow(unsafe_code)]

use std::ptr::null_mut;

use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole, GetConsoleProcessList};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MB_SETFOREGROUND, MessageBoxW};

/// Lets `--help` and errors be seen when the game is started from a terminal.
pub(super) fn use_the_console_of_the_parent() {
    // SAFETY: it takes no pointer. It fails and changes nothing if there is a console already, or none to use.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}

pub(super) fn has_console() -> bool {
    let mut process = 0;
    // SAFETY: there is room for the one number that it is told it may write.
    unsafe { GetConsoleProcessList(&raw mut process, 1) > 0 }
}

/// Waits until the player closes it.
pub(super) fn show_box(heading: &str, text: &str) {
    let wide = |text: &str| -> Vec<u16> { text.encode_utf16().chain([0]).collect() };
    let heading = wide(heading);
    let text = wide(text);
    // SAFETY: both strings end in a zero, and live until it returns. The box needs no window to belong to.
    unsafe { MessageBoxW(null_mut(), text.as_ptr(), heading.as_ptr(), MB_ICONERROR | MB_SETFOREGROUND) };
}
