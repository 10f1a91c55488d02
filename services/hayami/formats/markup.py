"""Web pages, feeds and `<doc>` dumps. Each library is handed content, never anything it could fetch."""

import html
import io
import re
import time
import warnings
from collections.abc import Iterator

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString
from pydantic import JsonValue

from hayami.errors import InvalidInput
from hayami.formats.fields import Record

_BLOCKS = ["p", "div", "br", "li", "tr", "dd", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"]
_NOT_TEXT = "//nav | //aside | //footer | //rt | //rp"  # rt and rp hold furigana, which would split words.
_FEED_END = re.compile(r"</(?:\w+:)?(?:rss|feed|RDF)\s*>", re.IGNORECASE)
_DOC_START = re.compile(r"<doc(?=[\s>])((?:[^\"<>]|\"[^\"\n]*\")*+)>")
_ATTRIBUTE = re.compile(r"""\b(\w{1,40})=(?:"([^"]*)"|'([^']*)')""")

warnings.filterwarnings("ignore", "SOCKS support")  # From trafilatura's downloader, which is never used.


def page_fields(page: str) -> dict[str, JsonValue]:
    """The main text of a web page, without its menus, comments and footers."""
    from trafilatura import extract, extract_metadata, load_html
    from trafilatura.settings import use_config

    tree = load_html(page if "<html" in page[:2000].lower() else f"<html><body>{page}</body></html>")
    if tree is None:
        return {"text": ""}
    # Only a date that the page declares: one guessed from its text may be the date of the event.
    dates = tree.xpath(
        "//meta[@property='article:published_time' or @itemprop='datePublished' or @name='pubdate']/@content"
    )
    for element in tree.xpath(_NOT_TEXT):
        element.drop_tree()
    title = extract_metadata(tree, extensive=False).title
    config = use_config()
    # Below this size, which is set for English, the library returns the whole page.
    config["DEFAULT"]["MIN_EXTRACTED_SIZE"] = "20"
    text = extract(tree, include_comments=False, config=config) or ""
    fields: dict[str, JsonValue] = {"text": _without_heading(text, title), "title": title}
    return {**fields, "date": str(dates[0])} if dates else fields


def feed_records(feed: str) -> Iterator[Record]:
    import feedparser

    if "<!ENTITY" in feed:
        raise InvalidInput("The feed declares XML entities.", code="bad_file", remedy="Remove its DOCTYPE.")
    try:
        parsed = feedparser.parse(
            io.BytesIO(feed.strip().encode()),
            response_headers={"content-type": "application/xml; charset=utf-8"},
            sanitize_html=False,
            resolve_relative_uris=False,
        )
    except Exception as error:  # Its lenient parser lets through whatever broken markup makes it raise.
        raise InvalidInput(f"The feed is damaged ({error!s:.100}).", code="bad_file") from error
    if not (parsed.get("version") or parsed.entries) or not _FEED_END.search(feed):
        raise InvalidInput("This is not an RSS or Atom feed, or it is cut short.", code="bad_file")
    for number, entry in enumerate(parsed.entries, 1):
        title = _plain(entry.get("title_detail"))
        bodies = [*entry.get("content", []), entry.get("summary_detail")]
        fields = {
            "id": entry.get("id") or entry.get("link"),
            "title": title,
            "link": entry.get("link"),
            "author": entry.get("author"),
            "categories": [tag.term for tag in entry.get("tags", [])],
        }
        if moment := entry.get("published_parsed") or dict(entry).get("updated_parsed"):
            fields["published"] = time.strftime("%Y-%m-%dT%H:%M:%SZ", moment)
        text = max(map(_plain, bodies), key=len) or title
        yield Record(
            f"entry {number}", {"text": text} | {name: value for name, value in fields.items() if value}
        )


def dump_records(dump: str) -> Iterator[Record]:
    """`<doc id="…" title="…">text</doc>`, as WikiExtractor writes it: not well-formed XML."""
    _, *parts = _DOC_START.split(dump)
    if not parts or len(parts) // 2 < dump.count("</doc>"):
        raise InvalidInput('A document does not start with a tag such as <doc title="…">.', code="bad_file")
    for number, (attributes, content) in enumerate(zip(parts[::2], parts[1::2], strict=True), 1):
        text, closed, _ = content.rpartition("</doc>")
        if not closed:
            raise InvalidInput(f"document {number}: Its </doc> is missing.", code="bad_file")
        fields = {
            name: html.unescape(double or single) for name, double, single in _ATTRIBUTE.findall(attributes)
        }
        text = _without_heading(html.unescape(text), fields.get("title"))
        yield Record(f"document {number}", {**fields, "text": text})


def _plain(content: dict[str, str] | None) -> str:
    if not content:
        return ""
    if "html" not in content["type"] or "<" not in content["value"]:
        return (html.unescape(content["value"]) if "html" in content["type"] else content["value"]).strip()
    pieces = []
    for node in BeautifulSoup(content["value"], "lxml").descendants:
        if any(isinstance(near, Tag) and near.name in _BLOCKS for near in (node, node.previous_sibling)):
            pieces.append("\n")
        if type(node) is NavigableString:  # Its subclasses are comments, scripts, styles and furigana.
            pieces.append(str(node))
    return "\n".join(line.strip() for line in "".join(pieces).splitlines() if line.strip())


def _without_heading(text: str, title: str | None) -> str:
    first, _, rest = text.strip().partition("\n")
    return rest.strip() if rest and first.strip() == title else text.strip()
