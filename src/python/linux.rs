//! All that is particular to Linux: Landlock for files, seccomp for everything else.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io, ptr};

use anyhow::{Context, Result, bail, ensure};
use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetStatus,
    path_beneath_rules,
};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, TargetArch,
};
use walkdir::WalkDir;

use crate::process;
use crate::toolchain::python::executable;

pub const LIMITS_MEMORY: bool = true;

const SYSTEM_FILES: [&str; 4] = [
    "/dev/urandom",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/usr/share/zoneinfo",
];

/// Stands for the child's id in the prepared filter. No process has it.
const OWN_ID: u32 = 0x7E57_1D1D;

/// What the sandbox enforces, or why it cannot.
pub fn sandbox_status() -> Result<String> {
    const ASK_VERSION: u32 = 1;
    // SAFETY: with this flag the call only reports a number.
    let version = unsafe {
        let none = ptr::null::<u8>();
        libc::syscall(libc::SYS_landlock_create_ruleset, none, 0, ASK_VERSION)
    };
    if version < 1 {
        let cause = io::Error::last_os_error();
        bail!("Landlock is unavailable ({cause}); it needs Linux 5.13 or later with it enabled");
    }
    // SAFETY: the call only reports a number.
    let seccomp = unsafe { libc::prctl(libc::PR_GET_SECCOMP) };
    ensure!(seccomp >= 0, "this kernel has no seccomp");
    architecture()?;
    Ok(format!(
        "Landlock {version} and seccomp: no files but Python and a scratch folder, \
         no network, no new processes, no signals"
    ))
}

/// Rules that a worker prepares once and each child enters.
pub struct Sandbox {
    files: RulesetCreated,
    allowed_calls: BpfProgram,
    hidden_calls: BpfProgram,
}

impl Sandbox {
    pub fn prepare(import_path: &[PathBuf], scratch: &Path) -> Result<Self> {
        sandbox_status()?;
        // Older kernels enforce what they know of this; seccomp covers the rest.
        let abi = ABI::V3;
        let read = AccessFs::ReadFile | AccessFs::ReadDir;
        let write = AccessFs::WriteFile | AccessFs::Truncate;
        let never = AccessFs::Execute | AccessFs::MakeChar | AccessFs::MakeBlock;
        let files = Ruleset::default()
            .handle_access(AccessFs::from_all(abi))?
            .create()?
            .add_rules(path_beneath_rules(import_path, read))?
            .add_rules(path_beneath_rules(shared_libraries(import_path), read))?
            .add_rules(path_beneath_rules(SYSTEM_FILES, read))?
            .add_rules(path_beneath_rules(["/dev/null"], read | write))?
            .add_rules(path_beneath_rules(
                [scratch],
                AccessFs::from_all(abi) & !never,
            ))?;

        let error = |number: i32| SeccompAction::Errno(number.cast_unsigned());
        let (allow, arch) = (SeccompAction::Allow, architecture()?);
        let allowed = SeccompFilter::new(allowed_calls()?, error(libc::EPERM), allow.clone(), arch);
        // A filter cannot see the flags of `clone3`. Told that it does not exist, libc uses `clone`.
        let hidden = BTreeMap::from([(libc::SYS_clone3, Vec::new())]);
        let hidden = SeccompFilter::new(hidden, allow, error(libc::ENOSYS), arch);
        Ok(Self {
            files,
            allowed_calls: allowed?.try_into()?,
            hidden_calls: hidden?.try_into()?,
        })
    }

    /// Confines the calling process, which must have one thread, for good.
    pub fn enter(mut self) -> Result<()> {
        let status = self.files.restrict_self()?;
        ensure!(
            status.ruleset != RulesetStatus::NotEnforced,
            "Landlock enforced nothing"
        );
        for instruction in &mut self.allowed_calls {
            if instruction.k == OWN_ID {
                instruction.k = std::process::id();
            }
        }
        seccompiler::apply_filter(&self.hidden_calls)?;
        Ok(seccompiler::apply_filter(&self.allowed_calls)?)
    }
}

