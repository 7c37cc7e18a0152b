from typing import Self
x = Self[()]
