"""Links that last, a proxy in front, and a server that stays up."""

import os
import re
import signal
import socket
import sqlite3
import ssl
import subprocess
import sys
from contextlib import closing

import httpx
import pytest
import segno
from click.testing import CliRunner

from fightlog.engine import Fight
from fightlog.engine.cli import main, serving
from fightlog.engine.formats.export import export
from fightlog.engine.web import desk, request_checks, stream
from fightlog.engine.web.address import public_address
from fightlog.engine.web.keys import file_beside, read_keys
from fightlog.engine.web.server import LOOPBACK, Server, listen

from support import proxies
from support.hosting import DUEL, hosted, lines_in

HALF_A_REQUEST = (
    "POST /api/declare HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer {}\r\ncontent-length: 9\r\n\r\n["
)


def client(link, **options):
    address, _, token = link.partition("#")
    headers = {"authorization": f"Bearer {token}"}
    return httpx.Client(base_url=address, headers=headers, trust_env=False, timeout=30, **options)


def ask(link, name="overview", **fields):
    with client(link) as http:
        return http.post(f"api/{name}", json=fields)


def stalled(link):
    connection = socket.create_connection((LOOPBACK, httpx.URL(link).port), timeout=30)
    connection.sendall(HALF_A_REQUEST.format(link.partition("#")[2]).encode())
    return connection


@pytest.fixture
def serve(log, monkeypatch):
    """Runs the command up to where it would wait, and gives its result and the links that it printed."""
    monkeypatch.setattr(Server, "run", lambda server: None)
    monkeypatch.setattr(serving, "USUAL_PORT", 0)
    with Fight.open(log, create=True) as fight:
        for line in DUEL:
            fight.declare(line)

    def serve(*options):
        done = CliRunner().invoke(main, ["serve", str(log), *options], catch_exceptions=False)
        return done, re.findall(r"http\S+#\w+", done.stdout)

    return serve


def tokens(links):
    return {link.partition("#")[2] for link in links}


def test_links_and_their_port_last_until_new_ones_are_asked_for(serve, log):
    first = serve()[1]
    assert len(tokens(first)) == 3 and serve()[1] == first
    second = serve("--new-links")[1]
    assert not tokens(first) & tokens(second) and serve()[1] == second
    with listen(LOOPBACK, httpx.URL(second[0]).port):
        assert "is taken, so earlier links do not lead here" in serve()[0].stdout
    log.unlink()
    assert tokens(serve()[1]) - tokens(second)


def test_the_secret_is_private_and_follows_from_nothing_in_the_log(serve, log):
    before, links = log.read_bytes(), serve()[1]
    file = file_beside(log)
    assert log.read_bytes() == before
    assert os.name == "nt" or file.stat().st_mode & 0o077 == 0
    with Fight.open(log) as fight:
        page = export(fight, "html").text
    assert [each for each in (read_keys(file).secret, *tokens(links)) if each in page] == []
    file.unlink()
    assert not tokens(links) & tokens(serve()[1])


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"secret": "", "revoked": {}, "port": 0}'])
def test_spoiled_links_are_reported_and_kept_until_replaced(serve, log, text):
    file_beside(log).write_text(text)
    done, _ = serve()
    assert (done.exit_code, file_beside(log).read_text()) == (2, text) and "--new-links" in done.stderr
    assert serve("--new-links")[1] == serve()[1] != []


def test_links_that_cannot_be_kept_still_work_and_say_so(serve, log):
    file_beside(log).mkdir()
    done, links = serve()
    assert len(links) == 3 and "last only until the server stops" in done.stdout


def test_the_gm_revokes_one_link_for_good_and_its_stream_ends(log):
    with hosted(log, DUEL, lasting=True) as seats, hosted(log, lasting=True) as other:
        gm, aiko, bram = (seats.link(name) for name in (None, "Aiko", "Bram"))
        elsewhere = other.link("Aiko")
        assert ask(elsewhere).status_code == 200
        assert {ask(bram, name, fighter="Aiko").status_code for name in ("link", "revoke")} == {403}
        assert [ask(gm, "revoke", fighter=name).status_code for name in ("Nobody", None)] == [422, 400]
        with client(aiko) as http, http.stream("GET", "api/events") as events:
            new = ask(gm, "revoke", fighter="Aiko").json()
            events.read()
        statuses = [ask(each).status_code for each in (aiko, elsewhere, new["link"], bram, gm)]
        assert statuses == [401, 401, 200, 200, 200]
    assert new["qr"] == segno.make_qr(new["link"], error="m").png_data_uri(scale=8)
    with hosted(log, lasting=True) as seats:
        assert tokens([seats.link("Aiko")]) == tokens([new["link"]])
    assert len(lines_in(log)) == len(DUEL)


