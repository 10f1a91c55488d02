"""Prints the dependencies of one service's image: the project's, less those that it never imports."""

import re
import sys
import tomllib
from pathlib import Path

# Counting reads the spellings of cells, so the clustering stage has the dictionary too.
ONLY_IN = {
    "fasttext-community": ["embedding"],
    "fugashi": ["tokenizer", "clustering"],
    "huggingface-hub": ["embedding"],
    "onnx": ["embedding"],
    "onnxruntime": ["embedding"],
    "pypdfium2": ["gateway"],
    "safetensors": ["embedding", "clustering"],
    "scikit-learn": ["embedding", "clustering"],
    "sentencepiece": ["embedding"],
    "trafilatura": ["gateway"],
    "unidic-lite": ["tokenizer", "clustering"],
    "xlrd": ["gateway"],
}


def dependencies(service: str) -> list[str]:
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
    return [
        requirement
        for requirement in project["dependencies"]
        if service in ONLY_IN.get(re.split(r"[^\w.-]", requirement)[0], [service])
    ]


if __name__ == "__main__":
    # Celery's Redis transport imports packaging, which a full install has by way of other packages.
    print(*dependencies(sys.argv[1]), "packaging", sep="\n")
