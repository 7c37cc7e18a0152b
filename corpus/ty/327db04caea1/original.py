from typing import ClassVar
class A:
    limit: ClassVar[ClassVar]
