//! The selected checkers, run side by side.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result};

use super::batch::schedule::{self, Job};
use super::batch::{Batch, BatchRunner, PROBE_LIMIT, RunOutput, project_limits};
use super::checker::Checker;
use super::conditions::RunConditions;
use super::drivers::driver;
use super::launcher::Build;
use super::project::{ProjectAnswers, ProjectRunner};
use super::selection::{Choice, Selection, Source, tool_named};
use super::servers;
use super::target::{self, TRUSTED_PATHS, Target};
use super::timed::{TimedProject, TimedRun};
use crate::model::diagnostic::{CheckerId, Outcome, Tool};
use crate::model::environment::{Environment, PythonVersion};
use crate::model::instability::Variation;
use crate::model::program::Program;
use crate::model::project::Project;
use crate::model::support::Support;
use crate::process::{Limits, parallel_map};
use crate::toolchain::Toolchain;

#[derive(Debug, Clone)]
#[expect(clippy::struct_excessive_bools, reason = "each is set by itself")]
pub struct CheckerSetOptions {
    pub jobs: usize,
    /// By tool (`mypy`) or, for one of several versions, by name in reports (`mypy@1.19.0`).
    pub extra_args: BTreeMap<String, Vec<String>>,
    /// The CPU time that one program may take beyond the usual before it counts as a hang.
    pub time_limit: Duration,
    /// In bytes, for one run of a checker.
    pub memory_limit: u64,
    /// Releases may read only the batch, the environment and themselves, where the system allows.
    pub confines_releases: bool,
    /// A failure need not repeat, and the program that a crash report names is blamed at once.
    pub is_for_reduction: bool,
    /// Many of the programs will crash the checker, which changes the quickest way to find them.
    pub expects_crashes: bool,
    /// mypy and pyright are kept running between batches.
    pub uses_servers: bool,
    pub conditions: RunConditions,
    /// A program's interpreter and import paths are used only if they lie beneath one of these.
    pub trusted_paths: Vec<PathBuf>,
}

impl Default for CheckerSetOptions {
    fn default() -> Self {
        Self {
            jobs: thread::available_parallelism().map_or(1, NonZero::get),
            extra_args: BTreeMap::new(),
            time_limit: Duration::from_secs(10),
            memory_limit: 4 << 30,
            confines_releases: true,
            is_for_reduction: false,
            expects_crashes: false,
            uses_servers: servers::are_forced(),
            conditions: RunConditions::default(),
            trusted_paths: env::split_paths(&env::var_os(TRUSTED_PATHS).unwrap_or_default())
                .collect(),
        }
    }
}

#[derive(Clone)]
pub struct CheckerSet {
    checkers: Vec<Arc<Checker>>,
    /// The tools that are never accused.
    references: Vec<Tool>,
    options: CheckerSetOptions,
    default_target: Target,
    /// Each environment that has been used, so that its interpreter is asked only once.
    targets: Arc<Mutex<BTreeMap<Environment, Target>>>,
}

/// Programs that can share a batch, because their environment and supporting files are the same.
struct Group<'a> {
    target: Target,
    support: &'a Support,
    /// Their places among all the programs.
    members: Vec<usize>,
}

impl CheckerSet {
    /// Installs whatever is missing.
    pub fn open(
        toolchain: &Toolchain,
        selection: &Selection,
        options: &CheckerSetOptions,
    ) -> Result<Self> {
        let mut builds = Vec::new();
        for choice in selection.choices() {
            // `latest` may turn out to be a release that is selected already.
            let build = resolve(toolchain, choice)?;
            if !builds.contains(&build) {
                builds.push(build);
            }
        }
        let named: Vec<_> = names(&builds).into_iter().zip(builds).collect();
        Self::of_builds(toolchain, &named, options)
    }

    /// The same under names of the caller's, each `TOOL` or `TOOL@LABEL`. Two may be one build.
    pub fn open_named(
        toolchain: &Toolchain,
        choices: &[(String, Choice)],
        options: &CheckerSetOptions,
    ) -> Result<Self> {
        let build =
            |(name, choice): &(String, Choice)| Ok((name.clone(), resolve(toolchain, choice)?));
        let named: Vec<_> = choices.iter().map(build).collect::<Result<_>>()?;
        Self::of_builds(toolchain, &named, options)
    }

