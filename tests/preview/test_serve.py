import http.client
import signal
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support import filler, page_texts, write_handbook

PATIENCE = 90_000


def chapter(ending):
    return "# Title\n\n" + f"{filler(8)}\n\n" * 30 + ending


@contextmanager
def running(project, *words):
    command = [sys.executable, "-m", "rulewright", *words, "--jobs", "1"]
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, cwd=project.root, stdout=pipe, stderr=pipe, text=True
    ) as process:
        try:
            yield process
        finally:
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate()[1]


def next_round(process):
    """What was said up to the end of the next build."""
    return "".join(
        iter(
            lambda: process.stderr.readline() or pytest.fail("it ended"),
            "watching for changes; Ctrl+C stops\n",
        )
    )


def test_watch_rebuilds_after_an_edit_a_new_file_and_a_mended_fault(project):
    write_handbook(project, "# One\n\nFirst")
    pdf = project.root / "build/game/handbook.pdf"
    with running(project, "build", "--watch") as process:
        next_round(process)
        project.write("content/game/2.md", '# Two\n\n{{ value("bonus") }} more')
        assert "content/game/2.md:3:" in next_round(process)
        assert len(page_texts(pdf)) == 1
        project.write("tables/game/new.yaml", "options: {bonus: {default: 7}}")
        while "error" in next_round(process):
            pass
        assert "7 more" in page_texts(pdf)[1]


def test_the_preview_keeps_its_place_and_shows_errors_over_the_last_good_page(project, browser):
    write_handbook(project, chapter("Before"))
    with running(project, "serve", "--port", "0") as process:
        url = process.stdout.readline().strip()
        page, complaints = browser.new_page(), []
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(url)
        expect(page.get_by_text("Up to date")).to_be_visible(timeout=PATIENCE)
        page.evaluate("scrollTo({top: 900, behavior: 'instant'})")

        project.write("content/game/1.md", chapter("Afterwards").encode())
        expect(page.get_by_text("Afterwards")).to_be_attached(timeout=PATIENCE)
        expect(page.get_by_text("Up to date")).to_be_visible(timeout=PATIENCE)
        assert page.evaluate("scrollY") == pytest.approx(900, abs=2)

        project.write("content/game/1.md", chapter('<b>{{ tabel("x") }}</b>').encode())
        overlay = page.get_by_role("alert")
        expect(overlay).to_contain_text('63 | <b>{{ tabel("x") }}</b>', timeout=PATIENCE)
        expect(page.get_by_text("Afterwards")).to_be_attached()

        project.write("content/game/1.md", chapter("Mended").encode())
        expect(page.get_by_text("Up to date")).to_be_visible(timeout=PATIENCE)
        expect(overlay).to_be_hidden()
        page.get_by_label("Page to preview").select_option("game/handbook.pdf")
        pages = len(page_texts(project.root / "build/game/handbook.pdf"))
        expect(page.locator("img")).to_have_count(pages, timeout=PATIENCE)
        expect(page.get_by_alt_text("Page 1")).to_have_js_property(
            "naturalHeight", 1400, timeout=PATIENCE
        )
        assert complaints == []
        page.close()


def test_the_server_answers_only_its_own_name_and_only_with_build_output(project):
    write_handbook(project, "# T\n\nText")
    project.write("build/game/private.txt", "mine")
    with running(project, "serve", "--port", "0") as process:
        address = urlsplit(process.stdout.readline().strip())
        next_round(process)

        def status(path, host=address.netloc):
            connection = http.client.HTTPConnection(address.hostname, address.port)
            connection.request("GET", path, headers={"Host": host})
            return connection.getresponse().status

        assert address.hostname == "127.0.0.1"
        assert status("/game/handbook.pdf") == 200
        assert status("/game/handbook.pdf", f"localhost:{address.port}") == 200
        assert status("/game/handbook.pdf", f"rebound.example:{address.port}") == 403
        others = ["/../content/game/1.md", "/%2e%2e/content/game/1.md", "/.rulewright/written.json"]
        assert {status(path) for path in [*others, "/game/private.txt", "/game/"]} == {404}
        assert project.run("serve", "--port", address.port, "--jobs", "1").status == 2
