//! The files that a board's drive takes.

use anyhow::{Context, Result};
use ihex::Record;
use object::{
    LittleEndian as Little,
    elf::PT_LOAD,
    read::elf::{ElfFile32, ProgramHeader},
};

/// The first address of an ELF file's flash, and its contents.
fn contents(elf: &[u8]) -> Result<(u32, Vec<u8>)> {
    let file = ElfFile32::<Little>::parse(elf)?;
    let stored = |header: &&_| {
        ProgramHeader::p_type(*header, Little) == PT_LOAD
            && ProgramHeader::p_filesz(*header, Little) > 0
    };
    let segments = || file.elf_program_headers().iter().filter(stored);
    let start =
        segments().map(|header| header.p_paddr(Little)).min().context("the image is empty")?;
    let mut flash = Vec::new();
    for header in segments() {
        let bytes = header.data(Little, elf).ok().context("the image is cut short")?;
        let at = (header.p_paddr(Little) - start) as usize;
        flash.resize(flash.len().max(at + bytes.len()), 0xff);
        flash[at..][..bytes.len()].copy_from_slice(bytes);
    }
    Ok((start, flash))
}

/// Intel HEX, for a micro:bit.
pub fn hex(elf: &[u8]) -> Result<Vec<u8>> {
    let ((start, flash), mut records) = (contents(elf)?, Vec::new());
    for (address, bytes) in (start..).step_by(16).zip(flash.chunks(16)) {
        if address == start || address as u16 == 0 {
            records.push(Record::ExtendedLinearAddress((address >> 16) as u16));
        }
        records.push(Record::Data { offset: address as u16, value: bytes.into() });
    }
    records.push(Record::EndOfFile);
    Ok(ihex::create_object_file_representation(&records)?.into())
}

/// Microsoft's UF2, for an RP2040: a block of 512 bytes for each page of 256.
pub fn uf2(elf: &[u8]) -> Result<Vec<u8>> {
    const MAGIC: [u32; 3] = [0x0a32_4655, 0x9e5d_5157, 0x0ab1_6f30];
    const HAS_FAMILY: u32 = 0x2000;
    const RP2040: u32 = 0xe48b_ff56;
    let ((start, flash), mut file) = (contents(elf)?, Vec::new());
    let count = flash.len().div_ceil(256) as u32;
    for (number, page) in (0..).zip(flash.chunks(256)) {
        let header =
            [MAGIC[0], MAGIC[1], HAS_FAMILY, start + 256 * number, 256, number, count, RP2040];
        file.extend(header.iter().flat_map(|word| word.to_le_bytes()).chain(page.iter().copied()));
        file.resize(512 * number as usize + 508, 0);
        file.extend(MAGIC[2].to_le_bytes());
    }
    Ok(file)
}
