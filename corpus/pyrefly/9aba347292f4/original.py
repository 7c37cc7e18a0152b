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
    match spare:
        case (int() | str() | None) as value if (coins.toss() if (value := None) else value is not None):
            if not (value is not None):
                raise ValueError
        case _:
            print(coins.toss() or (value := 1))
    while True:
        if not coins.toss():
            break
        not_none(value)
        try:
            value, spare = spare, value
            if coins.toss():
                break
            value = 1
        finally:
            value = None
            coins.risk()
            value = 1
    not_none(value)


for bits in range(32):
    with suppress(ValueError):
        probe(Coins(bits), None, None)
