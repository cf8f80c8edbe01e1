//! Reads the text of a dialogue.

use std::sync::Arc;

use pixhop_formats::unknown_name;
use rustc_hash::FxHashMap;

use crate::game_loop::numbered_lines;
use crate::media::Assets;
use crate::things::Object;
use crate::values::{Error, Result, lower_case};

const MOST_BYTES: usize = 1_000_000;
const MOST_CHOICES: usize = 20;
/// What is before a colon is a speaker only if it is this short, in words and in letters.
const MOST_WORDS_IN_A_NAME: usize = 3;
const MOST_LETTERS_IN_A_NAME: usize = 32;
const ARROW: &str = "->";
/// A jump to this ends the dialogue.
const END: &str = "end";

/// What is said and asked in a conversation, for a [`DialogueBox`](super::DialogueBox). Clones share it.
///
/// | A line like | Is |
/// |---|---|
/// | `Owl: Who goes there?` | Something that is said. It is [rich text](crate::Canvas::rich_text), and needs no speaker |
/// | `> I am lost. -> lost` | A choice, under what it answers. With no arrow, it goes on after the choices |
/// | `= lost` | The start of a part. The dialogue ends where the part before it does |
/// | `-> lost`, `-> end` | A jump to a part, or to the end |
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

impl Dialogue {
    /// Reads one from its text.
    pub fn new(text: &str) -> Result<Self> {
        if text.len() > MOST_BYTES {
            return Err(Error::new(format!("a dialogue can be up to {MOST_BYTES} bytes long")));
        }
        let mut script = Script::default();
        let mut links = Vec::new();
        for (number, line) in numbered_lines(text.trim_start_matches('\u{feff}')) {
            script.add(line.trim(), number, &mut links).map_err(|error| error.at(format_args!("line {number}")))?;
        }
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

    fn add<'a>(&mut self, line: &'a str, number: usize, links: &mut Vec<Link<'a>>) -> Result<()> {
        let step = self.steps.len();
        if line.is_empty() || line.starts_with('#') {
            return Ok(());
        }
        if let Some(name) = line.strip_prefix('=') {
            let name = lower_case(name.trim_matches(|letter: char| letter == '=' || letter.is_whitespace()));
            if step > 0 {
                self.steps.push(Step::Jump(usize::MAX));
            }
            if name.is_empty() || name == END || self.parts.insert(name.clone(), self.steps.len()).is_some() {
                return Err(Error::new(format!("a part needs a name of its own, and {name:?} is not one")));
            }
        } else if let Some(part) = line.strip_prefix(ARROW) {
            links.push(Link { line: number, step, choice: 0, part });
            self.steps.push(Step::Jump(usize::MAX));
        } else if let Some(choice) = line.strip_prefix('>') {
            let Some(Step::Say { choices, .. }) = self.steps.last_mut() else {
                return Err(Error::new("a choice must come under the line that it answers"));
            };
            let (words, part) = choice.rsplit_once(ARROW).map_or((choice, None), |(words, part)| (words, Some(part)));
            if words.trim().is_empty() || choices.len() == MOST_CHOICES {
                return Err(Error::new(format!("a choice needs words, and a line can have {MOST_CHOICES} of them")));
            }
            links.extend(part.map(|part| Link { line: number, step: step - 1, choice: choices.len(), part }));
            choices.push(Choice { words: words.trim().to_owned(), next: step });
        } else if let Some(words) = line.strip_prefix('!') {
            self.steps.push(Step::Tell(words.trim().to_owned()));
        } else {
            let (speaker, words) = line.strip_prefix('\\').map_or_else(|| with_speaker(line), |words| ("", words));
            self.steps.push(Step::Say { speaker: speaker.to_owned(), words: words.to_owned(), choices: Vec::new() });
        }
        Ok(())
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

fn with_speaker(line: &str) -> (&str, &str) {
    let is_a_name = |name: &str| {
        let is_short =
            name.chars().count() <= MOST_LETTERS_IN_A_NAME && name.split_whitespace().count() <= MOST_WORDS_IN_A_NAME;
        is_short && !name.contains(['[', ',', '"'])
    };
    match line.split_once(": ") {
        Some((name, words)) if is_a_name(name) => (name.trim(), words.trim()),
        _ => ("", line),
    }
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
