//! Times loading a map of 2,000 by 2,000 tiles, and drawing it beside drawing a small one.

use std::time::{Duration, Instant};

use pixhop::prelude::*;

const FRAMES: u32 = 200;

fn measure(side: usize, is_json: bool) -> Result<()> {
    let ids: Vec<&str> =
        (0..side * side).map(|cell| if cell / side % 5 == 4 { "1" } else { ["0", "0", "3"][cell % 7 % 3] }).collect();
    let ids = ids.join(",");
    let map = if is_json {
        format!(
            r#"{{"width":{side},"height":{side},"tilewidth":8,"tileheight":8,"tilesets":[{{"firstgid":1,"source":"tiles.tsx"}}],
            "layers":[{{"type":"tilelayer","name":"solid","data":[{ids}]}}]}}"#
        )
    } else {
        let size = format!(r#"width="{side}" height="{side}" tilewidth="8" tileheight="8""#);
        format!(
            r#"<map {size}><tileset firstgid="1" source="tiles.tsx"/><layer name="solid"><data encoding="csv">{ids}</data></layer></map>"#
        )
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
    let mut frame = Duration::MAX;
    for _ in 0..FRAMES {
        let began = Instant::now();
        run.draw();
        frame = frame.min(began.elapsed());
    }
    println!(
        "{side}x{side} {}: ready to play in {loading:.1?}, a frame in {frame:.2?}",
        if is_json { "JSON" } else { "CSV" }
    );
    Ok(())
}

fn main() -> Result<()> {
    for (side, is_json) in [(50, false), (2000, false), (2000, true)] {
        measure(side, is_json)?;
    }
    Ok(())
}
