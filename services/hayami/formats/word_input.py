"""Word documents."""

import re
from collections.abc import Iterator
from xml.etree import ElementTree

from hayami.formats.archives import open_archive
from hayami.formats.input_file import InputFile
from hayami.formats.limits import parsing
from hayami.formats.office_package import OfficePackage

MAX_NODES = 1_000_000
MAIN_PART = re.compile(r"word/document\d*\.xml")
# Properties, furigana, tracked deletions, and the second copy that Word keeps of a text box.
_NOT_TEXT = {"pPr", "rPr", "rt", "del", "moveFrom", "Fallback"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "txbxContent": "\n"}


def word_text(data: bytes, file: InputFile) -> str:
    """The body, with its tables and text boxes, as it reads once tracked changes are accepted."""
    package = OfficePackage(open_archive(data), file.budget, max_nodes=MAX_NODES)
    with parsing("Word document", remedy="Save it again from Word as .docx."):
        name = next(filter(MAIN_PART.fullmatch, package.namelist()), "word/document.xml")
        return _text(ElementTree.fromstring(package.read(name))).strip()


def _text(element: ElementTree.Element) -> str:
    return "".join(piece for child in element for piece in _pieces(child))


def _pieces(element: ElementTree.Element) -> Iterator[str]:
    tag = element.tag.rpartition("}")[2]
    if tag in _NOT_TEXT or (tag == "r" and _is_hidden(element)):
        return
    if tag == "t":
        yield element.text or ""
    elif tag == "tc":
        yield _text(element).strip() + "\t"
    elif tag == "tr":
        yield _text(element).rstrip("\t") + "\n"
    else:
        yield _CHARACTERS.get(tag, "") + _text(element) + "\n" * (tag == "p")


def _is_hidden(run: ElementTree.Element) -> bool:
    mark = run.find("{*}rPr/{*}vanish")
    return mark is not None and not {"0", "false", "off"} & set(mark.attrib.values())
