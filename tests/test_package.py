import os
import re
import subprocess
import sys
import zipfile
from collections import Counter
from graphlib import TopologicalSorter

import grimp

from tests.support import REPOSITORY, page_texts


def test_the_wheel_builds_a_bundled_game_outside_the_checkout(tmp_path):
    command = [
        sys.executable,
        "-m",
        "hatchling",
        "build",
        "--target",
        "wheel",
        "--directory",
        tmp_path,
    ]
    subprocess.run(command, cwd=REPOSITORY, check=True, capture_output=True)
    [wheel] = tmp_path.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    script = (
        "import sys, rulewright.cli.main as cli\n"
        "assert 'site' in cli.__file__\n"
        "sys.exit(cli.main(['build', 'osbdp', '--only', 'sheet']))"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, check=True)
    assert "Strength" in page_texts(tmp_path / "build/osbdp/sheet.pdf")[0]


def test_no_game_is_named_in_the_program_or_its_templates():
    games = [folder.name for folder in (REPOSITORY / "content").iterdir()]
    naming = re.compile(rf"\b({'|'.join(games)})\b", re.IGNORECASE)
    suffixes = (".py", ".html", ".css", ".js", ".yaml", ".md")
    files = [
        p
        for top in ("src", "templates")
        for p in (REPOSITORY / top).rglob("*")
        if p.suffix in suffixes
    ]
    assert len(games) == 4
    assert [path for path in files if naming.search(path.read_text())] == []


def test_no_two_classes_have_one_name():
    sources = (path.read_text() for path in (REPOSITORY / "src").rglob("*.py"))
    names = Counter(name for text in sources for name in re.findall(r"(?m)^class ([A-Z]\w*)", text))
    assert [name for name, count in names.items() if count > 1] == []
    assert "Diagnostic" in names


def test_no_files_import_each_other_in_a_circle():
    graph = grimp.build_graph("rulewright", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())  # A circle raises, and is named.
    assert order.index("rulewright.diagnostics") < order.index("rulewright.cli.main")
