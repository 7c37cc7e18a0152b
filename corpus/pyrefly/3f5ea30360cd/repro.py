from collections.abc import Awaitable
from typing import Unpack, cast
cast(Unpack[Awaitable[object]], 0).member
