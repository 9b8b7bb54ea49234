"""The socket wrapper, in a small real app on loopback, against a peer that can misbehave."""

import queue
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from flask import Flask
from flask_sock import Sock
from werkzeug.serving import make_server
from wsproto import ConnectionType, WSConnection, events
from wsproto.extensions import PerMessageDeflate

from tests.support.waiting import PATIENCE_SECONDS, wait_until
from webapp.live import channel as sockets
from webapp.live.channel import Channel, configure_sockets
from webapp.routes.middleware import guard
from webapp.settings import Settings, is_loopback


class Peer:
    """A websocket client that reads, and answers pings, only when told to."""

    def __init__(self, port, origin=None):
        self.tcp = socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS)
        self.protocol = WSConnection(ConnectionType.CLIENT)
        self.send(
            events.Request(
                host=f"127.0.0.1:{port}",
                target="/ws",
                extensions=[PerMessageDeflate()],
                extra_headers=[(b"Origin", origin.encode())] if origin else [],
            )
        )
        self.answer = self.next_event()

    def send(self, event):
        self.tcp.sendall(self.protocol.send(event))

    def next_event(self):
        while (event := next(self.protocol.events(), None)) is None:
            self.protocol.receive_data(self.tcp.recv(2**16) or None)
        return event

    def next_message(self):
        parts = [self.next_event()]
        while not parts[-1].message_finished:
            parts.append(self.next_event())
        join = "".join if isinstance(parts[0], events.TextMessage) else b"".join
        return join(part.data for part in parts)


class Site:
    """Hands the test the server's end of each connection."""

    def __init__(self, patience):
        self.channels = queue.Queue()
        self.leave_routes = threading.Event()
        self.peers = []
        app = Flask(__name__)
        guard(app, Settings())
        configure_sockets(app, patience=patience)

        @Sock(app).route("/ws")
        def hold(ws):
            with Channel(ws) as channel:
                self.tcp = ws.sock
                self.channels.put(channel)
                self.leave_routes.wait()

        @app.get("/")
        def blank_page():
            return "<link rel='icon' href='data:,'>"

        self.server = make_server("127.0.0.1", 0, app, threaded=True)
        self.port = self.server.port
        threading.Thread(target=self.server.serve_forever, args=[0.01]).start()

    def knock(self, origin=None):
        self.peers.append(Peer(self.port, origin))
        return self.peers[-1]

    def connect(self):
        return self.knock(), self.channels.get(timeout=PATIENCE_SECONDS)

    def stop(self):
        self.leave_routes.set()
        for peer in self.peers:
            peer.tcp.close()
        self.server.shutdown()


@pytest.fixture
def site(request):
    site = Site(patience=getattr(request, "param", 10 * PATIENCE_SECONDS))
    yield site
    site.stop()


impatient = pytest.mark.parametrize("site", [0.3], indirect=True)


def receive(channel):
    wait_until(lambda: channel.has_messages, "a message")
    return channel.receive()


def wait_for_the_end(channel):
    wait_until(lambda: not channel.is_open, "the channel to end")


def test_text_and_bytes_go_both_ways(site):
    peer, channel = site.connect()
    assert not channel.has_messages
    for message in ["Grüße", b"\x00\xff"]:
        peer.send(events.Message(message))
        assert receive(channel) == message
        channel.send(message)
        assert peer.next_message() == message


def test_compression_is_declined_and_small_writes_are_not_delayed(site):
    peer, _ = site.connect()
    assert peer.answer.extensions == []
    with socket.fromfd(site.tcp.fileno(), socket.AF_INET, socket.SOCK_STREAM) as tcp:
        assert tcp.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


@pytest.mark.parametrize("origin", ["http://other.example", "http://127.0.0.1:1", "null"])
def test_another_site_is_refused_before_the_upgrade(site, origin):
    assert site.knock(origin).answer.status_code == 403
    assert site.channels.empty()


def test_the_own_site_is_accepted(site):
    answer = site.knock(f"http://127.0.0.1:{site.port}").answer
    assert isinstance(answer, events.AcceptConnection)


