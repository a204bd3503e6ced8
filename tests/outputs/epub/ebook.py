"""Reads a finished EPUB as an e-reader would."""

import io
import posixpath
import subprocess
import zipfile
from xml.etree import ElementTree

from PIL import Image

from tests.support import QUICK_JAVA, require_program

EPUB_TYPE = "{http://www.idpf.org/2007/ops}type"


class Ebook:
    def __init__(self, path):
        self.path = path
        with zipfile.ZipFile(path) as archive:
            self.files = {n.removeprefix("EPUB/"): archive.read(n) for n in archive.namelist()}
        self.package = ElementTree.fromstring(self.files["package.opf"])
        hrefs = {item.get("id"): item.get("href") for item in self.package.findall(".//{*}item")}
        spine = [hrefs[each.get("idref")] for each in self.package.findall(".//{*}itemref")]
        self.pages = {name: ElementTree.fromstring(self.files[name]) for name in spine}

    def all(self, tag):
        return [each for page in self.pages.values() for each in page.findall(f".//{{*}}{tag}")]

    def meta(self, name):
        """The values of a Dublin Core element, or of a property."""
        found = self.package.find("{*}metadata")
        return [e.text for e in found if name in (e.tag.partition("}")[2], e.get("property"))]

    def target(self, href):
        file, _, id = href.partition("#")
        return next(each for each in self.pages[file].iter() if each.get("id") == id)

    def picture(self, path):
        return Image.open(io.BytesIO(self.files[path]))

    @property
    def pictures(self):
        return [self.picture(p) for p in self.files if posixpath.dirname(p) == "pictures"]

    @property
    def cover(self):
        return self.picture(self.package.find(".//*[@properties='cover-image']").get("href"))

    @property
    def text(self):
        return " ".join(text_of(page.find("{*}body")) for page in self.pages.values())

    def epubcheck(self):
        """Debian's `epubcheck` is a jar. Returns its report."""
        java, jar = require_program("java"), require_program("epubcheck")
        command = [java, *QUICK_JAVA, "-jar", jar, self.path]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        return done.stderr + done.stdout


def text_of(element):
    return " ".join("".join(element.itertext()).split())
