import pytest

from tests.document.desk import png


def box(kind, title, text="Swim."):
    return f'<aside class="box {kind}"><p class="box-title">{title}</p><p>{text}</p></aside>'


WARNING = box("warning", "Deep water")
JEKYLL = "---\nlayout: default\ntitle: A\nrope: 50 feet\n---\n"


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ('!!! warning "Deep water"\n\n    Swim.\n\nDry.', WARNING + "<p>Dry.</p>"),
        ('???+ warning "Deep water"\n\tSwim.', WARNING),
        (
            '!!! note "A"\n    !!! tip\n        Swim.',
            box("note", "A", "@").replace("<p>@</p>", box("tip", "Tip")),
        ),
        ('=== "Boat"\n\n    Swim.', box("sidebar", "Boat")),
        ("/// admonition | Deep water\n    type: warning\n\nSwim.\n///", WARNING),
        ("!!! Run\nNow.", "<p>!!! Run\nNow.</p>"),
        ("A {--bad--}{++good++} {~~cat~>dog~~}{>>why<<}.", "<p>A good dog.</p>"),
        (":::warning[Deep water]\nSwim.\n:::", WARNING),
        ('{{% notice warning "Deep water" %}}\nSwim.\n{{% /notice %}}', WARNING),
        ('{{< callout type="warning" title="Deep water" >}}Swim.{{< /callout >}}', WARNING),
        ("{{< columns >}}\na\n<--->\nb\n{{< /columns >}}", "<p>a</p><p>b</p>"),
        ('[Up]({{< relref "a.md" >}})', '<p><a href="#a">Up</a></p>'),
        (
            "Ebb\n: Out\nFlow\n:   In\n\n    Far",
            "<dl><dt>Ebb</dt><dd>Out</dd><dt>Flow</dt><dd><p>In</p><p>Far</p></dd></dl>",
        ),
        ("HP\n\n*[HP]: Hit points\n\n[TOC]", "<p>HP</p>"),
        (":game_die: at 1:100:3, :no_such:", "<p>🎲 at 1:100:3, :no_such:</p>"),
        ('<div markdown="1">\n*a*\n</div>', "<p><em>a</em></p>"),
        ("<pips>two</pips> <name>, <x-y>z</x-y>", "<p>two &lt;name&gt;, z</p>"),
        (
            '<details open markdown="block">\n  <summary>\n    Contents\n  </summary>\n'
            "  {: .text-delta }\n1. TOC\n{:toc}\n</details>\n\nx",
            "<p>x</p>",
        ),
        ("## Contents\n{: .no_toc }\n\n1. TOC\n{:toc}\n\nx", "<p>x</p>"),
    ],
)
def test_syntax(desk, typed, html):
    assert desk.html(typed) == html


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("{: .warning }\nSwim.", box("warning", "Warning")),
        ("{: .warning-title }\n> Deep water\n>\n> Swim.", WARNING),
        ('{% include warning.html title="Deep water" content="Swim." %}', WARNING),
        ("{% if page.rope %}a{% endif %}{% if page.oar %}b{% else %}c{% endif %}", "<p>ac</p>"),
        ("{% capture n %}*a*{% endcapture %}<div>{{ n | markdownify }}</div>", "<p><em>a</em></p>"),
        ("{% assign n = 3 %}\n{{ n }} of {{ page.rope }}", "<p>3 of 50\xa0feet</p>"),
        ("[a]({{ site.baseurl }}{% link a.md %})", '<p><a href="#a">a</a></p>'),
        ("[a]({{ '/a/' | relative_url }}){:target='x'}", '<p><a href="#a">a</a></p>'),
        ('{% for site in rows("weapons") %}{{ site.cost }} {% endfor %}', "<p>5 15</p>"),
    ],
)
def test_a_jekyll_page(desk, typed, html):
    desk.write("a.md", (JEKYLL + typed).encode())
    assert desk.render().clean().html == html


def test_kramdowns_tables(desk):
    desk.write(
        "a.md", JEKYLL + "| a | b |\n| c | d |\n\n| e | f |\n|--+--|\n| g | h |\n|===\n| i | j |"
    )
    html = desk.render().clean().html
    assert (html.count("<table>"), html.count("<td>"), html.count("<th ")) == (2, 8, 2)


@pytest.mark.parametrize(
    "typed",
    [
        "{::comment}\nHush\n\nHush\n{:/comment}",
        "{% comment %}Hush{% endcomment %}",
        "{/* Hush */}",
        "{{< comment >}}Hush{{< /comment >}}",
        "!!! gm\n    Hush\n\n    Hush",
        ":::gm[The plot]\nHush\n:::",
        "{{< hint gm >}}\nHush\n{{< /hint >}}",
    ],
)
def test_comments_and_hidden_boxes(desk, typed):
    assert desk.html(f"a\n\n{typed}\n\nb") == "<p>a</p><p>b</p>"


