"""Paints the drafts that stand in for the built-in cities on a first start.

Run it from the checkout after changing their artwork: `python packaging/map_drafts.py`.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from app.ui.headless import start_without_display
from app.ui.map.picture import artwork_of
from app.ui.map.sheets import Framing, illustration
from app.ui.map.shelf import shipped_drafts

WIDTH = 1560

if __name__ == "__main__":
    start_without_display()
    for city, file in shipped_drafts():
        artwork = artwork_of(city)
        image = illustration(artwork, Framing(artwork.page, WIDTH / city.width, 1))
        assert image.save(str(file), quality=72)
