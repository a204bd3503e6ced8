"""Writes a book of made-up photographs, each of 12 megapixels and about 4 MB, as a phone's are."""

from PIL import Image

from tests.benchmarks.bestiary import SENTENCES

SIZE = (4000, 3000)


def write_photographs(folder, count=100):
    """One chapter, with a few lines between pictures."""
    folder.mkdir(parents=True, exist_ok=True)
    # Noise at three scales, so that a picture is still detailed once it has been reduced.
    layers = [
        Image.effect_noise((SIZE[0] // scale, SIZE[1] // scale), 50).resize(SIZE)
        for scale in (2, 12, 200)
    ]
    grey = Image.blend(Image.blend(layers[0], layers[1], 0.6), layers[2], 0.4)
    picture = Image.merge("RGB", [grey, grey.point(lambda level: 0.9 * level), layers[2]])
    blocks = ["# Photographs"]
    for number in range(count):
        picture.paste("black", (39 * number, 0, 39 * number + 30, 400))
        picture.save(folder / f"{number}.jpg", quality=95)
        blocks += [f"![Place {number}]({number}.jpg)", " ".join(SENTENCES)]
    (folder / "photographs.md").write_text("\n\n".join(blocks) + "\n")
