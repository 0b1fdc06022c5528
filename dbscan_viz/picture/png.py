"""Pixels as PNG."""

import io
import struct

import numpy as np
from isal import isal_zlib
from PIL import Image

from .brush import Pixels


def quick_png(pixels: Pixels) -> bytes:
    """Encode for speed. Pillow tries five filters on every row, which flat colors do not need."""
    height, width, _ = pixels.shape
    rows = np.zeros((height, 1 + 4 * width), dtype=np.uint8)  # Each row opens with filter type 0.
    rows[:, 1:] = pixels.reshape(height, -1)
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + isal_zlib.compress(rows.data.cast("B"), 1), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", isal_zlib.crc32(chunk)) for chunk in chunks
    )


def small_png(pixels: Pixels) -> bytes:
    """Encode for keeping."""
    Image.fromarray(pixels).convert("RGB").save(file := io.BytesIO(), "PNG")
    return file.getvalue()
