def f(*args: object) -> None:
    match args[0]:
        case {"tags": _}:
            pass
