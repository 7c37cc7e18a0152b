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
    if coins.toss():
        value = None
        coins.risk()
        value = 1
        not_none(value)
    else:
        print(coins.toss() and (value := 1))
        print(coins.toss() or (value := None))
    try:
        print(sep=str(value := 1), *[not_none(value)])
    except* ValueError:
        value = None
    not_none(value)


for bits in range(32):
    with suppress(ValueError):
        probe(Coins(bits), None, None)
