from typing import Final, Literal, NotRequired, TypedDict
from typing_extensions import ReadOnly


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Config(TypedDict):
    item: dict[str, str]
    note: NotRequired[Hammer]
    fixed: ReadOnly[int]


class Patch(TypedDict):
    item: Hammer


KEY: Final = "item"


def change(config: Config, patch: Patch, key: Literal["item", "note"]) -> dict[str, str]:
    config[key] = Hammer()
    return config["item"]


change({"item": {"k": "a"}, "fixed": 0}, {"item": Hammer()}, "item")
