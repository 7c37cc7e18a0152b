class Base(ValueError):
    detail: bytes = b"a"


def use[T: type[Base]](kind: type[Base]) -> bytes:
    try:
        raise kind("failed")
    except (kind, Base) as error:
        return error.detail
