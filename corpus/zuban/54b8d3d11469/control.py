from contextlib import ExitStack, nullcontext
from pathlib import PurePath
def f() -> set[PurePath]:
    value = ExitStack().enter_context(nullcontext(set([PurePath("a/b")]) - {0 for x in [0]}))
    return value
