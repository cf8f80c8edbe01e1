//! Times loading a map of 2,000 by 2,000 tiles, and drawing it beside drawing a small one.

use std::time::Instant;

use pixhop::prelude::*;

fn measure(side: usize, is_json: bool) -> Result<()> {
    let ids: Vec<&str> =
        (0..side * side).map(|cell| if cell / side % 5 == 4 { "1" } else { ["0", "0", "3"][cell % 7 % 3] }).collect();
    let (ids, size) = (ids.join(","), format!(r#"width="{side}" height="{side}" tilewidth="8" tileheight="8""#));
    let map = match is_json {
        false => format!(
            r#"<map {size}><tileset firstgid="1" source="tiles.tsx"/><layer name="solid"><data encoding="csv">{ids}</data></layer></map>"#
        ),
        true => format!(
            r#"{{"width":{side},"height":{side},"tilewidth":8,"tileheight":8,"tilesets":[{{"firstgid":1,"source":"tiles.tsx"}}],
            "layers":[{{"type":"tilelayer","name":"solid","data":[{ids}]}}]}}"#
        ),
    };
    let app = App::new("Large")
        .folder(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures"))
        .embed([("map", map.leak().as_bytes())]);
    let began = Instant::now();
    let mut run = app.args(["--redraw-all", "--threads", "1"]).start(|setup| {
        let level = setup.level("map")?;
        Stage::new(setup, &level)
    })?;
    let loading = began.elapsed();
    let frame = (0..200).map(|_| (Instant::now(), run.draw()).0.elapsed()).min().unwrap_or_default();
    println!(
        "{side}x{side} {}: ready to play in {loading:.1?}, a frame in {frame:.2?}",
        if is_json { "JSON" } else { "CSV" }
    );
    Ok(())
}

fn main() -> Result<()> {
    [(50, false), (2000, false), (2000, true)].into_iter().try_for_each(|(side, is_json)| measure(side, is_json))
}
