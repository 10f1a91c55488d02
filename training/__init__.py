"""Makes the bundled word vectors and weights from public and invented text. See README.md here."""
