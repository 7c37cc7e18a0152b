from typing import reveal_type


def nothing() -> None: ...


def shout(text: str | None) -> str:
    return text.upper()


result = nothing()
reveal_type(shout("a"))
size: int = "a"  # type: ignore
count: str = size
