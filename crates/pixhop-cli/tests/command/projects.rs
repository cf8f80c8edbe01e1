//! `new` and `export`, as far as they go without building a game. `.ci/projects.py` does the rest.

use crate::Shell;

fn manifest(shell: &Shell, project: &str) -> String {
    String::from_utf8(shell.read(&format!("{project}/Cargo.toml"))).unwrap()
}

#[test]
fn a_project_has_its_own_engine_unless_it_is_given_one() {
    let shell = Shell::new();
    shell.succeeds("new own --template Platformer");
    assert!(manifest(&shell, "own").contains(r#"path = "engine/pixhop""#));
    assert_eq!(shell.read("own/engine/pixhop/src/lib.rs"), include_bytes!("../../../pixhop/src/lib.rs"));
    assert!(!manifest(&shell, "own/engine/pixhop").contains("workspace"));
    shell.succeeds("new near --engine own/engine");
    shell.succeeds("new far --engine git@example.com:team/pixhop.git");
    assert!(manifest(&shell, "near").contains("own/engine/pixhop") && !shell.0.path().join("near/engine").exists());
    assert!(manifest(&shell, "far").contains(r#"git = "ssh://git@example.com/team/pixhop.git""#));
    shell.refuses("new lost --engine nowhere", "nowhere: not a checkout of pixhop");
}

#[test]
fn nothing_is_written_if_anything_is_in_the_way() {
    for taken in ["game/src/main.rs", "game/assets", "game"] {
        let shell = Shell::new();
        shell.write(taken, "mine");
        shell.refuses("new game", "nothing was written");
        assert!(shell.read(taken) == b"mine" && !shell.0.path().join("game/Cargo.toml").exists());
    }
    let shell = Shell::new();
    shell.write("notes.txt", "mine");
    shell.succeeds("new .");
    assert_eq!(shell.read("notes.txt"), b"mine");
}

#[test]
fn any_folder_name_gives_a_package_name_that_cargo_takes() {
    let shell = Shell::new();
    for (folder, name) in [("My.Game", "my-game"), ("2048", "game-2048"), ("build", "game-build"), ("遊び", "game")] {
        shell.succeeds(&format!("new {folder}"));
        assert!(manifest(&shell, folder).contains(&format!("name = \"{name}\"\n")), "{folder}");
    }
}

#[test]
fn an_export_needs_a_project() {
    Shell::new().refuses("export web", "there is no Cargo.toml here");
    Shell::new().refuses("export desktop --serve", "--serve is for");
    Shell::new().refuses("export desktop --single-file", "--single-file is for");
    Shell::new().refuses("export web --target windows", "--target is for");
}

#[test]
fn every_command_has_an_example_in_its_help_and_can_be_completed() {
    let shell = Shell::new();
    let (help, script) = (shell.succeeds("--help"), shell.succeeds("completions bash"));
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<&str> = listed.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(help.contains("Example") && commands.len() > 8);
    for command in commands.into_iter().filter(|&command| command != "help") {
        assert!(shell.succeeds(&format!("{command} --help")).contains(&format!(":\n  pixhop {command} ")), "{command}");
        assert!(script.contains(command));
    }
}

#[test]
fn the_games_without_code_get_no_warning_and_their_proofs_play_to_the_end() {
    let shell = Shell::new();
    let garden = concat!(env!("CARGO_MANIFEST_DIR"), "/examples-of-maps/garden");
    for entry in std::fs::read_dir(garden).unwrap().flatten() {
        shell.write(&format!("garden/{}", entry.file_name().display()), std::fs::read(entry.path()).unwrap());
    }
    shell.succeeds("new tiled/A&B --template tiled");
    shell.succeeds("new ldtk/A&B --template LDtk");
    assert!(!shell.0.path().join("tiled/A&B/Cargo.toml").exists());
    for (map, last_level) in [("tiled/A&B/level1.tmx", 3), ("ldtk/A&B/game.ldtk", 3), ("garden/garden.world", 4)] {
        shell.succeeds(&format!("check {map} --proof p"));
        let played = shell.run(&format!("play {map} --headless --replay p"));
        assert!(played.out.contains(&format!(r#""state":"won","level":{last_level},"#)), "{}", played.out);
        assert_eq!(played.err, "");
    }
    shell.succeeds("check tiled/A&B/level1.tmx --level level2 --only");
    shell.refuses("check tiled/A&B/game.tiled-project", "such as level1.tmx");
    shell.refuses("new other --template tiled --engine .", "--engine is for a game with code");
}

#[test]
fn a_map_that_cannot_be_played_is_not_exported() {
    let shell = Shell::new();
    shell.refuses("export web lost.tmx", "lost.tmx: not found");
    shell.refuses("export web --view top", "are for a map");
    shell.refuses("export web map.tmx --bin game", "are for a game with code");
    shell.refuses("export studio map.tmx", "the studio takes no map");
    assert!(!shell.0.path().join("dist").exists());
}
