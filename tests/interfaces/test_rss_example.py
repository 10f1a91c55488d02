import sqlite3
import subprocess
import sys
from contextlib import closing


def test_running_twice_stores_each_article_once(examples, tmp_path):
    def run():
        files = [examples / "rss_to_sqlite.py", examples / "rss_feed.xml", "plants.json", "plants.db"]
        subprocess.run([sys.executable, *files], cwd=tmp_path, check=True)
        with closing(sqlite3.connect(tmp_path / "plants.db")) as database:
            names = ("articles", "columns", "cells", "events", "event_cells")
            return [sorted(database.execute(f"SELECT * FROM {name}")) for name in names]

    articles, _, cells, events, event_cells = first = run()
    assert run() == first
    assert len(articles) == 13
    texts = {id: text for id, _, _, text, *_ in articles}
    assert all(texts[article][start:].startswith(text) for article, _, start, text, *_ in cells)
    assert (6_500_000_000, "円") in [cell[-2:] for cell in cells]
    report, follow_up = "https://news.example/7", "https://news.example/13"
    assert [pair for pair in events if pair[0] != pair[1]] == [(follow_up, report)]
    updated = {column for article, column, *_ in cells if article == follow_up}
    merged = {(column, text, article) for event, column, text, article in event_cells if event == report}
    assert merged == {
        (column, text, article)
        for article, column, _, text, *_ in cells
        if article == follow_up or (article == report and column not in updated)
    }
    assert ("380億円", follow_up) in [cell[1:] for cell in merged]
