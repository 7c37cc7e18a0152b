//! `infer` on programs whose naive analysis would never end. `benches/infer_hostile.rs` times them.

use std::fs::File;
use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::support::{Scratch, items};

mod hostile {
    include!("../data/infer/hostile.rs");
}

fn limits<'a>(index: &'a Value, name: &str) -> Vec<&'a str> {
    let mut files = items(&index["files"]).iter();
    let file = files.find(|file| file["path"] == format!("{name}.py"));
    let places = items(&file.unwrap()["imprecise"]).iter();
    places.filter_map(|place| place["limit"].as_str()).collect()
}

#[test]
fn programs_that_grow_exponentially_end_at_a_named_limit() {
    let scratch = Scratch::new();
    let programs = hostile::exponential();
    for (name, _, text) in &programs {
        scratch.write(&format!("in/{name}.py"), text);
    }
    scratch.write("in/plain.py", "import classes_in_loops\n[].push\n");
    let index = scratch.json(&["infer", "in", "--problems"]);
    for (name, limit, _) in programs {
        assert!(limits(&index, name).contains(&limit), "{name}");
    }
    // One file's spent allowance takes nothing from the others.
    let mut files = items(&index["files"]).iter();
    let plain = files.find(|file| file["path"] == "plain.py").unwrap();
    assert_eq!(plain["problems"][0]["line"], 2);
}

#[test]
fn long_ordinary_programs_are_analysed_to_their_end() {
    let scratch = Scratch::new();
    for (name, text) in hostile::long(1000) {
        scratch.write(&format!("in/{name}.py"), text + "[].push\n");
    }
    let index = scratch.json(&["infer", "in", "--problems"]);
    for file in items(&index["files"]) {
        let last = items(&file["problems"]).last().unwrap();
        let message = last["message"].as_str().unwrap();
        assert!(message.contains("`push`"), "{}", file["path"]);
    }
}

#[test]
fn one_signal_stops_the_analysis_and_nothing_is_written() {
    for signal in [libc::SIGINT, libc::SIGTERM] {
        let scratch = Scratch::new();
        scratch.write("a.py", "x = 1\n");
        // Pytifex waits for this stub, so the signal is sure to come after it has started.
        let pipe = scratch
            .write("typeshed/stdlib/other", "")
            .with_file_name("builtins.pyi");
        assert!(
            Command::new("mkfifo")
                .arg(&pipe)
                .status()
                .unwrap()
                .success()
        );
        let mut command =
            scratch.command(&["infer", "a.py", "--typeshed", "typeshed", "--out", "a.txt"]);
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        let mut stub = File::options().write(true).open(&pipe).unwrap();
        // SAFETY: a plain system call with no pointers.
        unsafe { libc::kill(child.id().cast_signed(), signal) };
        // Parsing this gives the thread that handles signals time to run.
        stub.write_all("class object: ...\n".repeat(50_000).as_bytes())
            .unwrap();
        drop(stub);
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert!(!scratch.path("a.txt").exists());
    }
}
