"""Copies the accessibility tags of cards to the sheets that they are imposed on."""

from __future__ import annotations

import pikepdf
from pikepdf import Array, Dictionary, Name


class CardTags:
    """The sheets' structure tree. Each copy of a card gets its own tags, in the order added."""

    def __init__(self, source: pikepdf.Pdf, sheets: pikepdf.Pdf) -> None:
        self._pdf = sheets
        self._owners = pikepdf.NumberTree(source.Root.StructTreeRoot.ParentTree)
        self._tree = sheets.make_indirect(Dictionary(Type=Name.StructTreeRoot))
        self._document = self._tree.K = sheets.make_indirect(
            Dictionary(S=Name.Document, P=self._tree, K=[])
        )
        self._tree.ParentTree = sheets.make_indirect(Dictionary(Nums=[]))
        self._tree.ParentTreeNextKey = 0
        root = sheets.Root
        root.StructTreeRoot, root.MarkInfo = self._tree, Dictionary(Marked=True)
        root.Metadata = sheets.make_stream(
            source.Root.Metadata.read_bytes(), Type=Name.Metadata, Subtype=Name.XML
        )
        root.ViewerPreferences.DisplayDocTitle = True

    def add(self, card: pikepdf.Page, form: pikepdf.Object, side: pikepdf.Page) -> None:
        """Tag one copy of `card`, which the XObject `form` draws on the page `side`."""
        copies: dict[tuple[int, int], pikepdf.Object] = {}

        def copied(tag: pikepdf.Object) -> pikepdf.Object:
            if tag.S in (Name.Document, Name.Part):
                return self._document
            if tag.objgen not in copies:
                parent = copied(tag.P)
                # A Link tag needs its annotation, which imposition does not copy.
                role = Name.Span if Name.Link == tag.S else Name(str(tag.S))
                copies[tag.objgen] = self._pdf.make_indirect(Dictionary(S=role, P=parent, K=[]))
                if Name.Alt in tag:
                    copies[tag.objgen].Alt = str(tag.Alt)
                parent.K.append(copies[tag.objgen])
            return copies[tag.objgen]

        owners = []
        for number, tag in enumerate(self._owners[int(card.obj.StructParents)].as_list()):
            owners.append(copied(tag))
            owners[-1].K.append(Dictionary(Type=Name.MCR, Pg=side.obj, Stm=form, MCID=number))
        form.StructParents = key = int(self._tree.ParentTreeNextKey)
        self._tree.ParentTree.Nums.append(key)
        self._tree.ParentTree.Nums.append(self._pdf.make_indirect(Array(owners)))
        self._tree.ParentTreeNextKey = key + 1
