"""The branch that keeps a repository's findings from one night to the next.

The branch is laid out as a workspace, so a maintainer can check it out and run `corpus mark` there.
"""

import base64
import os
import shutil
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from runner import Failure, given, variable

FOLDERS = ("corpus", "leads/corpus")

# In each race for the branch one job wins, so this many shards can end together.
MOST_RACES = 64
SECONDS_BEFORE_RETRIES = (1, 4)
NO_SUCH_REF = 2
"""The exit status of `git ls-remote --exit-code` when the server answers and has no such ref."""

AUTHOR = ("github-actions[bot]", "41898282+github-actions[bot]@users.noreply.github.com")
TIP = "refs/pytifex/tip"


class CorpusBranch:
    """A repository of its own, whose working tree is the workspace. The checkout is not touched."""

    def __init__(self, folder: Path, workspace: Path) -> None:
        self.name = given("corpus-branch")
        self._folder = folder
        self._workspace = workspace
        self._server = variable("GITHUB_SERVER_URL")
        self._repository = given("corpus-repository") or variable("GITHUB_REPOSITORY")
        self._address = f"{self._server}/{self._repository}"
        self._ref = f"refs/heads/{self.name}"

    def __str__(self) -> str:
        return f"the branch `{self.name}` of {self._repository}"

    def restore(self) -> bool:
        """Fill an empty workspace from the branch. False if there is no such branch yet."""
        self._git("init", "--quiet")
        if not self._fetch():
            return False
        self._unpack(self._workspace)
        return True

    def save(self, tools: list[str], message: str, merge: Callable[[Path], None]) -> None:
        """Push the findings against `tools`, or against all checkers if it is empty.

        If another shard or a person has pushed meanwhile, `merge` adds their findings and marks to
        the workspace first. Nothing is ever pushed by force.
        """
        paths = [f"{folder}/{tool}" for folder in FOLDERS for tool in tools or ["*"]]
        pauses, races = list(SECONDS_BEFORE_RETRIES), 0
        while True:
            parent = self._tip()
            # After a merge, a file that the workspace lacks is one that we have not seen.
            commit = self._commit(paths, message, parent, with_removals=races == 0)
            pushed = self._attempt("push", "--no-verify", self._address, f"{commit}:{self._ref}")
            if pushed.returncode == 0:
                self._git("update-ref", TIP, commit)
                return
            self._fetch()
            if self._tip() != parent and races < MOST_RACES:
                races += 1
                theirs = self._folder / "theirs"
                shutil.rmtree(theirs, ignore_errors=True)
                self._unpack(theirs)
                merge(theirs)
            elif pauses:
                time.sleep(pauses.pop(0))
            else:
                raise Failure(
                    f"Cannot push to {self}. The job needs `permissions: contents: write`, and no "
                    f"rule may protect that branch.\n{pushed.stderr}"
                )

    def _fetch(self) -> bool:
        # A failure must never pass for a missing branch: the night would start with no marks.
        for pause in (*SECONDS_BEFORE_RETRIES, 0):
            done = self._attempt("ls-remote", "--exit-code", self._address, self._ref)
            if done.returncode == NO_SUCH_REF:
                return False
            if done.returncode == 0:
                refspec = f"+{self._ref}:{TIP}"
                done = self._attempt("fetch", "--depth=1", "--no-tags", self._address, refspec)
            if done.returncode == 0:
                return True
            time.sleep(pause)
        raise Failure(f"Cannot read {self}. Check the token's permissions.\n{done.stderr}")

    def _tip(self) -> str:
        """The branch's commit when it was last seen, or nothing."""
        return self._attempt("rev-parse", "--quiet", "--verify", TIP).stdout.strip()

    def _unpack(self, folder: Path) -> None:
        # Anything else there, such as a README, stays on the branch and out of the workspace.
        self._git("read-tree", TIP)
        names = self._git("ls-files", "-z", "--", *FOLDERS)
        (folder / FOLDERS[0]).mkdir(parents=True, exist_ok=True)
        self._git("checkout-index", "--force", f"--prefix={folder}/", "-z", "--stdin", text=names)

    def _commit(self, patterns: list[str], message: str, parent: str, with_removals: bool) -> str:
        self._git("read-tree", parent or "--empty")
        found = [path for pattern in patterns for path in self._workspace.glob(pattern)]
        # Beside the checkers' folders, a corpus has a lock and may have a hidden draft.
        folders = [path for path in found if path.is_dir() and not path.name.startswith(".")]
        if folders:
            removals = "--all" if with_removals else "--ignore-removal"
            self._git("add", "--force", removals, "--", *map(str, folders))
        tree = self._git("write-tree").strip()
        if parent and tree == self._git("rev-parse", f"{parent}^{{tree}}").strip():
            return parent
        parents = ["-p", parent] if parent else []
        return self._git("commit-tree", tree, *parents, "-m", message).strip()

    def _git(self, *arguments: str, text: str = "") -> str:
        done = self._attempt(*arguments, text=text)
        if done.returncode != 0:
            raise Failure(f"`git {arguments[0]}` failed for {self}.\n{done.stderr}")
        return done.stdout

    def _attempt(self, *arguments: str, text: str = "") -> subprocess.CompletedProcess[str]:
        settings = {"core.autocrlf": "false", "core.symlinks": "false"}
        if token := given("token"):
            # In the environment, the token is in no file and on no command line.
            secret = base64.b64encode(f"x-access-token:{token}".encode()).decode()
            settings[f"http.{self._server}/.extraheader"] = f"Authorization: Basic {secret}"
        environment = os.environ | {
            "GIT_DIR": str(self._folder / "git"),
            "GIT_WORK_TREE": str(self._workspace),
            "GIT_TERMINAL_PROMPT": "0",
            "GIT_CONFIG_COUNT": str(len(settings)),
        }
        for index, (key, value) in enumerate(settings.items()):
            environment |= {f"GIT_CONFIG_KEY_{index}": key, f"GIT_CONFIG_VALUE_{index}": value}
        for role in ("AUTHOR", "COMMITTER"):
            environment |= {f"GIT_{role}_NAME": AUTHOR[0], f"GIT_{role}_EMAIL": AUTHOR[1]}
        return subprocess.run(
            ["git", *arguments],
            cwd=self._workspace,
            env=environment,
            input=text,
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
        )
