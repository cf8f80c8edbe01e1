//! Makes the copy of the engine that `pixhop new` puts in a project, and that of the player for `pixhop export`.
//!
//! The crates come from this workspace or from their packages. Their manifests differ between the two, and are brought
//! to one form that needs no workspace, no registry copy of pixhop and no tests.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use toml::{Table, Value};

const CRATES: [&str; 3] = ["pixhop", "pixhop-formats", "pixhop-raster"];
/// A copied manifest keeps only these sections.
const SECTIONS: [&str; 4] = ["package", "features", "dependencies", "target"];
/// Its `package` section keeps only these fields.
const PACKAGE_FIELDS: [&str; 5] = ["name", "version", "edition", "rust-version", "license"];

fn main() -> Result<(), Box<dyn Error>> {
    for folder in ["templates", "studio", "examples-of-maps"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    let copy = PathBuf::from(env::var("OUT_DIR")?).join("engine");
    copy_crates(&CRATES, &["src"], &copy)?;
    copy_crates(&["pixhop-player"], &["src", "page"], &copy.with_file_name("player"))?;
    for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
        fs::copy(licence, copy.join(licence))?;
    }
    // A new project starts with the versions that the engine was tested with. A package has its own lock file.
    let lock = if Path::new("Cargo.lock").exists() { "Cargo.lock" } else { "../../Cargo.lock" };
    println!("cargo::rerun-if-changed={lock}");
    fs::copy(lock, copy.with_file_name("Cargo.lock"))?;
    Ok(())
}

/// Copies these folders of each crate, with its manifest.
fn copy_crates(names: &[&str], parts: &[&str], copy: &Path) -> Result<(), Box<dyn Error>> {
    if copy.exists() {
        fs::remove_dir_all(copy)?;
    }
    for name in names {
        let folder = PathBuf::from(env::var(format!("DEP_{}_FOLDER", name.to_uppercase().replace('-', "_")))?);
        for part in parts {
            println!("cargo::rerun-if-changed={}", folder.join(part).display());
            for entry in walkdir::WalkDir::new(folder.join(part)) {
                let path = entry?.into_path();
                let target = copy.join(name).join(path.strip_prefix(&folder)?);
                if path.is_dir() {
                    fs::create_dir_all(target)?;
                } else {
                    fs::write(target, fs::read(path)?)?;
                }
            }
        }
        fs::write(copy.join(name).join("Cargo.toml"), standalone_manifest(&folder)?.to_string())?;
    }
    Ok(())
}

fn read(path: &Path) -> Result<Table, Box<dyn Error>> {
    println!("cargo::rerun-if-changed={}", path.display());
    Ok(fs::read_to_string(path)?.parse()?)
}

fn standalone_manifest(folder: &Path) -> Result<Table, Box<dyn Error>> {
    let mut manifest = read(&folder.join("Cargo.toml"))?;
    manifest.retain(|key, _| SECTIONS.contains(&key));
    let is_packaged = manifest["package"]["version"].is_str();
    let workspace = if is_packaged { None } else { read(&folder.join("../../Cargo.toml"))?.remove("workspace") };
    let workspace = workspace.as_ref();
    if let Some(Value::Table(package)) = manifest.get_mut("package") {
        package.retain(|key, _| PACKAGE_FIELDS.contains(&key));
        for (name, value) in package {
            inherit(workspace, "package", name, value);
        }
    }
    detach_dependencies(&mut manifest, workspace);
    if let Some(Value::Table(targets)) = manifest.get_mut("target") {
        for (_, target) in targets {
            if let Value::Table(target) = target {
                detach_dependencies(target, workspace);
            }
        }
    }
    Ok(manifest)
}

/// Spells out the dependencies of a manifest or of one of its targets, and points those on our crates at the copies.
fn detach_dependencies(owner: &mut Table, workspace: Option<&Value>) {
    let Some(Value::Table(dependencies)) = owner.get_mut("dependencies") else { return };
    for (name, value) in dependencies {
        inherit(workspace, "dependencies", name, value);
        if CRATES.contains(&name.as_str()) {
            let mut by_path = Table::new();
            by_path.insert("path".to_owned(), format!("../{name}").into());
            *value = by_path.into();
        }
    }
}

/// Replaces a value that says `workspace = true` with the workspace's own.
fn inherit(workspace: Option<&Value>, section: &str, name: &str, value: &mut Value) {
    if let Some(workspace) = workspace
        && value.get("workspace").is_some()
    {
        *value = workspace[section][name].clone();
    }
}
