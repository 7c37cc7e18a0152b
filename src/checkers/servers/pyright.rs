//! Pyright's language server, which keeps typeshed parsed and its own code compiled between runs.
//!
//! Programs are typed into a fixed set of open documents, the *slots*. No slot exists on disk, and
//! pyright resolves imports on disk, so no program can import another.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::{Value, json};
use tempfile::TempDir;
use url::Url;

use super::{CheckerServer, Reply, Request, Unanswered};
use crate::checkers::batch::{Batch, File, Names};
use crate::checkers::checker::Checker;
use crate::checkers::drivers::pyright;
use crate::checkers::target::Target;
use crate::process::{Limits, OverLimit, Server, Watch, scratch_folder};

/// Pyright drops the types that it has worked out whenever a document changes. So fewer slots cost
/// time, and more cost memory.
const SLOTS: usize = 64;

struct LanguageServer {
    process: Server,
    target: Target,
    /// The project: the config file and the supporting files.
    root: PathBuf,
    /// The text of each supporting file as the server has it, by its path from `root`.
    support: BTreeMap<String, String>,
    slot_names: Names,
    open: BTreeSet<String>,
    /// Counts up, for the ids of requests and the versions of documents.
    counter: u64,
    /// The last exception that it logged.
    crash_report: Option<String>,
    _folders: [TempDir; 2],
}

pub fn start(checker: &Checker, batch: &Batch) -> Result<Box<dyn CheckerServer>> {
    Ok(Box::new(launch(checker, batch)?))
}

fn launch(checker: &Checker, batch: &Batch) -> Result<LanguageServer> {
    let (project, home) = (scratch_folder()?, scratch_folder()?);
    let (root, target) = (project.path().canonicalize()?, batch.target);
    for (path, text) in batch.support.files() {
        let path = root.join(path);
        fs::create_dir_all(path.parent().unwrap_or(&root))?;
        fs::write(path, text)?;
    }
    let (name, neutral) = checker.driver.neutral_config(&target.import_paths);
    let mut config: Value = serde_json::from_str(&neutral)?;
    config["pythonVersion"] = target.version.as_str().into();
    fs::write(root.join(name), config.to_string())?;

    let mut command = checker.launcher.language_server_command(home.path())?;
    command.current_dir(&root);
    if checker.is_confined() {
        checker.confine(&mut command, &root, target, home.path())?;
    }
    let files = batch.support.files();
    Ok(LanguageServer {
        process: Server::start(&mut command)?,
        target: target.clone(),
        support: (files.map(|(path, text)| (path.to_owned(), text.to_owned()))).collect(),
        // The folder's name is random, so no program holds these names.
        slot_names: Names::unguessable_by([&*root.to_string_lossy()].into_iter()),
        root,
        open: BTreeSet::new(),
        counter: 0,
        crash_report: None,
        _folders: [project, home],
    })
}

impl CheckerServer for LanguageServer {
    /// Python files may differ in their text, since they can be edited as documents.
    fn suits(&self, batch: &Batch) -> bool {
        let is_there = |(path, text): (&str, &str)| {
            (self.support.get(path)).is_some_and(|old| is_python(path) || old == text)
        };
        self.target == *batch.target
            && batch.support.files().count() == self.support.len()
            && batch.support.files().all(is_there)
    }

    fn check(&mut self, request: &Request<'_>) -> Result<Reply> {
        let Request { batch, .. } = request;
        if self.counter == 0 {
            self.initialize(request.program_limits)?;
        }
        for (path, text) in batch.support.files() {
            if self.support.get(path).is_some_and(|old| old != text) {
                self.edit(&self.uri(Path::new(path))?, text);
                self.support.insert(path.to_owned(), text.to_owned());
            }
        }
        let mut files = batch.files_of_run(request.indices);
        let left_out = files.extract_if(.., |it| is_answered_differently(it.text));
        let left_out = left_out
            .filter_map(|it| it.program)
            .map(|program| Unanswered {
                program,
                crash_report: None,
            });
        let mut unanswered: Vec<Unanswered> = left_out.collect();
        let (mut listed, mut next) = (Vec::new(), 0);
        while next < files.len() {
            let window = &files[next..files.len().min(next + SLOTS)];
            let answered = self.check_window(request, window, &mut listed)?;
            next += answered;
            if let Some(failed) = window.get(answered) {
                unanswered.push(Unanswered {
                    program: failed.program.context("it failed on a canary")?,
                    crash_report: self.crash_report.take(),
                });
                next += 1;
            }
        }
        Ok(Reply {
            stdout: json!({"generalDiagnostics": listed}).to_string(),
            unanswered,
            ..Reply::default()
        })
    }

