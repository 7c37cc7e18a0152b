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
    try:
        for _ in range(coins.bits % 3):
            only_int(value)
            value = "a"
            coins.risk()
            value = 1
    except Exception:
        only_int(value)
    else:
        value = spare = "a"
    value = "a"
    coins.risk()
    value = 1
    only_int(value)


for bits in range(32):
    with suppress(ValueError):
        probe(Coins(bits), "a", "a")
