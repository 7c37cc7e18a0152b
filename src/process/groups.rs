//! The process groups that Pytifex has started, none of which may outlive it.

use std::collections::BTreeMap;
use std::process::Child;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use super::stop::check_stop;
use super::watchdog::Watchdog;

const KILL_GROUPS: &str = r#"for group in $last; do kill -s KILL -- "-$group"; done"#;

static GROUPS: LazyLock<Mutex<Groups>> = LazyLock::new(Mutex::default);

#[derive(Default)]
struct Groups {
    /// By the id of each child: the further groups that its descendants have made.
    by_child: BTreeMap<u32, Vec<u32>>,
    watchdog: Option<Watchdog>,
}

impl Groups {
    fn all(&self) -> impl Iterator<Item = u32> {
        (self.by_child.iter()).flat_map(|(child, further)| further.iter().chain([child]).copied())
    }

    fn tell_watchdog(&mut self) {
        let ids: Vec<String> = self.all().map(|id| id.to_string()).collect();
        if self.watchdog.is_none() && !ids.is_empty() {
            self.watchdog = Watchdog::start(KILL_GROUPS, "".as_ref());
        }
        if let Some(watchdog) = &mut self.watchdog {
            watchdog.send(&ids.join(" "));
        }
    }
}

/// Kills a child's process group on Ctrl-C, when Pytifex dies, and when dropped.
pub struct Guard(u32);

/// `child` must lead its own group, as those made by `bare_command` do.
pub fn adopt(child: &Child) -> Guard {
    let guard = Guard(child.id());
    let mut groups = groups();
    groups.by_child.insert(guard.0, Vec::new());
    groups.tell_watchdog();
    drop(groups);
    if check_stop().is_err() {
        guard.kill();
    }
    guard
}

impl Guard {
    /// Also covers the groups that the child's descendants now lead. A wrapper script makes one
    /// when it starts the checker with `timeout` or `setsid`.
    pub(super) fn cover(&self, further: Vec<u32>) {
        let mut groups = groups();
        if groups.by_child.get(&self.0) != Some(&further) {
            groups.by_child.insert(self.0, further);
            groups.tell_watchdog();
        }
    }

    pub fn kill(&self) {
        let groups = groups();
        let further = groups.by_child.get(&self.0).into_iter().flatten();
        further.copied().chain([self.0]).for_each(kill_group);
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        self.kill();
        let mut groups = groups();
        groups.by_child.remove(&self.0);
        groups.tell_watchdog();
    }
}

pub fn kill_all() {
    groups().all().for_each(kill_group);
}

/// For a normal exit.
pub fn finish() {
    kill_all();
    if let Some(watchdog) = groups().watchdog.take() {
        watchdog.dismiss();
    }
}

fn groups() -> MutexGuard<'static, Groups> {
    GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn kill_group(leader: u32) {
    // SAFETY: a plain system call with no pointers.
    unsafe { libc::killpg(leader.cast_signed(), libc::SIGKILL) };
}
