//! Makes maps at random, and plays them at random.

use pixhop::prelude::*;

const TILE: i32 = 16;
const ROWS: i32 = 18;

/// A map that is seen from the side. Its places are in tiles.
pub struct RandomMap {
    rng: Rng,
    solid: Vec<[i32; 2]>,
    objects: Vec<String>,
    properties: Vec<&'static str>,
    /// The next free column, and the row of the ground there.
    column: i32,
    ground: i32,
    pub goal: Rect,
}

impl RandomMap {
    /// A row of obstacles, each of which may be too much for the player, with more things strewn over them.
    pub fn new(seed: u64) -> Self {
        let mut map = Self {
            rng: Rng::new(seed),
            solid: Vec::new(),
            objects: Vec::new(),
            properties: Vec::new(),
            column: 0,
            ground: ROWS - 4,
            goal: Rect::default(),
        };
        for (property, chance) in [("wall_jump", 0.2), ("double_jump", 0.1)] {
            if map.rng.chance(chance) {
                map.properties.push(property);
            }
        }
        map.objects.push(format!(r#"<object class="player" x="24" y="{}"/>"#, map.ground * TILE));
        map.lay_ground(4);
        for _ in 0..map.rng.int(2..6) {
            match map.rng.int(0..8) {
                0 => map.add_step(),
                1 => map.add_pit(),
                2 => map.add_ferries(),
                3 => map.add_enemies(),
                4 => map.add_locked_door(),
                5 => map.add_crushers(),
                6 => map.add_slope(),
                _ => map.add_tower(),
            }
            let rest = map.rng.int(1..4);
            map.lay_ground(rest);
        }
        map.lay_ground(2);
        let height = if map.rng.chance(0.25) { map.rng.int(2..7) } else { 1 };
        map.goal = ((map.column - 1) * TILE, (map.ground - height).max(0) * TILE, TILE, TILE).into();
        for _ in 0..map.rng.int(0..5) {
            map.strew();
        }
        map
    }

    fn add(&mut self, class: &str, [column, row, width, height]: [i32; 4], inside: &str) {
        let [x, y, width, height] = [column, row, width, height].map(|tiles| tiles * TILE);
        let place = format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#);
        self.objects.push(format!(r#"<object class="{class}" {place}>{inside}</object>"#));
    }

    fn add_mover(&mut self, class: &str, place: [i32; 4], [across, down]: [i32; 2]) {
        let mut properties = String::new();
        for (name, value) in [("dx", across * TILE), ("dy", down * TILE), ("speed", self.rng.int(20..90))] {
            properties += &format!(r#"<property name="{name}" type="float" value="{value}"/>"#);
        }
        self.add(class, place, &format!("<properties>{properties}</properties>"));
    }

    fn fill(&mut self, column: i32, rows: std::ops::Range<i32>) {
        self.solid.extend(rows.map(|row| [column, row]));
    }

    fn lay_ground(&mut self, columns: i32) {
        for _ in 0..columns {
            self.fill(self.column, self.ground..ROWS);
            self.column += 1;
        }
    }

    fn add_step(&mut self) {
        self.ground = (self.ground + self.rng.int(-4..4)).clamp(6, ROWS - 2);
    }

    fn add_pit(&mut self) {
        let width = self.rng.int(2..10);
        if self.rng.chance(0.5) {
            self.add("hazard", [self.column, ROWS - 1, width, 1], "");
        }
        self.column += width;
        self.ground = (self.ground + self.rng.int(-2..3)).clamp(6, ROWS - 2);
    }

    fn add_ferries(&mut self) {
        for _ in 0..self.rng.int(1..4) {
            self.column += self.rng.int(0..6);
            let across = self.rng.int(0..9);
            let down = if across < 3 { -self.rng.int(2..6) } else { 0 };
            let (column, way) = if self.rng.chance(0.5) { (self.column, 1) } else { (self.column + across, -1) };
            self.add_mover("moving_platform", [column, self.ground, 2, 1], [across * way, down]);
            self.column += across + 2;
        }
        self.column += self.rng.int(0..10);
    }

    fn add_enemies(&mut self) {
        let length = self.rng.int(5..10);
        let has_a_roof = self.rng.chance(0.4);
        for _ in 0..self.rng.int(1..3) {
            let column = self.column + self.rng.int(0..2);
            self.add_mover("enemy", [column, self.ground - 1, 1, 1], [length - 2, 0]);
        }
        let room = self.rng.int(1..4);
        for _ in 0..length {
            if has_a_roof {
                self.fill(self.column, 0..self.ground - room);
            }
            self.lay_ground(1);
        }
    }

    fn add_locked_door(&mut self) {
        let key = [self.rng.int(2..self.column), self.ground - self.rng.int(1..7), 1, 1];
        self.add("key", key, "");
        self.add("door", [self.column, self.ground - 2, 1, 2], "");
        self.fill(self.column, 0..self.ground - 2);
        self.lay_ground(1);
    }

    /// Doors side by side, which go up and down at their own speeds.
    fn add_crushers(&mut self) {
        for _ in 0..self.rng.int(1..4) {
            self.add_mover("moving_platform", [self.column, self.ground - 3, 1, 3], [0, -2]);
            self.fill(self.column, 0..self.ground - 3);
            self.lay_ground(1);
        }
    }

    fn add_slope(&mut self) {
        let length = self.rng.int(1..5);
        let rise = self.rng.int(1..6).min(self.ground - 6).max(1);
        let corners = format!("0,0 {0},0 {0},{1}", length * TILE, -rise * TILE);
        self.add("solid", [self.column, self.ground, 0, 0], &format!(r#"<polygon points="{corners}"/>"#));
        self.lay_ground(length);
        self.ground -= rise;
    }

    /// A high wall, with something that may help.
    fn add_tower(&mut self) {
        let height = self.rng.int(4..9).min(self.ground - 1);
        let help = self.rng.int(2..7);
        match self.rng.int(0..4) {
            0 => self.add_mover("moving_platform", [self.column, self.ground - 1, 2, 1], [0, -help]),
            1 => self.add("ladder", [self.column + 1, self.ground - help, 1, help], ""),
            2 => self.add("spring", [self.column, self.ground - 1, 1, 1], ""),
            _ => self.add("one_way", [self.column, self.ground - help, 2, 1], ""),
        }
        self.lay_ground(2);
        self.fill(self.column, self.ground - height..self.ground);
        self.lay_ground(1);
    }

    fn strew(&mut self) {
        let column = self.rng.int(5..self.column);
        let row = self.rng.int(3..ROWS - 3);
        let way = [self.rng.int(-4..5), self.rng.int(-2..3)];
        match self.rng.int(0..5) {
            0 => self.add_mover("moving_platform", [column, row, 2, 1], way),
            1 => self.add_mover("enemy", [column, row, 1, 1], way),
            2 => self.add("hazard", [column, row, 1, 1], ""),
            3 => self.add("one_way", [column, row, 3, 1], ""),
            _ => self.solid.extend([[column, row], [column - 1, row]]),
        }
    }

    /// It needs the fixtures' `tiles.png` beside it.
    pub fn xml(&self) -> String {
        let mut cells = vec!["0"; (self.column * ROWS) as usize];
        for &[column, row] in &self.solid {
            cells[(row * self.column + column) as usize] = "1";
        }
        let mut properties = r#"<property name="view" value="side"/>"#.to_owned();
        for name in &self.properties {
            properties += &format!(r#"<property name="{name}" type="bool" value="true"/>"#);
        }
        let Rect { x, y, w, h } = self.goal;
        format!(
            r#"<map width="{}" height="{ROWS}" tilewidth="{TILE}" tileheight="{TILE}"><properties>{properties}</properties>
            <tileset firstgid="1" tilewidth="8" tileheight="8" margin="1" tilerendersize="grid"><image source="tiles.png"/></tileset>
            <layer name="solid"><data encoding="csv">{}</data></layer>
            <objectgroup>{}<object class="goal" x="{x}" y="{y}" width="{w}" height="{h}"/></objectgroup></map>"#,
            self.column,
            cells.join(","),
            self.objects.join("\n"),
        )
    }
}

/// What a player who mostly heads right has done.
pub struct RandomPlay {
    pub has_won: bool,
    /// Where their middle has been when it was farthest to the right, and when it was highest.
    pub farthest: Vec2,
    pub highest: Vec2,
}

/// Plays in short bursts, each from somewhere that an earlier one got to alive.
pub fn play_at_random<G: Game + Clone>(run: &mut Run<G>, seed: u64, bursts: u32) -> RandomPlay {
    const MOVES: [&[&str]; 8] =
        [&["right"], &["right", "jump"], &["right", "jump"], &["jump"], &[], &["left"], &["left", "jump"], &["up"]];
    let mut rng = Rng::new(seed);
    let start = run.status().player.center();
    let mut play = RandomPlay { has_won: false, farthest: start, highest: start };
    let mut places = std::collections::HashSet::new();
    let mut kept = vec![run.game.clone()];
    for _ in 0..bursts {
        let latest = if rng.chance(0.5) { kept.len().saturating_sub(10) } else { 0 };
        run.game = kept[rng.int(latest as i32..kept.len() as i32) as usize].clone();
        'burst: for _ in 0..4 {
            let actions = MOVES[rng.int(0..MOVES.len() as i32) as usize];
            for &action in actions {
                run.press(action);
            }
            for _ in 0..rng.int(1..if actions.is_empty() { 200 } else { 45 }) {
                let status = run.wait(1).status();
                play.has_won |= status.state == State::Won && status.deaths == 0;
                if status.deaths > 0 || status.state == State::Won {
                    break;
                }
                let middle = status.player.center();
                play.farthest = if middle.x > play.farthest.x { middle } else { play.farthest };
                play.highest = if middle.y < play.highest.y { middle } else { play.highest };
            }
            for &action in actions {
                run.release(action);
            }
            let status = run.wait(1).status();
            if status.deaths > 0 || status.state == State::Won {
                break 'burst;
            }
            let middle = status.player.center();
            if places.insert([middle.x as i32 / TILE, middle.y as i32 / TILE]) || rng.chance(0.1) {
                kept.push(run.game.clone());
            }
        }
    }
    play
}
