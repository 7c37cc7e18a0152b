from dataclasses import dataclass
from typing import Annotated


@dataclass(frozen=True)
class Ok[T]:
    content: T


@dataclass(frozen=True)
class Failed:
    reason: str


type Noted[T] = Annotated[T, "note"]


def use[S: Noted[Ok[bytes] | Failed]](item: S) -> list[bytes]:
    return [each.content for each in [item] if not isinstance(each, Failed)]


given: Noted[Ok[bytes] | Failed] = Ok(b"a")
use(given)