fn architecture() -> Result<TargetArch> {
    let name = std::env::consts::ARCH;
    TargetArch::try_from(name).with_context(|| format!("there is no seccomp filter for {name}"))
}

fn shared_libraries(import_path: &[PathBuf]) -> Vec<PathBuf> {
    let has_extensions = |p: &&PathBuf| p.ends_with("lib-dynload") || p.ends_with("site-packages");
    let folders = import_path.iter().filter(has_extensions);
    folders.flat_map(|folder| needed_by(folder)).collect()
}

/// Asks the dynamic loader, as `ldd` does, what the extension modules in a folder need.
fn needed_by(folder: &Path) -> Vec<PathBuf> {
    // Relative names, because the list has no way to quote a space in the folder's.
    let modules: Vec<String> = (WalkDir::new(folder).into_iter().flatten())
        .filter(|entry| entry.path().extension().is_some_and(|end| end == "so"))
        .filter_map(|entry| {
            Some(format!(
                "./{}",
                entry.path().strip_prefix(folder).ok()?.display()
            ))
        })
        .collect();
    let listing = process::bare_command(executable())
        .args(["-I", "-S", "-c", ""])
        .current_dir(folder)
        .env("LD_TRACE_LOADED_OBJECTS", "1")
        .env("LD_PRELOAD", modules.join(":"))
        .stdout(std::process::Stdio::piped())
        .output();
    String::from_utf8_lossy(&listing.map(|output| output.stdout).unwrap_or_default())
        .lines()
        .filter_map(|line| line.split_once(" => ")?.1.rsplit_once(" (0x"))
        .map(|(path, _address)| folder.join(path))
        .collect()
}

/// Calls that touch only the process itself, or files under Landlock's control.
#[rustfmt::skip]
const HARMLESS: &[i64] = &[
    // Memory and threads. The other filter answers `clone3`.
    libc::SYS_brk, libc::SYS_mmap, libc::SYS_munmap, libc::SYS_mremap, libc::SYS_mprotect,
    libc::SYS_futex, libc::SYS_set_robust_list, libc::SYS_rseq, libc::SYS_sched_yield,
    libc::SYS_clone3, libc::SYS_exit, libc::SYS_exit_group, libc::SYS_wait4,
    // Open files.
    libc::SYS_read, libc::SYS_write, libc::SYS_readv, libc::SYS_writev, libc::SYS_pread64,
    libc::SYS_pwrite64, libc::SYS_lseek, libc::SYS_close, libc::SYS_dup, libc::SYS_dup3,
    libc::SYS_fstat, libc::SYS_ftruncate, libc::SYS_fsync, libc::SYS_fdatasync,
    libc::SYS_getdents64, libc::SYS_pipe2,
    // Paths.
    libc::SYS_newfstatat, libc::SYS_statx, libc::SYS_faccessat, libc::SYS_faccessat2,
    libc::SYS_readlinkat, libc::SYS_getcwd, libc::SYS_chdir, libc::SYS_fchdir, libc::SYS_mkdirat,
    libc::SYS_unlinkat, libc::SYS_renameat2, libc::SYS_linkat, libc::SYS_symlinkat, libc::SYS_umask,
    // Event loops, and the socket pair that wakes them. Not `sendmsg`: a deleted file whose
    // descriptor waits in a socket would escape the scratch folder's limit.
    libc::SYS_ppoll, libc::SYS_pselect6, libc::SYS_epoll_create1, libc::SYS_epoll_ctl,
    libc::SYS_epoll_pwait, libc::SYS_eventfd2, libc::SYS_sendto,
    libc::SYS_recvfrom, libc::SYS_recvmsg, libc::SYS_shutdown, libc::SYS_getsockname,
    libc::SYS_getpeername, libc::SYS_getsockopt,
    // Time and signal handling.
    libc::SYS_clock_gettime, libc::SYS_clock_getres, libc::SYS_clock_nanosleep, libc::SYS_nanosleep,
    libc::SYS_gettimeofday, libc::SYS_times, libc::SYS_getitimer, libc::SYS_setitimer,
    libc::SYS_rt_sigaction, libc::SYS_rt_sigprocmask, libc::SYS_rt_sigreturn,
    libc::SYS_rt_sigpending, libc::SYS_rt_sigsuspend, libc::SYS_rt_sigtimedwait,
    libc::SYS_sigaltstack, libc::SYS_restart_syscall,
    // Facts about the process and the machine.
    libc::SYS_getpid, libc::SYS_getppid, libc::SYS_gettid, libc::SYS_getpgid, libc::SYS_getuid,
    libc::SYS_geteuid, libc::SYS_getgid, libc::SYS_getegid, libc::SYS_getrusage,
    libc::SYS_getrandom, libc::SYS_sched_getaffinity, libc::SYS_sysinfo, libc::SYS_uname,
];

