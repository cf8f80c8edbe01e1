//! What the studio asks of a designer's files. `worker.rs` hands these to the page.

use pixhop::prelude::*;
use pixhop::tooling;
use pixhop_formats::lower_case;
use serde_json::{Map, Value, json};

use crate::{Files, Manifest};

/// A search in a browser has little memory, and someone waiting for it.
const BUDGET: u64 = 1_500_000;
/// With more maps than this, it would take too long to see which lead to which.
const MOST_MAPS_COMPARED: usize = 100;

/// The maps among these files, with the likeliest start of a game first.
pub fn maps(app: &App, paths: &[String]) -> Vec<String> {
    let mut maps = Vec::new();
    for path in paths {
        let lower = lower_case(path);
        let ending = lower.rsplit('.').next().unwrap_or_default();
        if !matches!(ending, "ldtk" | "world" | "tmx" | "tmj" | "json") || lower.contains("backups/") {
            continue;
        }
        let bytes = tooling::read_file(app, path).unwrap_or_default();
        let text = pixhop_formats::text(&bytes).into_owned();
        let is_a_map = text.contains("\"layers\"") && (text.contains("\"tilewidth\"") || text.contains("\"defs\""));
        if ending != "json" || is_a_map {
            maps.push((path, !matches!(ending, "ldtk" | "world"), text));
        }
    }
    let mut ranked = Vec::new();
    for (path, is_one_level, _) in &maps {
        let name = path.rsplit('/').next().unwrap_or(path);
        let is_led_to = maps.len() <= MOST_MAPS_COMPARED
            && maps.iter().any(|(other, _, text)| other != path && text.contains(name));
        // A shorter name comes first, as level 2 does before level 10.
        ranked.push((is_led_to, *is_one_level, path.len(), *path));
    }
    ranked.sort();
    ranked.into_iter().map(|(.., path)| path.clone()).collect()
}

/// What there is to say of a game. If it can be played, this also gives its title and its files.
pub fn review(app: &App, manifest: &Manifest) -> (Value, Result<(String, Files)>) {
    let review = tooling::review(app, &manifest.map);
    let mut facts = json!({ "missing": review.missing, "warnings": review.warnings });
    let game = review.game.and_then(|game| {
        let guesses: Map<String, Value> =
            game.guesses.iter().map(|(name, role)| (name.clone(), role.name().into())).collect();
        let movement: Map<String, Value> =
            game.movement.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        facts["game"] = json!({
            "title": game.title,
            "levels": game.levels,
            "start": game.start,
            "view": if game.is_top_down { "top" } else { "side" },
            "isViewGuessed": game.is_view_guessed,
            "guesses": guesses,
            "names": game.names,
            "roles": tooling::role_names().collect::<Vec<_>>(),
            "movement": movement,
        });
        let mut files = Files::new();
        for path in review.files {
            let bytes = tooling::read_file(app, &path)?;
            files.push((path, bytes));
        }
        Ok((game.title, files))
    });
    if let Err(error) = &game {
        facts["error"] = error.to_string().into();
    }
    (facts, game)
}

/// The verdict with its notes and proof, and the picture as a PNG.
pub fn check(app: &App, manifest: &Manifest, progress: fn(u64)) -> Result<(Value, Vec<u8>)> {
    let solver = Solver::new().budget(BUDGET).picture().on_progress(progress);
    let report = solver.solve(app, |setup| MapGame::new(setup, &manifest.map))?;
    let result = match report.verdict {
        Verdict::Solved => "solved",
        Verdict::NoRoute => "no_route",
        _ => "undecided",
    };
    let picture = report.picture.as_ref().map(pixhop_formats::image::encode_png).transpose()?;
    let seconds = report.ticks as f64 / f64::from(TICKS_PER_SECOND);
    let facts = json!({ "result": result, "seconds": seconds, "notes": report.notes, "proof": report.proof });
    Ok((facts, picture.unwrap_or_default()))
}

#[test]
fn a_game_starts_at_a_project_or_at_the_map_that_no_other_leads_to() {
    let files: [(&str, &'static [u8]); 7] = [
        ("a/end.tmx", b"<map/>"),
        ("a/start10.tmx", b"<map/>"),
        ("a/start2.tmx", b"<map next='end.tmx'/>"),
        ("a/hero.json", br#"{"frames":[],"layers":[]}"#),
        ("a/old-map.json", br#"{"tilewidth":8,"layers":[]}"#),
        ("b/game.ldtk", b"{}"),
        ("b/backups/game.ldtk", b"{}"),
    ];
    let found = maps(&App::new("").embed(files), &files.map(|(path, _)| path.to_owned()));
    assert_eq!(found, ["b/game.ldtk", "a/start2.tmx", "a/start10.tmx", "a/old-map.json", "a/end.tmx"]);
}
