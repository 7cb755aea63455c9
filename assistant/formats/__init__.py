"""The files that Sobremesa reads and writes. `docs/formats.md` describes them."""
