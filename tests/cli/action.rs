//! The GitHub Action's script, with a bare repository in place of GitHub.
//!
//! The step `install` is left out, since it takes a wheel. Cargo's build stands in for that.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Map, Value, json};

use crate::checkers::{TY, ty_that};
use crate::support::{Output, Scratch, binary, items};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const BRANCH: &str = "pytifex-corpus";
/// Only rechecks.
const NO_HUNT: &str = "--no-github --generators narrowing --max-programs 0";

/// A repository, a checkout of it, and a copy of the Action that ships two findings.
struct GitHub {
    scratch: Scratch,
    /// The id of the one against ty. The other is against zuban.
    shipped: String,
}

/// One job on a fresh runner.
struct Job<'a> {
    github: &'a GitHub,
    temporary: PathBuf,
    inputs: Map<String, Value>,
}

impl GitHub {
    fn new() -> Self {
        let scratch = Scratch::new();
        let copy = |from: &Path, to: &str| {
            fs::create_dir_all(scratch.path(to)).unwrap();
            Output::of(Command::new("cp").arg("-R").arg(from).arg(scratch.path(to))).succeeded();
        };
        for name in ["action", "Cargo.toml"] {
            copy(&Path::new(ROOT).join(name), "pytifex");
        }
        let [shipped, _] = ["ty", "zuban"].map(|tool| {
            let entries = fs::read_dir(format!("{ROOT}/corpus/{tool}")).unwrap();
            let first = entries.map(|it| it.unwrap().path()).min().unwrap();
            copy(&first, &format!("pytifex/corpus/{tool}"));
            first.file_name().unwrap().to_str().unwrap().to_owned()
        });
        scratch.write("checkout/pytifex.toml", "this is not even TOML");
        scratch.write("checkout/json.py", "raise SystemExit(9)");
        let github = Self { scratch, shipped };
        github.git(".", &["init", "--bare", "server/owner/checker"]);
        github
    }

    fn git(&self, folder: &str, arguments: &[&str]) -> String {
        let mut git = Command::new("git");
        git.current_dir(self.scratch.path(folder));
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.org"]);
        Output::of(git.args(arguments)).succeeded().stdout
    }

    /// Checks the corpus branch out into a new `folder`, and gives its findings.
    fn clone_branch(&self, folder: &str) -> Vec<Value> {
        self.git(
            ".",
            &["clone", "-b", BRANCH, "server/owner/checker", folder],
        );
        let listing = (self.scratch).json(&["corpus", "list", "--all", "--workspace", folder]);
        items(&listing["findings"]).to_vec()
    }

    fn job(&self, runner: &str, given: &Value) -> Job<'_> {
        let temporary = self.scratch.path(runner);
        let commands = temporary.join("pytifex/environment/bin");
        fs::create_dir_all(&commands).unwrap();
        symlink(binary(), commands.join("pytifex")).unwrap();
        let mut inputs = declared_inputs();
        for (name, value) in given.as_object().unwrap() {
            assert!(
                inputs.insert(name.clone(), value.clone()).is_some(),
                "{name}"
            );
        }
        Job {
            github: self,
            temporary,
            inputs,
        }
    }
}

/// The inputs in `action.yml`, with their defaults.
fn declared_inputs() -> Map<String, Value> {
    let text = fs::read_to_string(format!("{ROOT}/action.yml")).unwrap();
    let section = text.split("\n\n").find(|it| it.starts_with("inputs:"));
    let (mut inputs, mut name) = (Map::new(), "");
    for line in section.unwrap().lines().skip(1).map(str::trim) {
        if let Some(declared) = line.strip_suffix(':') {
            name = declared;
            inputs.insert(name.to_owned(), "".into());
        } else if let Some(default) = line.strip_prefix("default: ") {
            inputs.insert(name.to_owned(), default.trim_matches('"').into());
        }
    }
    inputs
}

impl Job<'_> {
    /// Workflow commands are on standard output, so it is added to `stderr`.
    fn step(&self, name: &str) -> Output {
        let scratch = &self.github.scratch;
        let mut command = Command::new(env!("EMBEDDED_PYTHON_EXECUTABLE"));
        command.args(["-I", "-B"]);
        command.arg(scratch.path("pytifex/action")).arg(name);
        let server = format!("file://{}", scratch.path("server").display());
        command
            .current_dir(scratch.path("checkout"))
            .env("INPUTS", json!(self.inputs).to_string())
            .env("RUNNER_TEMP", &self.temporary)
            .env("GITHUB_OUTPUT", self.temporary.join("output"))
            .env("GITHUB_STEP_SUMMARY", self.temporary.join("summary"))
            .env("GITHUB_SERVER_URL", server)
            .env("GITHUB_REPOSITORY", "owner/checker")
            .env("GITHUB_RUN_ID", "1")
            .env("GITHUB_API_URL", "none")
            .env_remove("VIRTUAL_ENV")
            .env_remove("CONDA_PREFIX");
        let mut output = Output::of(&mut command);
        output.stderr += &output.stdout;
        output
    }

    #[track_caller]
    fn steps(&self, names: &[&str]) {
        for name in names {
            self.step(name).succeeded();
        }
    }

    fn summary(&self) -> String {
        fs::read_to_string(self.temporary.join("summary")).unwrap()
    }

    /// The last value that a step gave it.
    fn output(&self, name: &str) -> String {
        let text = fs::read_to_string(self.temporary.join("output")).unwrap();
        let (_, rest) = text.rsplit_once(&format!("{name}<<")).unwrap();
        rest.lines().nth(1).unwrap().to_owned()
    }
}

