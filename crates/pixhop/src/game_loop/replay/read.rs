//! Reads a replay's text.

use std::str::FromStr;

use pixhop_formats::unknown_name;
use pixhop_raster::MAX_SIDE;

use super::{FIRST_VERSION, Found, MOST_TICKS, Replay, VERSION};
use crate::game_loop::lines::{numbered_lines, unquote};
use crate::game_loop::setup::FIRST_REVISION;
use crate::values::input::STICKS;
use crate::values::{Device, Error, Event, Key, Result, Rules, lower_case};

const KEYWORDS: [&str; 9] = ["game", "revision", "seed", "start", "set", "saved", "found", "check", "end"];
const DIGITS_A_CHECKSUM: usize = 4;

/// The game that a replay is read for.
pub(crate) struct Reader<'a> {
    /// If it has one, a replay of another game is refused.
    pub name: Option<&'a str>,
    pub revision: u32,
    pub actions: &'a [&'a str],
}

/// What the lines so far have said.
#[derive(Default)]
struct Draft {
    replay: Replay,
    revision: Option<u32>,
    has_ended: bool,
}

impl Reader<'_> {
    pub fn parse(&self, text: &str) -> Result<Replay> {
        let mut lines = numbered_lines(text)
            .map(|(number, line)| (number, line.trim()))
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let (number, header) = lines.next().ok_or_else(|| Error::new("the replay is empty"))?;
        let version = parse_header(header).map_err(|error| error.at(format_args!("line {number}")))?;
        let mut draft = Draft::default();
        for (number, line) in lines {
            self.parse_line(line, &mut draft).map_err(|error| error.at(format_args!("line {number}")))?;
        }
        if !draft.has_ended {
            return Err(Error::new("the last line must be `end` and the number of ticks to run, as in `end 600`"));
        }
        let mut replay = draft.replay;
        let is_written_by_hand = replay.checksums.is_empty();
        let unsaid_revision = if is_written_by_hand { self.revision } else { FIRST_REVISION };
        replay.start.revision = draft.revision.unwrap_or(unsaid_revision);
        if version == FIRST_VERSION && !is_written_by_hand {
            replay.start.rules = Rules::FirstRelease;
        }
        Ok(replay)
    }

    fn parse_line(&self, line: &str, draft: &mut Draft) -> Result<()> {
        if draft.has_ended {
            return Err(Error::new("only comments may follow the `end` line"));
        }
        let replay = &mut draft.replay;
        let mut words: Vec<&str> = line.split_whitespace().collect();
        let keyword = words[0].to_ascii_lowercase();
        // A name in a save may start with `#`.
        let before_comments = match keyword.as_str() {
            "set" | "saved" => 2,
            "found" => 3,
            _ => 1,
        };
        words.truncate(
            (before_comments..words.len()).find(|&index| words[index].starts_with('#')).unwrap_or(words.len()),
        );
        match (keyword.as_str(), &words[1..]) {
            ("game", [name]) => {
                if let Some(game) = self.name
                    && !game.eq_ignore_ascii_case(name)
                {
                    return Err(Error::new(format!("this is a replay of {name}, not of {game}")));
                }
                replay.game = Some((*name).to_owned());
            }
            ("revision", [revision]) => draft.revision = Some(self.parse_revision(revision)?),
            ("seed", [seed]) => replay.start.seed = number(seed, "the seed")?,
            ("start", [place]) if place.eq_ignore_ascii_case("title") => replay.start.on_title = true,
            ("start", [place]) if place.eq_ignore_ascii_case("play") => replay.start.on_title = false,
            (keyword @ ("set" | "saved"), [name, _, ..]) => {
                let value = value_after(line, &words[..2]);
                if keyword == "set" {
                    replay.start.settings.push((lower_case(name), value));
                } else {
                    replay.start.saves.0.insert(lower_case(name), value);
                }
            }
            ("found", [tick, name, _, ..]) => {
                let tick = parse_tick(tick, replay.found.last().map(|found| found.tick))?;
                replay.found.push(Found { tick, name: lower_case(name), value: value_after(line, &words[..3]) });
            }
            ("check", [first, sums]) => replay.parse_checksums(first, sums)?,
            ("end", [ticks]) => {
                replay.end = parse_tick(ticks, replay.last_event_tick())?;
                draft.has_ended = true;
            }
            (keyword, _) if KEYWORDS.contains(&keyword) => {
                return Err(Error::new(format!("expected a line like `{}`", example(keyword))));
            }
            (keyword, _) if keyword.starts_with(char::is_alphabetic) => {
                return Err(unknown_name("kind of line", words[0], KEYWORDS));
            }
            (_, changes) => {
                let tick = parse_tick(words[0], replay.last_event_tick())? as u32;
                if changes.is_empty() {
                    return Err(Error::new("expected a change after the tick, as in `30 +jump`"));
                }
                for change in changes {
                    match change.split_once(':') {
                        Some((kind, text)) if kind.eq_ignore_ascii_case("type") => {
                            replay.events.extend(text.chars().map(|letter| (tick, Event::Typed(letter))));
                        }
                        _ => replay.events.push((tick, event(change, self.actions)?)),
                    }
                }
            }
        }
        Ok(())
    }

    fn parse_revision(&self, word: &str) -> Result<u32> {
        let revision = number(word, "the revision")?;
        if revision < FIRST_REVISION {
            return Err(Error::new(format!("revisions are counted from {FIRST_REVISION}")));
        }
        if revision > self.revision {
            let today = self.revision;
            return Err(Error::new(format!(
                "this needs revision {revision} of the game, which is at revision {today}"
            )));
        }
        Ok(revision)
    }
}

