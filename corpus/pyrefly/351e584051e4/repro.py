from typing import Self, cast
cast(Self, 0).member