    fn of_builds(
        toolchain: &Toolchain,
        named: &[(String, (Tool, Build))],
        options: &CheckerSetOptions,
    ) -> Result<Self> {
        for key in options.extra_args.keys() {
            tool_named(Tool::name_in(key)).context("cannot pass extra arguments")?;
        }
        let target = Target::of_virtual_env(&toolchain.target()?);
        let checkers = parallel_map(options.jobs, named, |(name, build)| {
            let is_meant =
                |key: &str| key == build.0.name() || key == qualified(build) || key == name;
            let lists = options.extra_args.iter().filter(|(key, _)| is_meant(key));
            let extra_args: Vec<String> = lists.flat_map(|(_, list)| list.clone()).collect();
            Checker::open(toolchain, &target, name, build, &extra_args, options).map(Arc::new)
        });
        Ok(Self {
            checkers: checkers.into_iter().collect::<Result<_>>()?,
            references: Vec::new(),
            options: options.clone(),
            default_target: target,
            targets: Arc::default(),
        })
    }

    pub fn ids(&self) -> Vec<CheckerId> {
        let id = |checker: &Arc<Checker>| CheckerId {
            is_reference: self.references.contains(&checker.id.tool),
            ..checker.id.clone()
        };
        self.checkers.iter().map(id).collect()
    }

    /// By name, a text that changes whenever the checker does. A local build may change and keep
    /// its version, so the time at which its file was written is added.
    pub fn builds(&self) -> BTreeMap<String, String> {
        let build = |checker: &Arc<Checker>| {
            let CheckerId { name, version, .. } = &checker.id;
            let written = checker.launcher.written().filter(|_| checker.is_local());
            (
                name.clone(),
                written.map_or(version.clone(), |it| format!("{version} of {it}")),
            )
        };
        self.checkers.iter().map(build).collect()
    }

    /// The checkers of these tools then run only for comparison, and are never accused.
    pub fn with_references(self, references: Vec<Tool>) -> Self {
        Self { references, ..self }
    }

    /// The names of the checkers that are never accused.
    pub fn references(&self) -> Vec<String> {
        let references = self.ids().into_iter().filter(|id| id.is_reference);
        references.map(|id| id.name).collect()
    }

    pub fn options(&self) -> &CheckerSetOptions {
        &self.options
    }

    /// What `--checker-args` gives the checker at this place in `ids`.
    pub fn extra_args(&self, checker: usize) -> &[String] {
        &self.checkers[checker].extra_args
    }

    /// False for a build that was given by path.
    pub fn is_release(&self, checker: usize) -> bool {
        matches!(self.checkers[checker].build, Build::Release(_))
    }

    /// The checkers at these places in `ids`, in this order and under the same names.
    pub fn subset(&self, checkers: &[usize]) -> Self {
        let chosen = checkers.iter().map(|&it| Arc::clone(&self.checkers[it]));
        Self {
            checkers: chosen.collect(),
            ..self.clone()
        }
    }

    /// Spends less time on each crash and hang, and so may blame the wrong program. Confirm the
    /// final result with the ordinary set.
    pub fn for_reduction(mut self) -> Self {
        self.options.time_limit = self.options.time_limit.min(PROBE_LIMIT);
        self.for_search()
    }

    /// As `for_reduction`, but a program has the whole time limit before it counts as a hang.
    pub fn for_search(mut self) -> Self {
        self.options.is_for_reduction = true;
        self.with_servers()
    }

    /// For variants of a program that crashes the checker.
    pub fn expecting_crashes(mut self, expects_crashes: bool) -> Self {
        self.options.expects_crashes = expects_crashes;
        self
    }

    /// For one of many batches: mypy and pyright are kept running between them. A crash or a hang
    /// is still proved on the command line.
    pub fn with_servers(mut self) -> Self {
        self.options.uses_servers = servers::are_allowed();
        self
    }

    /// Starts each checker afresh for each batch, as a maintainer would.
    pub fn on_command_line(mut self) -> Self {
        self.options.uses_servers = false;
        self
    }

    /// On the command line, since a server keeps the conditions that it started under.
    pub fn under(mut self, conditions: RunConditions) -> Self {
        self.options.conditions = conditions;
        self.on_command_line()
    }

    pub fn can_vary(&self, checker: usize, variation: Variation) -> bool {
        self.checkers[checker].can_vary(variation)
    }

    /// Runs at most `jobs` checkers at a time.
    pub fn with_jobs(mut self, jobs: usize) -> Self {
        self.options.jobs = jobs;
        self
    }

    /// What a maintainer types to get the same answer on `repro.py`, beside its supporting files.
    pub fn command_line(&self, checker: usize, program: &Program) -> String {
        self.checkers[checker].command_line(program, &self.version_for(program))
    }

