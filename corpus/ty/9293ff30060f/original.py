from collections.abc import Iterable, Mapping


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


def use[T: (dict[str, Hammer], Mapping[str, str])](item: T) -> Iterable[Hammer | str | None]:
    match item:
        case {"key": found, **rest}:
            return [found, *rest.values()]
        case _:
            return []


given: dict[str, Hammer] = {"key": Hammer()}
use(given)
