from contextlib import ExitStack, nullcontext
from pathlib import PurePath
def f() -> set[PurePath]:
    return ExitStack().enter_context(nullcontext(set([PurePath("a/b")]) - {0 for x in [0]}))
