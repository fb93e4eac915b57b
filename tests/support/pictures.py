"""Small pictures, made on the spot."""

from io import BytesIO

from PIL import Image


def picture_file(color="red", size=(40, 30), kind="PNG", mode="RGB", **options):
    Image.new(mode, size, color).save(file := BytesIO(), kind, **options)
    return file.getvalue()
