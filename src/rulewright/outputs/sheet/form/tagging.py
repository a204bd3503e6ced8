"""Puts a form's widgets in the structure tree, where screen readers and the Tab key find them."""

from __future__ import annotations

from collections.abc import Sequence

import pikepdf
from pikepdf import Array, Dictionary, Name


def tag_widgets(pdf: pikepdf.Pdf, widgets: Sequence[pikepdf.Object]) -> None:
    """Give each widget a Form element, in this order, after the printed text."""
    root = pdf.Root.StructTreeRoot
    document = root.K[0] if isinstance(root.K, Array) else root.K
    parents = pikepdf.NumberTree(root.ParentTree)
    key = max(parents.keys(), default=-1) + 1
    group = pdf.make_indirect(Dictionary(Type=Name.StructElem, S=Name.Div, P=document, K=Array()))
    document.K.append(group)
    for widget in widgets:
        element = pdf.make_indirect(
            Dictionary(
                Type=Name.StructElem,
                S=Name.Form,
                P=group,
                Pg=widget.P,
                Alt=widget.TU,
                K=Dictionary(Type=Name.OBJR, Obj=widget, Pg=widget.P),
            )
        )
        group.K.append(element)
        widget.StructParent, parents[key] = key, element
        key += 1
    root.ParentTreeNextKey = key
