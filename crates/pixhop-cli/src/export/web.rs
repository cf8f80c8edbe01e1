//! Makes a WebAssembly program ready for a browser, and puts it in a page.

use std::path::Path;

use pixhop::prelude::{Error, Result};
use pixhop_player::page::{Page, past_the_limits_of_itch};
use wasm_bindgen_cli_support::Bindgen;

use super::{Files, Game};

const ICON_SIDE: u32 = 64;

/// The program as a browser gets it, and the script that joins the two.
pub(super) fn prepare(program: &Path) -> Result<[Vec<u8>; 2]> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(program).out_name("game").remove_producers_section(true);
    let mut output = bindgen.web(true).and_then(Bindgen::generate_output).map_err(|error| {
        let cause = format!("cannot prepare it for a page; export with the pixhop that the game uses: {error:#}");
        Error::new(cause).in_file(program.display())
    })?;
    let wasm = super::reorder::for_download(&output.wasm_mut().emit_wasm())
        .map_err(|error| Error::new(format!("cannot prepare it for a page: {error}")).in_file(program.display()))?;
    Ok([wasm, output.js().into()])
}

pub(super) fn page(game: &Game, [program, glue]: [Vec<u8>; 2]) -> Result<Page> {
    let icon = pixhop_formats::image::encode_png(&game.icon(ICON_SIDE)?)?;
    Ok(Page { title: game.title.clone(), icon, program, glue, assets: game.assets.clone() })
}

pub(super) fn for_a_host(page: &Page) -> Files {
    let files = page.for_a_host();
    let sizes: Vec<_> = files.iter().map(|(name, bytes)| (name.as_str(), bytes.len())).collect();
    for warning in past_the_limits_of_itch(&sizes) {
        eprintln!("warning: {warning}");
    }
    files
}
