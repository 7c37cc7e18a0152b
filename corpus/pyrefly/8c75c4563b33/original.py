from contextlib import suppress


def method(self: object, key: int) -> int:
    return key


class Meta(type):
    @classmethod
    def __call__(cls, key: int) -> int:
        return 0


class Thing(metaclass=Meta):
    pass


with suppress(TypeError, AttributeError):
    print(Thing()(0))
with suppress(TypeError, AttributeError):
    print(Thing(0))