    pub fn command_line_under(
        &self,
        checker: usize,
        program: &Program,
        conditions: RunConditions,
    ) -> String {
        self.checkers[checker].command_line_under(program, &self.version_for(program), conditions)
    }

    /// An environment that does not resolve was never checked, so any version will do for it.
    fn version_for(&self, program: &Program) -> String {
        let target = self.target(&program.environment);
        target.map_or_else(|_| self.default_target.version.clone(), |it| it.version)
    }

    /// Fails if `check` would refuse a program in this environment. The message reads on from "it".
    pub fn ensure_usable(&self, environment: &Environment) -> Result<()> {
        self.target(environment).map(drop)
    }

    /// Whether the checker at this place in `ids` can read only what it needs.
    pub fn is_confined(&self, checker: usize) -> bool {
        self.checkers[checker].is_confined()
    }

    /// Sends the canaries alone through each checker. `check` has them in every batch anyway.
    pub fn verify(&self) -> Result<()> {
        let support = Support::default();
        let batch = Batch::write(Vec::new(), &support, &self.default_target)?;
        let results = parallel_map(self.options.jobs, &self.checkers, |checker| {
            BatchRunner::new(checker, &batch, &self.options, &|_| ()).verify()
        });
        results.into_iter().collect()
    }

    /// For each checker, whether it passes the canaries when it targets `version`. Fails if one does
    /// not work at all.
    pub fn able_to_target(&self, version: PythonVersion) -> Result<Vec<bool>> {
        let support = Support::default();
        let other = self.default_target.with_version(&version.to_string());
        let results = parallel_map(self.options.jobs, &self.checkers, |checker| {
            let verify = |target| {
                let batch = Batch::write(Vec::new(), &support, target)?;
                BatchRunner::new(checker, &batch, &self.options, &|_| ()).verify()
            };
            match verify(&other) {
                Ok(()) => Ok(true),
                Err(_) => verify(&self.default_target).map(|()| false),
            }
        });
        results.into_iter().collect()
    }

    /// Allows an environment that Pytifex has just made, although it lies beneath no trusted path.
    pub fn trust(&self, environment: &Environment) -> Result<()> {
        let target = Target::resolve(environment, &self.default_target)?;
        let mut targets = self.targets.lock().unwrap_or_else(PoisonError::into_inner);
        targets.insert(environment.clone(), target);
        Ok(())
    }

