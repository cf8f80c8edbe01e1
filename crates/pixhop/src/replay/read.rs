//! Reads a replay's text.

use std::str::FromStr;

use pixhop_formats::unknown_name;

use super::{MOST_TICKS, Replay, VERSION};
use crate::input::Event;
use crate::{Error, Key, Result};

const KEYWORDS: [&str; 7] = ["game", "seed", "start", "set", "saved", "check", "end"];

impl Replay {
    /// `actions` are the game's. If it has a name, a replay of another game is refused.
    pub fn parse(text: &str, game: Option<&str>, actions: &[&str]) -> Result<Self> {
        let lines = numbered_lines(text);
        let mut lines = lines
            .map(|(number, line)| (number, line.trim()))
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let (number, header) = lines.next().ok_or_else(|| Error::new("the replay is empty"))?;
        check_header(header).map_err(|error| error.at(format_args!("line {number}")))?;
        let (mut replay, mut end) = (Self::default(), None);
        for (number, line) in lines {
            let outcome = match end {
                Some(_) => Err(Error::new("only comments may follow the `end` line")),
                None => replay.parse_line(line, game, actions).map(|found| end = found),
            };
            outcome.map_err(|error| error.at(format_args!("line {number}")))?;
        }
        replay.end = end
            .ok_or_else(|| Error::new("the last line must be `end` and the number of ticks to run, as in `end 600`"))?;
        Ok(replay)
    }

    /// Returns the number of ticks if this is the `end` line.
    fn parse_line(&mut self, line: &str, game: Option<&str>, actions: &[&str]) -> Result<Option<u64>> {
        let words: Vec<&str> = line.split_whitespace().take_while(|word| !word.starts_with('#')).collect();
        match (words[0].to_lowercase().as_str(), &words[1..]) {
            ("game", [name]) => match game {
                Some(game) if !game.eq_ignore_ascii_case(name) => {
                    return Err(Error::new(format!("this is a replay of {name}, not of {game}")));
                }
                _ => self.game = Some((*name).to_owned()),
            },
            ("seed", [seed]) => self.start.seed = number(seed, "the seed")?,
            ("start", [place]) if place.eq_ignore_ascii_case("title") => self.start.on_title = true,
            ("start", [place]) if place.eq_ignore_ascii_case("play") => self.start.on_title = false,
            (keyword @ ("set" | "saved"), [name, _, ..]) => {
                let value = line[words[0].len()..].trim_start()[name.len()..].trim_start();
                let entry = [(name.to_lowercase(), unquote(value))];
                if keyword == "set" { self.start.settings.extend(entry) } else { self.start.saves.0.extend(entry) }
            }
            ("check", [first, sums]) => self.parse_checksums(first, sums)?,
            ("end", [ticks]) => return self.tick(ticks).map(Some),
            (keyword, _) if KEYWORDS.contains(&keyword) => {
                return Err(Error::new(format!("expected a line like `{}`", example(keyword))));
            }
            (keyword, _) if keyword.starts_with(char::is_alphabetic) => {
                return Err(unknown_name("kind of line", words[0], KEYWORDS));
            }
            (_, changes) => {
                let tick = self.tick(words[0])?;
                if changes.is_empty() {
                    return Err(Error::new("expected a change after the tick, as in `30 +jump`"));
                }
                for change in changes {
                    self.events.push((tick, event(change, actions)?));
                }
            }
        }
        Ok(None)
    }

    fn tick(&self, word: &str) -> Result<u64> {
        match (number(word, "a number of ticks")?, self.events.last()) {
            (tick, _) if tick > MOST_TICKS => Err(Error::new(format!("tick {tick} is past the limit of {MOST_TICKS}"))),
            (tick, Some(&(last, _))) if tick < last => {
                Err(Error::new(format!("tick {tick} comes after tick {last}; put the lines in order")))
            }
            (tick, _) => Ok(tick),
        }
    }

    fn parse_checksums(&mut self, first: &str, sums: &str) -> Result<()> {
        let next = self.checksums.len() + 1;
        if number::<usize>(first, "the first tick checked")? != next {
            return Err(Error::new(format!("expected the checksums from tick {next} on")));
        }
        for at in (0..sums.len()).step_by(4) {
            let sum = sums.get(at..at + 4).and_then(|digits| u16::from_str_radix(digits, 16).ok());
            self.checksums.push(sum.ok_or_else(|| Error::new("a checksum is not four hexadecimal digits"))?);
        }
        Ok(())
    }
}

fn example(keyword: &str) -> &str {
    match keyword {
        "game" => "game platformer",
        "seed" => "seed 7",
        "start" => "start title",
        "set" => "set level 2",
        "saved" => "saved best 120",
        "check" => "check 1 03fa9c1e",
        _ => "end 600",
    }
}

fn check_header(line: &str) -> Result<()> {
    match line.to_lowercase().split_whitespace().take(2).collect::<Vec<_>>()[..] {
        ["pixhop-replay", version] => match number(version, "the version")? {
            1..=VERSION => Ok(()),
            version => Err(Error::new(format!(
                "this is version {version} of the format, and this pixhop reads up to {VERSION}"
            ))),
        },
        _ => Err(Error::new(format!("a replay starts with `pixhop-replay {VERSION}`"))),
    }
}

fn number<T: FromStr>(word: &str, what: &str) -> Result<T> {
    word.parse().map_err(|_| Error::new(format!("{what} must be a whole number, not {word:?}")))
}

fn event(word: &str, actions: &[&str]) -> Result<Event> {
    let lower = word.to_lowercase();
    if let Some((x, y)) = lower.strip_prefix("pointer:").and_then(|place| place.split_once(',')) {
        return Ok(Event::Pointer(number(x, "the pointer's x")?, number(y, "the pointer's y")?));
    }
    for (pad, prefix) in (0..).zip(["stick1:", "stick2:"]) {
        if let Some((x, y)) = lower.strip_prefix(prefix).and_then(|tilt| tilt.split_once(',')) {
            let hundredths =
                |word| number::<i8>(word, "a stick's tilt, from -100 to 100,").map(|tilt| tilt.clamp(-100, 100));
            return Ok(Event::Stick(pad, [hundredths(x)?, hundredths(y)?]));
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
    let action = exact.or_else(|| actions.iter().position(|action| action.to_lowercase() == name));
    action.map(|action| Event::Action(action as u8, down)).ok_or_else(|| unknown_name("action", &word[1..], actions))
}

/// Undoes `write::quote`.
pub(crate) fn unquote(value: &str) -> String {
    let Some(inside) = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else {
        return value.split(" #").next().unwrap_or(value).trim_end().to_owned();
    };
    inside.split(r"\\").map(|part| part.replace(r"\n", "\n").replace(r"\r", "\r")).collect::<Vec<_>>().join(r"\")
}

/// The lines from 1, whether they end in LF, CRLF or CR.
pub(crate) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.split_inclusive('\n').flat_map(|line| line.trim_end_matches(['\r', '\n']).split('\r')))
}
