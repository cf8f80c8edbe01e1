//! Tells which widget of the last tick each new one is, so that the selection stays when others come and go.

use super::Form;
use super::widget::{Kind, Origin};

/// Whether two labels or titles are the same, apart from a number that has changed.
pub(super) fn is_alike(a: &str, b: &str) -> bool {
    let is_kept = |letter: &char| !letter.is_ascii_digit();
    a.chars().filter(is_kept).eq(b.chars().filter(is_kept))
}

impl Form<'_, '_> {
    /// Call this first for each widget.
    pub(super) fn find_old(&mut self, label: &str, is_its_kind: fn(&Kind) -> bool) {
        let old = &mut self.screen.widgets;
        let expected = self.next_old.min(old.len());
        let is_it = |&index: &usize| !old[index].is_found && old[index].label == label && is_its_kind(&old[index].kind);
        self.origin = Origin::None;
        if old.is_empty() {
            self.origin = Origin::Likely(self.widgets.len());
        } else if let Some(index) = (expected..old.len()).chain(0..expected).find(is_it) {
            old[index].is_found = true;
            self.origin = Origin::Sure(index);
            self.next_old = index + 1;
        } else if let Some(index) = (expected..old.len()).find(|&index| is_its_kind(&old[index].kind) || old[index].can_be_selected())
            && is_its_kind(&old[index].kind)
            // A button with new words may do something else, and must not get a press that was meant for the old one.
            && (is_alike(&old[index].label, label) || !matches!(old[index].kind, Kind::Button))
        {
            self.origin = Origin::Likely(index);
            self.next_old = index + 1;
        }
    }

    /// Puts this tick's widgets in the place of the last one's.
    pub(super) fn replace_old(&mut self) {
        let screen = &mut *self.screen;
        screen.widgets = std::mem::take(&mut self.widgets);
        let widgets = &screen.widgets;
        let from = |origin: Origin| widgets.iter().position(|widget| widget.origin == origin);
        let now = |old: usize| from(Origin::Sure(old)).or(from(Origin::Likely(old)));
        if let Some(grab) = &mut screen.grab {
            grab.widget = grab.widget.and_then(now);
        }
        // With most of its widgets new, it is as good as another screen.
        if widgets.iter().filter(|widget| widget.origin == Origin::None).count() * 2 >= widgets.len() {
            screen.has_been_clicked = false;
        }
        let first = now(screen.selected).unwrap_or(screen.selected).min(widgets.len().saturating_sub(1));
        let mut from_there_on = (first..widgets.len()).chain((0..first).rev());
        screen.selected = from_there_on.find(|&index| widgets[index].can_be_selected()).unwrap_or(0);
    }
}
