import socket
from contextlib import suppress
from threading import Thread


class Network:
    """A relay on loopback between a browser and the site, which can go silent without closing."""

    def __init__(self, site_port):
        self.site_port = site_port
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.silent = False
        self.sockets = []
        self.alive = set()
        self.sizes = []  # of all that was relayed, either way

    def __enter__(self):
        Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *exception):
        for each in [self.listener, *self.sockets]:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def go_silent(self):
        self.silent = True
        self.alive.clear()

    def come_back(self):
        """Only new connections work, as when a phone has changed networks."""
        self.silent = False

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, _ = self.listener.accept()
                self.sockets.append(browser)
                if not self.silent:
                    site = socket.create_connection(("127.0.0.1", self.site_port))
                    self.sockets.append(site)
                    self.alive |= {browser, site}
                    for ends in ((browser, site), (site, browser)):
                        Thread(target=self._relay, args=ends, daemon=True).start()

    def _relay(self, source, sink):
        with suppress(OSError):
            while (data := source.recv(65536)) and source in self.alive:
                self.sizes.append(len(data))
                sink.sendall(data)
            if source in self.alive:
                sink.shutdown(socket.SHUT_WR)
