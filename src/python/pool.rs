//! Hands requests to workers, starting them as they are needed.

use std::path::PathBuf;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::connection::{Connection, Lost};
use super::protocol::{Job, Order, Transcript};
use super::{Ending, RunLimits, WorkerResponse};
use crate::process;

/// Python source compiled into the binary, which a worker imports as a package.
pub struct Package {
    pub name: &'static str,
    /// Path (as `folder/module`, without `.py`) and source. The top `__init__` is optional.
    pub modules: &'static [(&'static str, &'static str)],
    /// Modules, the package's own or others, to import once instead of in each child.
    /// The module of a called function always is.
    pub preload: &'static [&'static str],
}

#[derive(Clone, Debug)]
pub struct WorkerOptions {
    /// The only place besides the standard library that programs import from.
    pub site_packages: PathBuf,
    pub jobs: usize,
    /// Without it, only the limits apply.
    pub sandbox: bool,
}

/// Up to `jobs` workers, shared by any number of threads.
pub struct Workers {
    pub(super) options: WorkerOptions,
    /// One entry for each job that is not in use, empty until it has a worker.
    free: Mutex<Vec<Option<Connection>>>,
    freed: Condvar,
}

impl Workers {
    pub fn new(options: &WorkerOptions) -> Self {
        let mut options = options.clone();
        options.jobs = options.jobs.max(1);
        Self {
            free: Mutex::new((0..options.jobs).map(|_| None).collect()),
            freed: Condvar::new(),
            options,
        }
    }

    /// Calls `function(request, emit)`, named as `module.function`, in a fresh
    /// child for each request. The answers are in the order of the requests.
    pub fn call<Request: Serialize, Reply: DeserializeOwned>(
        &self,
        package: &Package,
        function: &str,
        requests: &[Request],
        limits: &RunLimits,
    ) -> Result<Vec<WorkerResponse<Reply>>> {
        let orders = requests
            .iter()
            .map(|request| order(package, function, request, limits, self.options.sandbox))
            .collect::<Result<Vec<_>>>()?;
        process::parallel_map(self.options.jobs, &orders, |order| self.run(package, order))
            .into_iter()
            .map(|transcript| transcript.map(WorkerResponse::read))
            .collect()
    }

    pub(super) fn run(&self, package: &Package, order: &Order) -> Result<Transcript> {
        let mut lease = self.lease();
        // The worker may have died before this order, so only a second loss counts against it.
        for _ in 0..2 {
            process::check_stop()?;
            let mut connection = match lease.connection.take() {
                Some(connection) => connection,
                None => Connection::start(&self.options.site_packages)?,
            };
            let outcome = connection.run(package, order);
            if !outcome.as_ref().is_err_and(anyhow::Error::is::<Lost>) {
                lease.connection = Some(connection);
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
            connection: free.pop().flatten(),
        }
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Option<Connection>>> {
        self.free.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) fn order(
    package: &Package,
    function: &str,
    request: &impl Serialize,
    limits: &RunLimits,
    sandbox: bool,
) -> Result<Order> {
    Ok(Order::Run(Job {
        function: format!("{}.{function}", package.name),
        request: serde_json::to_string(request)?,
        limits: *limits,
        sandbox,
    }))
}

struct Lease<'a> {
    workers: &'a Workers,
    connection: Option<Connection>,
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.workers.lock().push(self.connection.take());
        self.workers.freed.notify_one();
    }
}
