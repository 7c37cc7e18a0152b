def as_field(function: object) -> "Field":
    raise NotImplementedError


class Field:
    @as_field
    def __get__(self, obj: object, owner: object) -> int:
        return 1


Field.__get__(Field(), None, Field)
