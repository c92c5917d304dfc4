from io import BytesIO
from random import Random

from PIL import Image
from playwright.sync_api import expect

from lampline import meander

DROP = """bytes => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "photo.png", { type: "image/png" }));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def png(image):
    image.save(file := BytesIO(), "PNG", compress_level=1)
    return file.getvalue()


def setter(visit):
    visitor = visit(meander.Puzzle.blank(4, 4))
    visitor.press("Edit")
    return visitor, visitor.page.locator("#photo-note")


def test_a_dropped_photograph_becomes_the_plot_that_the_library_makes(visit):
    (visitor, note), photo = setter(visit), png(Image.radial_gradient("L").resize((60, 20)))
    visitor.page.evaluate(DROP, list(b"no picture"))
    expect(note).to_contain_text("damaged", timeout=30_000)
    expect(visitor.button("Download SVG")).to_be_disabled()
    visitor.page.evaluate(DROP, list(photo))
    visitor.field("Cells a side").select_option("100")
    visitor.field("Visit every cell").check()
    expect(note).to_contain_text("100\u00d733 cells", timeout=30_000)
    assert (
        visitor.download("Download SVG").decode()
        == meander.draw(photo=photo, size=100, every_cell=True).svg()
    )
    visitor.field("Pen, mm").fill("3")
    visitor.keys("Enter")
    expect(note).to_contain_text("merges lines", timeout=30_000)


def test_a_photograph_too_large_to_send_is_scaled_down(visit):
    (visitor, note), noise = (
        setter(visit),
        Image.frombytes("RGB", (6000, 400), Random(1).randbytes(7_200_000)),
    )
    visitor.page.set_input_files(
        "#photo-file", {"name": "a.png", "mimeType": "image/png", "buffer": png(noise)}
    )
    expect(note).to_contain_text("300\u00d720 cells", timeout=30_000)


def test_a_photograph_that_is_dropped_on_a_game_of_meander_is_drawn(visit):
    visitor = visit(meander.Puzzle.blank(4, 4))
    visitor.page.evaluate(DROP, list(png(Image.radial_gradient("L").resize((60, 20)))))
    expect(visitor.page.locator("#photo-dialog")).to_be_visible()
    expect(visitor.notices).not_to_contain_text("Light Up")
