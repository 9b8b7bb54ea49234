"""Rooms' logs, codes and presence, as several processes see them."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from engine.errors import LimitError, PetriError
from tests.support.waiting import wait_until
from webapp.settings import MEGABYTE, Limits
from webapp.sharing.link_store import LinkStore
from webapp.storage.database import StoreFullError
from webapp.storage.room_store import RoomStore, StaleError, UnknownRoomError

HERE, THERE = "192.0.2.1", "192.0.2.2"
HOUR = 3600
DAY = 24 * HOUR


@pytest.fixture
def new_store(connect):
    def new_store(later=0, **limits):
        database = connect()
        now = database.now
        database.now = lambda: now() + later
        return RoomStore(database, Limits(**limits))

    return new_store


def contents(log):
    return [entry.content for entry in log.entries]


def test_a_log_keeps_its_order_and_takes_each_key_once(new_store):
    one, other = new_store(), new_store()
    room = one.create(HERE, [("start", b"\0\xff")]).id
    assert other.append_all(room, [("a", b"A"), ("b", b""), ("a", b"again")]) == [2, 3, 2]
    assert one.append(room, "a", b"resent", after=1) == 2
    with pytest.raises(StaleError):
        one.append(room, "c", b"C", after=2)
    with pytest.raises(PetriError, match="printable"):
        one.append_all(room, [("whole", b"or not at all"), ("\0", b"")])
    assert one.append(room, "c", b"C", after=3) == 4
    assert contents(other.read(room)) == [b"\0\xff", b"A", b"", b"C"]
    assert [(entry.seq, entry.key) for entry in other.read(room, 2).entries] == [(3, "b"), (4, "c")]
    assert other.read(room, 4) == (None, [], 4)
    assert one.read(one.create(HERE).id) == (None, [], 0)


def test_of_those_who_append_after_the_same_entry_only_one_succeeds(new_store):
    room = new_store().create(HERE).id

    def count_up(writer):
        store, done = new_store(), 0
        while done < 15:
            head = store.info(room).last_seq
            with suppress(StaleError):
                store.append(room, f"{writer}.{done}", b"%d" % head, after=head)
                done += 1

    with ThreadPoolExecutor(4) as writers:
        list(writers.map(count_up, range(4)))
    assert contents(new_store().read(room)) == [b"%d" % number for number in range(60)]


def test_a_snapshot_serves_newcomers_and_those_left_behind(new_store):
    store = new_store()
    room = store.create(HERE, [(str(n), b"%d" % n) for n in range(1, 6)]).id
    assert store.save_snapshot(room, 4, b"1234", drop_through=2)
    assert not store.save_snapshot(room, 3, b"123", drop_through=3)
    for after in (None, 0, 1):
        log = store.read(room, after)
        assert (log.snapshot, contents(log)) == ((4, b"1234"), [b"5"])
    log = store.read(room, 2)
    assert (log.snapshot, contents(log)) == (None, [b"3", b"4", b"5"])
    for seq, drop_through in ((6, 0), (4, 5)):
        with pytest.raises(ValueError, match="snapshot must"):
            store.save_snapshot(room, seq, b"", drop_through)


def test_only_the_secret_makes_a_host_and_it_is_not_stored(new_store, connect):
    store = new_store()
    room, other = store.create(HERE), store.create(HERE)
    assert store.is_host(room.id, room.secret)
    with connect().reading() as transaction:
        assert room.secret not in str(transaction.rows("SELECT * FROM rooms"))
        stored = transaction.value("SELECT secret_hash FROM rooms WHERE id = ?", room.id)
    for wrong in ("", other.secret, room.id, stored, "\0\ud800"):
        assert not store.is_host(room.id, wrong)
    for unknown in ("", "a" * 20, "\0\ud800", f"{room.id}\n"):
        with pytest.raises(UnknownRoomError):
            store.append(unknown, "key", b"")


def test_an_idle_room_expires_and_makes_way(new_store, connect):
    store = new_store(rooms=2)
    idle, used = (store.create(HERE, [("start", b"o!")]).id for _ in range(2))
    with pytest.raises(LimitError, match="as many live rooms"):
        store.create(HERE)
    new_store(later=6 * DAY).touch(used)
    later = new_store(later=8 * DAY, rooms=2)
    with pytest.raises(UnknownRoomError):
        later.touch(idle)
    assert contents(later.read(used)) == [b"o!"]
    later.delete(later.create(HERE).id)
    later.delete(used)
    with connect().reading() as transaction:
        assert transaction.rows("SELECT * FROM totals") == [(0, 0)]
        assert transaction.rows("SELECT * FROM room_entries") == []


def test_a_join_code_is_renewed_before_it_expires(new_store):
    store = new_store()
    room = store.create(HERE).id
    code = store.join_code(room).code
    assert new_store().join_code(room).code == code
    assert store.room_for_code(f" {code[:3].lower()}-{code[3:]} ", HERE) == room
    renewed = new_store(later=1.5 * HOUR).join_code(room).code
    assert new_store(later=1.9 * HOUR).room_for_code(code, HERE) == room
    later = new_store(later=2.1 * HOUR)
    with pytest.raises(UnknownRoomError, match="code"):
        later.room_for_code(code, HERE)
    assert later.room_for_code(renewed, HERE) == room


def test_wrong_codes_are_counted_across_processes_and_right_ones_are_not(new_store):
    store = new_store(wrong_codes_a_minute=2)
    room = store.create(HERE).id
    code = store.join_code(room).code
    assert [store.room_for_code(code, HERE) for _ in range(5)] == [room] * 5

    def guess(address):
        with pytest.raises(PetriError) as raised:
            new_store(wrong_codes_a_minute=2).room_for_code("\0AAAAAA", address)
        return raised.type

    with ThreadPoolExecutor(6) as guessers:
        for addresses in ([HERE, f"::ffff:{HERE}"] * 3, [f"2001:db8::{n}" for n in range(6)]):
            errors = list(guessers.map(guess, addresses))
            assert (errors.count(UnknownRoomError), errors.count(LimitError)) == (2, 4)
    with pytest.raises(LimitError, match="Try again in"):
        store.room_for_code(code, HERE)
    assert store.room_for_code(code, THERE) == room
    assert new_store(later=31, wrong_codes_a_minute=2).room_for_code(code, HERE) == room


def test_new_rooms_are_counted_across_processes(new_store):
    new_store(rooms_an_hour=1).create(HERE)
    with pytest.raises(LimitError, match="Many rooms"):
        new_store(rooms_an_hour=1).create(HERE)
    new_store(rooms_an_hour=1).create(THERE)
    new_store(later=HOUR + 1, rooms_an_hour=1).create(HERE)


def test_rooms_and_links_share_the_bytes_stored(new_store, connect):
    store, most_of_a_megabyte = new_store(room_mb=1, store_mb=1), bytes(MEGABYTE - 1000)
    room = store.create(HERE, [("big", most_of_a_megabyte)]).id
    with pytest.raises(LimitError, match="up to 1 MB"):
        store.append(room, "more", bytes(1000))
    with pytest.raises(StoreFullError):
        store.create(HERE, [("start", b"o!")])
    links = LinkStore(connect(), Limits(store_mb=1))
    with pytest.raises(StoreFullError):
        links.put({"rle": "o!"})
    store.save_snapshot(room, 1, b"small", drop_through=1)
    assert store.append(room, "more", bytes(1000)) == 2
    assert links.get(links.put({"rle": "o!"})) == {"rle": "o!"}


def test_presence_gives_what_changed_and_runs_out(new_store):
    one, other = new_store(), new_store()
    room = one.create(HERE).id
    one.set_presence(room, {"cursor/a": b"1", "cursor/b": b"", "thumb/a": b"png"}, seconds=100)
    first = other.presence(room, prefix="cursor/")
    assert first.changed == {"cursor/a": b"1", "cursor/b": b""}
    other.set_presence(room, {"cursor/a": b"2", "cursor/b": None}, seconds=1000)
    second = one.presence(room, first.stamp)
    assert (second.keys, second.changed) == ({"cursor/a", "thumb/a"}, {"cursor/a": b"2"})
    assert one.presence(room, second.stamp).changed == {}
    assert new_store(later=101).presence(room).keys == {"cursor/a"}


def test_a_watcher_hears_of_other_processes_changes(new_store, monkeypatch):
    monkeypatch.setattr("webapp.storage.room_watcher._SECONDS_BETWEEN_FULL_CHECKS", HOUR)
    writer, watcher = new_store(), new_store()
    room, quiet = writer.create(HERE).id, writer.create(HERE).id
    heard, heard_of_quiet = [], []
    stops = [watcher.watch(room, heard.append), watcher.watch(quiet, heard_of_quiet.append)]
    wait_until(lambda: heard and heard_of_quiet, "the first calls")
    writer.append(room, "a", b"A")
    wait_until(lambda: heard[-1].last_seq == 1, "the entry")
    writer.set_presence(room, {"a": b"here"})
    wait_until(lambda: heard[-1].presence_stamp, "the presence")
    writer.delete(room)
    wait_until(lambda: heard[-1] is None, "the end")
    assert (len(heard), len(heard_of_quiet)) == (4, 1)
    for stop in stops:
        stop()
