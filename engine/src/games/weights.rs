//! Reads an evaluation's weights at compile time.

/// A file holds its version, 1, and then the pairs, all as little-endian numbers of 16 bits.
pub(crate) const fn pairs<const N: usize>(file: &[u8]) -> [[i16; 2]; N] {
    assert!(file.len() == 2 + 4 * N && file[0] == 1 && file[1] == 0);
    let (mut weights, mut at) = ([[0; 2]; N], 0);
    while at < 2 * N {
        weights[at / 2][at % 2] = i16::from_le_bytes([file[2 * at + 2], file[2 * at + 3]]);
        at += 1;
    }
    weights
}
