value = max("", key=len)
list(value)
