//! Cuts lent memory into typed slices.
//!
//! Memory is counted in 8-byte words and holds plain data only, so the same bytes hold the same
//! number of elements on every machine. Callers check the total before they cut.

use bytemuck::Pod;

/// The words that `count` values take.
pub(crate) const fn words<T>(count: usize) -> usize {
    (count * size_of::<T>()).div_ceil(8)
}

/// Takes `count` values from the front of `memory`.
#[inline(always)]
pub(crate) fn take<'a, T: Pod>(memory: &mut &'a mut [u64], count: usize) -> &'a mut [T] {
    let (front, rest) = core::mem::take(memory).split_at_mut(words::<T>(count));
    *memory = rest;
    let bytes: &mut [u8] = bytemuck::cast_slice_mut(front);
    bytemuck::cast_slice_mut(&mut bytes[..count * size_of::<T>()])
}

/// Takes one value from the front of `memory`.
#[inline(always)]
pub(crate) fn take_one<'a, T: Pod>(memory: &mut &'a mut [u64]) -> &'a mut T {
    let (front, rest) = core::mem::take(memory).split_at_mut(words::<T>(1));
    *memory = rest;
    bytemuck::from_bytes_mut(&mut bytemuck::cast_slice_mut(front)[..size_of::<T>()])
}

/// Like [`take`], for reading.
#[inline(always)]
pub(crate) fn read<'a, T: Pod>(memory: &mut &'a [u64], count: usize) -> &'a [T] {
    let (front, rest) = memory.split_at(words::<T>(count));
    *memory = rest;
    let bytes: &[u8] = bytemuck::cast_slice(front);
    bytemuck::cast_slice(&bytes[..count * size_of::<T>()])
}

/// Like [`take_one`], for reading.
#[inline(always)]
pub(crate) fn read_one<'a, T: Pod>(memory: &mut &'a [u64]) -> &'a T {
    let (front, rest) = memory.split_at(words::<T>(1));
    *memory = rest;
    bytemuck::from_bytes(&bytemuck::cast_slice(front)[..size_of::<T>()])
}

/// Copies a position. This is not inlined, so the compiler knows that the two cannot overlap and
/// copies whole words instead of calling `memmove`.
#[inline(never)]
pub(crate) fn copy<T: Pod>(to: &mut T, from: &T) {
    // The runtime's `memcpy` for the smallest cores moves one word per iteration. A block of six
    // words takes one load and one store. `black_box` stops the loop becoming a `memcpy`.
    if cfg!(target_arch = "arm") && align_of::<T>() >= 4 {
        let (to, from) = (core::slice::from_mut(to), core::slice::from_ref(from));
        let (blocks, rest) = bytemuck::cast_slice_mut::<T, u32>(to).as_chunks_mut::<6>();
        let (sources, last) = bytemuck::cast_slice::<T, u32>(from).as_chunks::<6>();
        for (block, source) in blocks.iter_mut().zip(sources) {
            *block = *source;
            core::hint::black_box(());
        }
        rest.copy_from_slice(last);
    } else {
        *to = *from;
    }
}
