"""Prints the dependencies of one service's image: the project's, less those that it never imports."""

import re
import sys
import tomllib
from pathlib import Path

# No image needs ja-ginza, which brings spaCy and Sudachi: the embedding image has its vectors cached.
ONLY_IN = {
    "ja-ginza": [],
    "fugashi": ["tokenizer"],
    "unidic-lite": ["tokenizer"],
    "fasttext-community": ["embedding"],
    "huggingface-hub": ["embedding"],
    "scikit-learn": ["embedding", "clustering"],
    "trafilatura": ["gateway"],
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
