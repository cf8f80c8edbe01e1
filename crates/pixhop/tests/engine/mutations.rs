//! Damaged files give an error or a result, never a panic or a hang: 2,000 of them, or 100,000 in a long run.

use pixhop::prelude::*;

use crate::support::{Fixtures, Toy, seeds};

/// Each file to damage, with the file to open.
const TARGETS: [(&str, &str); 22] = [
    ("everything.tmx", "everything.tmx"),
    ("everything.tmj", "everything.tmj"),
    ("endless.tmx", "endless.tmx"),
    ("tiles.tsx", "everything.tmx"),
    ("crate.tx", "everything.tmj"),
    ("worlds.ldtk", "worlds.ldtk"),
    ("cellar.ldtkl", "worlds.ldtk"),
    ("tiles.xml", "tiles.xml"),
    ("atlas.json", "atlas.json"),
    ("hero.aseprite", "hero.aseprite"),
    ("blink.gif", "blink.gif"),
    ("tiles.png", "tiles.png"),
    ("tiles.bmp", "tiles.bmp"),
    ("tiles.jpg", "tiles.jpg"),
    ("tone.wav", "tone.wav"),
    ("tone-ima.wav", "tone-ima.wav"),
    ("tone-ms.wav", "tone-ms.wav"),
    ("tone.ogg", "tone.ogg"),
    ("tone.mp3", "tone.mp3"),
    ("tone.flac", "tone.flac"),
    ("dots.ttf", "dots.ttf"),
    ("smooth.ttf", "smooth.ttf"),
];

fn mutate(bytes: &mut Vec<u8>, rng: &mut Rng) {
    const NUMBERS: [&str; 12] =
        ["0", "-1", "1", "7", "0.5", "255", "4000", "65536", "2147483647", "4294967295", "-9e14", "1e-300"];
    let at = rng.int(0..bytes.len() as i32) as usize;
    let end = (at + rng.int(1..40) as usize).min(bytes.len());
    match rng.int(0..10) {
        0 => bytes.truncate(at + 1),
        1 if end < bytes.len() => drop(bytes.drain(at..end)),
        2 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
        _ if bytes.is_ascii() && rng.chance(0.9) => {
            let start = at + bytes[at..].iter().position(u8::is_ascii_digit).unwrap_or(0);
            let length = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            bytes.splice(start..start + length, rng.pick(&NUMBERS).bytes());
        }
        _ => bytes[at] = [0, 1, 127, 255, rng.int(0..256) as u8][rng.int(0..5) as usize],
    }
}

/// Loads a file, and plays or draws it.
fn open(files: &Fixtures, damaged: &'static str, path: &'static str) -> Result<()> {
    if path.starts_with("tone") {
        let update = |&mut sound: &mut Sound, tick: &mut Tick| {
            tick.play(sound);
            tick.set_music(Some(sound), 0.0);
        };
        files.app().start(move |setup| Ok(Toy { state: setup.sound(path)?, update, draw: |_, _| () }))?.listen(2);
        return Ok(());
    }
    if path.ends_with(".ttf") {
        let mut assets = files.app().assets();
        let style = TextStyle::em(20).font(assets.font(path)?).wrapped(50.0).outlined(Color::RED);
        assets.painted((64, 64), |canvas| canvas.text("A cafe\u{301}\tAVA fi", (0, 0), style));
        return Ok(());
    }
    if ![".tm", ".ldtk"].iter().any(|extension| path.contains(extension)) {
        return files.app().assets().sheet(path).map(drop);
    }
    let build = move |setup: &mut Setup| {
        let level = if damaged == "cellar.ldtkl" { setup.level_named(path, "Cellar") } else { setup.level(path) }?;
        let image = setup.add_image(&Pixels::new(32, 32, Color::BLACK));
        setup.paint(image, |canvas| canvas.draw(&level));
        Stage::new(setup, &level)
    };
    files.app().size(64, 64).args(["--threads", "1"]).start(build).map(|mut run| _ = run.hold("right", 10).draw())
}

#[test]
fn no_reader_panics_or_hangs() {
    let (files, mut errors) = (Fixtures::new(), 0);
    files.write("smooth.ttf", epaint_default_fonts::UBUNTU_LIGHT);
    for seed in seeds(2000) {
        let mut rng = Rng::new(seed);
        let &(damaged, path) = rng.pick(&TARGETS);
        let original = std::fs::read(files.path(damaged)).unwrap();
        let mut bytes = original.clone();
        (0..rng.int(1..4)).for_each(|_| mutate(&mut bytes, &mut rng));
        files.write(damaged, bytes);
        let outcome = std::panic::catch_unwind(|| open(&files, damaged, path))
            .unwrap_or_else(|_| panic!("seed {seed}, in {damaged}"));
        if let Err(error) = outcome {
            assert!(
                error.to_string().starts_with(files.path("").to_str().unwrap()),
                "seed {seed} names no file: {error}"
            );
            errors += 1;
        }
        files.write(damaged, original);
    }
    let count = seeds(2000).end;
    assert!(
        (count / 4..count * 9 / 10).contains(&errors),
        "{errors} errors: the damage is too mild or too wild to test much"
    );
}
