//! The objects of a world: finding them, following their references, and removing them for good.

use std::sync::Arc;

use super::Rooms;
use crate::game_loop::Tick;
use crate::media::Assets;
use crate::things::{Object, Property};
use crate::values::{Error, Result};

impl Rooms {
    /// The objects of the current room, but for those that have been removed. They are copies, so that the game can
    /// change the rooms while it goes through them.
    pub fn objects(&self) -> impl Iterator<Item = Object> + use<> {
        let left: Vec<Object> =
            self.level().objects().filter(|object| !self.is_removed(object.iid())).cloned().collect();
        left.into_iter()
    }

    /// The objects of the current room that have this class or name, for the game to make into things that move. From
    /// now on [`Rooms::draw_with`] draws no such object, in any room.
    pub fn claim(&mut self, class: &str) -> Vec<Object> {
        if !self.claimed.iter().any(|claimed| claimed == class) {
            Arc::make_mut(&mut self.claimed).push(class.to_owned());
        }
        self.objects().filter(|object| is_called(object, class)).collect()
    }

    pub(super) fn is_claimed(&self, object: &Object) -> bool {
        self.claimed.iter().any(|class| is_called(object, class))
    }

    /// The objects of every room that the camera shows, which is two while it slides.
    pub fn objects_in_view(&self) -> impl Iterator<Item = &Object> {
        let shown = self.loaded.iter().filter(|&&room| self.all()[room].rect().overlaps(self.camera.visible()));
        shown
            .flat_map(|&room| self.atlas.contents(room).level.objects())
            .filter(|object| !self.is_removed(object.iid()))
    }

    /// The first object of the current room with this name or iid, even if it has been removed.
    pub fn object(&self, name: &str) -> Result<&Object> {
        self.level().object(name).map_err(|error| {
            if self.all().len() == 1 {
                return error;
            }
            let room = self.current().name();
            Error::new(format!("{error}. Only the room {room:?} was looked in; Rooms::starting_in begins in another"))
        })
    }

    /// Takes an object away for good, with whatever was solid about it: a coin that is taken, or a gate that opens.
    pub fn remove(&mut self, object: &Object) {
        if !self.is_removed(object.iid()) {
            Arc::make_mut(&mut self.removed).insert(object.iid().to_owned());
            self.world.remove_object(object);
            self.remove_crate(object);
        }
    }

    /// Whether the object with this [iid](Object::iid) has been removed.
    pub fn is_removed(&self, iid: &str) -> bool {
        self.removed.contains(iid)
    }

    /// The object that a property of another refers to, in any room. `None` if the property is missing or empty.
    ///
    /// The property is an entity reference in LDtk. In Tiled it is an object reference, or for another room a text such
    /// as `cellar:gate`, with that object's name or id. One that leads nowhere ends the game with an error.
    pub fn follow(&self, tick: &mut Tick, object: &Object, property: &str) -> Option<Object> {
        let reference = object.properties().get(property)?;
        tick.assets.change(|assets| self.look_up(assets, object, reference)).unwrap_or_else(|error| {
            let place = format!("object {} {:?}, property {property:?}", object.id(), object.name());
            tick.fail(Error::new(error).at(place).in_file(object.file()));
            None
        })
    }

    fn look_up(&self, assets: &mut Assets, object: &Object, reference: &Property) -> Result<Option<Object>> {
        let own_room = object.iid().rsplit_once(':').map_or(self.current().name(), |(room, _)| room);
        let (room, name) = match reference {
            // Tiled writes 0 for a reference to nothing.
            Property::Number(id) if *id > 0.0 => (own_room, id.to_string()),
            Property::Text(text) if !text.trim().is_empty() => {
                let (room, name) = text.rsplit_once(':').unwrap_or((own_room, text));
                (room, name.trim().to_owned())
            }
            Property::Group(parts) => {
                (parts.text("level").unwrap_or(own_room), parts.text("entityIid").unwrap_or_default().to_owned())
            }
            _ => return Ok(None),
        };
        let level = &self.atlas.load_room(assets, self.atlas.find(room)?)?.level;
        let by_number = pixhop_formats::number(&name).and_then(|id| level.referred_to(&Property::Number(id)));
        Ok(Some(by_number.map_or_else(|| level.object(&name), Ok)?.clone()))
    }
}

pub(super) fn is_called(object: &Object, class: &str) -> bool {
    object.class().eq_ignore_ascii_case(class) || object.name().eq_ignore_ascii_case(class)
}
