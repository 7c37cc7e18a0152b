class Account:
    def __init__(self) -> None:
        self.__balance = 0


account = Account()
account.__balance  # allowed: pyright
account.balance  # near miss
