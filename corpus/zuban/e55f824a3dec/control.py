import asyncio
value = ({1.5: 0}).get(max((), default=None) or 0.25)
asyncio.gather(asyncio.sleep(0, value))
