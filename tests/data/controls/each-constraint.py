def net[Money: (int, float)](gross: Money, fee: Money) -> Money:
    return gross - fee  # site
print(net(10, 3), net(2.5, 0.5))
