//! Each rule and each clue is tried alone, on a map that it is for and on one that it is not for.

mod clues;
mod names;
mod rules;
mod sketch;
