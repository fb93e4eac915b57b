"""What stands between a page and its server, on loopback."""

import asyncio
import shutil
import socket
import ssl
import subprocess
import threading
import time
from contextlib import contextmanager, suppress

import pytest

from fightlog.engine.web.server import LOOPBACK

NGINX = """
user {user} {group}; daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
    server {{
        listen 127.0.0.1:{front} ssl;
        ssl_certificate cert.pem; ssl_certificate_key key.pem;
        location /table/ {{ proxy_pass http://127.0.0.1:{back}/; }}
    }}
}}
"""


def _program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not on PATH")


def certify(folder):
    """Makes cert.pem and key.pem for localhost."""
    options = "req -x509 -newkey rsa:2048 -nodes -days 2 -keyout key.pem -out cert.pem -subj /CN=localhost"
    command = [_program("openssl"), *options.split(), "-addext", "subjectAltName=DNS:localhost"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


@contextmanager
def relay(front, back, folder=None):
    """Passes bytes from a listening socket to a port, and drops them while the event that it gives is set.

    With a certificate's `folder` it ends TLS, as a tunnel does.
    """
    dropping, tls = threading.Event(), None
    if folder:
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        tls.load_cert_chain(folder / "cert.pem", folder / "key.pem")

    async def carry(reader, writer):
        with suppress(OSError, asyncio.CancelledError):
            while data := await reader.read(65536):
                if not dropping.is_set():
                    writer.write(data)
        writer.transport.abort()

    async def join(reader, writer):
        with suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection(LOOPBACK, back)
            await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))
        writer.transport.abort()

    async def run():
        server = await asyncio.start_server(join, sock=front, ssl=tls)
        await asyncio.to_thread(done.wait)
        server.close()

    done, thread = threading.Event(), threading.Thread(target=lambda: asyncio.run(run()))
    thread.start()
    try:
        yield dropping
    finally:
        done.set()
        thread.join()


@contextmanager
def nginx(front, back, folder):
    """As it comes: it buffers, puts its own Host, and here strips /table."""
    program, address = _program("nginx"), front.getsockname()
    (folder / "nginx.conf").write_text(
        NGINX.format(user=folder.owner(), group=folder.group(), front=address[1], back=back)
    )
    front.close()
    with subprocess.Popen([program, "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"]) as process:
        try:
            while process.poll() is None:
                with suppress(ConnectionRefusedError), socket.create_connection(address):
                    break
                time.sleep(0.02)
            assert process.poll() is None
            yield
        finally:
            process.terminate()
