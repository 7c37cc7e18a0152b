def or_else[T](item: T | None, default: T) -> T:
    return default if item is None else item


def named[T](**items: T) -> dict[str, T]:
    return items


def consume(item: dict[str, int | str] | None) -> None:
    print(item)


consume(or_else(None, named(key=1)))
