def f(x: object) -> None:
    if isinstance(x, object):
        pass
    elif "pages":
        pass
    else:
        y: int = x
