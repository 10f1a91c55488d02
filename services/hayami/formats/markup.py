"""Web pages and `<doc>` dumps. Each library is handed content, never anything it could fetch."""

import html
import json
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from types import ModuleType

from lxml import etree
from lxml.html import HtmlElement, HTMLParser, document_fromstring
from pydantic import JsonValue

from hayami.errors import InvalidInput
from hayami.formats.fields import Record, is_prose
from hayami.formats.limits import Budget, check_markup, too_complex

MAX_PAGE_TAGS = 50_000
MAX_PAGE_CHARACTERS = 20_000_000
MAX_TABLE_TAGS = 1_000_000

_BLOCKS = {"p", "div", "br", "li", "tr", "dd", "dt", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"}
_FURIGANA = ("rt", "rp")  # It would split words.
_TABLE_PARTS = ("table", "tbody", "thead", "tfoot", "tr", "td", "th")
# Only a date that the page declares: one guessed from its text may be the date of the event.
_DECLARED_DATES = (
    "//meta[(@property | @name)='article:published_time' or @name='pubdate']/@content",
    "//*[@itemprop='datePublished']/@content | //*[@itemprop='datePublished' or @pubdate]/@datetime",
    "//meta[@name='date' or @name='DC.date.issued' or @name='dcterms.issued']/@content",
)
_DOC_START = re.compile(r"<doc(?=[\s>])((?:[^\"<>]|\"[^\"\n]*\")*+)>")
_ATTRIBUTE = re.compile(r"""\b(\w{1,40})=(?:"([^"]*)"|'([^']*)')""")


def page_fields(page: str, budget: Budget) -> dict[str, JsonValue]:
    """The main text of a web page, without its menus, comments and footers."""
    if len(page) > MAX_PAGE_CHARACTERS:
        raise too_complex("characters in one page", MAX_PAGE_CHARACTERS)
    tree = _parse(page, MAX_PAGE_TAGS, budget)
    trafilatura = _trafilatura()
    dates = [*_linked_data_dates(tree), *(date for path in _DECLARED_DATES for date in tree.xpath(path))]
    etree.strip_elements(tree, "nav", "aside", "footer", *_FURIGANA, with_tail=False)
    _flatten_layout_tables(tree)
    title = trafilatura.extract_metadata(tree, extensive=False).title
    config = trafilatura.settings.use_config()
    # Below this size, which is set for English, the library returns the whole page.
    config["DEFAULT"]["MIN_EXTRACTED_SIZE"] = "20"
    text = trafilatura.extract(tree, include_comments=False, config=config) or ""
    fields: dict[str, JsonValue] = {"text": _without_heading(text, title), "title": title}
    return {**fields, "date": str(dates[0])} if dates else fields


def fragment_text(fragment: str, budget: Budget) -> str:
    """All the text of a piece of HTML, a line for each block."""
    return _lines(_parse(fragment, MAX_PAGE_TAGS, budget))


def table_rows(page: str, budget: Budget) -> list[list[JsonValue]]:
    rows = _parse(page, MAX_TABLE_TAGS, budget).xpath("//tr[not(ancestor::tr)]")
    return [[_lines(cell) or None for cell in row.iterchildren("td", "th")] for row in rows]


def dump_records(dump: str) -> Iterator[Record]:
    """`<doc id="…" title="…">text</doc>`, as WikiExtractor writes it: not well-formed XML."""
    start, number = _DOC_START.search(dump), 0
    if not start or "</doc>" in dump[: start.start()]:
        raise _no_start_tag()
    while start:
        number += 1
        following = _DOC_START.search(dump, start.end())
        text, closed, _ = dump[start.end() : following.start() if following else None].rpartition("</doc>")
        if not closed:
            raise InvalidInput(f"document {number}: Its </doc> is missing.", code="bad_file")
        if "</doc>" in text:
            raise _no_start_tag()
        fields = {
            found[1]: html.unescape(found[2] or found[3] or "") for found in _ATTRIBUTE.finditer(start[1])
        }
        text = _without_heading(html.unescape(text), fields.get("title"))
        yield Record({**fields, "text": text}, f"document {number}")
        start = following


def _no_start_tag() -> InvalidInput:
    return InvalidInput('A document does not start with a tag such as <doc title="…">.', code="bad_file")


@cache
def _trafilatura() -> ModuleType:
    with warnings.catch_warnings(action="ignore"):  # Its downloader, which is never used, misses SOCKS.
        import trafilatura.settings
    return trafilatura


def _parse(markup: str, max_tags: int, budget: Budget) -> HtmlElement:
    check_markup(markup, max_tags, budget)
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        return document_fromstring(markup.encode(errors="replace"), parser)
    except etree.ParserError:  # It has neither elements nor text.
        return document_fromstring("<p>")


def _lines(root: HtmlElement) -> str:
    etree.strip_elements(root, "head", "script", "style", *_FURIGANA, with_tail=False)
    pieces = []
    for event, element in etree.iterwalk(root, events=("start", "end")):
        gap = "\n" if element.tag in _BLOCKS else "\t" * (element.tag in ("td", "th") and event == "end")
        pieces += [gap, element.text if event == "start" else None if element is root else element.tail]
    return "\n".join(filter(None, map(str.strip, "".join(filter(None, pieces)).splitlines())))


def _linked_data_dates(tree: HtmlElement) -> list[str]:
    """Of the page's own items in JSON-LD, articles first; not of the comments or links nested in them."""
    items = []
    for script in tree.xpath("//script[@type='application/ld+json']/text()"):
        with suppress(ValueError, RecursionError):
            data = json.loads(script[:1_000_000], strict=False)
            data = data.get("@graph", data) if isinstance(data, dict) else data
            items += data if isinstance(data, list) else [data]
    dated = [item for item in items if isinstance(item, dict) and isinstance(item.get("datePublished"), str)]
    dated.sort(key=lambda item: not re.search("Article|Posting|Report", str(item.get("@type"))))
    return [item["datePublished"] for item in dated]


def _flatten_layout_tables(tree: HtmlElement) -> None:
    """A table that only places an article beside a menu becomes plain blocks, less the menu."""
    for table in list(tree.iter("table")):
        rows = table.xpath("tr | tbody/tr | thead/tr | tfoot/tr")
        cells = [cell for row in rows for cell in row.iterchildren("td", "th")]
        holds_article = any(
            cell.find(".//table") is not None or is_prose(cell.text_content()) for cell in cells
        )
        has_headers = any(cell.tag == "th" for cell in cells)
        if table.get("role") != "presentation" and (has_headers or not holds_article):
            continue
        for part in [table, *table.iterchildren(*_TABLE_PARTS), *rows]:
            part.tag = "div"
        for cell in cells:
            has_blocks = next(cell.iterdescendants("table", *_BLOCKS - {"br"}), None) is not None
            cell.tag = "div" if has_blocks else "p"
            text = "".join(cell.text_content().split())
            linked = "".join("".join(cell.xpath(".//a[@href]//text()")).split())
            if "。" not in text and len(linked) > len(text) / 2:
                cell.drop_tree()


def _without_heading(text: str, title: str | None) -> str:
    first, _, rest = text.strip().partition("\n")
    return rest.strip() if rest and first.strip() == title else text.strip()
