from collections.abc import Mapping
def f[T: (Mapping[str, object], int)](x: T) -> None:
    if x.get("title"):
        pass
