from abc import ABC, abstractmethod


class Job(ABC):
    @abstractmethod
    def run(self) -> None: ...


def register(kind: type[Job]) -> None: ...


register(Job)  # allowed: mypy
register(int)  # near miss
