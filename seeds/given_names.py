"""Write hamlog's list of common given names, from Faker's. Usage: python seeds/given_names.py"""

import textwrap
from importlib import import_module, metadata
from pathlib import Path

from hamlog.model.strings import name_key

# Faker's plain "en" is left out, since it has Price, Page and General.
LOCALES = "de_DE de_AT de_CH en_US en_GB en_IE en_NZ tr_TR fr_FR it_IT es_ES pl_PL nl_NL"
# On a scoresheet these are likelier words or places than people, so hamlog asks about them.
WORDS = """ale allen asia autumn bali baptist beat bergen canal coral darin diamond döner edit eimer else floor fügen
gala german harm india indie israel jena jet job kader kick lean line lot mar marine mart mentor meta mile
nazi paris pastor pier said sep server silvester sol solange sole summer tan tea theres ties toy urban us van"""
# A month and a number is no sure date where the month may be a name, so these must be known as names.
MONTHS = "may mai juni juli"
CREDIT = "Common given names, written by seeds/given_names.py from the person providers of Faker, under its licence:"

if __name__ == "__main__":
    providers = (import_module(f"faker.providers.person.{locale}").Provider for locale in LOCALES.split())
    names = {name_key(name) for provider in providers for name in provider.first_names}
    names = names.union(MONTHS.split()).difference(WORDS.split())
    single = sorted(name for name in names if " " not in name and not set(name.split("-")) < names - {name})
    lines = textwrap.wrap(" ".join(single), 120, break_on_hyphens=False)
    path = Path(__file__).parents[1] / "hamlog" / "club" / "given_names.txt"
    licence = next(file for file in metadata.files("faker") if file.name.startswith("LICENSE")).read_text()
    notice = textwrap.wrap(" ".join([CREDIT, *licence.split()]), 120, initial_indent="# ", subsequent_indent="# ")
    path.write_text("\n".join([*notice, *lines, ""]), encoding="utf-8", newline="\n")
