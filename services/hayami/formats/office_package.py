"""The XML parts of an xlsx or docx file, each measured before a library builds objects from it.

Eight bytes of XML can become a kilobyte of objects, so a limit on bytes alone does not bound memory.
"""

import io
import zipfile
from collections import Counter
from typing import NoReturn
from xml.parsers import expat

from hayami.formats.archives import unpack
from hayami.formats.limits import Budget, too_complex

MAX_STREAMED_ITEMS = 2_000_000
_MAX_DEPTH = 200
_MAX_TAG_BYTES = 8 * 2**20
_MAX_OPENINGS = 4
_ATTRIBUTES_A_NODE = 8
_CHUNK = 2**20
# Rows and shared strings are let go one by one, at these depths.
_STREAMED = {("row", 3), ("si", 2)}


class OfficePackage:
    """Has the methods of a ZipFile that openpyxl calls."""

    filename = None

    def __init__(self, archive: zipfile.ZipFile, budget: Budget, *, max_nodes: int) -> None:
        """`max_nodes` is how many elements may be in memory at once; eight attributes count as one."""
        self._archive = archive
        self._budget = budget
        self._max_nodes = max_nodes
        self._elements = 0
        self._streamed: dict[str, bytes] = {}
        self._openings: Counter[str] = Counter()

    def namelist(self) -> list[str]:
        return self._archive.namelist()

    def read(self, name: str) -> bytes:
        part = unpack(self._archive, self._archive.getinfo(name), self._budget)
        self._elements += _count_elements(part)
        if self._elements > self._max_nodes:
            raise too_complex("XML elements of formatting and structure", self._max_nodes)
        self._measure(part, streamed=False)
        return part

    def open(self, name: str, mode: str = "r") -> io.BytesIO:
        self._openings[name] += 1
        if self._openings[name] > _MAX_OPENINGS:
            raise zipfile.BadZipFile("several sheets share one part")
        if name not in self._streamed:
            self._streamed[name] = unpack(self._archive, self._archive.getinfo(name), self._budget)
            self._measure(self._streamed[name], streamed=True)
        return io.BytesIO(self._streamed[name])

    def _measure(self, part: bytes, *, streamed: bool) -> None:
        self._budget.spend_elements(_count_elements(part))
        held = items = 0
        held_before: list[int] = []

        def start(_: str, attributes: dict[str, str]) -> None:
            nonlocal held
            held_before.append(held)
            held += 1 + len(attributes) // _ATTRIBUTES_A_NODE
            if held > self._max_nodes:
                raise too_complex("XML nodes in one part", self._max_nodes)
            if len(held_before) > _MAX_DEPTH:
                raise too_complex("levels of nested XML", _MAX_DEPTH)

        def end(name: str) -> None:
            nonlocal held, items
            depth, before = len(held_before), held_before.pop()
            if streamed and depth <= 3 and (name.rpartition(":")[2], depth) in _STREAMED:
                held, items = before, items + 1
                if items > MAX_STREAMED_ITEMS:
                    raise too_complex("rows or strings in one part", MAX_STREAMED_ITEMS)

        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.StartDoctypeDeclHandler = _refuse_doctype
        for offset in range(0, len(part), _CHUNK):
            parser.Parse(part[offset : offset + _CHUNK])
            if offset - parser.CurrentByteIndex > _MAX_TAG_BYTES:
                raise too_complex("bytes in one XML tag", _MAX_TAG_BYTES)


def _count_elements(part: bytes) -> int:
    return part.count(b"<") - part.count(b"</")


def _refuse_doctype(*_: object) -> NoReturn:
    raise expat.ExpatError("it declares a DOCTYPE")
