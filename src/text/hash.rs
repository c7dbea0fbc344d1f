//! Hashes that are the same in every version and on every system.

/// 64-bit FNV-1a.
pub fn digest(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xCBF2_9CE4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3))
}

/// A multiplicative hash, for settling ties. A hash table's own differs where addresses have 32 bits, as in a browser.
pub fn scrambled<const N: usize>(numbers: [usize; N]) -> u64 {
    let step = |hash: u64, number: usize| hash.wrapping_add(number as u64).wrapping_mul(0xF135_7AEA_2E62_A9C5);
    numbers.into_iter().fold(0, step).rotate_left(26)
}
