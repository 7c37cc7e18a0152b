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
    while True:
        if not coins.toss():
            break
        print([value := "a" for _ in range(coins.toss())])
        spare = "a"
        if coins.toss():
            break
        value = 1
    for _ in [0] * coins.toss():
        only_int(value)
        value = "a"
        coins.risk()
        value = 1
        print(coins.toss() or (value := 1))
    else:
        value, *_ = spare, 0
    only_int(value)


for bits in range(32):
    with suppress(ValueError):
        probe(Coins(bits), "a", "a")
