from typing import Any, dataclass_transform


@dataclass_transform()
class RecordMeta(type):
    def __new__(cls, *parts: Any, kw_only: bool = False) -> Any:
        return super().__new__(cls, *parts)


class Record(metaclass=RecordMeta): ...


class Keyed(Record, kw_only=True): ...


class Book(Keyed):
    title: str = ""
    pages: int  # allowed: pyrefly


class Film(Record):
    title: str = ""
    minutes: int  # near miss
