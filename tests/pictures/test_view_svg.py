import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import boardrules as br
from boardrules import planetaire, rakieta
from tests.pictures.scenes import confronting, every_scene
from tests.tools.readme_images import FOLDER, IMAGES

SHAPES = {"svg", "title", "g", "rect", "circle", "ellipse", "path", "text"}


def texts(svg):
    return [element.text or "" for element in ElementTree.fromstring(svg).findall(".//{*}text")]


def assert_only_shapes(svg):
    for element in ElementTree.fromstring(svg.encode()).iter():
        assert element.tag.removeprefix("{http://www.w3.org/2000/svg}") in SHAPES
        assert not {"id", "class", "style", "href"} & set(element.attrib)


def test_every_picture_is_well_formed_and_self_contained():
    for view, names in every_scene():
        assert_only_shapes(view.svg(names))


@given(st.text(st.characters(exclude_categories=())))
def test_any_name_is_well_formed(name):
    for game in (planetaire, rakieta):
        assert_only_shapes(br.observe(game.new_game(2, seed=0), 0).svg([name, name]))


def test_markup_in_an_answer_shows_as_typed():
    state = confronting([["<b>x</b>", "&amp;", "", ""]] * 2, category='<i a="b">')
    assert {"<b>x</b>", "&amp;", '<i a="b">'} <= set(texts(br.observe(state, 0).svg()))


@pytest.mark.parametrize("card", planetaire.CARDS, ids=str)
def test_a_card_is_named_and_in_its_colour_for_its_holder_alone(card):
    state = planetaire.position([[card], []], phase="draw")
    own, other = (br.observe(state, seat).svg() for seat in (0, 1))

    def mentions(svg):
        return " ".join(texts(svg)).replace("- ", "-").count(card.name)

    assert mentions(own) > mentions(other)
    assert f'fill="{card.colour}"' in own
    assert f'fill="{card.colour}"' not in other


def test_matching_answers_share_a_letter():
    state = confronting([["cat", "dog", "cow", ""], ["dogs", "hen", "", "cats"]])
    proposed = texts(br.observe(state, None).svg())
    assert "|cat|rocketed|A|2|dog|match|+1|B|3|cow|no match|" in "|".join(proposed)
    assert "|dogs|match|+1|B|" in "|".join(proposed)
    assert "|cats|ROCKET hit|+2|A|" in "|".join(proposed)
    overruled = texts(br.observe(br.apply(state, rakieta.Confront()), None).svg())
    assert "A" not in overruled


@pytest.mark.parametrize("game", [planetaire, rakieta])
def test_a_view_shows_in_jupyter(game):
    view = br.observe(game.new_game(2, seed=0), 0)
    assert view._repr_svg_() == view.svg()


def test_playing_does_not_import_the_drawing():
    code = "import sys, boardrules.planetaire, boardrules.rakieta; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "boardrules.core.game" in modules
    assert "boardrules.core.drawing" not in modules


@pytest.mark.parametrize("name", IMAGES)
def test_the_manuals_pictures_are_current(name):
    is_current = (FOLDER / name).read_text(encoding="utf-8").strip() == IMAGES[name]()
    assert is_current, "Run python -m tests.tools.readme_images"


# For each text: its fill, the fill of the smallest shape behind it, and whether it stays inside
# that shape, inside its clip and clear of the texts before it.
MEASURE = """() => {
  const boxed = (selector) => [...document.querySelectorAll(selector)]
    .map((node) => ({node, box: node.getBoundingClientRect()}));
  const holds = (a, x, y) => a.left <= x && x <= a.right && a.top <= y && y <= a.bottom;
  const shapes = boxed('rect:not([fill=none]), circle:not([fill=none])');
  const texts = boxed('text').filter(({node}) => node.textContent).map(({node, box}) => {
    // From the baseline, since a tower of accents is clipped but still measured.
    const bottom = node.getScreenCTM().f + Number(node.getAttribute('y'));
    const top = bottom - 0.7 * node.getAttribute('font-size');
    return {node, box: {left: box.left, right: box.right, top, bottom}};
  });
  return texts.map(({node, box}, index) => {
    const x = (box.left + box.right) / 2, y = (box.top + box.bottom) / 2;
    const behind = shapes.findLast((shape) => holds(shape.box, x, y));
    const clip = node.closest('svg');
    const fits = holds(behind.box, box.left, y) && holds(behind.box, box.right, y)
      && node.getBBox().width <= clip.width.baseVal.value
      && !texts.slice(0, index).some((other) => holds(other.box, box.left, y)
        || holds(other.box, box.right, y) || holds(other.box, x, y));
    return [node.textContent, node.getAttribute('fill'), behind.node.getAttribute('fill'), fits];
  });
}"""


def contrast(*colours):
    """WCAG 2's ratio."""

    def luminance(colour):
        channels = (value / 255 for value in bytes.fromhex(colour[1:]))
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b

    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.browser
def test_in_a_browser_all_text_fits_and_can_be_read():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for view, names in every_scene():
            page.set_content(view.svg(names))
            measured = page.evaluate(MEASURE)
            assert measured
            assert [text for text, _, _, fits in measured if not fits] == []
            assert min(contrast(ink, paper) for _, ink, paper, _ in measured) >= 4.5
