"""An OpenAI-compatible server on loopback that answers as told, faults included."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def says(text, finish_reason="stop", tokens=50):
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    return sends(json.dumps({"choices": [choice], "usage": {"total_tokens": tokens}}))


def reads(*commands):
    """Answers a request for a reading with these commands, and any other with a plain pitch."""
    reading = says(json.dumps({"commands": commands}))
    return lambda handler: (reading if "response_format" in handler.body else says("{total}"))(
        handler
    )


def sends(body, status=200, headers=()):
    def answer(handler):
        handler.send_response(status)
        for name, value in [("Content-Type", "application/json"), *headers]:
            handler.send_header(name, value)
        handler.send_header("Content-Length", str(len(body.encode())))
        handler.end_headers()
        handler.wfile.write(body.encode())

    return answer


def refuses(status, retry_after=None, reason="the provider says no"):
    headers = [] if retry_after is None else [("Retry-After", retry_after)]
    return sends(json.dumps({"error": {"message": reason}}), status, headers)


def hangs(handler):
    handler.server.stopping.wait()


def drips(handler):
    handler.send_response(200)
    handler.end_headers()
    while not handler.server.stopping.wait(0.02):
        handler.wfile.write(b"\n")


def hangs_up(handler):
    handler.connection.close()


def once(released, answer):
    """Answers only after a `threading.Event` is set."""

    def wait(handler):
        while not (released.wait(0.01) or handler.server.stopping.is_set()):
            pass
        answer(handler)

    return wait


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(self.body)
        with suppress(OSError):  # the client gave up first
            self.server.answer(self)

    def log_message(self, *_):
        pass


@contextmanager
def stand_in_model():
    """Set `.answer` to one of the above; `.requests` holds the bodies that it was sent."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        server.answer = says("亲，这件到手价{total}，喜欢可以直接下单哦")
        server.requests, server.stopping = [], threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.stopping.set()
            server.shutdown()
