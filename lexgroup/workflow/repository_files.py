"""The files that a new project gets for git, GitHub Actions and text editors."""

import json
import re
from importlib import metadata
from string import Template
from urllib.parse import urlsplit

from lexgroup.store import layout
from lexgroup.store.trials import GOLD_NAMES, SAMPLE
from lexgroup.util.files import get_bundled_path

WORKFLOW = ".github/workflows/lexgroup.yml"

# Lines that are appended to these files if they already exist.
GIT_LINES = {
    ".gitignore": ("/build/", f"*{layout.RECOVERY_MARKER}*", ".*.tmp"),
    ".gitattributes": ("*.toml text eol=lf",),
}

_SCHEMA_DIRECTORY = ".lexgroup/schemas"
# The glob patterns to include and to exclude for each schema.
_SCHEMA_PATTERNS = {
    "config": ([layout.CONFIG], []),
    "pass": (
        [f"{layout.GROUPINGS}/**/*.toml"],
        [f"{layout.GROUPINGS}/**/{name}" for name in (layout.RULINGS, layout.FINAL)],
    ),
    "rulings": ([f"{layout.GROUPINGS}/**/{layout.RULINGS}"], []),
    "final": ([f"{layout.GROUPINGS}/*/{layout.FINAL}"], []),
    "mapping": ([f"{layout.MAPPINGS}/*.toml"], []),
    "sample": ([f"{layout.TRIALS}/*/*/{SAMPLE}.toml"], []),
    "tags": (
        [f"{layout.TRIALS}/*/*/*.toml"],
        [f"{layout.TRIALS}/*/*/{name}.toml" for name in (SAMPLE, *GOLD_NAMES)],
    ),
    "gold": ([f"{layout.TRIALS}/*/*/{name}.toml" for name in GOLD_NAMES], []),
    "comments": ([f"{layout.COMMENTS}/*/*.toml"], []),
}

_WORKFLOW_TEMPLATE = Template("""\
name: lexgroup

on:
  push:
    # The default branch only. Other branches are checked once, by their pull requests.
    branches: [main, master]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    env:
      # Where lexgroup is installed from, as git+https://HOST/PATH@COMMIT.
      LEXGROUP_URL: $${{ $url }}
      BASE: $${{ github.event.pull_request.base.sha || github.event.before }}
    steps:
      - uses: actions/checkout@v6
        with:
          # `--base` reads an earlier commit.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install lexgroup
        id: install
        run: |
          if [ -z "$$LEXGROUP_URL" ]; then
            echo "::error::Set the repository variable LEXGROUP_URL to the git URL of lexgroup."
            exit 1
          fi
          pip install "git+$${LEXGROUP_URL#git+}"
      - name: Compute the cache key from the resource pins and the lexgroup version
        id: pins
        shell: python
        run: |
          import hashlib, os, tomllib
          with open("lexgroup.toml", encoding="utf-8-sig") as settings:
              pins = sorted(tomllib.loads(settings.read()).get("resources", {}).items())
          digest = hashlib.sha256(repr((pins, os.environ["LEXGROUP_URL"])).encode()).hexdigest()
          with open(os.environ["GITHUB_OUTPUT"], "a") as output:
              print(f"key=lexgroup-{digest}", file=output)
      - uses: actions/cache/restore@v6
        id: cache
        with:
          path: ~/.local/share/lexgroup
          key: $${{ steps.pins.outputs.key }}
      - run: lexgroup data install
        if: steps.cache.outputs.cache-hit != 'true'
      - uses: actions/cache/save@v6
        if: steps.cache.outputs.cache-hit != 'true'
        with:
          path: ~/.local/share/lexgroup
          key: $${{ steps.pins.outputs.key }}
      - name: Validate
        id: validate
        # An invalid lexgroup.toml fails an earlier step, and gets its annotation from this one.
        if: $${{ !cancelled() && steps.install.outcome == 'success' }}
        run: |
          if git cat-file -e "$$BASE^{commit}" 2>/dev/null; then
            lexgroup validate --format github --base "$$BASE"
          else
            echo "::notice::Group ids are not compared: a first or forced push has no base commit."
            lexgroup validate --format github
          fi
      - name: Summarize the changes to the lexicon
        if: $${{ !cancelled() && steps.pins.outcome == 'success' }}
        run: |
          if git cat-file -e "$$BASE^{commit}" 2>/dev/null; then
            # The exit code is 1 if anything changed.
            lexgroup diff --base "$$BASE" > "$$RUNNER_TEMP/changes.md" || [ $$? -eq 1 ]
            # GitHub rejects a summary of more than 1 MiB.
            head -c 1000000 "$$RUNNER_TEMP/changes.md" >> "$$GITHUB_STEP_SUMMARY"
          fi
      - name: Check the formatting
        if: $${{ !cancelled() && steps.pins.outcome == 'success' }}
        run: lexgroup fmt --check
      - name: Compile
        id: compile
        if: $${{ !cancelled() && steps.validate.outcome == 'success' }}
        run: lexgroup compile --html
      - uses: actions/upload-artifact@v7
        if: $${{ !cancelled() && steps.compile.outcome == 'success' }}
        with:
          name: lexicon
          path: build
          if-no-files-found: error
""")


def build_repository_files() -> dict[str, bytes]:
    schemas = {f"{_SCHEMA_DIRECTORY}/{name}.schema.json": name for name in _SCHEMA_PATTERNS}
    rules = (
        f"[[rule]]\ninclude = {json.dumps(_SCHEMA_PATTERNS[name][0])}\n"
        f'exclude = {json.dumps(_SCHEMA_PATTERNS[name][1])}\nschema.path = "{path}"\n'
        for path, name in schemas.items()
    )
    header = "# Completion in editors that use Taplo, such as VS Code with Even Better TOML.\n"
    url = find_install_url()
    return {
        WORKFLOW: _WORKFLOW_TEMPLATE.substitute(
            url=f"vars.LEXGROUP_URL || '{url}'" if url else "vars.LEXGROUP_URL"
        ).encode(),
        ".taplo.toml": "\n".join([header, *rules]).encode(),
        **{
            path: (get_bundled_path("schemas") / path.rpartition("/")[2]).read_bytes()
            for path in schemas
        },
    }


def find_install_url() -> str:
    """Return the remote git URL and commit that pip recorded, without credentials, or ""."""
    try:
        record = json.loads(metadata.distribution("lexgroup").read_text("direct_url.json") or "{}")
        source, commit = urlsplit(record["url"]), record["vcs_info"]["commit_id"]
        # A runner has no key for ssh, and hosts serve the same path over https.
        port = f":{source.port}" if source.port and source.scheme == "https" else ""
    except (metadata.PackageNotFoundError, KeyError, ValueError):
        return ""
    url = f"git+https://{source.hostname}{port}{source.path}@{commit}"
    is_remote = source.scheme in ("https", "ssh") and re.search(r"\.[a-z]+$", source.hostname or "")
    return url if is_remote and re.fullmatch(r"[\w+:/.@~-]+", url) else ""
