//! Reads the single-file programs in the checkers' own test suites.

mod formats;
mod known_bugs;
mod recent;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::extract::{add_missing_imports, needs_a_package};
use crate::model::diagnostic::Tool;
use crate::model::evaluation::Skipped;
use crate::model::seed::{SuiteTest, TestName};
use crate::model::upstream::{KnownBug, Marker, Source, Upstream};
use crate::process::check_stop;
use crate::store::files::read_text;
use crate::syntax::Module;
use formats::Case;
use known_bugs::SkipList;

/// Where each checker's repository keeps its tests, and the ending of their files.
const SUITES: [(Tool, &str, &str); 5] = [
    (Tool::Mypy, "test-data/unit", "test"),
    (
        Tool::Pyright,
        "packages/pyright-internal/src/tests/samples",
        "py",
    ),
    (Tool::Pyrefly, "pyrefly/lib/test", "rs"),
    (Tool::Ty, "crates/ty_python_semantic/resources/mdtest", "md"),
    (
        Tool::Zuban,
        "crates/zuban_python/tests/mypylike/tests",
        "test",
    ),
];
/// mypy's other files test its parser, its daemon and the like.
const MYPY_FILES: [&str; 2] = ["check-", "pythoneval"];
/// A longer test is a collection of tests, and each mutant of it would be slow to check.
const LONGEST_SEED: usize = 150;

/// A checker's tests, or some of them.
pub struct Suite {
    pub tool: Tool,
    /// A folder of test files, or one file.
    pub path: PathBuf,
    ending: &'static str,
}

#[derive(Default)]
pub struct Contents {
    pub tests: Vec<SuiteTest>,
    /// Each path is `FILE::TEST`, from the suite's folder.
    pub skipped: Vec<Skipped>,
    /// Those of `tests` that are marked as showing a bug, by their index.
    marked: Vec<(usize, Vec<Marker>)>,
}

impl Suite {
    /// `path` is a checkout, or is what `within` takes. ty's repository holds ruff's.
    pub fn of_checkout(path: &Path) -> Result<Self> {
        let roots = [path.to_owned(), path.join("ruff")];
        let mut places = roots.iter().flat_map(|root| {
            SUITES.map(|(tool, folder, ending)| (tool, root.join(folder), ending))
        });
        let found = places
            .find(|it| it.1.is_dir())
            .map(|(tool, path, ending)| Self { tool, path, ending });
        found.or_else(|| Self::within(path)).with_context(|| {
            format!(
                "found no tests in {}; name a checkout of mypy, pyright, pyrefly, ruff or zuban",
                path.display()
            )
        })
    }

    /// `path` is a suite's folder or lies in one, or else is a file in one of the formats.
    pub fn within(path: &Path) -> Option<Self> {
        let absolute = path.canonicalize().ok()?;
        let has_ending = |ending: &str| path.extension().is_some_and(|it| it == ending);
        let is_in = |folder| absolute.ancestors().any(|it| it.ends_with(folder));
        let inside = SUITES
            .iter()
            .find(|it| is_in(it.1) && (path.is_dir() || has_ending(it.2)));
        let by_format = || {
            let holds_tests =
                |tool| read_text(path).is_ok_and(|it| formats::is_in_format(tool, &it));
            let mut formats = SUITES.iter().filter(|it| it.0 != Tool::Pyright);
            formats.find(|it| path.is_file() && has_ending(it.2) && holds_tests(it.0))
        };
        let &(tool, _, ending) = inside.or_else(by_format)?;
        let path = path.to_owned();
        Some(Self { tool, path, ending })
    }

    /// The path of a test's file, as the user would write it.
    pub fn file_of(&self, name: &TestName) -> PathBuf {
        self.folder().join(&name.file)
    }

    /// With `since`, only the tests that were added or changed after that revision.
    pub fn read(&self, since: Option<&str>) -> Result<Contents> {
        let changed = since.map(|revision| recent::changed_files(self.folder(), revision));
        let (changed, mut read) = (changed.transpose()?, Contents::default());
        for entry in WalkDir::new(&self.path).sort_by_file_name() {
            check_stop()?;
            let path = entry?.into_path();
            let file = path
                .strip_prefix(self.folder())?
                .to_string_lossy()
                .into_owned();
            if !self.holds_tests(&path) || changed.as_ref().is_some_and(|it| !it.contains(&file)) {
                continue;
            }
            let mut cases = match read_text(&path) {
                Ok(text) => formats::cases(self.tool, &text),
                Err(error) => {
                    read.skipped.push(Skipped {
                        path: file,
                        reason: format!("cannot be used: {error:#}"),
                    });
                    continue;
                }
            };
            if let Some(revision) = since {
                let old = formats::cases(
                    self.tool,
                    &recent::old_text(self.folder(), revision, &file)?,
                );
                let old: BTreeSet<String> = old.into_iter().map(|it| it.text).collect();
                cases.retain(|it| !old.contains(&it.text));
            }
            for case in cases {
                read.add(self.tool, &file, case);
            }
        }
        Ok(read)
    }

