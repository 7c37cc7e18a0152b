def f(*args: object) -> None:
    match args:
        case {"size": _}:
            pass
