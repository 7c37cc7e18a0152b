def describe(cls: type) -> str:
    return cls.__name__


def register[T](cls: type[T]) -> type[T]:
    return cls


@describe
class Label: ...


@register
class Plugin: ...


Label.upper()  # allowed: mypy
Plugin.upper()  # near miss