    fn process(&self) -> &Server {
        &self.process
    }
}

impl LanguageServer {
    fn initialize(&mut self, limits: &Limits) -> Result<()> {
        let root = self.uri(Path::new(""))?;
        let parameters = json!({
            "processId": null,
            "rootUri": root,
            "workspaceFolders": [{"uri": root, "name": "batch"}],
            "capabilities": {
                "workspace": {"configuration": true},
                // It then checks a document when it is asked to, and not after a delay.
                "textDocument": {"diagnostic": {"dynamicRegistration": true}},
            },
        });
        let answer = self.ask("initialize", &parameters, limits)?;
        ensure!(answer.is_some(), "it refused to start");
        self.notify("initialized", &json!({}));
        Ok(())
    }

    /// Adds the diagnostics of each file to `listed`, as the command line's JSON has them. Stops at
    /// a file on which pyright fails, restarts it, and returns the number of files before that one.
    fn check_window(
        &mut self,
        request: &Request<'_>,
        window: &[File<'_>],
        listed: &mut Vec<Value>,
    ) -> Result<usize> {
        let mut slots = Vec::new();
        for (slot, file) in window.iter().enumerate() {
            let name = self.slot_names.program(slot);
            let name = Path::new(&name).file_name().unwrap_or_default();
            let path = Path::new(&file.name).with_file_name(name);
            let uri = self.uri(&path)?;
            self.edit(&uri, file.text);
            slots.push((uri, path));
        }
        for (answered, (file, (uri, slot))) in window.iter().zip(slots).enumerate() {
            self.crash_report = None;
            let document = json!({"textDocument": {"uri": uri}});
            let report =
                match self.ask("textDocument/diagnostic", &document, request.program_limits) {
                    Err(error) if error.is::<OverLimit>() && file.program.is_some() => {
                        self.replace_process(request)?;
                        return Ok(answered);
                    }
                    report => report?,
                };
            let items = report.as_ref().and_then(|it| it["items"].as_array());
            let Some(items) = items.filter(|items| !items.iter().any(is_internal_error)) else {
                let logged = self.crash_report.take();
                self.restart(request.program_limits)?;
                self.crash_report =
                    logged.map(|it| self.renamed(&it, request.batch, &slot, &file.name));
                return Ok(answered);
            };
            let mut items: Vec<&Value> = items.iter().collect();
            items.sort_by_key(|it| {
                ["line", "character"].map(|key| it["range"]["start"][key].as_u64())
            });
            let item = |it| self.as_listed(it, request.batch, &slot, &file.name);
            listed.extend(items.into_iter().filter_map(item));
        }
        Ok(window.len())
    }

    /// `None` for a hint, which only an editor shows.
    fn as_listed(&self, item: &Value, batch: &Batch, slot: &Path, name: &str) -> Option<Value> {
        let severity = match item["severity"].as_u64()? {
            1 => "error",
            2 => "warning",
            3 => "information",
            _ => return None,
        };
        let message = self.renamed(item["message"].as_str()?, batch, slot, name);
        Some(json!({
            "file": name,
            "severity": severity,
            "message": message,
            "rule": item["code"],
            "range": item["range"],
        }))
    }

    /// `text` with the batch's folder and the file's `name` in place of ours and the slot's.
    fn renamed(&self, text: &str, batch: &Batch, slot: &Path, name: &str) -> String {
        let [slot, name] =
            [slot, Path::new(name)].map(|it| it.file_stem().unwrap_or_default().to_string_lossy());
        (text.replace(&*slot, &name)).replace(
            &*self.root.to_string_lossy(),
            &batch.folder().to_string_lossy(),
        )
    }

    /// For an exception that pyright survived. Its own restart drops the settings and types that it
    /// holds. It keeps the compiled code, which a new process would need seconds to make again.
    fn restart(&mut self, limits: &Limits) -> Result<()> {
        let command = json!({"command": "pyright.restartserver"});
        let answer = self.ask("workspace/executeCommand", &command, limits)?;
        ensure!(answer.is_some(), "it refused to restart");
        Ok(())
    }

    /// For a process that may never answer again.
    fn replace_process(&mut self, request: &Request<'_>) -> Result<()> {
        *self = launch(request.checker, request.batch)?;
        self.initialize(request.program_limits)
    }

    fn edit(&mut self, uri: &str, text: &str) {
        if self.open.insert(uri.to_owned()) {
            // Only a change makes it look again at the files that import this one.
            let empty = json!({"uri": uri, "version": 0, "languageId": "python", "text": ""});
            self.notify("textDocument/didOpen", &json!({"textDocument": empty}));
        }
        self.counter += 1;
        let change = json!({
            "textDocument": {"uri": uri, "version": self.counter},
            "contentChanges": [{"text": text}],
        });
        self.notify("textDocument/didChange", &change);
    }

    fn notify(&self, method: &str, parameters: &Value) {
        (self.process).send(&json!({"jsonrpc": "2.0", "method": method, "params": parameters}));
    }

    /// The result, or `None` if the server answers with an error.
    fn ask(&mut self, method: &str, parameters: &Value, limits: &Limits) -> Result<Option<Value>> {
        self.counter += 1;
        let id = self.counter;
        (self.process)
            .send(&json!({"jsonrpc": "2.0", "id": id, "method": method, "params": parameters}));
        let mut watch = Watch::new(limits);
        loop {
            let mut message = self.process.receive(&mut watch)?;
            match (message["method"].as_str(), message.get("id")) {
                (None, Some(answered)) if *answered == id => {
                    return Ok(message.get_mut("result").map(Value::take));
                }
                (Some(method), Some(asked)) => {
                    let result = self.answer(method, &message["params"]);
                    (self.process).send(&json!({"jsonrpc": "2.0", "id": asked, "result": result}));
                }
                (Some("window/logMessage"), None) => {
                    let logged = message["params"]["message"].as_str().unwrap_or_default();
                    if pyright::is_internal_error(logged) {
                        self.crash_report = Some(logged.to_owned());
                    }
                }
                _ => {}
            }
        }
    }

    /// Answers a request of the server's. The only setting that it gets is the interpreter.
    fn answer(&self, method: &str, parameters: &Value) -> Value {
        if method != "workspace/configuration" {
            return Value::Null;
        }
        let setting = |item: &Value| match item["section"].as_str() {
            Some("python") => {
                json!({"pythonPath": self.target.python.to_string_lossy(), "analysis": {}})
            }
            Some("python.analysis") => json!({}),
            _ => Value::Null,
        };
        let items = parameters["items"].as_array().into_iter().flatten();
        items.map(setting).collect()
    }

    fn uri(&self, path: &Path) -> Result<String> {
        let uri = Url::from_file_path(self.root.join(path));
        Ok(uri.map_err(|()| anyhow!("its folder has no URI"))?.into())
    }
}

/// Whether a program may meet the one known difference between a running pyright and a fresh one.
///
/// Pyright evaluates typeshed's `class Collection(Container[Any])` before it has set up `Any`, and
/// keeps that set-up for the life of the process. So only the command line gives this false error:
///
/// ```python
/// class Evens(Collection[int]):
///     def __contains__(self, value: Awaitable[object]) -> bool: ...  # incompatible with `Any`
/// ```
fn is_answered_differently(text: &str) -> bool {
    text.contains("Container") || text.contains("Collection") && text.contains("__contains__")
}

fn is_python(path: &str) -> bool {
    (Path::new(path).extension()).is_some_and(|it| it == "py" || it == "pyi")
}

fn is_internal_error(item: &Value) -> bool {
    (item["message"].as_str()).is_some_and(pyright::is_internal_error)
}
