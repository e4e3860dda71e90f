"""A phone's keys, and a push service on loopback that hands its messages to that phone."""

import json
import os
import ssl
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def _text(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


class Phone:
    def __init__(self, endpoint):
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        public = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.form = {"endpoint": endpoint, "p256dh": _text(public), "auth": _text(self.secret)}

    def read(self, body):
        """With another library than the one that has encrypted it."""
        http_ece = pytest.importorskip("http_ece", reason="make install")
        return json.loads(http_ece.decrypt(body, private_key=self.key, auth_secret=self.secret))


def claims_of(headers):
    """With the signer's key as `k`, once the signature is found to hold for this service."""
    given = dict(part.strip().split("=") for part in headers["authorization"][6:].split(","))
    point = urlsafe_b64decode(given["k"] + "==")
    key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    return jwt.decode(given["t"], key, ["ES256"], audience=f"https://{headers['host']}") | given


class Service:
    def __init__(self, folder):
        self.received, self.answers = [], []
        trustme = pytest.importorskip("trustme", reason="make install")
        authority, self.trusted = trustme.CA(), folder / "authority.pem"
        authority.cert_pem.write_to_path(self.trusted)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert("127.0.0.1").configure_cert(context)
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["content-length"]))
                service.received.append((self.path, self.headers, body))
                status, headers = service.answers.pop(0) if service.answers else (201, {})
                self.send_response(status)
                for name, value in (headers | {"Content-Length": "0"}).items():
                    self.send_header(name, value)
                self.end_headers()

            def log_message(self, *arguments):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.socket = context.wrap_socket(self.server.socket, server_side=True)
        self.host = f"127.0.0.1:{self.server.server_port}"

    def __enter__(self):
        Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.server.shutdown()
        self.server.server_close()
