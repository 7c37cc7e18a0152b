//! The worker process: starts the interpreter and serves jobs until its input closes.

use std::ffi::{CString, OsString};
use std::fs::{self, File};
use std::io::{self, BufReader, PipeWriter};
use std::os::fd::{AsFd, AsRawFd, RawFd};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::platform::{self, Sandbox};
use super::protocol::{self, Job, Response, Setup, Transcript};
use super::scratch::{FILE_SIZE, Scratch};
use super::{RunLimits, supervise};
use crate::process::ISOLATING_FLAGS;
use crate::toolchain::python::executable;

/// The first argument that makes Pytifex a worker.
pub const WORKER_ARGUMENT: &str = "--python-worker";

const HOST: &str = include_str!("host.py");
const NO_SANDBOX: &str =
    "programs cannot be sandboxed here (pass --no-sandbox to run them anyway, if you trust them)";
const OPEN_FILES: u64 = 64;
/// Above the numbers that a program can open, so it does not meet the pipe by accident.
const REPLY_DESCRIPTOR: RawFd = 100;

pub fn is_worker(arguments: &[OsString]) -> bool {
    arguments.first().is_some_and(|it| it == WORKER_ARGUMENT)
}

/// Starts the linked interpreter, and runs the worker in it.
pub fn worker_main() -> ExitCode {
    pyo3::append_to_inittab!(entry);
    // The stable ABI takes options only as arguments. The first one locates the standard library.
    let arguments = ([executable()].into_iter().chain(ISOLATING_FLAGS))
        .chain(["-c", "__import__('_pytifex_worker').serve()"]);
    let arguments: Vec<CString> = arguments.flat_map(CString::new).collect();
    let mut pointers: Vec<_> = arguments.iter().map(|a| a.as_ptr().cast_mut()).collect();
    let count = i32::try_from(pointers.len()).unwrap_or_default();
    pointers.push(std::ptr::null_mut());
    // SAFETY: the strings outlive the call, which only reads them.
    unsafe { pyo3::ffi::Py_BytesMain(count, pointers.as_mut_ptr()) };
    // Serving ends the process, so the interpreter did not get that far.
    ExitCode::FAILURE
}

#[pymodule(name = "_pytifex_worker")]
mod entry {
    use pyo3::prelude::*;

    #[pyfunction]
    fn serve(python: Python<'_>) {
        super::serve_until_closed(python)
    }
}

/// Runs the worker in an interpreter that has just started. No other thread may exist, since it forks.
pub fn serve_until_closed(python: Python<'_>) -> ! {
    close_descriptors(inherited_descriptors());
    platform::name_worker();
    if let Err(error) = serve(python) {
        eprintln!("{error:#}");
    }
    // SAFETY: plain system calls. The group is ours only if we lead it; it
    // holds whatever an unsandboxed program left running.
    unsafe {
        libc::killpg(libc::getpid(), libc::SIGKILL);
        libc::_exit(1)
    }
}

fn serve(python: Python<'_>) -> Result<()> {
    let mut orders = BufReader::new(File::from(io::stdin().as_fd().try_clone_to_owned()?));
    let mut responses = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    redirect(&File::open("/dev/null")?, libc::STDIN_FILENO)?;
    redirect(&io::stderr(), libc::STDOUT_FILENO)?;

    let mut worker = match Worker::start(python, protocol::receive(&mut orders)?) {
        Ok(worker) => worker,
        Err(error) => return protocol::send(&mut responses, &response::<()>(Err(error))),
    };
    protocol::send(&mut responses, &Response::Ok(()))?;
    // The worker never sees a job, so every program starts from the same heap. Otherwise the
    // addresses of its objects, and so the order of a set of them, would depend on earlier programs.
    let parent = std::process::id();
    loop {
        // SAFETY: this process has one thread.
        let supervisor = unsafe { libc::fork() };
        if supervisor < 0 {
            return Err(io::Error::last_os_error()).context("cannot start a process");
        }
        if supervisor == 0 {
            let served = platform::end_with_parent(parent).and_then(|()| {
                let transcript = worker.run(&protocol::receive(&mut orders)?, orders.get_ref());
                protocol::send(&mut responses, &response(transcript))?;
                Ok(worker.scratch.empty()?)
            });
            // SAFETY: a child must not go round the worker's loop or run its destructors.
            unsafe { libc::_exit(served.is_err().into()) }
        }
        if !supervise::reap(supervisor)?.success() {
            return Ok(());
        }
    }
}

fn response<T>(outcome: Result<T>) -> Response<T> {
    outcome.map_err(|error| format!("{error:#}"))
}

fn explain(python: Python<'_>, error: &PyErr) -> anyhow::Error {
    let frames = error.traceback(python).and_then(|t| t.format().ok());
    anyhow!("{}{error}", frames.unwrap_or_default())
}

struct Worker<'py> {
    host: Bound<'py, PyModule>,
    scratch: Scratch,
    sandbox: Option<Sandbox>,
}

