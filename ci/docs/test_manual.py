"""The quick checks: every command of the manual is accounted for, and every link is good."""

import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from checks import Check, read_checks, read_not_run
from links import REPOSITORY, broken
from manual import ROOT, commands, pages


class Manual(unittest.TestCase):
    maxDiff = None

    def test_every_command_has_a_check_or_a_reason(self) -> None:
        known = read_checks().keys() | read_not_run().keys()
        every = ((page, command) for page in pages() for command in commands(page))
        missing = [f"{page.name}: {command}" for page, command in every if command not in known]
        self.assertEqual(missing, [], "add these to ci/docs/checks.toml")

    def test_every_entry_is_for_a_command_of_the_manual(self) -> None:
        checked, not_run = read_checks().keys(), read_not_run()
        written = {command for page in pages() for command in commands(page)}
        self.assertEqual((checked | not_run.keys()) - written, set(), "remove these entries")
        self.assertEqual(checked & not_run.keys(), set(), "these are in both lists")
        self.assertTrue(all(not_run.values()), "give a reason")

    def test_a_command_left_to_a_stage_is_in_that_stage(self) -> None:
        script = (ROOT / "ci/test").read_text()
        stages = dict(re.findall(r"^(\w+)\(\) \{$(.*?)^\}", script, re.MULTILINE | re.DOTALL))
        for check in (check for runs in read_checks().values() for check in runs if check.stage):
            self.assertIn(f" {check.line()}\n", stages[check.stage])

    def test_every_link_leads_somewhere(self) -> None:
        git = ["git", "ls-files", "--cached", "--others", "--exclude-standard", "*.md"]
        names = subprocess.check_output(git, cwd=ROOT, text=True).splitlines()
        self.assertIn("README.md", names)
        self.assertEqual(broken([ROOT / name for name in names], ROOT), [])


class Checker(unittest.TestCase):
    """The checks themselves find what is wrong."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def page(self, text: str) -> Path:
        (self.folder / "page.md").write_text(text)
        return self.folder / "page.md"

    def test_commands_are_found_in_blocks_prose_and_tables(self) -> None:
        page = self.page(
            "```sh\n# a comment\nanything \\\n    --long   # why\n```\n"
            "`cargo\ndoc`, `ci/test`, `cargo`, `ci/api` and `play b E5`\n\n"
            "| A |\n|---|\n| `A=1 plyweight gtp` |\n\n```text\ncargo quoted\n```\n"
        )
        expected = ["anything --long", "cargo doc", "ci/test", "A=1 plyweight gtp"]
        self.assertEqual(commands(page), expected)

    def test_a_block_cannot_hide_behind_a_missing_language(self) -> None:
        for block in ("```\ncargo run\n```\n", "    cargo run\n", "```console\n$ ls\n```\n"):
            self.assertRaises(ValueError, commands, self.page(block))

    def test_missing_files_and_headings_are_found(self) -> None:
        main = f"{REPOSITORY}/blob/main"
        good = ["#the-c-api", "page.md#the-c-api-1", f"{main}/README.md", "https://example.com"]
        bad = ["#api", "gone.md", "..", f"{main}/gone.md", f"{main}/README.md#gone"]
        text = " ".join(f"[a]({link})" for link in good + bad)
        page = self.page(f"# The `C` API!\n# The C API\n{text} ![a](gone.png)")
        found = [fault.split(": ")[1] for fault in broken([page], self.folder)]
        self.assertEqual(found, [*bad, "gone.png"])

    def test_a_failure_or_a_wrong_result_fails(self) -> None:
        Check("cat", input="right", prints="right").run(self.folder)
        Check("test -t 0", terminal=True, then="true").run(self.folder)
        for check in (
            Check("echo right; false | cat", prints="right"),
            Check("echo wrong", prints="right"),
            Check("true", then="false"),
        ):
            self.assertRaises(AssertionError, check.run, self.folder)
        self.assertRaises(ValueError, Check, "true")
        self.assertRaises(ValueError, Check, "true", change={"absent": ""}, then="true")
