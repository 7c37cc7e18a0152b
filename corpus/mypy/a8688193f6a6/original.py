from contextlib import suppress


class Coins:
    def __init__(self, bits: int) -> None:
        self.bits = bits

    def toss(self) -> bool:
        self.bits, bit = divmod(self.bits, 2)
        return bit == 1

    def risk(self) -> None:
        if self.toss():
            raise ValueError


def only_int(item: int) -> bool:
    return True


def probe(coins: Coins, value: int | str | None, spare: int | str | None) -> None:
    value = 1
    spare = 1
    for _ in (1, 2):
        print(coins.toss() and (value := "a"))
        if coins.toss():
            continue
        value = 1
    else:
        value = 1
    match value:
        case _ if isinstance(value, int) and [value := "a"]:
            only_int(value)
        case _:
            value = spare = 1
    only_int(value)


for bits in range(32):
    with suppress(ValueError):
        probe(Coins(bits), "a", "a")
