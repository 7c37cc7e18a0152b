from collections.abc import Iterable, Iterator, Sequence
from typing import Final, Literal, NotRequired, TypedDict


def moved() -> None:
    def inner() -> None:
        class Scores(TypedDict):
            home: str
            away: int
            spare: NotRequired[str]


        Side = Literal["home", "away"]
        SIDES: Final = ("home", "away")


        def score_of(scores: Scores, side: Side) -> list[str | int | None]:
            own: Literal["home", "spare"] = "home" if side == "home" else "spare"
            scores |= {"spare": "bc"}
            return [scores[side], scores[SIDES[0]]]


        score_of({"home": "a", "away": 1}, "home")


        def cell_at(row: tuple[str, int, str], index: int, end: Literal[0, -1]) -> Sequence[str | int]:
            outer: str = row[end]
            return [row[each] for each in range(index)]


        cell_at(("a", 1, "bc"), 1, 0)


        class Words:
            def __iter__(self) -> Iterator[str]:
                yield "a"


        def is_listed(item: str | None, words: Iterable[str]) -> str | None:
            if item is not None and item not in words:
                return item
            return None


        is_listed("a", Words())

    inner()


moved()
