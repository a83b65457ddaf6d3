"""Chromium as a NetherNet player. Its WebRTC is libwebrtc, on which the game's own networking is built."""

import base64
import json
import queue
import subprocess
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil

PAGE = Path(__file__).parents[1] / "peers" / "chromium" / "player.html"
FLAGS = [
    "--headless",
    "--no-sandbox",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--no-first-run",
    # The game is no web page, and needs no CORS headers.
    "--disable-web-security",
    # Everything stays on loopback.
    "--allow-loopback-in-peer-connection",
    "--disable-features=WebRtcHideLocalIpsWithMdns,MediaRouter",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
TIMEOUT = 90


class Chromium:
    def __init__(self, executable, profile):
        self._commands, self._results, self._events = queue.Queue(), queue.Queue(), queue.Queue()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{self._server.server_port}/"
        self._process = psutil.Popen(
            [executable, *FLAGS, f"--user-data-dir={profile}", url],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )

    def call(self, name, **options):
        self._commands.put({"name": name, **options})
        outcome = self._results.get(timeout=TIMEOUT)
        assert "error" not in outcome, outcome["error"]
        return outcome["result"]

    def join(self, port, token, *, trickle=False):
        joined = self.call("join", address=f"127.0.0.1:{port}", token=token, trickle=trickle)
        self._events = queue.Queue()  # What is in the old one belongs to the last connection.
        return joined

    def answer(self, offer):
        """Be the server instead, and return the answer's SDP."""
        answer = self.call("answer", offer=offer)
        self._events = queue.Queue()
        return answer

    def has_message(self):
        return not self._events.empty()

    def send(self, message, channel="reliable"):
        self.call("send", data=base64.b64encode(message).decode(), channel=channel)

    def receive(self):
        """The next message, or None when the channel has closed."""
        event = self._events.get(timeout=TIMEOUT)
        return None if "closed" in event else b"".join(map(base64.b64decode, event["message"]))

    def quit(self):
        for process in [*self._process.children(recursive=True), self._process]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self._process.wait()
        self._server.shutdown()
        self._server.server_close()

    def _handler(self):
        browser = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                if self.path != "/command":
                    return self.reply(PAGE.read_bytes(), "text/html")
                command = {}
                with suppress(queue.Empty):
                    command = browser._commands.get(timeout=1)
                return self.reply(json.dumps(command).encode(), "application/json")

            def do_POST(self):
                event = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                (browser._events if event.keys() & {"message", "closed"} else browser._results).put(event)
                self.reply(b"", "text/plain")

            def reply(self, body, kind):
                with suppress(ConnectionError):
                    self.send_response(200)
                    self.send_header("Content-Type", kind)
                    self.send_header("Content-Length", str(len(body)))
                    self.end_headers()
                    self.wfile.write(body)

            def log_message(self, *_):
                pass

        return Handler
