//! Tells the `pixhop` command's build where this crate's sources are, since it builds the player from a copy of them.

fn main() {
    println!("cargo::metadata=folder={}", std::env::var("CARGO_MANIFEST_DIR").unwrap_or_default());
    println!("cargo::rerun-if-changed=build.rs");
}
