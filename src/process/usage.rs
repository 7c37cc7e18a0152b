//! What a running process tree uses. Only Linux can tell; elsewhere the wall limit stands alone.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

/// Whether this system tells the CPU time, idle time and memory of a running process.
pub const MEASURES_USAGE: bool = cfg!(target_os = "linux");

/// A longer gap between samples means that Pytifex itself was not running, as after Ctrl-Z.
const MAX_SAMPLE_GAP: Duration = Duration::from_millis(100);

/// Adds up samples of one process tree.
pub struct Meter {
    root: u32,
    pub sampled: Instant,
    pub cpu: Duration,
    pub idle: Duration,
    pub peak_memory: u64,
}

#[derive(Default)]
struct Sample {
    cpu: Duration,
    resident_bytes: u64,
    /// Some thread is running, or waiting for a processor or the disk.
    is_busy: bool,
    /// The descendants that lead process groups of their own.
    group_leaders: Vec<u32>,
}

impl Meter {
    pub fn new(root: u32) -> Self {
        Self {
            root,
            sampled: Instant::now(),
            cpu: Duration::ZERO,
            idle: Duration::ZERO,
            peak_memory: 0,
        }
    }

    /// Returns the descendants that lead process groups of their own.
    pub fn sample(&mut self) -> Vec<u32> {
        let now = sample_tree(self.root);
        if MEASURES_USAGE && !now.is_busy && now.cpu <= self.cpu {
            self.idle += self.sampled.elapsed().min(MAX_SAMPLE_GAP);
        }
        self.sampled = Instant::now();
        self.cpu = self.cpu.max(now.cpu);
        self.peak_memory = self.peak_memory.max(now.resident_bytes);
        now.group_leaders
    }
}

/// The CPU time of Pytifex and all its children so far, where the system tells.
pub fn cpu_used() -> Option<Duration> {
    MEASURES_USAGE.then(|| sample_tree(std::process::id()).cpu)
}

/// Sums `root` and its live descendants, with the CPU time of those that they have reaped.
fn sample_tree(root: u32) -> Sample {
    const GROUP: usize = 2;
    const CPU_TICKS: [usize; 4] = [11, 12, 13, 14];
    const RESIDENT_PAGES: usize = 21;
    // SAFETY: plain queries with no pointers.
    let [ticks_a_second, page_bytes] = [libc::_SC_CLK_TCK, libc::_SC_PAGESIZE]
        .map(|name| unsafe { libc::sysconf(name) }.unsigned_abs().max(1));
    let mut sample = Sample::default();
    let mut waiting = vec![root];
    while let Some(pid) = waiting.pop() {
        let process = PathBuf::from(format!("/proc/{pid}"));
        let stat = read_stat(&process);
        let fields: Vec<&str> = stat.split_whitespace().collect();
        let number = |index: usize| fields.get(index).and_then(|n| n.parse::<u64>().ok());
        let ticks: u64 = CPU_TICKS.into_iter().filter_map(number).sum();
        sample.cpu += Duration::from_millis(ticks * 1000 / ticks_a_second);
        sample.resident_bytes += number(RESIDENT_PAGES).unwrap_or(0) * page_bytes;
        if pid != root && number(GROUP) == Some(pid.into()) {
            sample.group_leaders.push(pid);
        }
        let threads = fs::read_dir(process.join("task"));
        for thread in threads.into_iter().flatten().flatten().map(|it| it.path()) {
            sample.is_busy = sample.is_busy || read_stat(&thread).starts_with(['R', 'D']);
            let children = fs::read_to_string(thread.join("children")).unwrap_or_default();
            waiting.extend(children.split_whitespace().flat_map(str::parse::<u32>));
        }
    }
    sample
}

/// The fields of `stat` from the state on. The command's name, before it, may hold spaces.
fn read_stat(folder: &Path) -> String {
    let stat = fs::read_to_string(folder.join("stat")).unwrap_or_default();
    stat.rsplit(") ").next().unwrap_or_default().to_owned()
}

/// `ru_maxrss` is in bytes on macOS and in kilobytes elsewhere.
pub const MAX_RSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

/// Makes the child die with the thread that starts it, even if the watchdog is killed too.
#[cfg(target_os = "linux")]
pub fn die_with_parent(command: &mut Command) {
    use std::os::unix::process::CommandExt;
    // SAFETY: `prctl` is safe to call between fork and exec.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            Ok(())
        });
    }
}

#[cfg(not(target_os = "linux"))]
pub fn die_with_parent(_command: &mut Command) {}

/// Hands freed memory back to the system. glibc keeps the gaps that each round leaves between
/// long-lived values, and over a long run those add up.
pub fn release_freed_memory() {
    // SAFETY: it takes no pointer, and any thread may call it.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::malloc_trim(0);
    }
}
