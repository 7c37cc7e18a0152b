import asyncio
asyncio.gather(asyncio.sleep(0, ({1.5: 0}).get(max((), default=None) or 0.25)))
