import codecs
import json
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from hayami.errors import Conflict, InvalidInput, LimitExceeded, NotFound
from hayami.jobs.schema_files import read_schema, write_schema
from hayami.jobs.stores import FolderStore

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
from hayami.jobs.stores import FolderStore
store = FolderStore(pathlib.Path(sys.argv[1]), 10)
schema = store.get("north", "shops").schema
for turn in itertools.count():
    store.save("north", schema.model_copy(update={"profile": str(turn % 10) * 3_000_000}), "*")
    print(flush=True)
"""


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
        (json.dumps({"format_version": 2, "shape": "new"}), "format version 2.*Upgrade"),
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
    etag = FolderStore(tmp_path, 10).save("north", schema, None).etag

    def save(number):
        try:
            return FolderStore(tmp_path, 10).save(
                "north", schema.model_copy(update={"profile": number}), etag
            )
        except Conflict:
            return None

    with ThreadPoolExecutor(8) as pool:
        (winner,) = filter(None, pool.map(save, "12345678"))
    assert FolderStore(tmp_path, 10).get("north", "shops") == winner


def test_names_are_bounded_and_stay_in_the_folder(schema, tmp_path):
    store = FolderStore(tmp_path / "store", 3)
    names = ["A.b", "a.b", "𠮷" * 60]
    for name in names:
        store.save("north", schema.model_copy(update={"name": name}), None)
    assert store.names("north") == names
    with pytest.raises(LimitExceeded):
        store.save("north", schema, None)
    with pytest.raises(InvalidInput, match="cannot name"):
        store.get("south", "../north/a.b")


def test_a_schema_survives_kill_9_during_a_write(schema, tmp_path):
    store, delays = FolderStore(tmp_path, 10), random.Random(0)
    store.save("north", schema, None)
    for _ in range(4):
        with subprocess.Popen([sys.executable, "-c", WRITER, tmp_path], stdout=subprocess.PIPE) as writer:
            writer.stdout.readline()
            time.sleep(delays.random() / 20)
            while not any(tmp_path.glob("north/*.draft")) and writer.poll() is None:
                pass
            writer.kill()
        profile = store.get("north", "shops").schema.profile
        assert profile == profile[0] * 3_000_000
    store.save("north", schema, "*")
    assert store.names("north") == ["shops"]
    assert not any(tmp_path.glob("north/*.draft"))
