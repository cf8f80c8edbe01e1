//! Reads what an enemy does from its properties.

use std::ops::RangeInclusive;

use super::links::is_given;
use super::presentation::MOST_HEARTS;
use super::tracks::{is_set, speed_of};
use crate::kits::map_game::content::{Chase, Enemy};
use crate::kits::stage::thing::Thing;
use crate::things::Level;

/// A property that holds a number. With `true` it gets the usual one.
struct Amount {
    name: &'static str,
    unit: &'static str,
    usual: f64,
    allowed: RangeInclusive<f64>,
}

const SIGHT: Amount = Amount { name: "sight", unit: "tiles", usual: 7.0, allowed: 1.0..=100.0 };
const LEAP: Amount = Amount { name: "leap", unit: "tiles", usual: 3.0, allowed: 0.5..=20.0 };
const THROW: Amount = Amount { name: "throw", unit: "seconds", usual: 2.0, allowed: 0.25..=60.0 };
const HEARTS: Amount = Amount { name: "hearts", unit: "hearts", usual: 1.0, allowed: 1.0..=MOST_HEARTS as f64 };

impl Amount {
    /// The error says what is wrong with it.
    fn of(&self, thing: &Thing) -> Result<Option<f64>, String> {
        let properties = &thing.properties;
        if !properties.get(self.name).is_some_and(is_given) {
            return Ok(None);
        }
        match (properties.number(self.name), properties.flag(self.name)) {
            (Some(number), _) if self.allowed.contains(&number) => Ok(Some(number)),
            (None, Some(is_on)) => Ok(if is_on { Some(self.usual) } else { None }),
            _ => Err(format!(
                "has a property {:?}, which must be a number of {} from {} to {}",
                self.name,
                self.unit,
                self.allowed.start(),
                self.allowed.end()
            )),
        }
    }
}

/// Whether it waits in its place until it sees the player, instead of going to and fro.
pub(super) fn lies_in_wait(thing: &Thing) -> bool {
    is_set(thing, "chase") || [LEAP, THROW].iter().any(|amount| matches!(amount.of(thing), Ok(Some(_))))
}

/// It opens no door yet. Each property that is left out gets a line in `faults`.
pub(super) fn read(thing: &Thing, level: &Level, faults: &mut Vec<String>) -> Enemy {
    let mut amount = |amount: &Amount| {
        amount.of(thing).unwrap_or_else(|fault| {
            faults.push(fault);
            None
        })
    };
    let flies = is_set(thing, "fly");
    let chase = Chase {
        speed: if is_set(thing, "chase") { speed_of(thing, level) } else { 0.0 },
        flies,
        sight: amount(&SIGHT).unwrap_or(SIGHT.usual),
        leap: amount(&LEAP),
        throw: amount(&THROW),
    };
    Enemy {
        flies,
        chase: if lies_in_wait(thing) { Some(chase) } else { None },
        hearts: amount(&HEARTS).unwrap_or(HEARTS.usual).round() as u32,
        opens: Vec::new(),
    }
}
