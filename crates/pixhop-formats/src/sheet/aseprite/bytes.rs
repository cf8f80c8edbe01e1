//! Reads Aseprite's little-endian values, and fails at the end of the data.

use crate::{Error, Result};

pub(super) struct Bytes<'a>(pub &'a [u8]);

impl Bytes<'_> {
    pub fn part(&mut self, length: usize) -> Result<Self> {
        self.0.split_off(..length).map(Self).ok_or_else(|| Error::new("the data ends too soon"))
    }

    /// A part that starts with its own length.
    pub fn sized_part(&mut self) -> Result<Self> {
        let length = self.dword()?;
        self.part(length.saturating_sub(4) as usize)
    }

    pub fn skip(&mut self, length: usize) -> Result<&mut Self> {
        self.part(length).map(|_| self)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.part(N).map(|part| std::array::from_fn(|index| part.0[index]))
    }

    pub fn byte(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn word(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn short(&mut self) -> Result<i32> {
        self.array().map(|bytes| i16::from_le_bytes(bytes).into())
    }

    pub fn dword(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn text(&mut self) -> Result<String> {
        let length = self.word()?;
        Ok(String::from_utf8_lossy(self.part(length.into())?.0).into_owned())
    }
}
