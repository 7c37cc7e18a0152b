import dataclasses
from typing import Protocol


from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar
Text = TypeVar("Text", str, bytes)


@dataclass(frozen=True)
class Token(NamedTuple, Generic[Text]):
    lexeme: Text
    offset: int

    def end(self) -> int:
        return self.offset + len(self.lexeme)


class Parser(Protocol):
    label: str

    def parse(self, text: Text) -> int: ...


class Decimal:
    label = "decimal"

    @staticmethod
    def parse(text: str) -> int:
        return int(text)


parsers: list[Parser] = [Decimal, Decimal()]
print([parser.parse("1") for parser in parsers])
