"""Every task of the project. `nox -l` lists them, and `nox` runs the tests and static checks."""

import shutil
import tarfile
from pathlib import Path

import nox

nox.needs_version = ">=2025.2.9"
nox.options.default_venv_backend = "uv|virtualenv"
nox.options.reuse_venv = "yes"
nox.options.sessions = ["lint", "layers", "types", "tests"]

ROOT = Path(__file__).parent.resolve()
PROJECT = nox.project.load_toml(ROOT / "pyproject.toml")
EXTRAS = f"[{','.join(PROJECT['project']['optional-dependencies'])}]"
PARALLEL = ("--numprocesses=auto", "--maxprocesses=4")


def groups(*names: str) -> tuple[str, ...]:
    return nox.project.dependency_groups(PROJECT, *names)


def run_tests(session: nox.Session, *options: str, also: tuple[str, ...] = ()) -> None:
    session.install("-e", f".{EXTRAS}", *groups("tests"), *also)
    session.run("pytest", *PARALLEL, *options, *session.posargs)


@nox.session
def tests(session: nox.Session) -> None:
    """Run the tests. Arguments after -- go to pytest."""
    run_tests(session)


@nox.session(python=nox.project.python_versions(PROJECT))
def pythons(session: nox.Session) -> None:
    """Run the tests on each supported Python."""
    run_tests(session)


@nox.session
def lowest(session: nox.Session) -> None:
    """Run the tests with the lowest version that we declare of each dependency and extra."""
    extras = PROJECT["project"]["optional-dependencies"].values()
    declared = [*PROJECT["project"]["dependencies"], *(each for extra in extras for each in extra)]
    run_tests(session, also=tuple({needs.replace(">=", "==") for needs in declared}))


@nox.session
def thorough(session: nox.Session) -> None:
    """Run the tests with many more Hypothesis examples, on fresh seeds."""
    run_tests(session, "--hypothesis-profile=thorough")


@nox.session
def browser(session: nox.Session) -> None:
    """Test the web example and the pictures in Chromium, from PATH or Playwright. Needs npm."""
    session.install("-e", ".", *groups("tests"))
    if not shutil.which("chromium"):
        session.run_install("playwright", "install", "chromium")
    session.run(
        "pytest", *PARALLEL, "tests/web", "tests/pictures", "-m", "browser", *session.posargs
    )


@nox.session
def typescript(session: nox.Session) -> None:
    """Compile TypeScript types generated from the schemas. Needs Node.js and npm."""
    session.install("-e", ".", *groups("tests"))
    session.run("pytest", "tests/saving", "-m", "typescript")


@nox.session
def lint(session: nox.Session) -> None:
    """Check style and formatting with ruff."""
    session.install(*groups("lint"))
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")


@nox.session
def layers(session: nox.Session) -> None:
    """Check with import-linter that imports point down."""
    session.install("-e", ".", *groups("lint"))
    session.run("lint-imports")


@nox.session
def types(session: nox.Session) -> None:
    """Run mypy --strict on the source and the examples."""
    session.install("-e", f".{EXTRAS}", *groups("tests"))
    session.run("mypy", "--strict")


@nox.session
def docs(session: nox.Session) -> None:
    """Build the manual into site/. A warning fails the build."""
    session.install("-e", ".", *groups("docs"))
    session.run("zensical", "build", "--strict", "--clean", "--config-file", ".mkdocs.yml")


@nox.session(reuse_venv=False)
def dist(session: nox.Session) -> None:
    """Build the source package and its wheel, and test them away from the checkout."""
    work = Path(session.create_tmp()).resolve()
    shutil.rmtree(work)
    session.install("build")
    session.run("python", "-m", "build", "--outdir", work)
    (wheel,), (source,) = work.glob("*.whl"), work.glob("*.tar.gz")
    with tarfile.open(source) as archive:
        archive.extractall(work, filter="data")
    session.chdir(work / source.name.removesuffix(".tar.gz"))

    session.install(str(wheel))
    session.run("python", "examples/quickstart.py", silent=True)
    session.install(f"{wheel}{EXTRAS}", *groups("tests"))
    folders = ["package", "planetaire", "rakieta", "saving", "words"]
    tests = session.posargs or [f"tests/{name}" for name in folders]
    session.run("pytest", "-q", *PARALLEL, *tests)


@nox.session
def bench(session: nox.Session) -> None:
    """Measure speed and memory against other libraries."""
    session.install("-e", f".{EXTRAS}", *groups("bench"))
    session.run("python", "-m", "tests.benchmarks.speed", *session.posargs)


@nox.session
def soak(session: nox.Session) -> None:
    """Play ten million steps over all modes, checking the invariants after each."""
    session.install("-e", ".[testing]")
    session.run("python", "-m", "tests.tools.soak", *(session.posargs or ["10000000"]))


@nox.session
def differential(session: nox.Session) -> None:
    """Play ten million steps on the kernel and on the pure rules, comparing them after each."""
    session.install("-e", ".[batch]")
    session.run("python", "-m", "tests.batch.differential", *(session.posargs or ["10000000"]))


@nox.session
def mutation(session: nox.Session) -> None:
    """Run mutation testing on both games' rules, scoring and views."""
    session.install("-e", ".", "pytest", "mutmut~=3.10")
    session.run("python", "tests/tools/mutation/run.py", *session.posargs)


@nox.session
def words(session: nox.Session) -> None:
    """Rebuild the judge's tables from their sources and lists."""
    session.install("-e", ".", "-r", "tests/tools/words/requirements.txt")
    session.run("python", "-m", "tests.tools.words.build_table", *session.posargs)


@nox.session
def tune(session: nox.Session) -> None:
    """Tune the weights of Planetaire's bots by self-play on the kernel."""
    session.install("-e", ".[batch]", *groups("tune"))
    session.run("python", "-m", "tests.tools.tune", *session.posargs)


@nox.session
def instinct(session: nox.Session) -> None:
    """Fit the expert bot's network to rollouts on the kernel."""
    session.install("-e", ".[batch]", *groups("tune"))
    session.run("python", "-m", "tests.tools.fit_instinct", *session.posargs)


@nox.session
def locales(session: nox.Session) -> None:
    """Bring the translations up to date and compile them. Name a language after -- to add it."""
    session.install("-e", ".", "babel>=2.16")
    session.run("python", "-m", "tests.tools.locales", *session.posargs)


@nox.session
def web(session: nox.Session) -> None:
    """Serve the browser game."""
    session.install("-e", ".", *groups("web"))
    session.run("python", "-m", "examples.web", *session.posargs)


@nox.session
def static(session: nox.Session) -> None:
    """Build the browser game as static files that need no server, in build/static. Needs npm."""
    session.install("-e", ".")
    session.run("python", "-m", "examples.web.build_static", *(session.posargs or ["build/static"]))
