"""The names of the formats. The command line's help imports this, so it imports nothing heavy."""

from os import PathLike
from typing import Literal

StrPath = str | PathLike[str]
InputFormat = Literal[
    "json",
    "jsonl",
    "csv",
    "tsv",
    "xlsx",
    "xls",
    "txt",
    "lines",
    "blocks",
    "pasted",
    "docx",
    "pdf",
    "eml",
    "html",
    "feed",
    "docs",
    "zip",
]
OutputFormat = Literal["table", "json", "jsonl", "csv", "xlsx", "html"]

MEDIA_TYPES: dict[OutputFormat, str] = {
    "json": "application/json",
    "jsonl": "application/x-ndjson",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "html": "text/html",
    "table": "text/plain",
}

INPUT_MEDIA_TYPES: dict[str, InputFormat] = {
    MEDIA_TYPES["json"]: "json",
    MEDIA_TYPES["jsonl"]: "jsonl",
    "application/jsonl": "jsonl",
    MEDIA_TYPES["csv"]: "csv",
    "text/tab-separated-values": "tsv",
    MEDIA_TYPES["xlsx"]: "xlsx",
    "application/vnd.ms-excel": "xls",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": "docx",
    "application/pdf": "pdf",
    "message/rfc822": "eml",
    "application/zip": "zip",
    "application/x-zip-compressed": "zip",
    "text/plain": "txt",
    MEDIA_TYPES["html"]: "html",
    "application/rss+xml": "feed",
    "application/atom+xml": "feed",
}

INPUT_SUFFIXES: dict[str, InputFormat] = {
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "csv",
    ".tsv": "tsv",
    ".xlsx": "xlsx",
    ".xlsm": "xlsx",
    ".xls": "xls",
    ".docx": "docx",
    ".docm": "docx",
    ".pdf": "pdf",
    ".eml": "eml",
    ".zip": "zip",
    ".txt": "txt",
    ".md": "txt",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".rss": "feed",
    ".rdf": "feed",
    ".atom": "feed",
}

OUTPUT_SUFFIXES: dict[str, OutputFormat] = {
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "csv",
    ".xlsx": "xlsx",
    ".html": "html",
    ".htm": "html",
    ".txt": "table",
}