/// Older forms of the same, which only some architectures have.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const HARMLESS_OLDER: &[i64] = &[
    libc::SYS_stat, libc::SYS_lstat, libc::SYS_access, libc::SYS_readlink, libc::SYS_mkdir,
    libc::SYS_rmdir, libc::SYS_unlink, libc::SYS_rename, libc::SYS_renameat, libc::SYS_link,
    libc::SYS_symlink, libc::SYS_dup2, libc::SYS_pipe, libc::SYS_poll, libc::SYS_select,
    libc::SYS_epoll_wait, libc::SYS_alarm, libc::SYS_pause, libc::SYS_time, libc::SYS_getpgrp,
];
/// `renameat`, which the `libc` crate does not name for every C library.
#[cfg(target_arch = "aarch64")]
const HARMLESS_OLDER: &[i64] = &[38];
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
const HARMLESS_OLDER: &[i64] = &[];

/// Every call that is not listed here fails with `EPERM`.
fn allowed_calls() -> Result<BTreeMap<i64, Vec<SeccompRule>>> {
    use libc::{F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_GETFL, F_SETFD, F_SETFL};
    use libc::{FIOCLEX, FIONBIO, FIONCLEX, FIONREAD, TCGETS, TIOCGWINSZ};
    use libc::{O_ACCMODE, O_RDWR, O_TRUNC, O_WRONLY};

    let one_of = |argument, values: &[i32]| -> Result<Vec<SeccompRule>> {
        values.iter().map(|&v| masked(argument, !0, v)).collect()
    };
    // Before its third version, Landlock lets a file that is opened for reading be truncated.
    let open = |flags| -> Result<Vec<SeccompRule>> {
        let ways = [(O_TRUNC, 0), (O_ACCMODE, O_WRONLY), (O_ACCMODE, O_RDWR)];
        ways.iter().map(|&(m, v)| masked(flags, m, v)).collect()
    };
    let controls = [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL];
    let devices = [FIOCLEX, FIONCLEX, FIONBIO, FIONREAD, TCGETS, TIOCGWINSZ];
    let devices = devices.map(|request| request as i32);
    let advice = [libc::MADV_DONTNEED, libc::MADV_FREE];
    let like_a_thread = libc::CLONE_THREAD | libc::CLONE_FILES;
    let threads = masked(0, like_a_thread, like_a_thread)?;
    // A datagram socket could send to an address even though it is one of a pair.
    let streams = masked(1, 0xF, libc::SOCK_STREAM)?;
    let no_new_limit = SeccompCondition::new(2, SeccompCmpArgLen::Qword, SeccompCmpOp::Eq, 0)?;

    let harmless = HARMLESS.iter().chain(HARMLESS_OLDER);
    let mut calls: BTreeMap<_, _> = harmless.map(|&call| (call, Vec::new())).collect();
    calls.extend([
        (libc::SYS_openat, open(2)?),
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_open, open(1)?),
        (libc::SYS_fcntl, one_of(1, &controls)?),
        (libc::SYS_ioctl, one_of(1, &devices)?),
        (libc::SYS_madvise, one_of(2, &advice)?),
        (libc::SYS_kill, one_of(0, &[OWN_ID.cast_signed()])?),
        (libc::SYS_tgkill, one_of(0, &[OWN_ID.cast_signed()])?),
        (libc::SYS_clone, vec![threads]),
        (libc::SYS_socketpair, vec![streams]),
        (
            libc::SYS_prlimit64,
            vec![SeccompRule::new(vec![no_new_limit])?],
        ),
    ]);
    Ok(calls)
}

