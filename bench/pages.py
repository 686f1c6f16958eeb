"""Three pages that watch the table: `python -m bench.pages URL`."""

import asyncio
import signal
import sys
from typing import Any

from websockets.asyncio.client import connect

from bench.peers import say

health: dict[str, Any] = {"event": "health", "states": 0}


async def watch(url: str) -> None:
    async with connect(url.replace("http", "ws") + "table", proxy=None, open_timeout=None) as socket:
        await socket.recv()
        say({"event": "ready"})
        async for _ in socket:
            health["states"] += 1


async def main(url: str) -> None:
    asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, say, health)
    await asyncio.gather(watch(url), watch(url), watch(url))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
