"""An RSS feed file -> a schema -> SQLite rows.

    python examples/rss_to_sqlite.py examples/rss_feed.xml plants.schema.json plants.db

The first run learns the schema from the feed. Every run then applies that same schema and replaces the
rows of the articles it sees, so running it again, or on a feed that overlaps the last, duplicates nothing.
Articles on one event are then merged: `event_cells` has each column's latest value and its source.
"""

import argparse
import sqlite3
from contextlib import closing
from pathlib import Path

import hayami

# Cells refer to columns by id, which survives a rename. No name from the text ever becomes SQL.
TABLES = """
CREATE TABLE IF NOT EXISTS articles (
    id TEXT PRIMARY KEY, title TEXT, published TEXT, text TEXT NOT NULL,
    fit REAL, fits INTEGER, error TEXT, revision INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS columns (id TEXT PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS cells (
    article TEXT REFERENCES articles, column_id TEXT REFERENCES columns, start INTEGER,
    text TEXT NOT NULL, confidence REAL NOT NULL, date TEXT, number REAL, unit TEXT
);
CREATE INDEX IF NOT EXISTS cells_by_article ON cells (article);
CREATE TABLE IF NOT EXISTS replies (article TEXT PRIMARY KEY REFERENCES articles, row TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS events (article TEXT PRIMARY KEY REFERENCES articles, event TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS event_cells (
    event TEXT, column_id TEXT REFERENCES columns, text TEXT NOT NULL, article TEXT REFERENCES articles
);
"""
RECENT_ARTICLES = 5000


def ingest(feed: Path, schema_file: Path, database: Path) -> hayami.AppliedTable | None:
    # A feed may list an article twice, newest first.
    articles = list({article.id: article for article in reversed(hayami.read(feed))}.values())[::-1]
    if not articles:
        return None
    if not schema_file.exists():
        hayami.save_schema(hayami.learn(articles), schema_file)
    table = hayami.apply(schema_file, articles)
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(TABLES)
        with connection:  # One transaction: a crash leaves the database as it was.
            connection.executemany(
                "REPLACE INTO columns VALUES (?, ?)", [(c.id, c.name) for c in table.columns]
            )
            # Oldest first, so that `rowid` orders the articles of one day.
            for article, row in zip(articles[::-1], table.rows[::-1], strict=True):
                store(connection, article, row, table.revision)
            merge_events(connection, table.columns)
    return table


def store(connection: sqlite3.Connection, article: hayami.Document, row: hayami.Row, revision: int) -> None:
    published = article.published.isoformat() if article.published else None
    error = row.error.message if row.error else None
    connection.execute(
        "REPLACE INTO articles VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (article.id, article.title, published, article.text, row.fit, row.fits, error, revision),
    )
    connection.execute("REPLACE INTO replies VALUES (?, ?)", (article.id, row.to_json()))
    connection.execute("DELETE FROM cells WHERE article = ?", (article.id,))
    for column_id, cells in row.cells.items():
        for cell in cells:
            value = cell.value or hayami.Value()
            number = None if value.number is None else float(value.number)
            connection.execute(
                "INSERT INTO cells VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                (
                    article.id,
                    column_id,
                    cell.start,
                    cell.text,
                    cell.confidence,
                    value.date,
                    number,
                    value.unit,
                ),
            )


def merge_events(connection: sqlite3.Connection, columns: list[hayami.Column]) -> None:
    """Of the stored articles, since a follow-up may come after the first report has left the feed."""
    stored = connection.execute(
        "SELECT id, title, published, text, row FROM articles JOIN replies ON article = id"
        " ORDER BY published DESC, articles.rowid DESC LIMIT ?",
        (RECENT_ARTICLES,),
    ).fetchall()
    articles = [
        {"id": id, "title": title, "published": day, "text": text} for id, title, day, text, _ in stored
    ]
    table = hayami.Table(columns=columns, rows=[hayami.Row.model_validate_json(row) for *_, row in stored])
    connection.execute("DELETE FROM events")
    connection.execute("DELETE FROM event_cells")
    for event in hayami.events(articles, table=table).events:
        connection.executemany("INSERT INTO events VALUES (?, ?)", [(id, event.id) for id in event.documents])
        connection.executemany(
            "INSERT INTO event_cells VALUES (?, ?, ?, ?)",
            [(event.id, id, cell.text, cell.document) for id, cells in event.cells.items() for cell in cells],
        )


def main() -> None:
    parser = argparse.ArgumentParser(description="Store a feed's articles as rows of a SQLite database.")
    for name in ("feed", "schema", "database"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    try:
        table = ingest(arguments.feed, arguments.schema, arguments.database)
    except (hayami.HayamiError, sqlite3.Error) as error:
        raise SystemExit(f"error: {error}") from None
    rows = table.rows if table else []
    print(f"Stored {len(rows)} articles, of which {sum(bool(row.fits) for row in rows)} fit the schema.")


if __name__ == "__main__":
    main()