def test_a_public_url_is_spelled_as_a_browser_spells_it_or_refused(serve):
    assert public_address("HTTPS://Tåble.example:443/a/") == "https://xn--tble-qoa.example/a"
    assert public_address("http://[::1]:81") == "http://[::1]:81"
    assert serve("--public-url", "https://localhost/")[1][0].startswith("https://localhost/#")
    for odd in (
        "",
        "a.example",
        "ftp://a",
        "https://",
        "https://a:x",
        "https://u@a",
        "https://a/#b",
        "https://a b",
    ):
        done, _ = serve("--public-url", odd)
        assert done.exit_code == 2 and "--public-url needs" in done.stderr, odd


def test_a_public_name_is_answered_to_and_no_other(log):
    with listen(LOOPBACK, 0) as back:
        own = f"{LOOPBACK}:{back.getsockname()[1]}"
        with (
            hosted(log, DUEL, back, public="https://table.example") as seats,
            client(f"http://{own}/#{seats.token()}") as http,
        ):
            for name, origin, status in (
                ("table.example", "https://table.example", 200),
                (own, "https://table.example", 200),
                (own, f"http://{own}", 200),
                ("table.example", "http://table.example", 403),
                ("table.example", "https://table.example:8443", 403),
                ("table.example", "https://other.example", 403),
                ("other.example", "https://table.example", 403),
            ):
                headers = {"host": name, "origin": origin, "x-forwarded-host": "table.example"}
                assert http.post("api/overview", json={}, headers=headers).status_code == status, headers


@pytest.mark.parametrize(("proxy", "path"), [(proxies.relay, ""), (proxies.nginx, "/table")])
def test_play_goes_through_an_https_proxy(log, tmp_path, proxy, path):
    proxies.certify(tmp_path)
    with listen(LOOPBACK, 0) as front, listen(LOOPBACK, 0) as back:
        origin = f"https://localhost:{front.getsockname()[1]}"
        with (
            proxy(front, back.getsockname()[1], tmp_path),
            hosted(log, DUEL, back, public=origin + path) as seats,
            client(
                seats.link("Aiko"), verify=ssl.create_default_context(cafile=tmp_path / "cert.pem")
            ) as http,
            http.stream("GET", "api/events") as events,
        ):
            versions = (line for line in events.iter_lines() if line.startswith("data"))
            assert next(versions) == "data: 6.0"
            for sender, status in (("https://other.example", 403), (origin, 200)):
                fields = {"line": "Aiko pass", "after": 6}
                assert http.post("api/declare", json=fields, headers={"origin": sender}).status_code == status
            assert next(versions) == "data: 7.0"


def test_a_locked_log_is_reported_and_holds_up_nothing_else(host, log, monkeypatch):
    monkeypatch.setattr(stream, "BUSY_SECONDS", 0.2)
    monkeypatch.setattr(stream, "BEAT_SECONDS", 0.0)
    monkeypatch.setattr("fightlog.events.store.sqlite.BUSY_SECONDS", 600)
    link = host(*DUEL).link()
    with client(link) as http, http.stream("GET", "api/events") as events:
        heard = events.iter_lines()
        assert ": beat" in heard
        with closing(sqlite3.connect(log, isolation_level=None, timeout=30)) as other:
            other.execute("BEGIN EXCLUSIVE")
            assert ": busy" in heard
            assert http.get("").status_code == 200
            with monkeypatch.context() as hasty:
                hasty.setattr(desk, "PATIENCE_SECONDS", 0.05)
                assert ask(link, "declare", line="Aiko pass", after=6).json()["kind"] == "busy"
        assert ": beat" in heard
    assert ask(link).json()["last"] == len(DUEL)


def test_a_request_that_stops_arriving_is_given_up(host, monkeypatch):
    monkeypatch.setattr(request_checks, "SILENCE_SECONDS", 0.05)
    with stalled(host().link()) as connection:
        assert connection.recv(99).startswith(b"HTTP/1.1 408")


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C cannot be sent to one process")
@pytest.mark.parametrize("twice", [False, True])
def test_ctrl_c_with_a_stalled_client_prints_nothing(log, twice):
    command = [sys.executable, "-m", "fightlog.engine.cli", "serve", str(log), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            link = next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
            with stalled(link), client(link) as http, http.stream("GET", "api/events") as events:
                server.send_signal(signal.SIGINT)
                events.read()
                if twice:
                    server.send_signal(signal.SIGINT)
                assert (server.wait(30), server.stderr.read()) == (0, "")
        finally:
            server.kill()
