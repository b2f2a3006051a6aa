"""A merchant's webhook endpoint."""

import base64
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

SECRET = "whsec_" + base64.b64encode(b"a secret that only tests use").decode()


@contextmanager
def receiver():
    """Answers with `.status`, and keeps each request in `.received`."""
    endpoint = SimpleNamespace(status=204, received=[])

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["content-length"]))
            request = SimpleNamespace(headers=dict(self.headers), body=body, **json.loads(body))
            endpoint.received.append(request)
            self.send_response(endpoint.status)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        endpoint.url = f"http://127.0.0.1:{server.server_port}/events"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield endpoint
        finally:
            server.shutdown()