def test_a_broken_handshake_is_a_bad_request(site):
    with socket.create_connection(("127.0.0.1", site.port), PATIENCE_SECONDS) as tcp:
        tcp.sendall(b"GET /ws HTTP/1.1\nHost: a\nConnection: Upgrade\nUpgrade: websocket\n\n")
        assert tcp.recv(1024).startswith(b"HTTP/1.1 400")


def test_senders_and_pongs_do_not_corrupt_each_other(site):
    peer, channel = site.connect()
    messages = [bytes([number]) * 2**21 for number in range(16)]
    received, answered, part = [], None, b""
    with ThreadPoolExecutor(4) as pool:
        sent = pool.map(channel.send, messages)
        while answered != bytes([len(messages)]):
            event = peer.next_event()
            if isinstance(event, events.Pong):
                answered = event.payload
                continue
            part += event.data
            if event.message_finished:
                received.append(part)
                part = b""
                peer.send(events.Ping(bytes([len(received)])))
        list(sent)
    assert sorted(received) == messages


def test_the_largest_message_arrives(site):
    peer, channel = site.connect()
    message = "o" * sockets.MAX_MESSAGE_BYTES
    peer.send(events.Message(message))
    assert receive(channel) == message


def test_a_larger_message_ends_the_channel(site):
    peer, channel = site.connect()
    peer.send(events.Message(bytes(sockets.MAX_MESSAGE_BYTES + 1)))
    wait_for_the_end(channel)
    assert peer.next_event().code == 1009


@pytest.mark.parametrize(("size", "count"), [(1000, 50_000), (2**20, 150)])
def test_a_flood_is_made_to_wait_and_none_of_it_is_lost(site, size, count):
    peer, channel = site.connect()
    frame = peer.protocol.send(events.Message(bytes(size)))
    flood = memoryview(frame * count)
    peer.tcp.settimeout(0.5)
    with pytest.raises(TimeoutError):  # noqa: PT012
        while flood:
            flood = flood[peer.tcp.send(flood) :]
    peer.tcp.settimeout(PATIENCE_SECONDS)
    arrived = threading.Event()
    channel.on_message = arrived.set
    with ThreadPoolExecutor(1) as pool:
        pool.submit(peer.tcp.sendall, flood)
        for _ in range(count):
            while not channel.has_messages:
                assert arrived.wait(PATIENCE_SECONDS)
                arrived.clear()
            assert len(channel.receive()) == size


def test_sending_to_a_stalled_peer_does_not_block(site):
    peer, channel = site.connect()
    channel.send(bytes(2**26))
    assert channel.is_backed_up
    assert peer.next_message() == bytes(2**26)
    assert not channel.is_backed_up


@impatient
def test_a_peer_that_takes_no_data_is_dropped(site):
    _, channel = site.connect()
    channel.send(bytes(2**26))
    wait_for_the_end(channel)


@impatient
def test_a_peer_that_ignores_pings_is_dropped(site):
    _, channel = site.connect()
    wait_for_the_end(channel)


def test_a_vanished_peer_ends_the_channel(site):
    peer, channel = site.connect()
    peer.send(events.Message("last"))
    peer.tcp.close()
    wait_for_the_end(channel)
    assert channel.receive() == "last"
    channel.send("anyone there?")


@pytest.mark.parametrize("closer", ["server", "page"])
def test_a_browser_sees_a_clean_close(site, page, closer):
    page.goto(f"http://127.0.0.1:{site.port}/")
    page.evaluate("""() => new Promise((resolve) => {
        window.ws = new WebSocket(`ws://${location.host}/ws`);
        window.ended = new Promise((end) => { ws.onclose = (e) => end([e.code, e.wasClean]); });
        ws.onopen = () => resolve();
    })""")
    channel = site.channels.get(timeout=PATIENCE_SECONDS)
    assert not channel.is_remote
    if closer == "page":
        page.evaluate("ws.close(1000)")
        wait_for_the_end(channel)
    site.leave_routes.set()
    assert page.evaluate("ended") == [1000, True]
    wait_for_the_end(channel)


def test_loopback_is_told_from_other_addresses():
    assert all(map(is_loopback, ["127.0.0.1", "127.8.0.1", "::1", "::ffff:127.0.0.1", "localhost"]))
    assert not any(map(is_loopback, ["192.0.2.1", "0.0.0.0", "::", "", "petri.example"]))
