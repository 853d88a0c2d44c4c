"""Headless Chromium, driven through the DevTools protocol on two pipes, with a real pointer and real downloads."""

import base64
import json
import os
import select
import subprocess
from pathlib import Path

PATIENCE = 120  # seconds, for any one answer
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-sync",
    "--disable-component-update",
    "--disable-extensions",
    "--remote-debugging-pipe",
]


class Browser:
    def __init__(self, folder, width=1200, height=800):
        self.downloads = Path(folder) / "downloads"
        self.events, self.errors, self.unread, self.count, self.session = [], [], b"", 0, None
        command = ["chromium", *FLAGS, "--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={folder}/profile"]
        # Chromium reads descriptor 3 and writes 4. It will not run its sandbox as root.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", *command]
            + ["--no-sandbox"] * (os.geteuid() == 0),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self.call("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.downloads), eventsEnabled=True)
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]
        for domain in "Page", "Runtime", "Log":
            self.call(f"{domain}.enable")
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)

    def close(self):
        self.process.stdin.close()  # which ends it
        try:
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            self.process.stdout.close()

    def receive(self):
        while b"\0" not in self.unread:
            is_ready = select.select([self.process.stdout], [], [], PATIENCE)[0]
            more = os.read(self.process.stdout.fileno(), 1 << 20) if is_ready else b""
            if not more:
                raise RuntimeError("Chromium does not answer")
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        is_logged = message.get("params", {}).get("entry", {}).get("level") == "error"
        if is_logged or message.get("method") == "Runtime.exceptionThrown":
            self.errors.append(message["params"])
        elif "method" in message:
            self.events.append(message)
        return message

    def call(self, method, **params):
        self.count += 1
        message = {"id": self.count, "method": method, "params": params}
        if self.session:
            message["sessionId"] = self.session
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        self.process.stdin.flush()
        while (answer := self.receive()).get("id") != self.count:
            pass
        if "error" in answer:
            raise RuntimeError(f"{method}: {answer['error']}")
        return answer["result"]

    def await_event(self, method, **wanted):
        while True:
            while not self.events:
                self.receive()
            event = self.events.pop(0)
            if event["method"] == method and wanted.items() <= event["params"].items():
                return event["params"]

    def evaluate(self, expression):
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(f"{expression}: {answer['exceptionDetails']}")
        return answer["result"].get("value")

    def open(self, path):
        self.events.clear()
        self.call("Page.navigate", url=Path(path).resolve().as_uri())
        self.await_event("Page.loadEventFired")

    def leave_and_come_back(self, other):
        self.open(other)
        history = self.call("Page.getNavigationHistory")
        self.call("Page.navigateToHistoryEntry", entryId=history["entries"][history["currentIndex"] - 1]["id"])
        if self.await_event("Page.frameNavigated").get("type") != "BackForwardCacheRestore":
            self.await_event("Page.loadEventFired")

    def mouse(self, kind, x, y, **more):
        self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, **more)

    def drag(self, start, end):
        self.mouse("mousePressed", *start, button="left", buttons=1, clickCount=1)
        self.mouse("mouseMoved", *end, button="left", buttons=1)
        self.mouse("mouseReleased", *end, button="left", clickCount=1)

    def download(self, x, y):
        """The file that a click there saves."""
        self.drag((x, y), (x, y))
        name = self.await_event("Browser.downloadWillBegin")["suggestedFilename"]
        self.await_event("Browser.downloadProgress", state="completed")
        return self.downloads / name

    def screenshot(self):
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])

    def printed(self):
        """As a PDF, without backgrounds, which is what browsers do by default."""
        return base64.b64decode(self.call("Page.printToPDF", printBackground=False)["data"])
