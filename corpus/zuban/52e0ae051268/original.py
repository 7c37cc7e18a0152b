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


def not_none(item: int | str) -> bool:
    return True


def probe(coins: Coins, value: int | str | None, spare: int | str | None) -> None:
    value = 1
    for _ in range(coins.bits % 3):
        not_none(value)
        value = spare
        spare = 1
    while True:
        if not coins.toss():
            break
        with suppress(ValueError):
            value, *_ = 1, 0
            break
        value, *_ = 1, 0
    not_none(value)


for bits in range(32):
    with suppress(ValueError):
        probe(Coins(bits), None, None)