@pytest.mark.parametrize(
    "typed",
    [
        "{::comment}\nHush",
        "{/* Hush",
        "{% comment %}Hush",
        "{{< comment >}}Hush",
        "!!! gm\nHush",
        '!!! note gm "A"\n    Hush',
        "??? spoiler\n    Hush",
        '=== "GM only"\n    Hush',
        "!!! gm\n    ## Plot\nHush",
        "{{< twist >}}\nHush\n{{< /twist >}}",
        "<pips hidden>Hush</pips>",
        "Hush{: .gm}",
    ],
)
def test_a_mark_that_hides_nothing_is_an_error(desk, typed):
    rendered = desk.chapter(typed)
    assert rendered.report.errors and "Hush" not in rendered.html


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("{% for p in site.pages %}{{ p.title }}{% endfor %}", "Liquid `for`"),
        ("{{ site.data.eels }}", "site.data.eels"),
        ("{% include roller.html %}", "roller.html"),
        ("{{< youtube abc >}}", "youtube"),
        ("{{< mermaid >}}graph{{< /mermaid >}}", "diagram"),
        (":material-sword:{ .lg }", "material-sword"),
        ("import Eel from './eel';\n\n<Eel hp={7} />", "<Eel>"),
        ("{/* Later. */}{false && <p>Hush</p>}", "script"),
        ('<Spell name="Ice"></Spell>', "<Spell>"),
    ],
)
def test_what_cannot_print_is_named(desk, typed, named):
    rendered = desk.chapter(typed)
    assert named in rendered.only("warning").message and rendered.html == ""


def test_an_mkdocs_site(loose):
    rendered = loose(
        {
            "mkdocs.yml": """
                site_name: Tides
                extra: {verb: Kick}
                markdown_extensions:
                  - emoji: {index: !!python/name:material.twemoji }
                draft_docs: |
                  drafts/
                nav:
                  - Start: index.md
                  - Rules: [{Swimming: z.md}, b.md]
                """,
            "README.md": "# Repository",
            "parts/legal.md": "Free.",
            "docs/index.md": '# Welcome\n--8<-- "parts/legal.md"',
            "docs/b.md": "# Boats\nThe 2^nd^",
            "docs/z.md": "{{ verb }}.",
            "docs/a.md": "# Appendix",
            "docs/drafts/c.md": "# Hush",
        }
    ).clean()
    assert rendered.manuscript.title == "Tides"
    assert [(c.title, c.section) for c in rendered.manuscript.chapters] == [
        ("Welcome", ""),
        ("Swimming", "Rules"),
        ("Boats", "Rules"),
        ("Appendix", ""),
    ]
    assert rendered.html == "<p>Free.</p><p>Kick.</p><p>The 2<sup>nd</sup></p>"


def test_a_jekyll_site(loose):
    rendered = loose(
        {
            "_config.yml": "title: Tides\nexclude: [notes]\n"
            "collections: {rules: {output: true}, plots: {}}",
            "index.md": "---\nend: Done.\n---\n# {{ site.title }}\n"
            "{% include end.md %} [Swim](/tides/swim/)",
            "_includes/end.md": "{{ page.end }}",
            "_rules/b.md": "---\npermalink: /swim/\n---\n# Swimming\n![Eel](/tides/assets/eel.png)",
            "assets/eel.png": png(),
            "_site/assets/eel.png": png(),
            **dict.fromkeys(["README.md", "notes/a.md", "_plots/a.md", "_drafts/a.md"], "# Hush"),
        }
    ).clean()
    assert rendered.titles == ["Tides", "Swimming"]
    assert '<p>Done. <a href="#swimming">Swim</a></p>' in rendered.html


def test_a_docusaurus_site(loose):
    rendered = loose(
        {
            "docusaurus.config.ts": "const config = {title: 'Tides'};",
            "static/img/eel.png": png(),
            "blog/a.md": "# News",
            "docs/_end.mdx": "Done.",
            "docs/b/_category_.json": '{"label": "Seas", "position": 1}',
            "docs/b/01-swim.md": "# Swimming",
            "docs/a.mdx": """
                ---
                sidebar_position: 2
                ---
                import Tabs from '@theme/Tabs';
                import End from './_end.mdx';

                # Boats

                <Tabs groupId="boat">
                  <TabItem value="raft"
                           label="Raft" default>
                    [Swim](/docs/b/swim).
                  </TabItem>
                </Tabs>

                <img src={require('@site/static/img/eel.png').default} style={{width: '50%'}} />

                <End />
                """,
        }
    ).clean()
    assert [(c.title, c.section) for c in rendered.manuscript.chapters] == [
        ("Swimming", "Seas"),
        ("Boats", ""),
    ]
    assert rendered.html.startswith(box("sidebar", "Raft", '<a href="#swimming">Swim</a>.'))
    assert rendered.html.endswith('style="width: 50%"></figure><p>Done.</p>')


