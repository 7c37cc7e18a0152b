def name(item: int | str | bytes | None) -> str:
    match item:
        case int() | None:
            return "number"
        case str():
            return item  # site
        case _:
            return "other"
print(name(1), name(None), name("a"), name(b""))
