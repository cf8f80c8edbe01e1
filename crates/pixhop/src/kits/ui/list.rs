//! A list that scrolls.

use super::widget::{Kind, List};
use super::{Command, Form};

/// A list is at least this many lines of text wide.
const WIDTH: f64 = 10.0;

impl Form<'_, '_> {
    /// A list that shows so many rows at a time. Up and down move `selected`, and it returns true when that entry is
    /// chosen. The label is not shown.
    pub fn list(&mut self, label: &str, selected: &mut usize, entries: &[impl AsRef<str>], rows: usize) -> bool {
        let count = entries.len();
        let rows = rows.min(count).max(1);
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
        self.add(label, Kind::List(list), WIDTH * self.sizes.line);
        self.changed_if(*selected != before);
        self.changed_if(is_chosen)
    }
}
