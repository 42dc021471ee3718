"""The phones' baseline, as a process: a POST makes one durable commit, and pushes 10 KB."""

import asyncio
import json
import socket
import sqlite3
import sys

import uvicorn
from starlette.applications import Starlette
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

UPDATE = b"event: page\ndata: " + b"x" * 10_000 + b"\n\n"


def main(folder):
    database, queues = sqlite3.connect(f"{folder}/relay.db"), []
    database.execute("PRAGMA synchronous = EXTRA")
    database.execute("CREATE TABLE IF NOT EXISTS moves (move)")

    async def take(request):
        move = await request.body()
        with database:
            database.execute("INSERT INTO moves VALUES (?)", (move,))
        for queue in queues:
            queue.put_nowait(UPDATE)
        return Response(b"{}")

    async def events():
        queues.append(queue := asyncio.Queue())
        yield b"event: beat\ndata: \n\n"
        while True:
            yield await queue.get()

    async def stream(request):
        return StreamingResponse(events(), media_type="text/event-stream")

    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(json.dumps({"join": f"http://127.0.0.1:{listener.getsockname()[1]}/join"}), flush=True)
    app = Starlette(routes=[Route("/take", take, methods=["POST"]), Route("/stream", stream)])
    uvicorn.Server(uvicorn.Config(app, log_level="critical")).run([listener])


if __name__ == "__main__":
    main(*sys.argv[1:])
