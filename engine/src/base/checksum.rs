//! The checksum of every stored format.

use crc::{CRC_32_ISO_HDLC, Crc, NoTable};

/// The CRC-32 that zip uses, computed without a lookup table.
pub(crate) const CHECKSUM: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);