impl Replay {
    fn last_event_tick(&self) -> Option<u64> {
        self.events.last().map(|&(tick, _)| tick.into())
    }

    fn parse_checksums(&mut self, first: &str, sums: &str) -> Result<()> {
        let next = self.checksums.len() + 1;
        if number::<usize>(first, "the first tick checked")? != next {
            return Err(Error::new(format!("expected the checksums from tick {next} on")));
        }
        for at in (0..sums.len()).step_by(DIGITS_A_CHECKSUM) {
            let sum = sums.get(at..at + DIGITS_A_CHECKSUM).and_then(|digits| u16::from_str_radix(digits, 16).ok());
            self.checksums.push(sum.ok_or_else(|| Error::new("a checksum is not four hexadecimal digits"))?);
        }
        Ok(())
    }
}

/// A tick that is not before that of the last line of its kind.
fn parse_tick(word: &str, last: Option<u64>) -> Result<u64> {
    let tick = number(word, "a number of ticks")?;
    if tick > MOST_TICKS {
        return Err(Error::new(format!("tick {tick} is past the limit of {MOST_TICKS}")));
    }
    if let Some(last) = last
        && tick < last
    {
        return Err(Error::new(format!("tick {tick} comes after tick {last}; put the lines in order")));
    }
    Ok(tick)
}

/// The value that is the rest of a line, which starts with these words.
fn value_after(line: &str, words: &[&str]) -> String {
    let mut rest = line;
    for word in words {
        rest = rest[word.len()..].trim_start();
    }
    unquote(rest)
}

fn example(keyword: &str) -> &str {
    match keyword {
        "game" => "game platformer",
        "revision" => "revision 2",
        "seed" => "seed 7",
        "start" => "start title",
        "set" => "set level 2",
        "saved" => "saved best 120",
        "found" => "found 300 best 120",
        "check" => "check 1 03fa9c1e",
        _ => "end 600",
    }
}

fn parse_header(line: &str) -> Result<u32> {
    match line.to_ascii_lowercase().split_whitespace().take(2).collect::<Vec<_>>()[..] {
        ["pixhop-replay", version] => match number(version, "the version")? {
            version @ FIRST_VERSION..=VERSION => Ok(version),
            version => Err(Error::new(format!(
                "this is version {version} of the format, and this pixhop reads up to {VERSION}"
            ))),
        },
        _ => Err(Error::new(format!("a replay starts with `pixhop-replay {FIRST_VERSION}`"))),
    }
}

fn number<T: FromStr>(word: &str, what: &str) -> Result<T> {
    word.parse().map_err(|_| Error::new(format!("{what} must be a whole number, not {word:?}")))
}

fn event(word: &str, actions: &[&str]) -> Result<Event> {
    let lower = lower_case(word);
    if let Some((x, y)) = lower.strip_prefix("pointer:").and_then(|place| place.split_once(',')) {
        return Ok(Event::Pointer(number(x, "the pointer's x")?, number(y, "the pointer's y")?));
    }
    if let Some((width, height)) = lower.strip_prefix("screen:").and_then(|size| size.split_once(',')) {
        let size = [number(width, "the screen's width")?, number(height, "the screen's height")?];
        if size.iter().any(|side| !(1..=MAX_SIDE).contains(side)) {
            return Err(Error::new(format!("a side of the screen is from 1 to {MAX_SIDE} pixels")));
        }
        return Ok(Event::Screen(size));
    }
    if let Some(code) = lower.strip_prefix("type_code:") {
        let letter = char::from_u32(number(code, "a letter's code")?);
        return letter.map(Event::Typed).ok_or_else(|| Error::new(format!("no letter has the code {code}")));
    }
    if let Some((kind, pair)) = word.split_once(':')
        && kind.eq_ignore_ascii_case("printed")
    {
        let (key, letter) = Key::with_print(pair).ok_or_else(|| Error::new("expected a change like `printed:W=Z`"))?;
        return Ok(Event::Printed(key, letter));
    }
    if lower == "display:full" || lower == "display:window" {
        return Ok(Event::FullScreen(lower == "display:full"));
    }
    if let Some(name) = lower.strip_prefix("using:") {
        let device = Device::ALL.into_iter().find(|device| device.word() == name);
        return device.map(Event::Device).ok_or_else(|| unknown_name("device", name, Device::ALL.map(Device::word)));
    }
    for stick in STICKS {
        if let Some((x, y)) = lower.strip_prefix(stick.prefix()).and_then(|tilt| tilt.split_once(',')) {
            let hundredths =
                |word| number::<i8>(word, "a stick's tilt, from -100 to 100,").map(|tilt| tilt.clamp(-100, 100));
            return Ok(Event::Stick(stick, [hundredths(x)?, hundredths(y)?]));
        }
    }
    let Some(name) = lower.strip_prefix(['+', '-']) else {
        return Err(Error::new(format!("{word:?} needs + in front to press it, or - to release it")));
    };
    let down = word.starts_with('+');
    if let Some(name) = name.strip_prefix("key:") {
        return Key::named(name)
            .map(|key| Event::Key(key, down))
            .ok_or_else(|| unknown_name("key", name, Key::all().map(Key::name)));
    }
    let exact = actions.iter().position(|action| **action == word[1..]);
    let action = exact.or_else(|| actions.iter().position(|action| lower_case(action) == name));
    if action.is_none()
        && let Some(key) = Key::named(name)
    {
        let (sign, key) = (&word[..1], key.name());
        return Err(Error::new(format!("no action is called {:?}; for the key, write {sign}key:{key}", &word[1..])));
    }
    action.map(|action| Event::Action(action as u8, down)).ok_or_else(|| unknown_name("action", &word[1..], actions))
}
