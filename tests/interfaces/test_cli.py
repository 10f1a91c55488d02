import csv
import gzip
import json
import os
import pty
import subprocess
import sys
import termios
from contextlib import suppress

import openpyxl
import pytest
from rich.cells import cell_len

import hayami
from hayami.formats.stream import MAX_LINE_BYTES

HAYAMI = [sys.executable, "-m", "hayami"]


@pytest.fixture
def news(examples):
    return examples / "earthquakes.jsonl"


def rows(output):
    return [json.loads(line) for line in output.out.splitlines()]


def test_json_is_the_http_reply(cli, news, table, asking):
    for source, stdin in ((news, b""), ("-", gzip.compress(news.read_bytes()))):
        printed = hayami.Table.model_validate_json(
            cli("extract", source, *asking, "-f", "json", stdin=stdin).out
        )
        assert printed.sources[0].documents == 20
        assert printed.model_copy(update={"sources": None}) == table


@pytest.mark.parametrize("command", ["extract", "learn", "evaluate", "summarize"])
def test_each_option_has_a_flag(cli, command):
    explained = cli(command, "--help").out
    assert all(f"--{name.replace('_', '-')}" in explained for name in hayami.ExtractOptions.model_fields)


def test_columns_come_by_name_or_from_a_file(cli, news, tmp_path):
    (tmp_path / "columns.json").write_text(
        '{"columns": [{"name": "深さ", "type": "quantity"}]}', encoding="utf-8"
    )
    flags = ["--columns", "震源、最大震度，日時, 津波", "--columns", "columns.json", "--model", "fast"]
    names = ["震源", "最大震度", "日時", "津波", "深さ"]
    assert list(rows(cli("extract", news, *flags, "-f", "jsonl"))[0]["fields"]) == names
    root = hayami.Topic.model_validate_json(cli("summarize", news, *flags, "-f", "json").out)
    assert {tuple(c.name for c in topic.table.columns) for _, topic in root.walk() if topic.table} == {
        tuple(names)
    }


def test_flags_reach_the_options(cli, news, tmp_path):
    (tmp_path / "options.json").write_text('{"max_columns": 9, "min_coverage": 0.2, "model": "fast"}')
    flags = "--options options.json --max-columns 4 --no-sentence-clustering"
    flags += " --terms 甲,乙 --term 丙 --synonym 震源=震央"
    cli("extract", news, *flags.split(), "--save-schema", "s.json")
    assert hayami.load_schema("s.json").options == hayami.ExtractOptions(
        max_columns=4,
        min_coverage=0.2,
        model="fast",
        sentence_clustering=False,
        terms=["甲", "乙", "丙"],
        synonyms={"震源": ["震央"]},
    )


def test_an_excel_csv_to_a_workbook(cli, quakes, asking, tmp_path):
    with (tmp_path / "記事.csv").open("w", encoding="cp932", newline="") as file:
        csv.writer(file).writerows([["本文", "担当"], *([d.text, "佐"] for d in quakes[:8])])
    assert "8 documents from column '本文'" in cli("extract", "記事.csv", *asking, "-o", "表.xlsx").err
    header, *body = openpyxl.load_workbook("表.xlsx").active.values
    assert (header[0], header[-1], len(body), body[0][-1]) == ("id", "担当", 8, "佐")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("extract missing.csv", "missing.csv: No such file"),
        ("extract https://news.example/feed", "fetches no URLs"),
        ("extract a.jsonl -o a.jsonl", "also uses that file"),
        ("extract a.jsonl -o no/where.csv", "there is no folder"),
        ("extract a.jsonl -o a.pdf", "does not tell the format"),
        ("extract a.jsonl --max-columns 0", "max_columns"),
        ("extract a.jsonl --columns 深さ,深さ", "two columns are named"),
        ("extract a.jsonl --columns missing.json", "missing.json: No such file"),
        ("extract a.jsonl --synonyms 震源", "A=B,C"),
        ("extract a.jsonl --model fast --vectors missing.bin", "missing.bin"),
        ("extract a.jsonl --server localhost:80", "http://host:8000"),
        ("extract a.jsonl --method okazaki --save-schema s.json", "Only the method aligned"),
        ("apply a.jsonl a.jsonl", "is not a schema"),
        ("evaluate a.jsonl", "gold.columns"),
        ("train-vectors a.jsonl -o m.bin", "too small"),
        ("worker tokenizer", "HAYAMI_REDIS_URL"),
    ],
)
def test_errors_are_one_clear_line(cli, tmp_path, monkeypatch, command, message):
    monkeypatch.setenv("HAYAMI_VECTORS", "")
    (tmp_path / "a.jsonl").write_text('{"id": "a", "text": "地震があった。"}', encoding="utf-8")
    output = cli(*command.split(), status=1)
    (line,) = output.err.splitlines()
    assert line.startswith("hayami: error: ")
    assert message in line
    assert not output.out


