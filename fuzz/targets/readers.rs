//! Fuzzes the reader that the variable READER names: contest, map, sheet or event.

#![no_main]

static READER: std::sync::LazyLock<String> = std::sync::LazyLock::new(|| std::env::var("READER").expect("READER is set"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| hallplan::fuzz(&READER, bytes));
