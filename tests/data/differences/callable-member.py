from typing import assert_never


class Job: ...


def start(job: Job | None) -> None:
    if callable(job):
        assert_never(job)  # allowed: mypy


def run(job: Job) -> None:
    if callable(job):
        assert_never(job)  # near miss
