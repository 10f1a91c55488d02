"""`python -m hayami.embedding.prepare [VECTORS]` fills the cache ahead of time, as an image build must."""

import sys

from hayami.embedding.classes import class_centres
from hayami.embedding.encoder_files import encoder_folder
from hayami.embedding.model import load_model
from hayami.settings import load_settings

if __name__ == "__main__":
    settings = load_settings()
    encoder_folder(settings.cache_dir, settings.encoder)
    class_centres(load_model(sys.argv[1] if sys.argv[1:] else settings.vectors), settings.cache_dir)
