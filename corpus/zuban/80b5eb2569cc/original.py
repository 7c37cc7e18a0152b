from contextlib import suppress
from dataclasses import dataclass
from typing import TypedDict


class Draft(TypedDict, total=False):
    title: str
    pages: int


@dataclass(frozen=True)
class Holder:
    value: Draft | None


def keep(item: Draft) -> bool:
    return True


def drop(item: Draft | None) -> bool:
    return False


def handle(holder: Holder, flag: bool) -> None:
    if flag:
        if not (holder.value is not None and 'title' in holder.value):
            return
    elif not (holder.value is not None and 'title' in holder.value):
        return
    pair: tuple[Draft, bool] = (holder.value, flag)


for flag in (True, False):
    with suppress(ValueError):
        handle(Holder({"title": "t"}), flag)
        handle(Holder({}), flag)
