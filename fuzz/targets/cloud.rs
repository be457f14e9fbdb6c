#![no_main]

#[path = "../checks.rs"]
mod checks;

// The first bytes choose among the other readers, whatever the name.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let has_signature = pointgrade::internal::formats::Format::of("a.ply", bytes).is_some();
    for name in if has_signature { &["a"][..] } else { &["a.pts", "a.csv", "a.bin", "a.pcd.bin"] } {
        checks::cloud(name, bytes);
    }
});
