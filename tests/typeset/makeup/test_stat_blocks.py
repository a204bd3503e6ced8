from tests.support import build_handbook, filler, find


def monster(name, traits):
    actions = "".join(f"- [{name}{n}, {filler(3)}]\n" for n in range(traits))
    return f"```statblock\nname: {name}\nactions:\n{actions}```\n\n"


def test_a_stat_block_is_split_only_to_avoid_a_large_hole(project):
    tall = f"# A\n\n{monster('Hag', 16)}"
    short = f"# B\n\n{filler(30)}\n\n{monster('Imp', 3)}"
    pdf = build_handbook(project, tall, short)
    assert find(pdf, "Hag0").page == 0 < find(pdf, "Hag15").page
    assert find(pdf, "Imp0").page == find(pdf, "Imp2").page