def test_saving_never_replaces_corrections_unasked(cli, news, schema, asking):
    for _ in range(2):
        cli("extract", news, *asking, "--save-schema", "quake.json")
    assert hayami.load_schema("quake.json") == schema
    cli("schema", "drop", "quake.json", "c1")
    assert "--force" in cli("extract", news, *asking, "--save-schema", "quake.json", status=1).err
    assert hayami.load_schema("quake.json").revision == 2
    cli("extract", news, *asking, "--save-schema", "quake.json", "--force")
    assert hayami.load_schema("quake.json") == schema


def test_correcting_a_schema(cli, schema, schema_file, tmp_path):
    (tmp_path / "new.jsonl").write_text(
        '{"id": "n1", "text": "海辺市で震度2。海辺市は警戒本部を置いた。"}', encoding="utf-8"
    )
    cli("schema", "rename", schema_file, schema.columns[1].name, "二番目")
    cli("schema", "reorder", schema_file, "二番目")
    cli("schema", "merge", schema_file, "c1", "c3")
    teach = ["schema", "teach", schema_file, "設置者", "n1", "海辺市", "--from", "new.jsonl"]
    assert "more than once" in cli(*teach, status=1).err
    cli(*teach, "--start", "8")
    cli("schema", "clear", schema_file, "c1", "quake-01")
    cli("schema", "edit", schema_file, "-", stdin=b'[{"op": "drop", "column": "c4"}]')
    edited = hayami.load_schema(schema_file)
    assert edited.revision == 7
    assert [(c.id, c.name) for c in edited.columns[:2]] == [("c2", "二番目"), ("c1", schema.columns[0].name)]
    assert not {"c3", "c4"} & {column.id for column in edited.columns}
    assert cli("schema", "show", schema_file).out.splitlines()[-1].split()[1::4] == ["設置者", "海辺市"]


def test_bad_lines_are_reported_and_the_rest_go_on(cli, schema, schema_file, news, quakes):
    good = news.read_bytes().splitlines()[0]
    too_long = json.dumps({"text": "a" * 300_000}).encode()
    lines = [
        b"broken",
        good,
        b"",
        b'{"id": "x"}',
        b"[1]",
        b"\x81\xff\x81",
        too_long,
        good,
        b"a" * 2 * MAX_LINE_BYTES,
    ]
    output = cli("apply", schema_file, stdin=b"\n".join([*lines, '{"本文": "文"}'.encode("cp932")]), status=3)
    assert [row["id"] for row in rows(output)] == ["quake-01", "quake-01", "10"]
    assert hayami.Row.model_validate(rows(output)[0]) == hayami.apply(schema, quakes[0]).rows[0]
    reported = [line.split(": ")[3] for line in output.err.splitlines() if "error" in line]
    assert reported == [f"line {number}" for number in (1, 4, 5, 6, 7, 9)]


def test_a_stream_is_not_held_to_the_limit_of_a_request(cli, schema_file, news, monkeypatch):
    whole = cli("apply", schema_file, news, "-f", "jsonl").out
    monkeypatch.setenv("HAYAMI_MAX_DOCUMENTS", "3")
    monkeypatch.setenv("HAYAMI_MAX_REQUEST_BYTES", "1000")
    plain, wide = news.read_bytes(), news.read_text("utf-8").encode("utf-16")
    for data in (plain, wide, gzip.compress(plain), gzip.compress(wide)):
        assert cli("apply", schema_file, "-", stdin=data).out == whole
    assert "stdin: The gzip data is damaged" in cli("apply", schema_file, stdin=data[:-9], status=1).err
    assert "--format jsonl" in cli("apply", schema_file, news, "-f", "csv", status=1).err


def test_a_row_comes_out_before_the_next_line_goes_in(schema_file, news):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*HAYAMI, "apply", schema_file, "-"], **pipes) as process:
        for line in news.read_bytes().splitlines(keepends=True)[:3]:
            process.stdin.write(line)
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["id"] == json.loads(line)["id"]
        # A reader that goes away, as `head` does, is no cause for a traceback.
        process.stdout.close()
        process.stdin.write(line)
        process.stdin.close()
        assert process.stderr.read() == b""


