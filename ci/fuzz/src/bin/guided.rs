//! libFuzzer, on the target that `TARGET` names. It puts the samples in the folder `CORPUS`.

#![no_main]

use fuzz::{TARGETS, Target};
use std::{env::var, sync::LazyLock};

static CHOSEN: LazyLock<&Target> = LazyLock::new(|| {
    let name = var("TARGET").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).expect("TARGET names no target")
});

libfuzzer_sys::fuzz_target!(
    init: {
        for (number, sample) in CHOSEN.samples.iter().enumerate() {
            let folder = var("CORPUS").expect("CORPUS names no folder");
            std::fs::write(format!("{folder}/sample-{number}"), sample).expect("cannot write a sample");
        }
    },
    |input: &[u8]| (CHOSEN.run)(input)
);