    /// Outcomes by program, then by checker. Fails if a checker does not work at all.
    /// `progress` is told how many more pairs of program and checker have finished.
    pub fn check(
        &self,
        programs: &[&Program],
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Vec<Vec<Outcome>>> {
        let groups = self.groups(programs)?;
        let mut batches = Vec::new();
        for group in &groups {
            let texts = group.members.iter().map(|&it| programs[it].text.as_str());
            let mut batch = Batch::write(texts.collect(), group.support, &group.target)?;
            batch.conditions = self.options.conditions;
            batches.push(batch);
        }
        let jobs = self.plan(&batches);
        let has_failed = AtomicBool::new(false);
        let results = parallel_map(self.options.jobs, &jobs, |(batch, job)| {
            if has_failed.load(Ordering::Relaxed) {
                return Ok(Vec::new());
            }
            let checker = &self.checkers[job.checker];
            BatchRunner::new(checker, &batches[*batch], &self.options, progress)
                .check(&job.programs)
                .inspect_err(|_| has_failed.store(true, Ordering::Relaxed))
        });
        let mut table = vec![vec![None; self.checkers.len()]; programs.len()];
        for ((batch, job), result) in jobs.iter().zip(results) {
            for (member, outcome) in result? {
                table[groups[*batch].members[member]][job.checker] = Some(outcome);
            }
        }
        let rows = table.into_iter().map(|row| row.into_iter().collect());
        (rows.collect::<Option<_>>()).context("a program was left unchecked; please report this")
    }

    /// Each checker's answers on a project as a whole. Fails if a checker does not work at all.
    pub fn check_project(&self, project: &Project) -> Result<Vec<ProjectAnswers>> {
        let target = self.target(&project.environment);
        let target = target.with_context(|| format!("cannot check {}", project.name))?;
        let mut slowest_first: Vec<_> = self.checkers.iter().enumerate().collect();
        let start = |checker: &Checker| checker.driver.cost().start;
        slowest_first.sort_by(|one, other| start(other.1).total_cmp(&start(one.1)));
        let mut answers = parallel_map(self.options.jobs, &slowest_first, |&(index, checker)| {
            let (target, options) = (&target, &self.options);
            let runner = ProjectRunner {
                checker,
                target,
                options,
            };
            (index, runner.check(project))
        });
        answers.sort_by_key(|(index, _)| *index);
        answers.into_iter().map(|(_, answers)| answers).collect()
    }

    /// The version that checkers target in an environment, and its folders of installed packages.
    pub fn describe(&self, environment: &Environment) -> Result<(PythonVersion, Vec<PathBuf>)> {
        let target = self.target(environment)?;
        Ok((target.version.parse()?, target.site_packages))
    }

    /// The CPU time of one run of a checker on `program`. `None` if it fails or needs more than `limit`.
    pub fn cpu_time(
        &self,
        checker: usize,
        program: &Program,
        limit: Duration,
    ) -> Result<Option<Duration>> {
        let (checker, target) = (&self.checkers[checker], self.target(&program.environment)?);
        let (batch, indices) = (
            &Batch::write(vec![&program.text], &program.support, &target)?,
            &[0],
        );
        let limits = project_limits(&self.options, 0.0, limit);
        let finished = &checker.run(batch, indices, &limits, checker.is_confined())?;
        let output = RunOutput {
            checker,
            batch,
            indices,
            finished,
        };
        Ok(Some(finished.cpu).filter(|cpu| *cpu <= limit && output.diagnostics().is_ok()))
    }

    /// Times one checker on a whole project.
    pub fn time_project(
        &self,
        checker: usize,
        project: &TimedProject,
        limits: &Limits,
    ) -> Result<TimedRun> {
        project.check(&self.checkers[checker], limits)
    }

    fn groups<'a>(&self, programs: &[&'a Program]) -> Result<Vec<Group<'a>>> {
        let mut by_context: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (index, program) in programs.iter().enumerate() {
            let context = (&program.environment, &program.support);
            by_context.entry(context).or_default().push(index);
        }
        let group = |((environment, support), members): (_, Vec<usize>)| {
            let path = &programs[members[0]].path;
            let target = self.target(environment);
            Ok(Group {
                target: target.with_context(|| format!("cannot check {path}"))?,
                support,
                members,
            })
        };
        by_context.into_iter().map(group).collect()
    }

    fn target(&self, environment: &Environment) -> Result<Target> {
        let mut targets = self.targets.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = targets.get(environment) {
            return Ok(known.clone());
        }
        target::ensure_trusted(environment, &self.options.trusted_paths)?;
        let target = Target::resolve(environment, &self.default_target)?;
        targets.insert(environment.clone(), target.clone());
        Ok(target)
    }

    /// The runs for all the batches, longest first, each with the index of its batch.
    fn plan(&self, batches: &[Batch]) -> Vec<(usize, Job)> {
        let costs: Vec<_> = self.checkers.iter().map(|it| it.driver.cost()).collect();
        let programs: usize = batches.iter().map(|batch| batch.texts.len()).sum();
        let mut jobs = Vec::new();
        for (index, batch) in batches.iter().enumerate() {
            let cores = (self.options.jobs.saturating_mul(batch.texts.len())).div_ceil(programs);
            let planned = schedule::plan(&costs, &batch.texts, cores);
            jobs.extend(planned.into_iter().map(|job| (index, job)));
        }
        jobs.sort_by(|(_, a), (_, b)| b.seconds.total_cmp(&a.seconds));
        jobs
    }
}

fn resolve(toolchain: &Toolchain, choice: &Choice) -> Result<(Tool, Build)> {
    let tool = choice.tool;
    let build = match &choice.source {
        Source::Pinned => Build::Release(driver(tool).pinned().to_owned()),
        Source::Latest => Build::Release(toolchain.latest(tool.name())?.to_string()),
        Source::Release(version) => Build::Release(version.to_string()),
        Source::Path(path) => Build::Local(path.clone()),
    };
    Ok((tool, build))
}

/// The shortest names that tell the builds apart: `mypy`, else `mypy@1.19.0`, `mypy@local`, `mypy@local2`.
fn names(builds: &[(Tool, Build)]) -> Vec<String> {
    let name = |(index, build): (usize, &(Tool, Build))| {
        if builds.iter().filter(|other| other.0 == build.0).count() == 1 {
            return build.0.name().to_owned();
        }
        let name = qualified(build);
        let namesakes = builds[..index].iter().filter(|it| qualified(it) == name);
        match namesakes.count() {
            0 => name,
            earlier => format!("{name}{}", earlier + 1),
        }
    };
    builds.iter().enumerate().map(name).collect()
}

fn qualified((tool, build): &(Tool, Build)) -> String {
    match build {
        Build::Release(version) => format!("{}@{version}", tool.name()),
        Build::Local(_) => format!("{}@local", tool.name()),
    }
}
