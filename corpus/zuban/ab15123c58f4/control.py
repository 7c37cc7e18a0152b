from functools import reduce
from typing import Self
class Base:
    def renamed(self) -> Self:
        return self
class First(Base):
    pass
def use[T: First | Base](item: First | Base) -> None:
    reduce(lambda result, name: result.renamed(), "ab", item)
