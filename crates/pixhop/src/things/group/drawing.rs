//! Draws a group by layer, height and order.

use slotmap::Key;

use super::{Group, Id, Member, Tagged};
use crate::media::{Canvas, Draw};
use crate::things::Sprite;

/// Heights are sorted as whole numbers, with this many to a pixel.
const HEIGHTS_A_PIXEL: f64 = 256.0;

/// What a sprite is sorted by.
#[inline]
pub(super) fn height_of(sprite: &Sprite) -> i64 {
    (sprite.rect().bottom() * HEIGHTS_A_PIXEL) as i64
}

impl<T: Member> Group<T> {
    fn draw_some(&self, canvas: &mut Canvas, include: impl Fn(Id) -> bool) {
        let members = self.placed().filter(|&(_, id, _)| include(id));
        let draw = |canvas: &mut Canvas, id: Id, member: &T| {
            canvas.identified(id.key.data().as_ffi(), |canvas| member.draw(canvas))
        };
        // Most groups are in order already, and a large one is too slow to read twice. So it is drawn as it is, and
        // taken back if a layer is out of order. Blending between ticks cannot be taken back, and checks first.
        let layers = members.clone().map(|(.., member)| member.sprite().layer);
        if !self.sorts_by_y && (canvas.motion.is_none() || layers.is_sorted()) {
            let mark = canvas.list.mark();
            let mut last_layer = i32::MIN;
            let mut is_in_order = true;
            for (_, id, member) in members.clone() {
                draw(canvas, id, member);
                let layer = member.sprite().layer;
                if layer < last_layer {
                    is_in_order = false;
                    break;
                }
                last_layer = layer;
            }
            if is_in_order {
                return;
            }
            canvas.list.rewind(mark);
        }
        let mut order = std::mem::take(&mut canvas.assets.draw_order);
        order.members.clear();
        for (place, _, member) in members {
            let sprite = member.sprite();
            let bottom = if self.sorts_by_y { height_of(sprite) } else { 0 };
            order.members.push((sprite.layer, bottom, place as u32));
        }
        for place in order.places() {
            let (id, member) = self.at_place(place);
            draw(canvas, id, member);
        }
        canvas.assets.draw_order = order;
    }
}

impl<T: Member> Draw for Group<T> {
    fn draw(&self, canvas: &mut Canvas) {
        self.draw_some(canvas, |_| true);
    }
}

impl<T: Member> Draw for Tagged<'_, T> {
    fn draw(&self, canvas: &mut Canvas) {
        self.group.draw_some(canvas, |id| self.contains(id));
    }
}