def test_a_hugo_site(loose):
    page = '+++\ntitle = "{}"\n{}\n+++\n{}'.format
    rendered = loose(
        {
            "hugo.toml": 'title = "Tides"\n[params]\nRope = 50',
            "static/eel.png": png(),
            "archetypes/default.md": "{{ .Name }}",
            "content/a.md": page(
                "Boats", "weight = 2\npublishDate = 2020-01-01", '{{< param "rope" >}}'
            ),
            "content/b.md": page(
                "Eels",
                "weight = 1\nexpiryDate = 2999-01-01",
                '{{< figure src="/eel.png" caption="An eel" >}}',
            ),
            "content/c.md": page("Hush", "gm = true", ""),
            "content/d/_index.md": page("Hush", "[cascade]\ndraft = true", ""),
            "content/f.md": "---\nbuild:\n  render: never\n---\n# Hush",
            "content/h.md": page("Hush", "expiryDate = 2020-01-01T09:00:00Z", ""),
            "content/i.md": "---\npublishDate: '2999-01-01'\n---\n# Hush",
            "content/g.md": '{\n"draft": true\n}\n# Hush',
            "content/d/e.md": page("Hush", "", ""),
        }
    )
    assert rendered.titles == ["Eels", "Boats"] and not rendered.report.errors
    assert rendered.html.endswith("<figcaption>An eel</figcaption></figure><p>50</p>")


@pytest.mark.parametrize(
    ("name", "settings", "folder"),
    [
        ("mkdocs.yml", "plugins: [search, {exclude: {glob: [plots/*]}}]", "docs"),
        ("docusaurus.config.js", "docs: {exclude: ['**/plots/**']}", "docs"),
        ("config/_default/hugo.toml", "ignoreFiles = ['content/plots/.*[.]md$']", "content"),
        ("_config.yml", "defaults: [{scope: {path: plots}, values: {published: False}}]", "."),
        ("_config.toml", "defaults = [{scope.path = 'plots', values.published = false}]", "."),
        ("mkdocs.yml", "plugins: {exclude: {regex: ['.+ts/[b-d]']}}", "docs"),
        ("mkdocs.yml", "exclude_docs: '**/plots/**/b.md'", "docs"),
        ("hugo.toml", r"ignoreFiles = ['(plots|maps)/\w+\.md$']", "content"),
        ("hugo.toml", "ignorefiles = ['(?i)PLOTS$']", "content"),
        ("hugo.toml", "ignoreFiles = ['^/home/ada/game/content/plots/b.md$']", "content"),
        ("hugo.toml", "cascade = [{draft = true, target.path = '/plots/**'}]", "content"),
        ("hugo.yaml", "cascade: {build: {render: never}, _target: {path: '{/x,/*/b}'}}", "content"),
        ("hugo.yaml", "module: {mounts: [{source: content, excludeFiles: plots/*}]}", "content"),
    ],
)
def test_what_a_site_excludes_stays_out(loose, name, settings, folder):
    files = {name: settings, f"{folder}/a.md": "# Seas", f"{folder}/plots/b.md": "# Hush"}
    assert loose(files).clean().titles == ["Seas"]


def test_mkdocs_inherits_what_to_exclude(loose):
    files = {
        "mkdocs.yml": "INHERIT: shared/base.yml\nplugins: {search: {}}",
        "shared/base.yml": "exclude_docs: a/**/b.md\nplugins: {exclude: {glob: c.md}}",
        "docs/a/b.md": "# Hush",
        "docs/a/web.md": "# Seas",
        "docs/c.md": "# Hush",
    }
    rendered = loose(files).clean()
    assert "Seas" in rendered.titles and "Hush" not in rendered.html


def test_a_rule_that_would_backtrack_for_ever_is_followed(loose):
    files = {"hugo.toml": "ignoreFiles = ['(a+)+b']", f"content/{'a' * 80}.md": "# Seas"}
    assert loose(files).clean().titles == ["Seas"]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("plugins: [exclude: {regex: '(?!open)'}]", "cannot be used"),
        ("INHERIT: mkdocs.yml", "circle"),
        ("{docs_dir: pages, exclude_docs: a.md}", "not a folder"),
    ],
)
def test_settings_that_cannot_be_followed_stop_the_build(project, settings, cause):
    project.write("site/mkdocs.yml", settings)
    project.write("site/docs/a.md", "# Hush")
    outcome = project.run("check", "site")
    assert outcome.status == 1 and cause in outcome.err


@pytest.mark.parametrize("scope", ["{path: ''}", "{path: '', type: pages}"])
def test_a_jekyll_site_may_publish_only_what_asks(loose, scope):
    shown = "{scope: {path: open}, values: {published: true}}"
    files = {
        "_config.yml": f"defaults: [{shown}, {{scope: {scope}, values: {{published: false}}}}]",
        "a.md": "---\npublished: true\n---\n# Seas",
        "b.md": "# Hush",
        "open/c.md": "# Eels",
    }
    assert loose(files).clean().titles == ["Seas", "Eels"]
