from typing import assert_never
def f(x: object) -> None:
    if isinstance(x, object):
        pass
    elif "pages":
        pass
    else:
        assert_never(x)
