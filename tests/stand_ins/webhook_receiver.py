"""A merchant's webhook endpoint."""

import base64
import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler
from types import SimpleNamespace

from tests.support.programs import http_server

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

    with http_server(Handler) as server:
        endpoint.url = f"{server.url}/events"
        yield endpoint