impl<'py> Worker<'py> {
    fn start(python: Python<'py>, setup: Setup) -> Result<Self> {
        let scratch = Scratch::share(setup.scratch);
        std::env::set_current_dir(scratch.path())?;
        let source = CString::new(HOST)?;
        let host = PyModule::from_code(python, &source, c"<pytifex>/host.py", c"_pytifex_host")
            .map_err(|error| explain(python, &error))?;
        let call = |name, arguments: Bound<'py, PyTuple>| {
            (host.call_method1(name, arguments)).map_err(|error| explain(python, &error))
        };
        let site_packages = setup.site_packages.as_os_str();
        let import_path = call(
            "prepare",
            (site_packages, setup.runs_programs).into_pyobject(python)?,
        )?;
        let package = (setup.package, setup.modules, setup.preload);
        call("load", package.into_pyobject(python)?)?;
        let mut worker = Self {
            host,
            scratch,
            sandbox: None,
        };
        if setup.sandbox {
            let import_path: Vec<PathBuf> = import_path.extract()?;
            worker.sandbox = Some(worker.prepare_sandbox(&import_path).context(NO_SANDBOX)?);
        }
        worker.scratch.empty()?;
        Ok(worker)
    }

    fn run(&mut self, job: &Job, orders: &File) -> Result<Transcript> {
        let python = self.host.py();
        let function = self.host.call_method1("resolve", (&job.function,));
        let function = function.map_err(|error| explain(python, &error))?;
        let observing = self.host.getattr("OBSERVING")?;
        observing.set_item(0, 0)?;
        let (replies, reply_end) = io::pipe()?;
        let (output, output_end) = io::pipe()?;
        let parent = std::process::id();
        let child = self.fork()?;
        if child == 0 {
            let confined = platform::end_with_parent(parent)
                .and_then(|()| self.confine(job, &reply_end, &output_end));
            let arguments = (
                function,
                &job.request,
                REPLY_DESCRIPTOR,
                &job.token,
                !job.limits.observing.is_zero(),
            );
            let failed = confined.is_err() || self.host.call_method1("run", arguments).is_err();
            // SAFETY: a child must not unwind into the worker's loop or run its destructors.
            unsafe { libc::_exit(if failed { libc::EXIT_FAILURE } else { 0 }) }
        }
        drop((reply_end, output_end));
        let is_observing = || {
            observing
                .get_item(0)
                .and_then(|flag| flag.is_truthy())
                .unwrap_or(false)
        };
        supervise::watch(
            child,
            [replies, output],
            orders,
            &self.scratch,
            &job.limits,
            &is_observing,
        )
    }

    /// Forks with `os.fork`, so that the interpreter resets its locks in the child.
    fn fork(&self) -> Result<libc::pid_t> {
        let child = self.host.call_method0("fork").and_then(|id| id.extract());
        child.map_err(|error| anyhow!("cannot start a process: {error}"))
    }

    /// Also enters the sandbox once, in a child that runs no program. A child that does run one
    /// could falsely report that the sandbox had failed.
    fn prepare_sandbox(&self, import_path: &[PathBuf]) -> Result<Sandbox> {
        let sandbox = Sandbox::prepare(import_path, self.scratch.path())?;
        let (complaint, mut complaint_end) = io::pipe()?;
        let child = self.fork()?;
        if child == 0 {
            let failed = sandbox.enter().inspect_err(|error| {
                io::Write::write_all(&mut complaint_end, format!("{error:#}").as_bytes()).ok();
            });
            // SAFETY: as in `run`.
            unsafe { libc::_exit(failed.is_err().into()) }
        }
        drop(complaint_end);
        let complaint = io::read_to_string(complaint)?;
        let status = supervise::reap(child)?;
        if !status.success() {
            bail!("a trial failed ({status}): {complaint}");
        }
        Ok(sandbox)
    }

    fn confine(&mut self, job: &Job, replies: &PipeWriter, output: &PipeWriter) -> Result<()> {
        std::env::set_current_dir(self.scratch.path())?;
        redirect(replies, REPLY_DESCRIPTOR)?;
        redirect(output, libc::STDOUT_FILENO)?;
        redirect(output, libc::STDERR_FILENO)?;
        set_limits(&job.limits)?;
        if let Some(sandbox) = self.sandbox.take() {
            sandbox.enter()?;
        }
        // Descriptors are handed out lowest first, and the output pipe was opened last.
        close_descriptors(3..=output.as_raw_fd());
        Ok(())
    }
}

fn set_limits(limits: &RunLimits) -> Result<()> {
    let wanted = [
        // A backstop: the supervisor measures more finely.
        (
            libc::RLIMIT_CPU,
            (limits.cpu + limits.observing).as_secs() + 2,
        ),
        (libc::RLIMIT_CORE, 0),
        (libc::RLIMIT_FSIZE, FILE_SIZE),
        (libc::RLIMIT_NOFILE, OPEN_FILES),
        (libc::RLIMIT_AS, limits.memory),
    ];
    for (resource, most) in wanted {
        let mut limit = libc::rlimit {
            rlim_cur: 0,
            rlim_max: 0,
        };
        // SAFETY: `limit` is valid for both calls.
        let result = unsafe {
            libc::getrlimit(resource, &raw mut limit);
            limit.rlim_max = limit.rlim_max.min(most);
            limit.rlim_cur = limit.rlim_max;
            libc::setrlimit(resource, &raw const limit)
        };
        if result != 0 && (resource != libc::RLIMIT_AS || platform::LIMITS_MEMORY) {
            return Err(io::Error::last_os_error()).context("cannot set a limit");
        }
    }
    Ok(())
}

fn redirect(from: &impl AsRawFd, to: RawFd) -> io::Result<()> {
    // SAFETY: no Rust value owns `to`.
    if unsafe { libc::dup2(from.as_raw_fd(), to) } < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}

/// Files that the user's shell left open would otherwise reach every program.
fn inherited_descriptors() -> Vec<RawFd> {
    let listing = fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let open = listing.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    open.filter(|&number| number > libc::STDERR_FILENO)
        .collect()
}

fn close_descriptors(descriptors: impl IntoIterator<Item = RawFd>) {
    for descriptor in descriptors {
        // SAFETY: any owner of the descriptor is never used or dropped again.
        unsafe { libc::close(descriptor) };
    }
}
