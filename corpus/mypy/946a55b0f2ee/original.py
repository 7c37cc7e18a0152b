import re


class First(str):
    pass


def use[T: First | range](item: T) -> str:
    if type(item) is First:
        return re.sub("a", item, item)
    raise TypeError(item)


use(First("a b"))
