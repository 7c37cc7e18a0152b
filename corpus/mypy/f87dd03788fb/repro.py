list(max("", key=len))