    /// The tests that admit to a bug of their checker's, however old they are. zuban also admits to
    /// those of mypy's that it skips, which are looked for in its submodule and among `others`.
    pub fn known_bugs(&self, others: &[Self]) -> Result<Vec<KnownBug>> {
        let Contents { tests, marked, .. } = self.read(None)?;
        let known = |test: &SuiteTest, url, markers| KnownBug {
            checker: self.tool,
            record: Upstream {
                source: Source::Test,
                title: test.name.to_string(),
                url,
            },
            code: test.text.clone(),
            markers,
        };
        let mut bugs: Vec<KnownBug> = (marked.into_iter())
            .map(|(index, markers)| (&tests[index], markers))
            .map(|(test, markers)| known(test, self.url_of(&self.file_of(&test.name)), markers))
            .collect();
        let list = self.path.join("../skipped");
        if self.tool != Tool::Zuban || !list.is_file() {
            return Ok(bugs);
        }
        let (skipped, mut tests) = (SkipList::parse(&read_text(&list)?), tests);
        let submodule = Self::within(&self.path.join("../mypy/test-data/unit"));
        if let Some(mypy) = (submodule.iter().chain(others)).find(|it| it.tool == Tool::Mypy) {
            tests.extend(mypy.read(None)?.tests);
        }
        for test in tests.iter().filter(|it| skipped.holds(&it.name)) {
            let markers = known_bugs::markers("", Some("skipped".to_owned()));
            bugs.push(known(test, self.url_of(&list), markers));
        }
        Ok(bugs)
    }

    /// Where a file of the checkout is on GitHub. For a file that lies in none, the suite's folder.
    fn url_of(&self, file: &Path) -> String {
        let repo = match self.tool {
            Tool::Mypy => "python/mypy",
            Tool::Pyright => "microsoft/pyright",
            Tool::Pyrefly => "facebook/pyrefly",
            Tool::Ty => "astral-sh/ruff",
            Tool::Zuban => "zubanls/zuban",
        };
        let own = SUITES.iter().find(|it| it.0 == self.tool);
        let folder = Path::new(own.map_or("", |it| it.1));
        let file = file.canonicalize().unwrap_or_default();
        let root = file.ancestors().find(|it| it.join(folder).is_dir());
        let inside = root.and_then(|root| file.strip_prefix(root).ok());
        format!(
            "https://github.com/{repo}/blob/HEAD/{}",
            inside.unwrap_or(folder).display()
        )
    }

    fn folder(&self) -> &Path {
        self.path
            .parent()
            .filter(|_| self.path.is_file())
            .unwrap_or(&self.path)
    }

    fn holds_tests(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_about_checking = self.tool != Tool::Mypy
            || path == self.path
            || MYPY_FILES.iter().any(|it| name.starts_with(it));
        is_about_checking && path.is_file() && path.extension().is_some_and(|it| it == self.ending)
    }
}

impl Contents {
    fn add(&mut self, checker: Tool, file: &str, case: Case) {
        let name = TestName {
            checker,
            file: file.to_owned(),
            name: case.name,
        };
        if case.needs_more {
            let reason = "needs further files, or its checker's own extensions".to_owned();
            self.skipped.push(Skipped {
                path: name.to_string(),
                reason,
            });
        } else {
            // Many tests use `reveal_type` without importing it, which would end their run.
            let text = add_missing_imports(&case.text);
            let markers = known_bugs::markers(&text, case.bug);
            if !markers.is_empty() {
                self.marked.push((self.tests.len(), markers));
            }
            self.tests.push(SuiteTest { name, text });
        }
    }

    /// Those that are worth mutating.
    pub fn into_seeds(self) -> Vec<SuiteTest> {
        let is_usable = |test: &SuiteTest| {
            test.text.lines().count() <= LONGEST_SEED
                && Module::parse(&test.text)
                    .is_ok_and(|it| !it.body().is_empty() && !needs_a_package(&it))
        };
        self.tests.into_iter().filter(is_usable).collect()
    }
}
