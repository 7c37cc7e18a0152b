from typing import ClassVar
ClassVar[int]()
