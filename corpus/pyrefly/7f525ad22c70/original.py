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
    spare = 1
    for value in (1, spare):
        not_none(value)
        try:
            value = None
            coins.risk()
            value = 1
            if coins.toss():
                continue
            value = 1
        finally:
            print(sep=str(value := None), *[not_none(value)])
    value, *_ = spare, 0
    not_none(value)


for bits in range(32):
    with suppress(ValueError):
        probe(Coins(bits), None, None)
