import re
from pathlib import Path

import pytest
from tests.settings.page import PAGE, rendered

from placestream.models import SHIPPED
from placestream.settings.load import every_setting

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), SHIPPED / "README.md"]
WEIGHTS = [path for path in SHIPPED.iterdir() if path.is_file() and path.suffix not in (".py", ".md")]


def test_the_settings_page_is_the_code_s():
    page = PAGE.read_text(encoding="utf-8")
    assert page == rendered(), "run: python -m tests.settings.page"
    assert [name for name in every_setting() if f"| `{name}` |" not in page] == []


def test_the_model_card_lists_every_shipped_file():
    card = (SHIPPED / "README.md").read_text(encoding="utf-8")
    assert [path.name for path in WEIGHTS if f"`{path.name}`" not in card] == []


def test_the_weights_total_at_most_40_mb():
    assert 0 < sum(path.stat().st_size for path in WEIGHTS) <= 40_000_000


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    broken = []
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{file}#{anchor}")
    assert broken == []
