"""The manual's examples run as they are written."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def blocks(examples, tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(examples)
    monkeypatch.chdir(tmp_path)

    def read(page, language):
        text = (examples.parent / "docs" / page).read_text("utf-8")
        return "\n".join(re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL))

    return read


@pytest.mark.parametrize(("page", "made"), [("cli.md", "report.html"), ("pipelines.md", "rows.jsonl")])
def test_commands(blocks, page, made):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["sh", "-e", "-c", blocks(page, "sh")], env=os.environ | {"PATH": path}, check=True)
    assert "千葉県東方沖" in Path(made).read_text("utf-8")


def test_python(blocks, start_server):
    names = {}
    exec(blocks("python.md", "python").replace("http://127.0.0.1:8000", start_server().url), names)
    assert names["row"].fits
