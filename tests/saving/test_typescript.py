"""Standard generators turn the schemas and FastAPI's page into TypeScript that fits our JSON."""

import json
import shutil
import subprocess

import pytest

import boardrules as br
from boardrules.core.documents import KINDS
from tests.saving.samples import MODES, varied
from tests.saving.service import TYPES, client, samples, sent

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


USING_THE_PAGE = """
import type { components, paths } from "./api";
type Json = { content: { "application/json": unknown } };
type Content<T> = T extends Json ? T["content"]["application/json"] : never;
type Request<P extends keyof paths> = Content<paths[P]["post"]["requestBody"]>;
type Reply<P extends keyof paths> = Content<paths[P]["post"]["responses"][200]>;

export const few: Request<"/planetaire_rules"> = { value: { teams: true } };
export const asteroids = (reply: Reply<"/planetaire_rules">): number => reply.value.asteroids;
export function planet(move: components["schemas"]["PlanetaireMove-Output"]): string | null {
  // @ts-expect-error
  move.planet;
  return move.type === "suite" ? move.planet : null;
}
// @ts-expect-error
export const misspelt: Request<"/planetaire_move"> = { value: { type: "lay", card: "marz" } };
"""


def test_openapi_typescript_gives_types_that_real_replies_fit(tmp_path):
    (tmp_path / "package.json").write_text("{}")
    (tmp_path / "openapi.json").write_bytes(client().get("/openapi.json").content)
    lines = [USING_THE_PAGE]
    for name in TYPES:
        replies = [client().post(f"/{name}", json=sent(value)).json() for value in samples(name)]
        for side in ("Request", "Reply"):
            lines.append(f'export const {name}{side}: {side}<"/{name}">[] = {json.dumps(replies)};')
    (tmp_path / "use.ts").write_text("\n".join(lines))

    run(tmp_path, "npm", "install", "--no-audit", "--no-fund", "openapi-typescript@7", TOOLS[1])
    run(tmp_path, "npx", "--no", "--", "openapi-typescript", "openapi.json", "-o", "api.ts")
    run(tmp_path, "npx", "--no", "--", "tsc", "--strict", "--noEmit", "--skipLibCheck", "use.ts")
