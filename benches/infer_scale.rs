//! The time and memory of `pytifex infer` on CPython's standard library, and on tenths of it.
//!
//! The first argument names the library's folder; otherwise it is that of `python3`.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

#[path = "support/infer.rs"]
mod infer;

const LEFT_OUT: [&str; 4] = ["test", "idle_test", "site-packages", "__pycache__"];
const MAX_SECONDS: f64 = 60.0;
const MAX_MEGABYTES: f64 = 2000.0;
const MAX_RATIO: f64 = 15.0;

fn main() -> Result<()> {
    let library = library_folder()?;
    let scratch = tempfile::Builder::new().prefix("infer-").tempdir()?;
    let (mut sizes, mut files, mut lines) = ([0; 10], 0, 0);
    // Whole packages go to the smallest tenth, so that imports within them still resolve.
    let mut tenth = 0;
    let entries = WalkDir::new(&library).sort_by_file_name().into_iter();
    for entry in
        entries.filter_entry(|entry| !LEFT_OUT.iter().any(|name| entry.file_name() == *name))
    {
        let entry = entry?;
        if entry.depth() == 1 {
            tenth = (0..10)
                .min_by_key(|&tenth| sizes[tenth])
                .unwrap_or_default();
        }
        if entry
            .path()
            .extension()
            .is_some_and(|ending| ending == "py")
        {
            let text = fs::read(entry.path())?;
            sizes[tenth] += text.len();
            (files, lines) = (
                files + 1,
                lines + text.split(|&byte| byte == b'\n').count() - 1,
            );
            for folder in ["all".to_owned(), tenth.to_string()] {
                let copy = scratch
                    .path()
                    .join(folder)
                    .join(entry.path().strip_prefix(&library)?);
                fs::create_dir_all(copy.parent().context("no folder")?)?;
                fs::write(copy, &text)?;
            }
        }
    }

    // The first run may have to install typeshed.
    infer::measure(&scratch.path().join("0"))?;
    let mut tenths = 0.0;
    for tenth in 0..10 {
        tenths += infer::measure(&scratch.path().join(tenth.to_string()))?.0;
    }
    let (seconds, megabytes) = infer::measure(&scratch.path().join("all"))?;
    let ratio = seconds / (tenths / 10.0);
    println!("{files} files, {lines} lines: {seconds:.1} s of CPU, {megabytes:.0} MB");
    println!(
        "a tenth takes {:.2} s on average; the whole takes {ratio:.1} times that",
        tenths / 10.0
    );
    ensure!(
        seconds <= MAX_SECONDS && megabytes <= MAX_MEGABYTES && ratio <= MAX_RATIO,
        "the targets are {MAX_SECONDS} s, {MAX_MEGABYTES} MB and {MAX_RATIO} times"
    );
    Ok(())
}

fn library_folder() -> Result<PathBuf> {
    if let Some(given) = std::env::args()
        .skip(1)
        .find(|argument| !argument.starts_with("--"))
    {
        return Ok(given.into());
    }
    let question = "import sysconfig; print(sysconfig.get_path('stdlib'))";
    let answer = Command::new("python3").args(["-c", question]).output()?;
    Ok(String::from_utf8(answer.stdout)?.trim().into())
}