#[test]
fn diff_fails_on_a_regression_summarises_it_and_obeys_no_file_in_the_checkout() {
    let github = GitHub::new();
    let scratch = &github.scratch;
    scratch.write("checkout/my cases/a.py", "size = 1\nprint('trigger')\n");
    let mut inputs = json!({
        "job": "diff",
        "base": "ty",
        "new": ty_that(scratch, "kill -ABRT $$"),
        "paths": "'my cases'",
        "checkers": "pyrefly,zuban",
        "time": "0",
    });
    let job = github.job("first", &inputs);
    job.steps(&["plan", "restore"]);
    let ran = job.step("run");
    assert_eq!(ran.status, Some(1), "{}", ran.stderr);
    assert!(ran.stdout.contains("::error"), "{}", ran.stdout);
    assert_eq!(job.output("found"), "true");
    let comment = fs::read_to_string(job.output("comment")).unwrap();
    assert!(comment.contains("trigger") && job.summary().contains(&comment));

    inputs["fail-on-regression"] = "false".into();
    let job = github.job("lenient", &inputs);
    job.steps(&["plan", "restore", "run"]);
    assert_eq!(job.output("found"), "true");

    // A relative path starts at the checkout.
    scratch.script("checkout/ty", &format!("exec '{}' \"$@\"", TY.display()));
    inputs["new"] = "ty=./ty".into();
    let job = github.job("harmless", &inputs);
    job.steps(&["plan", "restore", "run"]);
    assert_eq!(job.output("found"), "false");

    assert!(!scratch.path("checkout/pytifex-out").exists());
    assert_eq!(github.git("server/owner/checker", &["branch"]), "");
}

#[test]
fn nightly_starts_from_the_shipped_corpus_and_saves_a_night_that_failed() {
    let github = GitHub::new();
    let inputs = json!({
        "job": "nightly",
        "checkers": "pyrefly,ty,zuban",
        "fail-on-new": "true",
        "args": "--no-github --seed 7 --generators narrowing --max-programs 40",
    });
    let job = github.job("first", &inputs);
    job.steps(&["plan"]);
    assert!(job.step("restore").succeeded().stdout.contains("::warning"));
    assert_eq!(github.clone_branch("evening").len(), 2);
    let ran = job.step("run");
    assert_eq!(ran.status, Some(1), "{}", ran.stderr);
    job.steps(&["save", "report"]);

    let saved = github.clone_branch("morning");
    let new = saved.iter().find(|it| {
        let path = it["path"].as_str().unwrap();
        it["repeats"].is_null() && !github.scratch.path("evening").join(path).exists()
    });
    assert!(job.summary().contains(new.unwrap()["id"].as_str().unwrap()));
    let workspace = PathBuf::from(job.output("workspace"));
    assert!(workspace.join("report/index.html").exists());

    let job = github.job("second", &inputs);
    job.steps(&["plan"]);
    assert!(!job.step("restore").succeeded().stdout.contains("::warning"));
    let workspace = job.output("workspace");
    let restored = (github.scratch).json(&["corpus", "list", "--all", "--workspace", &workspace]);
    assert_eq!(items(&restored["findings"]), saved);
}

#[test]
fn what_was_pushed_during_a_night_is_kept_and_only_the_hunted_checker_is_stored() {
    let github = GitHub::new();
    let inputs = json!({"job": "nightly", "checkers": "ty@1.5.0", "args": NO_HUNT});
    let job = github.job("runner", &inputs);
    job.steps(&["plan", "restore", "run"]);

    github.clone_branch("desk");
    let mark = ["corpus", "mark", &github.shipped, "wontfix"];
    (github.scratch).json(&[&mark[..], &["--workspace", "desk"]].concat());
    github.scratch.write("desk/README.md", "Our findings\n");
    github.git("desk", &["add", "README.md", "corpus/ty"]);
    github.git("desk", &["commit", "--message", "Dismiss one"]);
    github.git("desk", &["push"]);
    job.steps(&["save"]);

    let saved = github.clone_branch("morning");
    assert!(saved.iter().all(|it| it["checker"] == "ty"), "{saved:#?}");
    let marked = saved.iter().find(|it| it["id"] == *github.shipped);
    assert_eq!(marked.unwrap()["status"], "wontfix");
    assert!(github.scratch.path("morning/README.md").exists());
    assert!(github.git("morning", &["log"]).contains("Dismiss one"));
}

#[test]
fn a_branch_that_cannot_be_read_or_written_stops_the_night_before_it_starts() {
    let github = GitHub::new();
    let unreadable = json!({"job": "nightly", "corpus-repository": "owner/missing"});
    let job = github.job("first", &unreadable);
    job.step("restore").refused("Cannot read the branch");

    (github.scratch).script("server/owner/checker/hooks/pre-receive", "exit 1");
    let job = github.job("second", &json!({"job": "nightly"}));
    job.step("restore").refused("contents: write");
}

#[test]
fn mistakes_in_the_inputs_are_named_before_anything_is_built() {
    let github = GitHub::new();
    let mistakes = [
        (json!({"job": "full"}), "diff or nightly"),
        (json!({"job": "diff", "new": "ty"}), "needs two builds"),
        (json!({"job": "nightly", "new": "ty"}), "for `job: diff`"),
        (json!({"job": "nightly", "args": "'a"}), "`args`"),
        (
            json!({"job": "nightly", "fail-on-new": "1"}),
            "true or false",
        ),
    ];
    for (index, (inputs, cause)) in mistakes.iter().enumerate() {
        let job = github.job(&format!("runner-{index}"), inputs);
        job.step("plan").refused(cause);
    }
}
