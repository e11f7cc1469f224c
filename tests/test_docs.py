import re
from pathlib import Path

from bot.client import COGS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md")]


def test_every_command_is_listed_with_its_options():
    page = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    for command in (each for cog in COGS for each in cog().walk_app_commands()):
        options = (f"**{each.display_name}**" if each.required else each.display_name for each in command.parameters)
        assert f"`/{command.qualified_name}` {', '.join(options)}".strip() in page


def test_every_link_between_pages_leads_somewhere():
    for page in PAGES:
        for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8")):
            text = (page.parent / path if path else page).read_text(encoding="utf-8")
            headings = {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in re.findall("#+ (.*)", text)}
            assert not anchor or anchor in headings, f"{page.name}: {path}#{anchor}"
