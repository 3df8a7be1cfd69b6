"""`opsig_open` of C, which C++ and the command use too, and `opsig.load` agree on every file."""

import contextlib
import ctypes
import os
import random
import re
import sys
from pathlib import Path

from plugin import PATH, TestCase

import opsig
from checks import run, scratch
from opsig import _c, _registry

SMALL = Path(os.environ["OPSIG_FAULTY_PLUGIN"]).read_bytes()
LARGE = Path(PATH).read_bytes()
BLOCK = 4096

opener = ctypes.CDLL(os.environ["OPSIG_OPENER"])
opener.test_check.restype = opener.test_open.restype = ctypes.c_char_p
opener.test_library_size.restype = ctypes.c_size_t
opener.test_plugin_of.restype = ctypes.POINTER(_c.Plugin)

# The two word their sentences differently. The first of these that one holds is its cause.
CAUSES = [
    "No such file",
    "a directory",
    "not a regular file",
    "empty",
    "-shared",
    "not a shared object",
    "another kind of",
    "wrong size",
    "no dynamic segment",
    "section headers",
    "zeros in place",
    "truncated",
    "modified in place",
    "opsig_get_plugin",
]


def cause_of(message):
    return next(cause for cause in CAUSES if cause in message) if message else ""


def zeroed(content, start, end):
    return content[:start] + bytes(len(content[start:end])) + content[end:]


def changed(content, at, replacement):
    return content[:at] + replacement + content[at + len(replacement) :]


def without_section_headers(content):
    return zeroed(zeroed(content, 40, 48), 58, 64)


def place_of(section, path):
    """As binutils reads it."""
    row = re.search(rf"\] {re.escape(section)} +\S+ +\w+ (\w+) (\w+)", run(["readelf", "--sections", "--wide", path]))
    return int(row[1], 16), int(row[1], 16) + int(row[2], 16)


class Library:
    """A plugin that C has opened, or the reason why it has not."""

    def __init__(self, path):
        self.memory = ctypes.create_string_buffer(opener.test_library_size())
        self.error = (opener.test_open(os.fsencode(path), self.memory) or b"").decode()

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        opener.test_close(self.memory)


class OpenerTest(TestCase):
    def setUp(self):
        self.folder = self.enterContext(scratch())

    def build(self, content, name="plugin.so"):
        """Replaces the file, as a linker does."""
        (self.folder / name).unlink(missing_ok=True)
        (self.folder / name).write_bytes(content)
        return self.folder / name

    def refusal(self, path):
        with Library(path) as library, self.assertRaises(opsig.LoadError) as caught:
            opsig.load(path)
        cause = cause_of(library.error)
        self.assertEqual(cause, cause_of(str(caught.exception).replace(str(path), "")), library.error)
        return cause


