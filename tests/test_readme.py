"""The READMEs' examples run as they are written, and the manual's links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / name).read_text("utf-8"), re.DOTALL)


@pytest.fixture
def shell(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    return lambda script: subprocess.check_output(["sh", "-e", "-c", script], env=env, text=True)


def test_commands(shell):
    first, use = blocks("README.md", "sh")
    assert "千葉県東方沖" in shell(first.splitlines()[0].replace("scripts/hayami", "hayami"))
    assert '"fits": true' in shell(use)
    assert Path("deals.xlsx").stat().st_size > 0


def test_python(shell, capsys):
    (code,) = blocks("README.md", "python")
    exec(code, {})
    assert capsys.readouterr().out == code.rpartition("# ")[2]


def test_http(shell, server):
    (command,) = blocks("README.md", "console")
    assert "千葉県東方沖" in shell(command.replace("localhost:8000", f"--noproxy '*' {server}"))


@pytest.mark.parametrize("language", ["sh", "python", "console"])
def test_the_japanese_readme_has_the_same_examples(language):
    english, japanese = (
        re.sub(r" *#.*", "", "".join(blocks(n, language))) for n in ("README.md", "README.ja.md")
    )
    assert english == japanese


def test_links():
    for page in [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
