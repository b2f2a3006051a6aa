"""Meta's side of WhatsApp: its API on loopback, faults included, and the deliveries it signs."""

import hmac
import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

from tests.stand_ins.model import sends

TOKEN, SECRET, VERIFY_TOKEN = "meta-token", "app-secret", "verify-me"
ACCOUNT, SHOP_NUMBER = "22", "15550001111"
_ids = count()


def accepts(handler):
    message = handler.body | {"id": f"wamid.out{next(_ids)}"}
    handler.server.accepted.append(message)
    sends(json.dumps({"messages": [{"id": message["id"]}]}))(handler)


def accepts_silently(handler):
    """The message goes out, and the answer is lost."""
    handler.server.accepted.append(handler.body | {"id": f"wamid.out{next(_ids)}"})
    handler.connection.close()


def fails(code, status=400):
    return sends(json.dumps({"error": {"code": code, "message": "no"}}), status)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        whom = self.body.keys() & {"to", "recipient"}
        with suppress(OSError):
            if self.headers["Authorization"] != f"Bearer {TOKEN}":
                fails(190, 401)(self)
            elif self.path != f"/v26.0/{ACCOUNT}/messages":
                fails(100)(self)
            elif "typing_indicator" in self.body:
                self.server.typing.append(self.body["message_id"])
                sends('{"success": true}')(self)
            elif len(whom) != 1 or len(self.body.get("text", {}).get("body", "")) > 4096:
                fails(100)(self)
            else:
                self.server.attempts.append(self.body)
                self.server.answer(self)

    def do_GET(self):
        if self.headers["Authorization"] != f"Bearer {TOKEN}":
            fails(190, 401)(self)
        elif self.path == "/v26.0/m1":
            url = f"http://127.0.0.1:{self.server.server_port}/files/m1"
            sends(json.dumps({"url": url, "mime_type": "image/jpeg", "file_size": 9}))(self)
        elif self.path == "/files/m1":
            self.send_response(200)
            self.send_header("Content-Length", str(len(self.server.file)))
            self.end_headers()
            self.wfile.write(self.server.file)
        else:
            fails(100)(self)

    def log_message(self, *_):
        pass


class _Meta(ThreadingHTTPServer):
    request_queue_size = 128

    def texts(self, user=None):
        sent = (m for m in self.accepted if user in (None, m.get("recipient"), m.get("to")))
        return [message["text"]["body"] for message in sent if message["type"] == "text"]


@contextmanager
def stand_in_meta():
    """Set `.answer` or `.file`. `.attempts` holds every send, `.accepted` those that went out."""
    with _Meta(("127.0.0.1", 0), _Handler) as server:
        server.answer, server.stopping = accepts, threading.Event()
        server.attempts, server.accepted, server.typing = [], [], []
        server.file = b"a picture"
        server.settings = {
            "whatsapp_token": TOKEN,
            "whatsapp_app_secret": SECRET,
            "whatsapp_verify_token": VERIFY_TOKEN,
            "whatsapp_api_url": f"http://127.0.0.1:{server.server_port}/v26.0",
        }
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.stopping.set()
            server.shutdown()


def message(text, at, user="ZW.77", **fields):
    stamp = {"id": f"wamid.in{next(_ids)}", "timestamp": str(int(at.timestamp()))}
    whom = {"from_user_id": user} if user else {}
    return stamp | whom | {"type": "text", "text": {"body": text}} | fields


def status(sent, state, code=None):
    report = {"id": sent.get("id", "wamid.lost"), "status": state}
    errors = {"errors": [{"code": code}]} if code else {}
    return report | errors | {"biz_opaque_callback_data": sent["biz_opaque_callback_data"]}


def change(**arrays):
    metadata = {"phone_number_id": ACCOUNT, "display_phone_number": SHOP_NUMBER}
    field = "smb_message_echoes" if "message_echoes" in arrays else "messages"
    value = {"messaging_product": "whatsapp", "metadata": metadata}
    return {"field": field, "value": value | arrays}


def delivery(*entries, secret=SECRET):
    """A POST's arguments. Each entry is a list of changes."""
    listed = [{"id": "1", "changes": changes} for changes in entries]
    return signed(json.dumps({"object": "whatsapp_business_account", "entry": listed}), secret)


def signed(text, secret=SECRET):
    signature = hmac.digest(secret.encode(), text.encode(), "sha256").hex()
    headers = {"X-Hub-Signature-256": f"sha256={signature}", "Content-Type": "application/json"}
    return {"url": "/channels/whatsapp", "content": text.encode(), "headers": headers}
