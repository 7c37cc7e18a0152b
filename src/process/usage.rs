//! What a running process tree uses. Only Linux can tell; elsewhere the wall limit stands alone.

use std::fs;
use std::process::Command;
use std::time::Duration;

#[derive(Default)]
pub struct Usage {
    pub cpu: Duration,
    pub resident_bytes: u64,
}

/// Sums `root` and its live descendants, with the CPU time of those that they have reaped.
pub fn of_tree(root: u32) -> Usage {
    // SAFETY: plain queries with no pointers.
    let [ticks_a_second, page_bytes] = [libc::_SC_CLK_TCK, libc::_SC_PAGESIZE]
        .map(|name| unsafe { libc::sysconf(name) }.unsigned_abs().max(1));
    let mut usage = Usage::default();
    let mut waiting = vec![root];
    while let Some(pid) = waiting.pop() {
        let stat = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
        // The command's name may hold spaces, so count fields from the bracket that ends it.
        let after_name = stat.rsplit(')').next().unwrap_or_default();
        let fields: Vec<&str> = after_name.split_whitespace().collect();
        let number = |index: usize| fields.get(index).and_then(|n| n.parse::<u64>().ok());
        let ticks: u64 = (11..=14).filter_map(number).sum();
        usage.cpu += Duration::from_millis(ticks * 1000 / ticks_a_second);
        usage.resident_bytes += number(21).unwrap_or(0) * page_bytes;
        waiting.extend(children(pid));
    }
    usage
}

/// The CPU time of Pytifex and all its children so far, where the system tells.
pub fn cpu_used() -> Option<Duration> {
    cfg!(target_os = "linux").then(|| of_tree(std::process::id()).cpu)
}

fn children(pid: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{pid}/task"));
    let lists = (threads.into_iter().flatten().flatten())
        .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
    let pids = lists.collect::<Vec<_>>().join(" ");
    pids.split_whitespace().flat_map(str::parse).collect()
}

/// `ru_maxrss` is in bytes on macOS and in kilobytes elsewhere.
pub const MAX_RSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

/// Makes the child die with the thread that starts it, even if Pytifex gets `kill -9`.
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
