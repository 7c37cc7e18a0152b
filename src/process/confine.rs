//! Restricts the files that a child can open, with Landlock. On other systems it does nothing.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

/// What any dynamically linked program, Node or Python reads as it starts.
#[cfg(target_os = "linux")]
#[rustfmt::skip]
const SYSTEM_FILES: &[&str] = &[
    "/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/nix/store", "/gnu/store",
    "/etc/ld.so.cache", "/etc/localtime", "/etc/ssl/openssl.cnf", "/etc/pki/tls/openssl.cnf",
    "/usr/share/zoneinfo", "/dev/urandom", "/proc", "/sys",
    // pip starts a script through the shell when the path of its Python is long or holds a space.
    "/bin/sh",
];

/// Whether `confine` has any effect on this system.
pub fn can_confine() -> bool {
    #[cfg(target_os = "linux")]
    {
        const ASK_VERSION: u32 = 1;
        let none = std::ptr::null::<u8>();
        // SAFETY: with this flag the call only reports a number.
        unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, none, 0, ASK_VERSION) >= 1 }
    }
    #[cfg(not(target_os = "linux"))]
    false
}

/// Lets the child read and execute only `readable` and the system's libraries, and write only
/// beneath `writable`. Paths that do not exist are passed over.
#[cfg(target_os = "linux")]
pub fn confine(command: &mut Command, readable: &[PathBuf], writable: &Path) -> Result<()> {
    use std::os::fd::{AsRawFd, OwnedFd};
    use std::os::unix::process::CommandExt;

    use landlock::{
        ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, path_beneath_rules,
    };

    let (read, all) = (AccessFs::from_read(ABI::V3), AccessFs::from_all(ABI::V3));
    let rules = Ruleset::default()
        .handle_access(all)?
        .create()?
        .add_rules(path_beneath_rules(SYSTEM_FILES, read))?
        .add_rules(path_beneath_rules(readable, read))?
        .add_rules(path_beneath_rules([writable, Path::new("/dev/null")], all))?;
    let Some(rules) = Option::<OwnedFd>::from(rules) else {
        return Ok(());
    };
    // SAFETY: both are plain system calls, which are safe between fork and exec.
    unsafe {
        command.pre_exec(move || {
            let is_confined = libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0
                && libc::syscall(libc::SYS_landlock_restrict_self, rules.as_raw_fd(), 0) == 0;
            (is_confined.then_some(())).ok_or_else(std::io::Error::last_os_error)
        });
    }
    Ok(())
}

#[cfg(not(target_os = "linux"))]
#[expect(clippy::unnecessary_wraps, reason = "it can fail on Linux")]
pub fn confine(_command: &mut Command, _readable: &[PathBuf], _writable: &Path) -> Result<()> {
    Ok(())
}