class DamagedFiles(OpenerTest):
    def verdict(self, content):
        """What both say of a file before they load it. It may be damaged in a way that neither can see."""
        path = self.build(content)
        in_c = cause_of((opener.test_check(os.fsencode(path)) or b"").decode())
        try:
            _registry._checked_status(str(path))
            in_python = ""
        except opsig.LoadError as error:
            in_python = cause_of(str(error).replace(str(path), ""))
        # C leaves the search for the entry point to the loader.
        self.assertEqual(in_c, in_python.replace("opsig_get_plugin", ""))
        return in_c

    def test_no_file(self):
        os.mkfifo(self.folder / "pipe")
        self.assertEqual(self.refusal(self.folder / "missing.so"), "No such file")
        self.assertEqual(self.refusal(self.folder), "a directory")
        self.assertEqual(self.refusal(self.folder / "pipe"), "not a regular file")

    def test_another_kind_of_file(self):
        for content, cause in [
            (b"", "empty"),
            (bytes(len(SMALL)), "not a shared object"),
            (b"int main() {}\n" * 20, "not a shared object"),
            (changed(SMALL, 4, bytes([SMALL[4] ^ 3])), "another kind of"),
            (changed(SMALL, 5, bytes([SMALL[5] ^ 3])), "another kind of"),
            (changed(SMALL, 18, b"\xf0\xf0"), "another kind of"),
            (changed(SMALL, 16, b"\1\0"), "-shared"),
            (changed(SMALL, 54, b"\1\0"), "wrong size"),
            (changed(SMALL, 58, b"\1\0"), "wrong size"),
            (zeroed(SMALL, 64, 1024), "no dynamic segment"),
            (SMALL.replace(b"opsig_get_plugin", b"other_get_plugin"), "opsig_get_plugin"),
        ]:
            self.assertEqual(self.refusal(self.build(content)), cause)

    def test_truncated(self):
        for size in [*range(1, 70), *range(70, len(SMALL), 97), len(SMALL) - 1]:
            self.assertEqual(self.refusal(self.build(SMALL[:size])), "truncated", size)

    def test_zeroed_tails(self):
        for content in (SMALL, LARGE):
            for start in range(20, len(content) - 64, len(content) // 23):
                self.assertTrue(self.refusal(self.build(zeroed(content, start, len(content)))), start)

    def test_without_section_headers(self):
        bare = without_section_headers(SMALL)
        self.assertEqual(self.verdict(bare), "")
        dynamic, _ = place_of(".dynamic", self.build(SMALL))
        for size in range(1024, dynamic, 499):
            self.assertEqual(self.refusal(self.build(bare[:size])), "truncated", size)
            self.assertEqual(self.refusal(self.build(zeroed(bare, size, len(bare)))), "zeros in place", size)

    def test_zeroed_code_and_tables(self):
        for section in [".dynsym", ".dynstr", ".rela.dyn", ".rela.plt", ".plt", ".text", ".eh_frame_hdr", ".dynamic"]:
            start, end = place_of(section, PATH)
            self.assertEqual(self.refusal(self.build(zeroed(LARGE, start, end))), "zeros in place", section)

    def test_one_lost_block_of_code(self):
        start, end = place_of(".text", PATH)
        blocks = range(start // BLOCK, (end - 256) // BLOCK + 1)
        for block in [blocks[0], *random.Random(1).sample(blocks, 10), blocks[-1]]:
            content = zeroed(LARGE, block * BLOCK, (block + 1) * BLOCK)
            self.assertEqual(self.refusal(self.build(content)), "zeros in place", block)

    def test_zeros_in_data_are_no_damage(self):
        self.assertEqual(self.verdict(zeroed(LARGE, *place_of(".rodata", PATH))), "")

    def test_nor_is_a_search_path_that_an_installer_shortened(self):
        _, end = place_of(".dynstr", PATH)
        self.assertEqual(self.verdict(zeroed(LARGE, end - 600, end)), "")

    def test_random_damage(self):
        generator = random.Random(2)
        headers = [*range(64 + 9 * 56), *range(len(SMALL) - 29 * 64, len(SMALL))]
        verdicts = set()
        for _ in range(600):
            start = generator.randrange(len(SMALL))
            verdicts.add(self.verdict(zeroed(SMALL, start, start + 2 ** generator.randrange(14))))
            verdicts.add(self.verdict(changed(SMALL, generator.choice(headers), generator.randbytes(2))))
        self.assertLessEqual({"", "truncated", "zeros in place", "section headers"}, verdicts)


class ChangedFiles(OpenerTest):
    """The plugins are copies of one, so their addresses tell them apart."""

    def address_in_c(self, path):
        library = self.enterContext(Library(path))
        self.assertEqual(library.error, "")
        return ctypes.addressof(opener.test_plugin_of(library.memory)[0])

    def address(self, path):
        in_c = self.address_in_c(path)
        self.assertEqual(in_c, ctypes.addressof(opsig.load(path)._plugin._table))
        return in_c

    def test_a_relative_path_in_another_folder(self):
        addresses = []
        for name in ["a", "b"]:
            (self.folder / name / "lib").mkdir(parents=True)
            self.build(LARGE, f"{name}/lib/plugin.so")
        for name in ["a", "b", "a", "b"]:
            with contextlib.chdir(self.folder / name):
                addresses.append(self.address("lib/plugin.so"))
            with contextlib.chdir(self.folder / name / "lib"):
                self.assertEqual(self.address("plugin.so"), addresses[-1])
        self.assertNotEqual(addresses[0], addresses[1])
        self.assertEqual(addresses[:2], addresses[2:])

    def test_rebuilt_again_and_again(self):
        addresses = {self.address(self.build(LARGE)) for _ in range(4)}
        self.assertEqual(len(addresses), 4)

    def test_a_link_that_now_points_elsewhere(self):
        link, addresses = self.folder / "link.so", set()
        for name in ["1.so", "2.so"]:
            link.unlink(missing_ok=True)
            link.symlink_to(self.build(LARGE, name))
            addresses.add(self.address(link))
        self.assertEqual(len(addresses), 2)

    def test_rebuilt_after_someone_else_loaded_it(self):
        old = ctypes.CDLL(str(self.build(LARGE)))
        old.opsig_get_plugin.restype = ctypes.c_void_p
        self.assertNotEqual(self.address(self.build(LARGE)), old.opsig_get_plugin())

    def test_modified_in_place_while_it_is_open(self):
        path = self.build(LARGE)
        self.address(path)
        with path.open("ab") as file:
            file.write(b"more")
        self.assertEqual(self.refusal(path), "modified in place")

    def test_modified_in_place_after_it_was_unloaded(self):
        path = self.build(SMALL)
        with Library(path) as library:
            self.assertIn("incomplete", library.error)
        path.write_bytes(LARGE)
        ctypes.CDLL(str(path))
        self.address(path)

    def test_overwritten_while_the_loader_keeps_it(self):
        """`cp` does this. It breaks the loaded copy, so it needs a process of its own, which skips the finalisers."""
        program = f"""if True:
            import ctypes, os, shutil
            from test_openers import Library
            path = {str(self.build(LARGE))!r}
            ctypes.CDLL(path, os.RTLD_NODELETE)
            with Library(path) as library:
                assert not library.error
            shutil.copyfile({os.environ["OPSIG_FAULTY_PLUGIN"]!r}, path)
            print(Library(path).error, flush=True)
            os._exit(0)"""
        folders = os.pathsep.join(os.path.abspath(folder) for folder in sys.path)
        self.assertIn(
            "modified in place", run([sys.executable, "-c", program], env={**os.environ, "PYTHONPATH": folders})
        )
