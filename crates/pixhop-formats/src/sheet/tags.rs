//! The tags and slices in Aseprite's JSON.
//!
//! They count the frames of the sprite. The list may hold fewer, as when empty frames are ignored or only one tag is
//! exported, and then only the frames' names tell which is which.

use super::{Clip, Direction, Frame, Sheet, Slice, SliceKey};
use crate::document::Node;
use crate::{Reader, Result, unknown_name};

struct Tag<'a> {
    name: &'a str,
    from: usize,
    to: usize,
    direction: Direction,
    repeats: u32,
}

impl Tag<'_> {
    fn length(&self) -> usize {
        (self.to + 1).saturating_sub(self.from)
    }
}

pub(super) fn add(reader: &mut Reader, path: &str, meta: &Node, sheet: &mut Sheet) -> Result<()> {
    let mut tags = Vec::new();
    for tag in meta.nodes(&["frameTags"]) {
        tags.push(Tag {
            name: tag.text("name").unwrap_or(""),
            from: tag.required_whole("from")? as usize,
            to: tag.required_whole("to")? as usize,
            direction: direction(tag)?,
            repeats: tag.whole("repeat")?.unwrap_or(0),
        });
    }
    let count = sheet.frames.len();
    // These say which frame of the sprite each one in the list is. They only ever go up.
    let mut numbers: Vec<usize> = (0..count).collect();
    if !reader.is_first_release
        && let Some(named) = numbers_in_names(reader, path, &sheet.frames, &tags)
    {
        numbers = named;
    } else if let Some(tag) = only_exported_tag(&tags, count) {
        reader.warn(path, format_args!("the frames seem to be only those of the tag {:?}", tag.name));
        numbers = (tag.from..=tag.to).collect();
    }
    let index_of = |number: usize| numbers.partition_point(|&other| other < number);

    let is_split = !reader.is_first_release && sheet.frames.iter().any(|frame| frame.name.contains(" #"));
    for tag in &tags {
        let mut frames = if is_split { frames_named_after(tag, &sheet.frames) } else { Vec::new() };
        if frames.is_empty() {
            frames = (index_of(tag.from)..index_of(tag.to + 1)).collect();
        }
        if frames.len() != tag.length() || frames.is_empty() {
            let Tag { name, from, to, .. } = tag;
            let found = frames.len();
            reader
                .warn(path, format_args!("tag {name:?} goes from frame {from} to {to}, and {found} of those are here"));
        }
        if !frames.is_empty() {
            sheet.add_clip(Clip::from_tag(tag.name, frames, tag.direction, tag.repeats))?;
        }
    }
    for slice in meta.nodes(&["slices"]) {
        let mut keys = Vec::new();
        for key in slice.nodes(&["keys"]) {
            let Some(rect) = rect(key, "bounds")? else { continue };
            let frame = index_of(key.whole("frame")?.unwrap_or(0) as usize);
            let pivot = key.node("pivot").map(|pivot| pivot.pair(["x", "y"], 0.0)).transpose()?;
            keys.push(SliceKey::new(frame, rect, self::rect(key, "center")?, pivot));
        }
        if !keys.is_empty() {
            sheet.slices.push(Slice { name: slice.text("name").unwrap_or("").to_owned(), keys });
        }
    }
    Ok(())
}

/// The numbers in names such as `hero 2.aseprite`, if they show that frames were left out.
fn numbers_in_names(reader: &mut Reader, path: &str, frames: &[Frame], tags: &[Tag]) -> Option<Vec<usize>> {
    let mut numbers: Vec<usize> = Vec::new();
    for frame in frames {
        let up_to_the_number = frame.name.trim_end_matches(|letter: char| !letter.is_ascii_digit());
        let number = up_to_the_number.rsplit(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()?;
        // Numbers that start again count something else, such as the frames of each tag or layer.
        if numbers.last().is_some_and(|&last| last >= number) {
            return None;
        }
        numbers.push(number);
    }
    let first = *numbers.first()?;
    let last = *numbers.last()?;
    let has_gaps = last - first >= numbers.len();
    // Names can be told to count from 1, and then the tags fit the list as it is.
    let fits_the_list = tags.iter().all(|tag| tag.to < numbers.len());
    let starts_too_early = tags.iter().any(|tag| tag.from < first);
    let is_whole = !has_gaps && (first == 0 || fits_the_list && (first == 1 || starts_too_early));
    if is_whole && first == 1 && !starts_too_early && !tags.is_empty() {
        reader.warn(path, "the frames' names start at 1; its tags are read as if no empty first frame was left out");
    }
    let is_out_of_reach = !tags.is_empty() && tags.iter().all(|tag| tag.to < first);
    if is_whole || is_out_of_reach { None } else { Some(numbers) }
}

/// Aseprite lists every tag, even where it exports only one. That one is known if no other is as long as the list.
fn only_exported_tag<'a>(tags: &'a [Tag<'a>], count: usize) -> Option<&'a Tag<'a>> {
    let is_cut_short = tags.iter().any(|tag| tag.to >= count);
    let as_long: Vec<&Tag> = tags.iter().filter(|tag| tag.length() == count).collect();
    match as_long[..] {
        [only] if is_cut_short => Some(only),
        _ => None,
    }
}

/// A sheet that is split by tags has names such as `hero #walk 0.aseprite`.
fn frames_named_after(tag: &Tag, frames: &[Frame]) -> Vec<usize> {
    let mut indices = Vec::new();
    for (index, frame) in frames.iter().enumerate() {
        if let Some((_, after_the_mark)) = frame.name.split_once(" #")
            && let Some(rest) = after_the_mark.strip_prefix(tag.name)
            && let Some(ending) = rest.strip_prefix([' ', '.'])
            && (rest.starts_with('.') || ending.starts_with(|letter: char| letter.is_ascii_digit()))
            && indices.len() < tag.length()
        {
            indices.push(index);
        }
    }
    indices
}

fn direction(tag: &Node) -> Result<Direction> {
    match tag.word("direction").as_str() {
        "" | "forward" => Ok(Direction { is_backward: false, is_ping_pong: false }),
        "reverse" => Ok(Direction { is_backward: true, is_ping_pong: false }),
        "pingpong" => Ok(Direction { is_backward: false, is_ping_pong: true }),
        "pingpong_reverse" => Ok(Direction { is_backward: true, is_ping_pong: true }),
        other => Err(unknown_name("direction", other, ["forward", "reverse", "pingpong", "pingpong_reverse"])),
    }
}

fn rect(key: &Node, name: &str) -> Result<Option<[f64; 4]>> {
    let Some(node) = key.node(name) else { return Ok(None) };
    let [x, y] = node.pair(["x", "y"], 0.0)?;
    let [width, height] = node.pair(["w", "h"], 0.0)?;
    Ok(Some([x, y, width, height]))
}
