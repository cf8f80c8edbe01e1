//! What is said about a map or a sheet, and the flags that answer it.

use crate::Shell;

const PLAY: &str = "play map.tmx --headless --ticks 120";

/// A map of 8 by 8 tiles whose layer "Ground" fills this many rows at the bottom.
fn shell_with(filled_rows: usize, objects: &str) -> Shell {
    let shell = Shell::with_files_of("cases");
    let ids = "0,".repeat(8 * (8 - filled_rows)) + &"1,".repeat(8 * filled_rows);
    let map = format!(
        r#"<map width="8" height="8" tilewidth="16" tileheight="16"><tileset firstgid="1" source="t.tsx"/>
        <layer name="Ground"><data encoding="csv">{ids}</data></layer><objectgroup>{objects}</objectgroup></map>"#
    );
    shell.write("map.tmx", map);
    shell
}

#[track_caller]
fn says(shell: &Shell, args: &str, message: &str) {
    let outcome = shell.run(args);
    assert!(outcome.code == 0 && outcome.err.contains(message), "exit {}: {}", outcome.code, outcome.err);
}

#[test]
fn a_view_from_above_is_guessed_aloud_unless_it_is_stated() {
    let shell = shell_with(8, r#"<object name="spawn" x="64" y="64"/>"#);
    says(&shell, PLAY, "guessed: --view top");
    let stated = shell.run(&format!("{PLAY} --view TOP"));
    assert!(!stated.err.contains("--view") && stated.out == shell.succeeds(PLAY), "{}", stated.err);
    shell.refuses(&format!("{PLAY} --view above"), "side, top");
    shell.refuses("play pong --headless --ticks 1 --view top", "--view is for maps");
}

#[test]
fn a_start_that_kills_is_explained_with_what_to_do() {
    let shell = shell_with(0, r#"<object name="player" x="64" y="64"/>"#);
    says(&shell, PLAY, "the player falls out of the map from the start");
    says(&shell, PLAY, "if it is seen from above, add --view top");
    assert!(shell.succeeds(&format!("{PLAY} --view top")).contains(r#""deaths":0"#));
}

#[test]
fn a_start_that_throws_the_player_into_a_hazard_is_explained_too() {
    let objects = r#"<object name="player" x="72" y="112"/><object name="spring" x="64" y="104" width="16" height="8"/>
        <object name="hazard" x="64" y="32" width="16" height="16"/>"#;
    says(&shell_with(1, objects), PLAY, "the player dies right after the start");
}

#[test]
fn a_stated_start_on_a_stated_hazard_stays_there_though_the_ground_is_guessed() {
    // The hazard fills the row from 96 to 112. A start high above it may stand on a floor that the guess has missed.
    for (class, feet, is_moved) in
        [("hazard", 112, false), ("hazard", 96, false), ("hazard", 48, true), ("lava", 96, true)]
    {
        let objects = format!(
            r#"<object name="player" x="72" y="{feet}"/><object class="{class}" x="64" y="96" width="16" height="16"/>"#
        );
        let outcome = shell_with(1, &objects).run(&format!("{PLAY} --view side"));
        assert!(outcome.err.contains("to mend that, move the start"), "{}", outcome.err);
        assert_eq!(outcome.err.contains("instead"), is_moved, "{class} {feet}: {}", outcome.err);
        assert_eq!(outcome.out.contains(r#""deaths":0"#), is_moved, "{class} {feet}: {}", outcome.out);
    }
}

#[test]
fn a_guess_that_no_flag_could_state_is_told_in_words() {
    let shell = shell_with(
        1,
        r#"<object name="player" x="8" y="112"/><object name="door" x="16" y="96" width="16" height="16"/>"#,
    );
    says(&shell, PLAY, "a goal beside the start is taken to be the way in");
    let map = String::from_utf8(shell.read("map.tmx")).unwrap();
    shell.write("map.tmx", map.replace("Ground", "Tiles").replace("0,", "2,"));
    says(&shell, &format!("{PLAY} --view side"), r#"some of the tiles in "Tiles" are solid"#);
}

#[test]
fn an_empty_view_is_no_view() {
    says(&shell_with(8, ""), &format!("{PLAY} --set view="), "guessed: --view top");
}

#[test]
fn hints_use_the_words_of_the_editor() {
    let shell = shell_with(1, "");
    says(&shell, PLAY, r#"add an object with the class "player""#);
    let project = String::from_utf8(shell.read("repeat-entity.ldtk")).unwrap();
    shell.write("map.ldtk", project.replace("Player", "Bush"));
    says(&shell, "play map.ldtk --headless --ticks 1", r#"add an entity with the name or tag "player""#);
}

#[test]
fn set_replaces_a_property_in_a_check_and_in_its_proof() {
    let high_goal = r#"<object name="player" x="8" y="112"/><object name="goal" x="64" y="0" width="16" height="16"/>"#;
    let shell = shell_with(1, high_goal);
    assert_eq!(shell.run("check map.tmx").code, 1);
    shell.succeeds("check map.tmx --set jump_height=6 --proof proof.replay");
    assert!(shell.succeeds("play map.tmx --headless --replay proof.replay").contains(r#""state":"won""#));
}

#[test]
fn a_setting_that_cannot_work_is_not_passed_over() {
    let shell = shell_with(1, "");
    says(&shell, &format!("{PLAY} --set jump_hieght=6"), r#"did you mean "jump_height"?"#);
    says(&shell, &format!("{PLAY} --set double_jump=maybe"), "neither true nor false");
    shell.refuses(&format!("{PLAY} --set jump_height=high"), r#""jump_height" must be a number"#);
    shell.refuses(&format!("{PLAY} --set jump_height"), "expected NAME=VALUE");
}

#[test]
fn what_is_left_out_of_a_file_gets_a_warning() {
    let shell = Shell::with_files_of("cases");
    says(&shell, "render lost-tile.tmx -o out.png", "a tile is not drawn");
    says(&shell, "sheet one-tag.json", r#"tag "walk" goes from frame 2 to 3"#);
}
