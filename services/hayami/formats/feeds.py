"""RSS and Atom. The library is handed content, never anything it could fetch."""

import html
import io
import re
from collections.abc import Iterator
from itertools import islice

from hayami.errors import InvalidInput
from hayami.formats.fields import Record
from hayami.formats.limits import Budget, check_markup, too_complex
from hayami.formats.markup import fragment_text

MAX_ENTRIES = 100_000
MAX_TAGS = 1_000_000
_MAX_CATEGORIES = 1000
_ENTRY = re.compile(r"<(?:\w+:)?(?:item|entry)[\s>/]", re.IGNORECASE)
_CATEGORY = re.compile(r"<(?:\w+:)?(?:category|subject|keywords|tags)\b", re.IGNORECASE)
_END = re.compile(r"</(?:\w+:)?(?:rss|feed|RDF)\s*>", re.IGNORECASE)


def feed_records(feed: str, budget: Budget) -> Iterator[Record]:
    import feedparser

    if "<!ENTITY" in feed:
        raise InvalidInput("The feed declares XML entities.", code="bad_file", remedy="Remove its DOCTYPE.")
    _check_size(feed, budget)
    try:
        parsed = feedparser.parse(
            io.BytesIO(feed.strip().encode()),
            response_headers={"content-type": "application/xml; charset=utf-8"},
            sanitize_html=False,
            resolve_relative_uris=False,
        )
    except Exception as error:  # Its lenient parser lets through whatever broken markup makes it raise.
        raise InvalidInput(f"The feed is damaged ({error!s:.100}).", code="bad_file") from error
    if not (parsed.get("version") or parsed.entries) or not _END.search(feed):
        raise InvalidInput("This is not an RSS or Atom feed, or it is cut short.", code="bad_file")
    for number, entry in enumerate(parsed.entries, 1):
        title = _plain(entry.get("title_detail"), budget)
        bodies = [_plain(body, budget) for body in [*entry.get("content", []), entry.get("summary_detail")]]
        fields = {
            "id": entry.get("id") or entry.get("link"),
            "title": title,
            # As written: the library reads JST as UTC, and 2026/03/03 as New Year's Day.
            "published": entry.get("published") or dict(entry).get("updated"),
            "link": entry.get("link"),
            "author": entry.get("author"),
            "categories": [tag.term for tag in entry.get("tags", [])],
        }
        text = max(bodies, key=len) or title
        yield Record({"text": text} | {name: v for name, v in fields.items() if v}, f"entry {number}")


def _check_size(feed: str, budget: Budget) -> None:
    """The library holds all the entries before it gives the first."""
    starts = [entry.start() for entry in islice(_ENTRY.finditer(feed), MAX_ENTRIES + 1)]
    budget.check_documents(len(starts))
    if len(starts) > MAX_ENTRIES:
        raise too_complex("entries", MAX_ENTRIES)
    check_markup(feed, MAX_TAGS, budget)
    # It compares each category of an entry with all those before it.
    for start, end in zip([0, *starts], [*starts, len(feed)], strict=True):
        if len(_CATEGORY.findall(feed, start, end)) > _MAX_CATEGORIES:
            raise too_complex("categories in one entry", _MAX_CATEGORIES)


def _plain(content: dict[str, str] | None, budget: Budget) -> str:
    if not content:
        return ""
    if "html" not in content["type"]:
        return content["value"].strip()
    if "<" not in content["value"]:
        return html.unescape(content["value"]).strip()
    return fragment_text(content["value"], budget)
