import sys
import warnings
from pathlib import Path

import pytest

import hayami


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="session")
def quakes(examples):
    return hayami.read(examples / "earthquakes.jsonl")


@pytest.fixture(scope="session")
def deals(examples):
    return hayami.read(examples / "acquisitions.jsonl")


@pytest.fixture(scope="session")
def asked():
    """The options of `table` and `schema`."""
    return {"columns": ["震源", "深さ", "マグニチュード", "最大震度", "発生日時"], "model": "fast"}


@pytest.fixture(scope="session")
def asking(asked):
    """The same, as flags."""
    return ["--columns", ",".join(asked["columns"]), "--model", "fast"]


@pytest.fixture(scope="session")
def table(quakes, asked):
    return hayami.extract(quakes, asked)


@pytest.fixture(scope="session")
def schema(quakes, asked):
    return hayami.learn(quakes, asked, name="quake")


@pytest.fixture
def schema_file(schema, tmp_path):
    hayami.save_schema(schema, tmp_path / "quake.json")
    return tmp_path / "quake.json"


@pytest.fixture
def cli(tmp_path, monkeypatch, capfd):
    """`cli(*arguments)` runs the command in this process, in a folder of its own, and checks its status."""
    from hayami.cli import main

    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b"", status=0):
        (tmp_path / ".stdin").write_bytes(stdin)
        with (tmp_path / ".stdin").open() as file, monkeypatch.context() as patch, warnings.catch_warnings():
            warnings.simplefilter("always", UserWarning)
            patch.setattr(sys, "argv", ["hayami", *map(str, arguments)])
            patch.setattr(sys, "stdin", file)
            with pytest.raises(SystemExit) as ended:
                main()
        output = capfd.readouterr()
        assert ended.value.code == status, output.err
        return output

    return run
