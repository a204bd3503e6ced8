"""Uses a built web sheet as a player does."""

import json


def open_sheet(context, folder):
    page = context.new_page()
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto((folder / "web/sheet.html").as_uri())
    return page


def field(page, name):
    return page.locator(f'.slot[name="{name}"]')


def press(page, button):
    page.get_by_role("button", name=button).click()


def load(page, content):
    """`content` is a file's bytes, or what to write in it as JSON."""
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    chooser = page.locator("input[type=file]")
    chooser.set_input_files({"name": "a.json", "mimeType": "application/json", "buffer": data})
    # The sheet empties the chooser once it has read the file.
    page.wait_for_function("() => !document.querySelector('input[type=file]').value")


def save(page):
    with page.expect_download() as download:
        press(page, "Save to a file")
    return json.loads(download.value.path().read_text("utf-8"))


def _values(page, selector):
    pairs = page.eval_on_selector_all(
        selector,
        """controls => controls.map(
            c => [c.name, c.type === "checkbox" ? (c.checked ? "Yes" : "") : c.value])""",
    )
    return dict(pairs)


def shown_values(page):
    return _values(page, ".slot[name]")


def typed_values(page):
    """What shows in the fields that a player has filled in."""
    found = _values(page, ".slot[name]:not([readonly], :disabled)")
    return {name: text for name, text in found.items() if text}
