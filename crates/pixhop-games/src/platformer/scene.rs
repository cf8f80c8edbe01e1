//! One level being played, whether it is laid out in code or is a Tiled map.

use pixhop::prelude::*;

use super::art::Art;
use super::classic::Classic;
use super::levels::LEVELS;

const MAPS: [&str; 3] = ["built-in/hills.tmx", "built-in/heights.tmx", "built-in/crossing.tmx"];
/// Recordings from before [`REVISION_WITH_ONE_HERO`] were made in these, with a smaller rabbit.
const FIRST_MAPS: [&str; 3] = ["built-in/first-hills.tmx", "built-in/first-heights.tmx", "built-in/first-crossing.tmx"];
const REVISION_WITH_ONE_HERO: u32 = 3;

#[derive(Clone)]
pub enum Scene {
    Classic(Classic),
    /// With the foot of the lantern that is lit, if one is.
    Map(Stage, Option<Vec2>),
}

impl Scene {
    /// Each level as it is at its start.
    pub fn all(setup: &mut Setup, art: &Art) -> Result<Vec<Self>> {
        let mut scenes = Vec::new();
        for level in &LEVELS {
            scenes.push(Self::Classic(Classic::new(level, art.poses, setup)));
        }
        let has_one_hero = setup.revision() >= REVISION_WITH_ONE_HERO;
        for path in if has_one_hero { MAPS } else { FIRST_MAPS } {
            let level = setup.level(path)?;
            let mut stage = crate::map::dressed(setup, &level)?;
            if has_one_hero {
                stage.dress_player(art.poses);
                stage.dress(Role::Checkpoint, art.lantern);
            }
            scenes.push(Self::Map(stage, None));
        }
        Ok(scenes)
    }

    /// Returns where the hero died, if they did. They are back at the checkpoint already.
    pub fn update(&mut self, tick: &mut Tick, art: &Art) -> Option<Vec2> {
        match self {
            Self::Classic(classic) => classic.update(tick, art),
            Self::Map(stage, lantern) => {
                let happened = stage.step(tick.input);
                art.effects.of_stage(tick, stage, &happened);
                for touched in happened.touched.iter().filter(|touched| touched.role == Role::Checkpoint) {
                    // A checkpoint is a tall box, so that nobody can jump over it. Its lantern stands at the bottom.
                    let mut boxes = stage.level().objects().filter(|object| object.class() == "checkpoint");
                    let tall_box = boxes
                        .find(|object| object.sprite().is_none() && object.rect().contains_point(touched.position));
                    *lantern = tall_box.map(|object| object.rect().point(Anchor::BOTTOM));
                }
                happened.died_at
            }
        }
    }

    pub fn camera(&self) -> &Camera {
        match self {
            Self::Classic(classic) => &classic.camera,
            Self::Map(stage, _) => &stage.camera,
        }
    }

    /// A copy to look at, in which the hero holds one pose with their middle at this place.
    pub fn posed(&self, pose: Clip, middle: Vec2, camera: Camera) -> Self {
        let poses = Poses::new(pose, pose);
        let mut copy = self.clone();
        match &mut copy {
            Self::Classic(classic) => {
                classic.poses = poses;
                classic.hero.body.place(Anchor::CENTER, middle);
                classic.camera = camera;
            }
            Self::Map(stage, _) => {
                stage.dress_player(poses);
                stage.player_mut().place(Anchor::CENTER, middle);
                stage.camera = camera;
            }
        }
        copy
    }

    /// `number` says which level it is, counting from 0.
    pub fn draw(&self, canvas: &mut Canvas, art: &Art, number: usize) {
        match self {
            Self::Classic(classic) => canvas.view(&classic.camera, |canvas| classic.draw(canvas, art, number)),
            Self::Map(stage, lantern) => stage.draw_with(canvas, |canvas| {
                if let Some(foot) = *lantern {
                    canvas.draw(&Sprite::new(art.lit_lantern).anchored(Anchor::BOTTOM).at(foot));
                }
            }),
        }
    }

    pub fn status(&self) -> Status {
        match self {
            Self::Classic(classic) => classic.status(),
            Self::Map(stage, _) => stage.status(),
        }
    }
}
