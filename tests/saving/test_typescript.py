"""A standard generator turns the schemas into TypeScript that accepts our documents."""

import json
import shutil
import subprocess

import pytest

import boardrules as br
from boardrules.core.documents import KINDS
from tests.saving.samples import MODES, varied

pytestmark = pytest.mark.typescript

TOOLS = ["json-schema-to-typescript@15", "typescript@5"]
# Each @ts-expect-error fails the build if the types let its line through.
NARROWING = """
import type { PlanetaireMoveDocument } from "./types/planetaire_move";
export function planet(move: PlanetaireMoveDocument["data"]): string | null {
  // @ts-expect-error
  move.planet;
  return move.type === "suite" ? move.planet : null;
}
// @ts-expect-error
export const misspelt: PlanetaireMoveDocument["data"] = { type: "lay", card: "marz" };
"""


def run(folder, program, *arguments):
    done = subprocess.run(
        [shutil.which(program), *arguments], cwd=folder, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_generated_types_compile_against_real_documents(tmp_path):
    (tmp_path / "schemas").mkdir()
    (tmp_path / "package.json").write_text("{}")
    lines = [NARROWING]
    for game in ("planetaire", "rakieta"):
        for kind in KINDS:
            schema = br.json_schema(game, kind)
            (tmp_path / "schemas" / f"{game}_{kind}.json").write_text(json.dumps(schema))
            modes = [mode for mode in MODES if MODES[mode][0].GAME.name == game]
            documents = [br.to_data(value) for mode in modes for value in varied(mode, kind)]
            type_ = f'import("./types/{game}_{kind}").{schema["title"]}'
            lines.append(f"export const {game}_{kind}: {type_}[] = {json.dumps(documents)};")
    (tmp_path / "use.ts").write_text("\n".join(lines))

    run(tmp_path, "npm", "install", "--no-audit", "--no-fund", *TOOLS)
    run(tmp_path, "npx", "--no", "--", "json2ts", "--input", "schemas", "--output", "types")
    run(tmp_path, "npx", "--no", "--", "tsc", "--strict", "--noEmit", "--skipLibCheck", "use.ts")
    assert "unknown" not in "".join(path.read_text() for path in (tmp_path / "types").iterdir())
