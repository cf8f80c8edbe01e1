//! Reads the text of a dialogue.

use std::sync::Arc;

use pixhop_formats::unknown_name;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::game_loop::numbered_lines;
use crate::media::Assets;
use crate::things::Object;
use crate::values::{Error, Result, lower_case};

const MOST_BYTES: usize = 1_000_000;
const MOST_CHOICES: usize = 20;
/// What is before a colon is a speaker only if it has up to this many letters.
const MOST_LETTERS_IN_A_NAME: usize = 32;
/// The first is the usual one. The others are arrows only if the name of a part follows, since they may be just words.
const ARROWS: [&str; 4] = ["->", "-->", "=>", "→"];
/// A jump to this ends the dialogue.
const END: &str = "end";

/// What is said and asked in a conversation, for a [`DialogueBox`](super::DialogueBox). Clones share it.
///
/// | A line like | Is |
/// |---|---|
/// | `Owl: Who goes there?` | Something that is said. It is [rich text](crate::Canvas::rich_text), and needs no speaker |
/// | `> I am lost. -> lost` | A choice, under what it answers. With no arrow, it goes on after the choices |
/// | `= lost` | The start of a part. The dialogue ends where the part before it does |
/// | `-> lost`, `-> end` | A jump to a part, or to the end. It may also end a line that is said |
/// | `! give key` | Words for the game, which [`DialogueBox::update`](super::DialogueBox::update) returns |
/// | `# a note` | Left out. A `\` before a line has it said just as it is |
#[derive(Clone, Debug)]
pub struct Dialogue(pub(super) Arc<Script>);

#[derive(Debug, Default)]
pub(super) struct Script {
    pub steps: Vec<Step>,
    /// The first step of each part, by its name in lower case.
    parts: FxHashMap<String, usize>,
}

#[derive(Debug)]
pub(super) enum Step {
    Say { speaker: String, words: String, choices: Vec<Choice> },
    Tell(String),
    Jump(usize),
}

#[derive(Debug)]
pub(super) struct Choice {
    pub words: String,
    pub next: usize,
}

/// A jump or a choice that names a part, which may come later.
struct Link<'a> {
    line: usize,
    step: usize,
    choice: usize,
    part: &'a str,
}

/// What the lines so far have said.
#[derive(Default)]
struct Reading<'a> {
    script: Script,
    links: Vec<Link<'a>>,
    /// Those of all of the parts.
    names: FxHashSet<String>,
    /// How far in the last line starts, if that was a choice.
    indent_of_a_choice: Option<usize>,
}

impl Dialogue {
    /// Reads one from its text.
    pub fn new(text: &str) -> Result<Self> {
        if text.len() > MOST_BYTES {
            return Err(Error::new(format!("a dialogue can be up to {MOST_BYTES} bytes long")));
        }
        let lines = || numbered_lines(text.trim_start_matches('\u{feff}'));
        let mut reading = Reading::default();
        reading.names.extend(lines().filter_map(|(_, line)| part_name(line.trim())));
        reading.names.insert(END.to_owned());
        for (number, line) in lines() {
            reading.add(line, number).map_err(|error| error.at(format_args!("line {number}")))?;
        }
        let Reading { mut script, links, .. } = reading;
        for link in &links {
            let next = script.find(link.part).map_err(|error| error.at(format_args!("line {}", link.line)))?;
            match &mut script.steps[link.step] {
                Step::Say { choices, .. } => choices[link.choice].next = next,
                step => *step = Step::Jump(next),
            }
        }
        script.check_jumps(&links)?;
        Ok(Self(Arc::new(script)))
    }
}

#[cfg(feature = "map-game")]
impl Dialogue {
    /// Of these names, the one whose part comes last, if any is that of a part.
    pub(crate) fn last_part<'a>(&self, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
        let start_of = |name: &str| self.0.parts.get(&lower_case(name.trim()));
        names.filter(|name| start_of(name).is_some()).max_by_key(|name| start_of(name))
    }
}

impl Script {
    /// The first step of a part. The end is past every step.
    pub fn find(&self, name: &str) -> Result<usize> {
        let wanted = lower_case(name.trim());
        if wanted == END {
            return Ok(usize::MAX);
        }
        self.parts.get(&wanted).copied().ok_or_else(|| {
            let mut names: Vec<&str> = self.parts.keys().map(String::as_str).chain([END]).collect();
            names.sort_unstable();
            unknown_name("part", name.trim(), names)
        })
    }

    /// Refuses jumps that go round for ever with nothing said, which would hold up the game.
    fn check_jumps(&self, links: &[Link]) -> Result<()> {
        // Each step that has been passed is marked with the jump from which that was.
        let mut passed_from = vec![None; self.steps.len()];
        for link in links {
            let mut step = link.step;
            while let Some(None) = passed_from.get(step) {
                passed_from[step] = Some(link.step);
                step = match self.steps[step] {
                    Step::Say { .. } => usize::MAX,
                    Step::Tell(_) => step + 1,
                    Step::Jump(next) => next,
                };
                if passed_from.get(step) == Some(&Some(link.step)) {
                    let cause = "this jump leads round and round with nothing said";
                    return Err(Error::new(cause).at(format_args!("line {}", link.line)));
                }
            }
        }
        Ok(())
    }
}

