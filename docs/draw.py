"""Redraw docs/images from the code of the pages that show them: python docs/draw.py"""

import os
import re
import tempfile
from pathlib import Path

from PIL import Image

DOCS = Path(__file__).resolve().parent

for page in [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))]:
    text = page.read_text("utf-8")
    if names := re.findall(r"images/(\w+\.png)", text):
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            exec("\n".join(re.findall(r"```python\n(.*?)```", text, re.S)), {})
            for name in names:  # a palette makes the files a third as large
                Image.open(name).convert("RGB").quantize(128).save(DOCS / "images" / name)
            os.chdir(DOCS)
