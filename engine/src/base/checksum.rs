//! The checksum of every stored format.

use crc::{CRC_32_ISO_HDLC, Crc, NoTable};

/// CRC-32 as zip has it, with no table.
pub(crate) const CHECKSUM: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);