def test_route(cli, schema_file, examples, news):
    cli("extract", examples / "acquisitions.jsonl", "--model", "fast", "--save-schema", "deal.schema.json")
    output = cli(
        "route",
        "-s",
        schema_file,
        "-s",
        "deal.schema.json",
        news,
        examples / "acquisitions.jsonl",
        "-f",
        "jsonl",
    )
    assert [row["schema_name"] for row in rows(output)[::20]] == ["quake", "deal"]


def test_evaluate_tables_and_sentences(cli, examples, news, table, asking, tmp_path):
    gold = examples / "gold" / "earthquakes.json"
    scores = hayami.evaluate(gold, table)
    hayami.write(table, "table.json")
    assert cli("evaluate", gold, "table.json", "-f", "json").out == scores.to_json() + "\n"
    assert f"{scores.f1:.3f}" in cli("evaluate", gold, "--documents", news, *asking).out
    deals = examples / "acquisitions.jsonl"
    cli(
        "summarize",
        news,
        deals,
        "--sentences",
        "2",
        "--tables",
        "--max-columns",
        "1",
        "--model",
        "fast",
        "-o",
        "topics.json",
    )
    root = hayami.Topic.model_validate_json((tmp_path / "topics.json").read_bytes())
    assert {(len(topic.sentences), len(topic.table.columns)) for topic in root.children} == {(2, 1)}
    assert "margin" in cli("evaluate", "topics.json", "--documents", news, "--documents", deals).out
    (tmp_path / "gold.json").write_text(json.dumps({"topics": [{"sentences": [root.sentences[0].text]}]}))
    assert cli("evaluate", "gold.json", "topics.json").out.split()[-3:] == ["0.500", "1.000", "0.667"]


def test_the_same_commands_on_a_server(cli, start_server, news, schema_file, asking, monkeypatch):
    remote = ["--server", start_server(HAYAMI_API_KEYS="team:secret").url]
    assert "key" in cli("extract", news, *remote, status=1).err
    monkeypatch.setenv("HAYAMI_API_KEY", "secret")
    for command in [
        ["extract", news, *asking],
        ["summarize", news],
        ["apply", schema_file, news],
        ["route", "-s", schema_file, news],
    ]:
        assert cli(*command, "-f", "jsonl", *remote).out == cli(*command, "-f", "jsonl").out
    cli("schema", "rename", "quake", "c1", "改名", *remote)
    assert "differs" in cli("apply", schema_file, news, *remote, status=1).err
    assert "改名" in rows(cli("apply", "quake", *remote, stdin=news.read_bytes()))[0]["fields"]
    cli("schema", "pull", "quake", "copy.json", *remote)
    assert hayami.load_schema("copy.json").columns[0].name == "改名"
    cli("schema", "push", schema_file, *remote, status=1)
    cli("schema", "push", schema_file, "--force", *remote)
    cli("extract", news, *asking, "--save-schema", "second.json", *remote)
    cli("schema", "delete", "quake", *remote)
    assert cli("schema", "list", *remote).out.splitlines()[2].split()[:2] == ["second", "1"]


def test_progress_goes_to_a_terminal_and_output_is_utf8_in_any_locale(news, asked, tmp_path):
    screen, device = pty.openpty()
    env = os.environ | {"TERM": "xterm", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    (tmp_path / "options.json").write_text(json.dumps(asked))
    command = [
        *HAYAMI,
        "extract",
        news,
        "--options",
        tmp_path / "options.json",
        "-o",
        tmp_path / "table.json",
    ]
    with subprocess.Popen(command, stderr=device, env=env), open(screen, "rb", buffering=0) as terminal:
        os.close(device)
        shown = b""
        with suppress(OSError):  # How Linux tells that the other side has closed.
            while chunk := terminal.read(4096):
                shown += chunk
    assert b"clustering" in shown
    assert "マグニチュード" in (tmp_path / "table.json").read_text("utf-8")


def test_a_table_piped_to_a_pager_fits_the_screen(news, asking):
    screen, device = pty.openpty()
    termios.tcsetwinsize(device, (24, 60))
    with open(screen, "rb"), open(device, "wb"):
        # A dumb terminal gets no moving progress bar, which would fill the unread screen.
        env = os.environ | {"TERM": "dumb"}
        text = subprocess.check_output([*HAYAMI, "extract", news, *asking], stderr=device, env=env).decode()
    assert 30 < max(map(cell_len, text.splitlines())) <= 60
