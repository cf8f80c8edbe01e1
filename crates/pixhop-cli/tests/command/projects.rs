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
