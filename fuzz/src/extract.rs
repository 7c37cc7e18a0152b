//! Feeds arbitrary issue text to the code extractor and the decoders of playground links.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| pytifex::fuzz_extractor(bytes));
