"""A merchant's stock-and-delivery endpoint on loopback that answers as told, faults included."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress
from datetime import timedelta

FAULTS = ("error", "garbage", "hang", "hang_up", "redirect", "flood")


class Warehouse:
    def __init__(self, today):
        self.today = today
        self.url = ""
        self.reset()

    def reset(self):
        self.faults = []  # one for each of the next calls
        self.down = None  # the fault of every call after those
        self.statuses = {}  # by product; the others are available
        self.days = {}  # by city; elsewhere, 2
        self.calls = []  # each with its `failed` and `headers`

    def arrival(self, city):
        return self.today + timedelta(self.days.get(city, 2))

    async def serve(self, reader, writer):
        with suppress(ConnectionError, asyncio.IncompleteReadError):
            head = (await reader.readuntil(b"\r\n\r\n")).decode().splitlines()[1:-1]
            headers = {k.lower(): v for k, v in (line.split(": ", 1) for line in head)}
            asked = json.loads(await reader.readexactly(int(headers["content-length"])))
            fault = self.faults.pop(0) if self.faults else self.down
            self.calls.append(asked | {"failed": bool(fault), "headers": headers})
            if fault == "hang":
                await reader.read()
            elif fault != "hang_up":
                writer.write(self._response(asked, fault))
                await writer.drain()
        writer.close()

    def _response(self, asked, fault):
        by = self.arrival(asked["destination"]["city"]).isoformat()
        lines = [
            {"id": n["id"], "status": self.statuses.get(n["product_id"], "available")}
            | {"arrives_by": by}
            for n in asked["lines"]
        ]
        body = "<html>" if fault == "garbage" else json.dumps({"lines": lines})
        body += " " * 300_000 if fault == "flood" else ""
        status = {"error": 503, "redirect": 307}.get(fault, 200)
        head = f"HTTP/1.1 {status} X\r\nLocation: {self.url}\r\nConnection: close\r\n"
        return f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode()


@asynccontextmanager
async def stand_in_warehouse(today):
    warehouse = Warehouse(today)
    async with await asyncio.start_server(warehouse.serve, "127.0.0.1", 0) as server:
        warehouse.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/delivery"
        yield warehouse
