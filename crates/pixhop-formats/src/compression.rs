//! Unpacks data whose size is known, so that a small file cannot fill the memory.

use std::io::Read;

use crate::{Error, Result};

/// Exactly `size` bytes, from data packed with `method`: `zlib`, `gzip`, `zstd`, or empty for none.
pub(crate) fn unpack(method: &str, packed: &[u8], size: usize) -> Result<Vec<u8>> {
    let damaged = |error: &dyn std::fmt::Display| Error::new(format!("the {method} data is damaged: {error}"));
    let source: Box<dyn Read> = match method {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
        #[cfg(feature = "zstd")]
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(|error| damaged(&error))?),
        #[cfg(not(feature = "zstd"))]
        "zstd" => return Err(crate::missing_feature("zstd", "layers compressed with Zstandard")),
        _ => return Err(crate::unknown_name("compression", method, ["zlib", "gzip", "zstd"])),
    };
    let mut bytes = Vec::new();
    // Reading one byte too many is enough to tell that the data is too long.
    let length = source.take(size as u64 + 1).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    if length > size {
        return Err(Error::new(format!("the data holds more than the {size} bytes that its size allows")));
    }
    if length < size {
        return Err(Error::new(format!("the data holds {length} bytes, and its size needs {size}")));
    }
    Ok(bytes)
}
