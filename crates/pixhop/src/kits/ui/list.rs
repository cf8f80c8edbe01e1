//! A list that scrolls.

use super::widget::{Kind, List};
use super::{Command, Form};

/// A panel's frame, its heading and the note under it take about this many lines of text.
const AROUND: f64 = 4.0;
/// A list is as wide as the widest of this many entries from its start.
const MOST_MEASURED: usize = 50;

impl Form<'_, '_> {
    /// A list that shows so many rows at a time, or as many as fit. Up and down move `selected`, and it returns true when that entry is
    /// chosen. The label is not shown.
    pub fn list(&mut self, label: &str, selected: &mut usize, entries: &[impl AsRef<str>], rows: usize) -> bool {
        let count = entries.len();
        self.find_old(label, |kind| matches!(kind, Kind::List(_)));
        let fitting = (self.place.0.h - AROUND * self.sizes.line) / self.sizes.row;
        let rows = rows.min(count).min(fitting as usize).max(1);
        let before = *selected;
        let old = self
            .old_widget()
            .and_then(|old| if let Kind::List(list) = &old.kind { Some((old.rect, list)) } else { None });
        let mut scroll = old.map_or(0.0, |(_, list)| list.scroll);
        let mut should_show_it = old.is_none_or(|(_, list)| list.selected != before);
        if self.is_selected() {
            match self.command {
                Some(Command::Up) => *selected = before.saturating_sub(1),
                Some(Command::Down) => *selected = before.saturating_add(1),
                Some(Command::Home) => *selected = 0,
                Some(Command::End) => *selected = count,
                _ => {}
            }
            if let (Some(point), Some((rect, _))) = (self.clicked, old) {
                let row = ((point.y - rect.y) / self.sizes.row).clamp(0.0, (rows as f64).next_down());
                *selected = (scroll + row) as usize;
            }
            should_show_it |= self.command.is_some();
        }
        *selected = (*selected).min(count.saturating_sub(1));
        if should_show_it {
            scroll = scroll.clamp(*selected as f64 + 1.0 - rows as f64, *selected as f64);
        }
        scroll = scroll.clamp(0.0, count.saturating_sub(rows) as f64);
        let first = scroll as usize;
        let seen = entries.iter().skip(first).take(rows + 1).map(|entry| entry.as_ref().to_owned()).collect();
        let is_chosen = self.is_chosen() && count > 0;
        let list = List { entries: seen, first, count, selected: *selected, rows, scroll };
        let width = self.widest(&entries[..count.min(MOST_MEASURED)]) + 3.0 * self.sizes.padding;
        self.add(label, Kind::List(list), width);
        self.changed_if(*selected != before);
        self.changed_if(is_chosen)
    }
}
