from functools import cache
from typing import overload
@cache
@overload
def f[**P](*args: P.args, **kwargs: P.kwargs) -> None: ...
