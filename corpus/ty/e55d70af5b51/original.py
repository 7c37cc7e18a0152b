from typing import Generic, Protocol, TypeVar

T_co = TypeVar("T_co", covariant=True)
T_contra = TypeVar("T_contra", contravariant=True)
T = TypeVar("T")


class Source(Protocol[T_co]):
    def give(self) -> T_co: ...


class Sink(Generic[T_contra]):
    def take(self, item: T_contra) -> None:
        print(item)


class Child(Sink[Sink[T_contra]]):
    pass


wide: Sink[tuple[str, *tuple[int, ...], int | None]] = Sink()
narrow: Sink[tuple[str, *tuple[int, ...], int]] = wide
back: Sink[tuple[str, *tuple[int, ...], int | None]] = wide