/// Matches a call whose argument has `value` in the bits of `mask`.
fn masked(argument: u8, mask: i32, value: i32) -> Result<SeccompRule> {
    let [mask, value] = [mask, value].map(|bits| u64::from(bits.cast_unsigned()));
    let comparison = SeccompCmpOp::MaskedEq(mask);
    let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value)?;
    Ok(SeccompRule::new(vec![condition])?)
}

/// Started through `/proc`, a worker would be listed as `exe`, and from a wheel as `python3`.
pub fn name_worker() {
    fs::write("/proc/self/comm", "pytifex-worker").ok();
}

pub fn end_with_parent(parent: u32) -> Result<()> {
    // SAFETY: the call takes no pointer.
    let result = unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL) };
    ensure!(result == 0 && std::os::unix::process::parent_id() == parent);
    Ok(())
}

pub fn cpu_time(process: libc::pid_t) -> Option<Duration> {
    let mut clock = 0;
    let mut time = libc::timespec {
        tv_sec: 0,
        tv_nsec: 0,
    };
    // SAFETY: both pointers are valid for their calls.
    let known = unsafe {
        libc::clock_getcpuclockid(process, &raw mut clock) == 0
            && libc::clock_gettime(clock, &raw mut time) == 0
    };
    let (seconds, nanoseconds) = (time.tv_sec.try_into().ok()?, time.tv_nsec.try_into().ok()?);
    known.then(|| Duration::new(seconds, nanoseconds))
}

/// Whether any thread is running, or waiting for the processor or the disk.
pub fn is_runnable(process: libc::pid_t) -> bool {
    let threads = fs::read_dir(format!("/proc/{process}/task"));
    (threads.into_iter().flatten().flatten())
        .filter_map(|thread| fs::read_to_string(thread.path().join("stat")).ok())
        .any(|stat| {
            let after_name = stat.rsplit_once(") ");
            after_name.is_some_and(|(_, fields)| fields.starts_with(['R', 'D']))
        })
}

/// The deleted files from `folder` that a process has open or mapped into memory, by inode.
/// The size of one that is only mapped is unknown.
pub fn deleted_files(process: libc::pid_t, folder: &Path) -> BTreeMap<u64, Option<u64>> {
    // Threads share their files, but the first one's entries are empty once it has exited.
    let threads = fs::read_dir(format!("/proc/{process}/task"));
    let Some(thread) = threads.into_iter().flatten().flatten().last() else {
        return BTreeMap::new();
    };
    let folder = folder.to_string_lossy();
    let maps = fs::read(thread.path().join("maps")).unwrap_or_default();
    let mut files: BTreeMap<u64, Option<u64>> = (String::from_utf8_lossy(&maps).lines())
        .filter(|line| line.ends_with(" (deleted)") && line.contains(&*folder))
        .filter_map(|line| Some((line.split_whitespace().nth(4)?.parse().ok()?, None)))
        .collect();
    let descriptors = fs::read_dir(thread.path().join("fd")).into_iter().flatten();
    let open = (descriptors.flatten()).filter_map(|entry| fs::metadata(entry.path()).ok());
    let deleted = open.filter(|file| file.is_file() && file.nlink() == 0);
    files.extend(deleted.map(|file| (file.ino(), Some(file.len()))));
    files
}
