//! Makes Cargo notice a changed asset, which it cannot see through `include_dir!`.

fn main() {
    println!("cargo::rerun-if-changed=built-in");
}
