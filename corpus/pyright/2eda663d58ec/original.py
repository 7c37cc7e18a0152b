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
    for value in [spare] * coins.toss():
        if (coins.toss() if (value := 1) else value is not None):
            coins.risk()
        if coins.toss():
            break
        value = 1
    while True:
        if not coins.toss():
            break
        try:
            break
        finally:
            print(coins.toss() or (value := None))
    not_none(value)


for bits in range(32):
    with suppress(ValueError):
        probe(Coins(bits), None, None)
