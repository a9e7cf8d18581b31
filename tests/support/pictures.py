import io

from PIL import Image


def picture(kind="PNG", size=(40, 20), colour="navy", **options):
    Image.new("RGB", size, colour).save(out := io.BytesIO(), kind, **options)
    return out.getvalue()