impl<'a> Reading<'a> {
    fn add(&mut self, indented: &'a str, number: usize) -> Result<()> {
        let line = indented.trim();
        let is_a_note =
            line.strip_prefix('#').is_some_and(|rest| !rest.starts_with(|first: char| first.is_ascii_digit()));
        if line.is_empty() || is_a_note {
            return Ok(());
        }
        let indent = indented.len() - indented.trim_start().len();
        if self.indent_of_a_choice.take().is_some_and(|of_the_choice| indent > of_the_choice) {
            return Err(Error::new(
                "what a choice leads to goes in a part of its own, as in `> Yes -> yes` and `= yes`",
            ));
        }
        let steps = &mut self.script.steps;
        if let Some(name) = part_name(line) {
            if !steps.is_empty() {
                steps.push(Step::Jump(usize::MAX));
            }
            if name.is_empty() || name == END || self.script.parts.insert(name.clone(), steps.len()).is_some() {
                return Err(Error::new(format!("a part needs a name of its own, and {name:?} is not one")));
            }
        } else if let Some(choice) = line.strip_prefix('>') {
            self.indent_of_a_choice = Some(indent);
            self.add_choice(choice, number)?;
        } else if let Some(words) = line.strip_prefix('!').filter(|words| !words.starts_with('!')) {
            steps.push(Step::Tell(words.trim().to_owned()));
        } else if let Some(words) = line.strip_prefix('\\') {
            steps.push(Step::Say { speaker: String::new(), words: words.to_owned(), choices: Vec::new() });
        } else {
            let (said, part) = self.split_at_arrow(line, line.starts_with(ARROWS[0]));
            let steps = &mut self.script.steps;
            if !said.is_empty() {
                let (speaker, words) = with_speaker(said);
                steps.push(Step::Say { speaker: speaker.to_owned(), words: words.to_owned(), choices: Vec::new() });
            }
            if let Some(part) = part {
                self.links.push(Link { line: number, step: steps.len(), choice: 0, part });
                steps.push(Step::Jump(usize::MAX));
            }
        }
        Ok(())
    }

    fn add_choice(&mut self, text: &'a str, number: usize) -> Result<()> {
        let (words, part) = self.split_at_arrow(text, true);
        let next = self.script.steps.len();
        let Some(Step::Say { choices, .. }) = self.script.steps.last_mut() else {
            return Err(Error::new("a choice must come under the line that it answers"));
        };
        if words.is_empty() || choices.len() == MOST_CHOICES {
            return Err(Error::new(format!("a choice needs words, and a line can have {MOST_CHOICES} of them")));
        }
        self.links.extend(part.map(|part| Link { line: number, step: next - 1, choice: choices.len(), part }));
        choices.push(Choice { words: words.to_owned(), next });
        Ok(())
    }

    /// The words of a line, and the part that an arrow at its end leads to. Where one `is_expected`, an unknown name
    /// after the usual arrow is a slip, and not words.
    fn split_at_arrow(&self, line: &'a str, is_expected: bool) -> (&'a str, Option<&'a str>) {
        for arrow in ARROWS {
            if let Some((words, part)) = line.rsplit_once(arrow)
                && (is_expected && arrow == ARROWS[0] || self.names.contains(&lower_case(part.trim())))
            {
                return (words.trim_end_matches('-').trim(), Some(part));
            }
        }
        (line.trim(), None)
    }
}

/// The name of the part that a line starts, in lower case.
fn part_name(line: &str) -> Option<String> {
    let name = line.strip_prefix('=').filter(|rest| !rest.starts_with('>'))?;
    Some(lower_case(name.trim_matches(|letter: char| letter == '=' || letter.is_whitespace())))
}

fn with_speaker(line: &str) -> (&str, &str) {
    let Some((name, words)) = line.split_once([':', '：']) else { return ("", line) };
    let name = name.trim();
    let own_words: Vec<&str> = name.split(" (").next().unwrap_or(name).split_whitespace().collect();
    // `Man in Black` is a name, and `It is late` is not.
    let is_short = match own_words[..] {
        [_] | [_, _] => true,
        [_, _, last] => !last.starts_with(char::is_lowercase),
        _ => false,
    };
    let is_a_name = is_short && name.chars().count() <= MOST_LETTERS_IN_A_NAME && !name.contains(['[', ',', '"']);
    // A time and an address have colons too.
    let is_speech = !words.is_empty() && !words.starts_with(|first: char| first.is_ascii_digit() || first == '/');
    if is_a_name && is_speech { (name, words.trim()) } else { ("", line) }
}

impl Assets {
    /// Loads a [`Dialogue`] from a text file. If that is saved while the game runs, the next call gives the new one.
    pub fn dialogue(&mut self, path: &str) -> Result<Dialogue> {
        // It is kept among the levels, under a name that no level can have.
        let source = (path.to_owned(), Some("\0dialogue".to_owned()));
        if !self.levels.contains_key(&source) {
            let source = source.clone();
            self.watch(move |assets, reader| {
                let Dialogue(script) =
                    reader.open(&source.0, |_, bytes, _| Dialogue::new(&pixhop_formats::text(bytes)))?;
                assets.levels.insert(source.clone(), script);
                Ok(())
            })?;
        }
        Ok(Dialogue(Arc::clone(&self.levels[&source]).downcast().expect("only a script is stored under this name")))
    }
}

impl Object {
    /// A property that it must have, as a [`Dialogue`]. A sign needs no more than its words.
    pub fn dialogue(&self, property: &str) -> Result<Dialogue> {
        Dialogue::new(self.text(property)?).map_err(|error| {
            error.at(format_args!("object {} {:?}, property {property:?}", self.id(), self.name())).in_file(self.file())
        })
    }
}
