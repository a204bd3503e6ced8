import pikepdf

from rulewright.outputs.screen.fit.stats import STATS_KEY, PanelStats


def read_panels(path):
    """One for each fitted page of a `screen.pdf` or `reference.pdf`. Panels of art have none."""
    with pikepdf.open(path) as pdf:
        marks = [page.obj[STATS_KEY] for page in pdf.pages if STATS_KEY in page.obj]
        return [PanelStats(*map(float, mark.as_list())) for mark in marks]
