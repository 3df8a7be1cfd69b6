"""Files that are no good plugins. Each gets a message with its cause; a crash would end the whole run."""

import _ctypes
import contextlib
import os
from pathlib import Path
from types import ModuleType
from unittest import mock

from plugin import PATH, TestCase, registry

import opsig
from checks import run, scratch
from toolchain import COMPILE_C

SMALL = Path(os.environ["OPSIG_FAULTY_PLUGIN"]).read_bytes()


class Files(TestCase):
    def setUp(self):
        self.folder = self.enterContext(scratch())

    def write(self, content, name="plugin.so"):
        (self.folder / name).unlink(missing_ok=True)
        (self.folder / name).write_bytes(content)
        return self.folder / name

    def refused(self, path, cause, code="bad_plugin"):
        with self.fails(code, repr(str(path)), cause, kind=opsig.LoadError):
            opsig.load(path)

    def test_no_file(self):
        os.mkfifo(self.folder / "pipe")
        self.refused(self.folder / "missing.so", "No such file", "bad_file")
        self.refused(self.folder, "it is a directory", "bad_file")
        self.refused(self.folder / "pipe", "not a regular file", "bad_file")
        self.refused("a\0b", "embedded null", "bad_file")

    def test_no_shared_object(self):
        self.refused(self.write(b""), "empty")
        self.refused(self.write(b'{"ops": []}'), 'not a shared object: it starts with b\'{"ops"')
        self.refused(self.write(SMALL[:16] + b"\1\0" + SMALL[18:]), "link it with -shared")
        self.refused(self.write(SMALL[:18] + b"\xf0\xf0" + SMALL[20:]), "another kind of processor")

    def test_truncated_anywhere(self):
        for size in [*range(1, 70), *range(70, len(SMALL), 97), len(SMALL) - 1]:
            self.refused(self.write(SMALL[:size]), f"truncated: it has {size} bytes")

    def test_a_copy_that_ends_in_zeros(self):
        for size in range(64, len(SMALL) - 64, 499):
            self.refused(self.write(SMALL[:size].ljust(len(SMALL), b"\0")), "truncated")

    def test_a_library_that_is_no_plugin(self):
        self.refused(self.write(SMALL.replace(b"opsig_get_plugin", b"other_get_plugin")), "OPSIG_EXPORT")
        if hasattr(_ctypes, "__file__"):
            self.refused(_ctypes.__file__, "not an opsig plugin")

    def test_what_only_the_loader_can_tell(self):
        for name, source, cause in [
            ("mentions.so", 'const char* name = "opsig_get_plugin";', "does not export opsig_get_plugin"),
            ("needs.so", "void absent(void); void opsig_get_plugin(void) { absent(); }", "undefined symbol: absent"),
        ]:
            run([*COMPILE_C, "-shared", "-fPIC", "-xc", "-", "-o", self.folder / name], input=source + "\n")
            self.refused(self.folder / name, cause)

    def test_faults_in_the_table_and_the_view(self):
        for fault, cause in {
            "future": "ABI version 2, and this package reads version 1",
            "null_table": "its table of functions is null",
            "short_table": "struct_size of 8",
            "null_function": "lacks find",
            "null_answer": "its answer is null",
            "short_op": "struct_size of 16",
            "null_name": "an input has no name",
            "code_as_name": "no identifier",
            "unknown_kind": "unknown kind 7",
            "null_item": "an input is null",
            "null_array": "is null, with a count of 1",
            "never_room": "no room",
            "silent_failure": "the diagnostic of a failure is null",
        }.items():
            module = ModuleType("m")
            with self.subTest(fault), mock.patch.dict(os.environ, FAULT=fault):
                with self.fails("bad_plugin", f"{fault}.so", cause, kind=opsig.LoadError):
                    opsig.load(self.write(SMALL, f"{fault}.so")).init_api("t", module)
                self.assertNotIn("op", vars(module))

    def test_a_struct_may_have_grown(self):
        with mock.patch.dict(os.environ, FAULT="grown_op"):
            self.assertEqual(opsig.load(self.write(SMALL))["t.op"].signature.inputs[0].name, "x")

    def test_any_spelling_of_a_path_gives_the_same_registry(self):
        (self.folder / "é \udcff.so").symlink_to(os.path.abspath(PATH))
        with contextlib.chdir(self.folder):
            self.assertIs(opsig.load("é \udcff.so"), registry)

    def test_a_rebuilt_plugin_is_loaded_anew(self):
        old = opsig.load(self.write(SMALL))
        new = opsig.load(self.write(Path(PATH).read_bytes()))
        self.assertEqual((len(old), len(new)), (1, len(registry)))

    def test_one_that_was_changed_in_place_is_refused(self):
        path = self.write(SMALL)
        opsig.load(path)
        with path.open("ab") as file:
            file.write(b"more")
        self.refused(path, "modified in place")
