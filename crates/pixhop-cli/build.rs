//! Makes the copy of the engine that `pixhop new` puts in a project.
//!
//! The crates come from this workspace or from their packages. Their manifests differ between the two, and are brought
//! to one form that needs no workspace, no registry copy of pixhop and no tests.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use toml::{Table, Value};

const CRATES: [&str; 3] = ["pixhop", "pixhop-formats", "pixhop-raster"];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=templates");
    let copy = PathBuf::from(env::var("OUT_DIR")?).join("engine");
    if copy.exists() {
        fs::remove_dir_all(&copy)?;
    }
    for name in CRATES {
        let folder = PathBuf::from(env::var(format!("DEP_{}_FOLDER", name.to_uppercase().replace('-', "_")))?);
        println!("cargo::rerun-if-changed={}", folder.join("src").display());
        for entry in walkdir::WalkDir::new(folder.join("src")) {
            let path = entry?.into_path();
            let target = copy.join(name).join(path.strip_prefix(&folder)?);
            if path.is_dir() { fs::create_dir_all(target) } else { fs::write(target, fs::read(path)?) }?;
        }
        fs::write(copy.join(name).join("Cargo.toml"), standalone_manifest(&folder)?.to_string())?;
    }
    for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
        fs::copy(licence, copy.join(licence))?;
    }
    // A new project starts with the versions that the engine was tested with. A package has its own lock file.
    let lock = if Path::new("Cargo.lock").exists() { "Cargo.lock" } else { "../../Cargo.lock" };
    println!("cargo::rerun-if-changed={lock}");
    fs::copy(lock, copy.with_file_name("Cargo.lock"))?;
    Ok(())
}

fn read(path: &Path) -> Result<Table, Box<dyn Error>> {
    println!("cargo::rerun-if-changed={}", path.display());
    Ok(fs::read_to_string(path)?.parse()?)
}

fn standalone_manifest(folder: &Path) -> Result<Table, Box<dyn Error>> {
    let mut manifest = read(&folder.join("Cargo.toml"))?;
    manifest.retain(|key, _| ["package", "features", "dependencies", "target"].contains(&key));
    let is_packaged = manifest["package"]["version"].is_str();
    let workspace = if is_packaged { None } else { read(&folder.join("../../Cargo.toml"))?.remove("workspace") };
    let inherit = |section: &str, name: &str, value: &mut Value| {
        if let Some(workspace) = workspace.as_ref().filter(|_| value.get("workspace").is_some()) {
            *value = workspace[section][name].clone();
        }
    };
    let mut dependencies = Vec::new();
    for (key, section) in manifest.iter_mut().filter_map(|(key, value)| Some((key, value.as_table_mut()?))) {
        match key.as_str() {
            "package" => {
                section.retain(|key, _| ["name", "version", "edition", "rust-version", "license"].contains(&key));
                section.iter_mut().for_each(|(name, value)| inherit("package", name, value));
            }
            "dependencies" => dependencies.push(section),
            _ => dependencies
                .extend(section.iter_mut().filter_map(|(_, target)| target.get_mut("dependencies")?.as_table_mut())),
        }
    }
    for (name, value) in dependencies.into_iter().flatten() {
        inherit("dependencies", name, value);
        if CRATES.contains(&name.as_str()) {
            *value = Table::from_iter([("path".to_owned(), format!("../{name}").into())]).into();
        }
    }
    Ok(manifest)
}
