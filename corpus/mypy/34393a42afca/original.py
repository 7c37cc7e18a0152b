from contextlib import suppress


class Base:
    def setup(self, a: int) -> None:
        pass

    __init__ = setup


class Thing(Base):
    pass


with suppress(TypeError):
    Thing(1, 2)
with suppress(TypeError):
    Thing(a=1)
with suppress(TypeError):
    Thing(1)
