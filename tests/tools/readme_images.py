"""Draws the pictures in docs/images: `python -m tests.tools.readme_images`."""

from pathlib import Path

import boardrules as br
from boardrules import planetaire, rakieta
from tests.pictures.scenes import confronting

FOLDER = Path(__file__).parents[2] / "docs" / "images"
NAMES = ["Ola", "Jan", "Zosia", "Michał"]


def planetaire_image():
    state = planetaire.position(
        [
            "mars phobos deimos neptune triton nereid pluto borrelly wild-dactyl reverse",
            "venus uranus ariel io luna titan eros ida lose-moon",
        ],
        tables=[
            ["saturn titan rhea dione wild-phoebe", "ceres vesta halley"],
            ["earth luna", "jupiter: planet-x io europa ganymede callisto", "pallas encke"],
        ],
        discards="charon mercury lose-moon oberon uranus",
        tours=["mercury earth jupiter pluto", "venus mars neptune"],
        scores=[212, 187],
        turn=14,
    )
    return br.observe(state, 0).svg(NAMES)


def rakieta_image():
    sheets = [
        ["kot", "pies", "chomik", "rybka"],
        ["kotek", "papuga", "żółw", "piesek"],
        ["psy", "rybki", "królik", "świnka morska"],
        ["zolw", "koty", "krokodyl", "chomik"],
    ]
    same = [
        ["kot", "kotek", "koty"],
        ["pies", "piesek", "psy"],
        ["rybka", "rybki"],
        ["żółw", "zolw"],
    ]
    verdict = rakieta.Confront(same, ["krokodyl"])
    state = br.apply(confronting(sheets, "Zwierzęta domowe", "pl"), verdict)
    return br.observe(state, None).svg(NAMES)


IMAGES = {"planetaire.svg": planetaire_image, "rakieta.svg": rakieta_image}

if __name__ == "__main__":
    for name, draw in IMAGES.items():
        (FOLDER / name).write_text(draw() + "\n", encoding="utf-8", newline="\n")
