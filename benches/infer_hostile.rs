//! The time and memory of `pytifex infer` on programs that are built to be costly.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

mod hostile {
    include!("../tests/data/infer/hostile.rs");
}
#[path = "support/infer.rs"]
mod infer;

const MAX_SECONDS: f64 = 5.0;
const MAX_MEGABYTES: f64 = 500.0;
/// For a program ten times as long.
const MAX_RATIO: f64 = 15.0;

fn main() -> Result<()> {
    let scratch = tempfile::Builder::new().prefix("infer-").tempdir()?;
    let file = scratch.path().join("main.py");
    // The first run may have to install typeshed.
    seconds(&file, "")?;
    for (name, _, text) in hostile::exponential() {
        println!("{name}: {:.2} s", seconds(&file, &text)?);
    }
    for ((name, short), (_, long)) in hostile::long(400).into_iter().zip(hostile::long(4000)) {
        let (short, long) = (seconds(&file, &short)?, seconds(&file, &long)?);
        println!("{name}: {short:.2} s for 400 parts, {long:.2} s for 4,000");
        ensure!(long <= short * MAX_RATIO, "the target is {MAX_RATIO} times");
    }
    println!("peak: {:.0} MB", infer::measure(&file)?.1);
    Ok(())
}

fn seconds(file: &Path, text: &str) -> Result<f64> {
    fs::write(file, text)?;
    let (seconds, megabytes) = infer::measure(file)?;
    ensure!(
        seconds <= MAX_SECONDS && megabytes <= MAX_MEGABYTES,
        "{seconds:.1} s and {megabytes:.0} MB; the targets are {MAX_SECONDS} s and {MAX_MEGABYTES} MB"
    );
    Ok(seconds)
}
