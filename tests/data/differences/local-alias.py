from typing import Literal

limit = int("3")


def plan() -> None:
    Side = Literal["home", "away"]

    def play(side: Side) -> None: ...  # allowed: pyright

    def count(goals: limit) -> None: ...  # near miss
