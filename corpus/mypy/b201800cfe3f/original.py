from typing import Final, Never, NotRequired, ParamSpec, Protocol, TypeAlias, TypeVar, TypeVarTuple, Unpack

T = TypeVar("T")
P = ParamSpec("P")
Ts = TypeVarTuple("Ts")


class First(Protocol):
    member: P = NotRequired[Unpack[Ts], []]


type Second[**P] = member | None


def use(value: tuple[Unpack[Ts], *tuple[T, *Ts]] | None, other: tuple[Unpack[Ts], *tuple[T, *Ts]] | None) -> None:
    if type(value) is First:
        other = [item for item in value]
    print(TypeAlias[...](value))
