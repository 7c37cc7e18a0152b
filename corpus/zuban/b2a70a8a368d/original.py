from dataclasses import dataclass
from typing import Final, Literal, NotRequired, TypedDict


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


@dataclass
class Request:
    body: int | None
    method: Literal["post"] = "post"


@dataclass
class Ping:
    body: None = None
    method: Literal["get"] = "get"


def body_of(messages: list[Request | Ping], pair: tuple[Request | Ping, int]) -> int | None:
    if pair[0].method != "get":
        request: Request = pair[0]
        return request.body
    return None


body_of([Request(1)], (Ping(), 1))


class Header(TypedDict):
    item: Dog


def blank(kind: type[Header], item: Dog) -> Header:
    return kind(item=item)


def described(*parts: Dog, **notes: str) -> Header:
    print("%(title)s" % notes, "{title} {{{0}}}".format(len(parts), **notes))
    return blank(Header, parts[0])


described(Dog(), title="a")


class Scores(TypedDict):
    home: int
    away: str
    spare: NotRequired[int]


Side = Literal["home", "away"]
SIDES: Final = ("home", "away")


def score_of(scores: Scores, side: Side) -> list[int | str | None]:
    own: Literal["home", "spare"] = "home" if side == "home" else "spare"
    scores[own] = 20
    return [scores[side], *(scores[each] for each in SIDES)]


score_of({"home": 1, "away": "a"}, "home")
