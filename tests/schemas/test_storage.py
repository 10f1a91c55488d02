import codecs
import json
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from hayami.errors import Conflict, InvalidInput, LimitExceeded, NotFound
from hayami.schemas.cache import FolderCache
from hayami.schemas.checks import MAX_REVISION
from hayami.schemas.edits import edit_schema
from hayami.schemas.files import edit_file, read_schema, write_schema
from hayami.schemas.stores import FolderStore
from hayami.types.schema_edits import Drop, Teach

# As the first release wrote it: every later one must open it.
VERSION_1 = {
    "format_version": 1,
    "name": "shops",
    "revision": 1,
    "options": {"method": "aligned", "level": "phrase"},
    "columns": [
        {
            "id": "c1",
            "name": "場所",
            "type": "place",
            "importance": 1.0,
            "examples": [{"document": "a", "start": 0, "end": 2, "taught": False}],
        }
    ],
    "next_column": 2,
    "documents": [{"id": "a", "text": "札幌に店を開いた。"}],
    "fingerprint": "",
    "profile": "",
}
WRITER = """
import itertools, pathlib, sys
from hayami.schemas.stores import FolderStore
store = FolderStore(pathlib.Path(sys.argv[1]), 10, None)
schema = store.get("north", "shops").schema
for turn in itertools.count():
    store.save("north", schema.model_copy(update={"learned_from": [str(turn % 10) * 3_000_000]}), "*")
    print(flush=True)
"""


def open_store(folder, max_schemas=10):
    return FolderStore(folder, max_schemas, FolderCache(folder / "cache"))


@pytest.fixture
def schema(tmp_path):
    (tmp_path / "v1.json").write_bytes(codecs.BOM_UTF8 + json.dumps(VERSION_1).encode())
    return read_schema(tmp_path / "v1.json")


def test_a_file_round_trips_and_keeps_its_mode_and_link(schema, tmp_path):
    (tmp_path / "v1.json").chmod(0o600)
    (tmp_path / "link.json").symlink_to("v1.json")
    write_schema(schema.model_copy(update={"revision": 2}), tmp_path / "link.json")
    assert read_schema(tmp_path / "v1.json").revision == 2
    assert (tmp_path / "v1.json").stat().st_mode & 0o777 == 0o600
    assert sorted(path.name for path in tmp_path.iterdir()) == ["link.json", "v1.json"]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (json.dumps({"format_version": 3, "shape": "new"}), "format version 3.*Upgrade"),
        (json.dumps(VERSION_1)[:50], "is not a schema"),
        (json.dumps(VERSION_1 | {"documents": [{"id": "a", "text": "札"}]}), "lies in none"),
        ("[]", "is not a schema"),
    ],
)
def test_a_bad_file_says_why(tmp_path, content, reason):
    (tmp_path / "bad.json").write_text(content)
    with pytest.raises(InvalidInput, match=reason):
        read_schema(tmp_path / "bad.json")


def test_missing_paths_are_named(schema, tmp_path):
    with pytest.raises(NotFound, match=r"absent\.json"):
        read_schema(tmp_path / "absent.json")
    with pytest.raises(InvalidInput, match="Cannot write"):
        write_schema(schema, tmp_path / "absent" / "shops.json")


def test_of_many_editors_with_one_etag_exactly_one_wins(schema, tmp_path):
    etag = open_store(tmp_path).save("north", schema, None).etag

    def save(number):
        try:
            return open_store(tmp_path).save(
                "north", schema.model_copy(update={"learned_from": [number]}), etag
            )
        except Conflict:
            return None

    with ThreadPoolExecutor(8) as pool:
        (winner,) = filter(None, pool.map(save, "12345678"))
    assert open_store(tmp_path).get("north", "shops") == winner


def test_edits_made_at_once_are_all_kept(schema, tmp_path):
    open_store(tmp_path).save("north", schema, None)

    def teach(name):
        edits = [Teach(document="a", text="店", name=name)]
        open_store(tmp_path).edit("north", edit_schema(schema, edits), edits, "*")
        edit_file(tmp_path / "v1.json", edits)

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(teach, "abcdef"))
    for edited in (open_store(tmp_path).get("north", "shops").schema, read_schema(tmp_path / "v1.json")):
        assert (edited.revision, sorted(c.name for c in edited.columns)) == (7, [*"abcdef", "場所"])


def test_an_edit_repeated_after_a_crash_is_made_once(schema, tmp_path):
    store = open_store(tmp_path)
    old = store.save("north", edit_schema(schema, [Teach(document="a", text="店", name="店")]), None)
    edits = [Drop(column="店")]
    first, second = (store.edit("north", edit_schema(old.schema, edits), edits, old.etag) for _ in range(2))
    assert first == second != old


@pytest.mark.parametrize("if_match", [None, "*", '"older"'])
def test_a_damaged_schema_is_named_costs_the_others_nothing_and_can_be_replaced(schema, tmp_path, if_match):
    store = open_store(tmp_path)
    for name in ("shops", "sound"):
        store.save("north", schema.model_copy(update={"name": name}), None)
    (path,) = tmp_path.glob("north/shops.*")
    path.write_bytes(path.read_bytes()[:50])
    (tmp_path / "north" / "shops copy.old.json").touch()
    listing = store.listing("north")
    assert [s.name for s in listing.schemas] == ["sound"]
    assert [(s.name, s.code) for s in listing.damaged] == [("shops", "damaged_schema")]
    assert store.save("north", schema, if_match).schema == schema
    assert store.listing("north").damaged == []


def test_a_later_releases_schema_is_not_taken_for_damaged(schema, tmp_path):
    store = open_store(tmp_path)
    store.save("north", schema, None)
    next(tmp_path.glob("north/shops.*")).write_text('{"format_version": 3}')
    assert [s.code for s in store.listing("north").damaged] == ["newer_schema_format"]
    with pytest.raises(InvalidInput, match="Upgrade"):
        store.save("north", schema, None)


def test_the_highest_revision_can_be_listed_and_replaced(schema, tmp_path):
    store = open_store(tmp_path)
    store.save("north", schema.model_copy(update={"revision": MAX_REVISION}), None)
    store.save("north", schema.model_copy(update={"min_fit": 0.9}), "*")
    assert [s.revision for s in store.listing("north").schemas] == [MAX_REVISION]


def test_names_are_bounded_and_stay_in_the_folder(schema, tmp_path):
    store = open_store(tmp_path / "store", 3)
    names = ["A.b", "a.b", "𠮷" * 60]
    for name in names:
        store.save("north", schema.model_copy(update={"name": name}), None)
    assert store.names("north") == names
    with pytest.raises(LimitExceeded):
        store.save("north", schema, None)
    with pytest.raises(InvalidInput, match="cannot name"):
        store.get("south", "../north/a.b")


def test_a_schema_survives_kill_9_during_a_write(schema, tmp_path):
    store, delays = open_store(tmp_path), random.Random(0)
    store.save("north", schema, None)
    for _ in range(4):
        with subprocess.Popen([sys.executable, "-c", WRITER, tmp_path], stdout=subprocess.PIPE) as writer:
            writer.stdout.readline()
            time.sleep(delays.random() / 20)
            while not any(tmp_path.glob("north/*.draft")) and writer.poll() is None:
                pass
            writer.kill()
        (written,) = store.get("north", "shops").schema.learned_from
        assert written == written[0] * 3_000_000
    store.save("north", schema, "*")
    assert store.names("north") == ["shops"]
    assert not any(tmp_path.glob("north/*.draft"))
