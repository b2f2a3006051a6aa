"""A merchant's endpoint for after-sales requests, which acts once for each id."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler
from types import SimpleNamespace

from standardwebhooks import Webhook

from tests.stand_ins.webhook_receiver import SECRET
from tests.support.programs import http_server


@contextmanager
def order_system():
    """Answers with `.status` and `.answer`. `.calls` has every request, `.acted` one an id."""
    system = SimpleNamespace(status=200, answer={"status": "done"}, calls=[], acted={})

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["content-length"]))
            request = Webhook(SECRET).verify(body, dict(self.headers))
            system.calls.append(request)
            system.acted.setdefault(self.headers["idempotency-key"], request)
            self.send_response(system.status)
            self.end_headers()
            self.wfile.write(json.dumps(system.answer).encode())

        def log_message(self, *_):
            pass

    with http_server(Handler) as server:
        system.settings = {"action_url": server.url, "action_secret": SECRET}
        yield system
