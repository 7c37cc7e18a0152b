//! Turns a crash report into a signature: a short text that is the same for all programs that hit
//! one bug.

use std::collections::{BTreeMap, BTreeSet};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::drivers::pattern;
use crate::model::diagnostic::Tool;
use crate::model::signature::FailureSignature;

const FRAMES_KEPT: usize = 3;
/// How often a frame must occur to count as part of a runaway recursion.
const CYCLE_REPEATS: usize = 3;
/// Frames of the runtime, and of the function that raises a checker's own assertions.
const RUNTIME_FRAMES: [&str; 9] = [
    "__rust", "rust_", "core::", "std::", "alloc::", "salsa::", "rayon", "unknown", "debug.ts",
];

struct Patterns {
    crash_notice: Regex,
    out_of_memory: Regex,
    rust_panic: Regex,
    rust_frame: Regex,
    rust_noise: Regex,
    python_frame: Regex,
    node_error: Regex,
    node_frame: Regex,
    payload: Regex,
    word_or_quote: Regex,
    definition: Regex,
}

static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| Patterns {
    crash_notice: pattern(
        r"(?m)^thread '.*panicked at |^An internal error occurred|: error: INTERNAL ERROR",
    ),
    out_of_memory: pattern(
        r"(?m)^memory allocation of [0-9]+ bytes failed|^MemoryError|JavaScript heap out of memory",
    ),
    rust_panic: pattern(
        r"[Pp]anicked at (?<file>\S+?\.rs):[0-9]+:[0-9]+(?::\n| when checking `[^`]*`: `?|:? )?(?<message>.*)",
    ),
    rust_frame: pattern(r"(?m)^ +[0-9]+: +(?:0x[0-9a-f]+ - )?(.+)$"),
    rust_noise: pattern(r"::\{\{closure\}\}|::\{closure#[0-9]+\}|::h[0-9a-f]{16}$|^<| as .*>|>"),
    python_frame: pattern(r#"^ +File ".*", line -?[0-9]+, in (\S+)"#),
    node_error: pattern(r"(?m)(?:^|: )([A-Za-z]*Error: .*)\n(?:.*\n)*?((?: +at .*\n?)+)"),
    node_frame: pattern(r"(?m)^ +at (?:(?:async |new )?(\S+) .*?)?([^/\s(]+):[0-9]+:[0-9]+\)?$"),
    payload: pattern(r"[{\[<]|\([^)]"),
    word_or_quote: pattern(r#"\B'[^']*'|"[^"]*"|`[^`]*`|\w+"#),
    definition: pattern(r"\b(?:class|def|type) +(\w+)|(?m)^\s*(\w+) *[:=]"),
});

/// Some checkers carry on after a crash and end as if all were well.
pub fn reports_crash(stderr: &str) -> bool {
    PATTERNS.crash_notice.is_match(stderr)
}

pub fn reports_out_of_memory(printed: &str) -> bool {
    PATTERNS.out_of_memory.is_match(printed)
}

/// `None` when `printed` holds no crash report. `program` is the text that was checked.
pub fn of_report(printed: &str, program: &str) -> Option<FailureSignature> {
    if reports_out_of_memory(printed) {
        return Some(FailureSignature::OutOfMemory);
    }
    rust_panic(printed, program)
        .or_else(|| python_exception(printed, program))
        .or_else(|| node_exception(printed, program))
        .or_else(|| (printed.contains("has overflowed its stack")).then(|| overflow(&[])))
}

/// `None` for the statuses of an ordinary run.
pub fn of_exit(exit: ExitStatus, tool: Tool) -> Option<FailureSignature> {
    // A shell script passes on a signal as 128 and its number.
    let passed_on = exit.code().map(|code| code - 128);
    match (exit.signal()).or(passed_on.filter(|signal| (1..32).contains(signal))) {
        // Compiled mypy has no recursion limit, so it overflows its stack and prints nothing.
        Some(libc::SIGSEGV) if tool == Tool::Mypy => Some(overflow(&[])),
        Some(signal) => Some(FailureSignature::Killed(
            match signal_hook::low_level::signal_name(signal) {
                Some(name) => name.to_owned(),
                None => format!("signal {signal}"),
            },
        )),
        None => (exit.code().filter(|&code| code > 1)).map(FailureSignature::ExitStatus),
    }
}

/// The first line without numbers, quotations, dumped values or the names that `program` defines.
pub fn normalise(message: &str, program: &str) -> String {
    let defined: BTreeSet<&str> = (PATTERNS.definition.captures_iter(program))
        .filter_map(|found| Some(found.get(1).or(found.get(2))?.as_str()))
        // Lower-case names stay. Otherwise a variable called `index` would turn "list index out of
        // range" into "list _ out of range", and one bug would get two signatures.
        .filter(|name| !name.chars().all(char::is_lowercase))
        .collect();
    let blank = |found: &Captures| {
        let piece = &found[0];
        let is_quoted = piece.starts_with(['\'', '"', '`']) && !piece.ends_with("()`");
        let is_specific = is_quoted || piece.contains(char::is_numeric) || defined.contains(piece);
        if is_specific { "_" } else { piece }.to_owned()
    };
    let line = message.lines().next().unwrap_or_default();
    let line = PATTERNS.word_or_quote.replace_all(line, blank);
    let end = (PATTERNS.payload.find(&line)).map_or(line.len(), |found| found.start());
    format!("{:.120}", line[..end].trim_end_matches([' ', ':', '`']))
}

fn rust_panic(printed: &str, program: &str) -> Option<FailureSignature> {
    let panic = PATTERNS.rust_panic.captures(printed)?;
    let file = &panic["file"];
    // The folders above a crate differ from one build to the next.
    let file = (file.rsplit_once("/src/").or(file.rsplit_once("/lib/"))).map_or(file, |it| it.1);
    let frames: Vec<String> = (PATTERNS.rust_frame.captures_iter(printed))
        .map(|frame| PATTERNS.rust_noise.replace_all(&frame[1], "").into_owned())
        .filter(|path| !is_runtime_frame(path))
        .filter_map(|path| path.rsplit("::").next().map(str::to_owned))
        .collect();
    let message = normalise(&panic["message"], program);
    Some(at(&format!("panic in {file}: {message}"), frames))
}

fn python_exception(printed: &str, program: &str) -> Option<FailureSignature> {
    let (_, traceback) = printed.rsplit_once("Traceback (most recent call last):\n")?;
    let mut frames = Vec::new();
    for line in traceback.lines() {
        if let Some(frame) = PATTERNS.python_frame.captures(line) {
            frames.insert(0, frame[1].to_owned());
        } else if line.starts_with("RecursionError") {
            return Some(overflow(&frames));
        } else if !line.starts_with(' ') && !line.is_empty() {
            return Some(at(&normalise(line, program), frames));
        }
    }
    None
}

fn node_exception(printed: &str, program: &str) -> Option<FailureSignature> {
    let (_, [message, stack]) = PATTERNS.node_error.captures(printed)?.extract();
    // Released pyright is minified, so a name of up to three letters means nothing: use the file's.
    let name = |frame: Captures| {
        let function = frame
            .get(1)
            .and_then(|path| path.as_str().rsplit('.').next());
        let function = function.filter(|name| name.len() > 3 && !name.starts_with('<'));
        (!is_runtime_frame(&frame[2])).then(|| function.unwrap_or(&frame[2]).to_owned())
    };
    let frames = PATTERNS.node_frame.captures_iter(stack);
    if message.contains("Maximum call stack size exceeded") {
        let frames: Vec<Captures> = frames.collect();
        let places: Vec<String> = frames.iter().map(|frame| frame[0].to_owned()).collect();
        let cycle = recurring(&places);
        let frames = frames.into_iter().filter(|it| cycle.contains(&it[0]));
        return Some(overflow(&frames.filter_map(name).collect::<Vec<_>>()));
    }
    let frames = frames.filter_map(name).collect();
    Some(at(&normalise(message, program), frames))
}

/// The frame in which the stack runs out varies from program to program, so this names the frames
/// that recur, in alphabetical order.
fn overflow(frames: &[String]) -> FailureSignature {
    let cycle = recurring(frames).into_iter().take(2 * FRAMES_KEPT);
    FailureSignature::StackOverflow(cycle.map(str::to_owned).collect())
}

fn recurring(frames: &[String]) -> BTreeSet<&str> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for frame in frames {
        *counts.entry(frame).or_default() += 1;
    }
    let most = counts.values().copied().max().unwrap_or(0);
    counts.retain(|_, count| *count >= CYCLE_REPEATS.max(most / 20));
    counts.into_keys().collect()
}

/// `frames` start with the innermost.
fn at(message: &str, mut frames: Vec<String>) -> FailureSignature {
    frames.dedup();
    frames.truncate(FRAMES_KEPT);
    let message = message.to_owned();
    FailureSignature::Report { message, frames }
}

fn is_runtime_frame(frame: &str) -> bool {
    RUNTIME_FRAMES.iter().any(|start| frame.starts_with(start))
}
