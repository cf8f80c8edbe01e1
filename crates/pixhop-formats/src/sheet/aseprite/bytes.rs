//! Reads Aseprite's little-endian values, and fails at the end of the data.

use crate::{Error, Result};

pub(super) struct Bytes<'a> {
    /// The bytes that have not been read yet.
    pub rest: &'a [u8],
}

impl Bytes<'_> {
    pub fn part(&mut self, length: usize) -> Result<Self> {
        match self.rest.split_off(..length) {
            Some(rest) => Ok(Self { rest }),
            None => Err(Error::new("the data ends too soon")),
        }
    }

    /// A part that starts with its own length. That length counts the bytes that hold it.
    pub fn sized_part(&mut self) -> Result<Self> {
        let length = self.dword()?;
        self.part((length as usize).saturating_sub(size_of::<u32>()))
    }

    pub fn skip(&mut self, length: usize) -> Result<()> {
        self.part(length)?;
        Ok(())
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let part = self.part(N)?;
        Ok(std::array::from_fn(|index| part.rest[index]))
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
        Ok(String::from_utf8_lossy(self.part(length.into())?.rest).into_owned())
    }
}
