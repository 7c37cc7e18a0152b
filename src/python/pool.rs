//! Hands requests to workers, starting them as they are needed.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::connection::{Connection, Lost};
use super::protocol::{Job, Transcript};
use super::{Ending, RunLimits, WorkerResponse};
use crate::process;

/// Python source compiled into the binary, which a worker imports as a package.
///
/// Each package has workers of its own, so what one imports never shows in another's programs.
pub struct Package {
    pub name: &'static str,
    /// Path (as `folder/module`, without `.py`) and source. The top `__init__` is optional.
    pub modules: &'static [(&'static str, &'static str)],
    /// Modules, the package's own or others, to import once instead of in each child.
    /// Each module whose functions are called belongs here.
    pub preload: &'static [&'static str],
    /// Whether it runs a program's code, and so needs the sandbox.
    pub runs_programs: bool,
}

#[derive(Clone, Debug)]
pub struct WorkerOptions {
    /// The only place besides the standard library that programs import from.
    pub site_packages: PathBuf,
    pub jobs: usize,
    /// Without it, only the limits apply.
    pub sandbox: bool,
}

type ByPackage = BTreeMap<&'static str, Connection>;

/// Serves up to `jobs` requests at a time, for any number of threads. Clones share the workers.
#[derive(Clone)]
pub struct Workers {
    pub(super) options: WorkerOptions,
    /// One entry for each job that is not in use, with the workers that it has started.
    free: Arc<Mutex<Vec<ByPackage>>>,
    freed: Arc<Condvar>,
}

impl Workers {
    pub fn new(options: &WorkerOptions) -> Self {
        let mut options = options.clone();
        options.jobs = options.jobs.max(1);
        Self {
            free: Arc::new(Mutex::new(
                (0..options.jobs).map(|_| ByPackage::new()).collect(),
            )),
            freed: Arc::default(),
            options,
        }
    }

    /// One call then keeps at most `jobs` of the workers busy.
    pub fn with_jobs(mut self, jobs: usize) -> Self {
        self.options.jobs = jobs;
        self
    }

    /// Calls `function(request, emit)`, named as `module.function`, in a fresh
    /// child for each request. The answers are in the order of the requests.
    pub fn call<Request: Serialize + Sync, Reply: DeserializeOwned + Send>(
        &self,
        package: &Package,
        function: &str,
        requests: &[Request],
        limits: &RunLimits,
    ) -> Result<Vec<WorkerResponse<Reply>>> {
        let requests: Vec<_> = requests.iter().map(|request| (request, *limits)).collect();
        self.call_with_own_limits(package, function, &requests)
    }

    pub fn call_with_own_limits<Request: Serialize + Sync, Reply: DeserializeOwned + Send>(
        &self,
        package: &Package,
        function: &str,
        requests: &[(Request, RunLimits)],
    ) -> Result<Vec<WorkerResponse<Reply>>> {
        let call = |(request, limits): &_| self.call_one(package, function, request, limits);
        let responses = process::parallel_map(self.options.jobs, requests, call);
        responses.into_iter().collect()
    }

    pub(super) fn call_one<Reply: DeserializeOwned>(
        &self,
        package: &Package,
        function: &str,
        request: &impl Serialize,
        limits: &RunLimits,
    ) -> Result<WorkerResponse<Reply>> {
        let job = Job {
            function: format!("{}.{function}", package.name),
            request: serde_json::to_string(request)?,
            limits: *limits,
            token: format!("{:016x}", RandomState::new().hash_one(())),
        };
        Ok(WorkerResponse::read(self.run(package, &job)?, &job.token))
    }

    fn run(&self, package: &Package, job: &Job) -> Result<Transcript> {
        let mut lease = self.lease();
        // The worker may have died before this job, so only a second loss counts against it.
        for _ in 0..2 {
            process::check_stop()?;
            let mut connection = match lease.connections.remove(package.name) {
                Some(connection) => connection,
                None => Connection::start(&self.options, package)?,
            };
            let outcome = connection.run(job);
            if !outcome.as_ref().is_err_and(anyhow::Error::is::<Lost>) {
                lease.connections.insert(package.name, connection);
                return outcome;
            }
        }
        Ok(Transcript {
            text: String::new(),
            ending: Ending::Died("ended the worker that ran it".to_owned()),
        })
    }

    fn lease(&self) -> Lease<'_> {
        let mut free = self
            .freed
            .wait_while(self.lock(), |free| free.is_empty())
            .unwrap_or_else(PoisonError::into_inner);
        Lease {
            workers: self,
            connections: free.pop().unwrap_or_default(),
        }
    }

    fn lock(&self) -> MutexGuard<'_, Vec<ByPackage>> {
        self.free.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Lease<'a> {
    workers: &'a Workers,
    connections: ByPackage,
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.workers
            .lock()
            .push(std::mem::take(&mut self.connections));
        self.workers.freed.notify_one();
    }
}
