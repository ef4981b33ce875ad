"""The guard refuses each kind of break, and lets compatible changes pass."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from checkout import RUSTDOC_JSON
from commands import flags_in, keys
from rust_api import Api

BREAKS = [
    ("pub fn f() {}", "fn f() {}"),
    ("pub fn f(_: u8) {}", "pub fn f(_: u16) {}"),
    ("pub fn f() -> Vec<u8> { vec![] }", "pub fn f() -> Vec<i8> { vec![] }"),
    ("pub fn f<T>(_: T) {}", "pub fn f<T: Copy>(_: T) {}"),
    ("pub const fn f() {}", "pub fn f() {}"),
    ("pub fn f() {}", "#[doc(hidden)] pub fn f() {}"),
    ("pub struct S { pub a: u8 }", "pub struct S { pub a: u8, pub b: u8 }"),
    ("pub struct S { pub a: u8 }", "pub struct S { pub a: u8, b: u8 }"),
    ("pub struct S { pub a: u8 }", "#[non_exhaustive] pub struct S { pub a: u8 }"),
    ("pub struct S(pub u8, u8);", "pub struct S(pub Box<u8>, u8);"),
    ("pub struct S(u8);", "pub struct S(std::rc::Rc<u8>);"),
    ("#[derive(Clone)] pub struct S;", "pub struct S;"),
    ("pub struct S; impl S { pub fn f(&self) {} }", "pub struct S; impl S { pub fn f(&mut self) {} }"),
    ("pub enum E { A }", "pub enum E { A, B }"),
    ("pub enum E { A(u8) }", "pub enum E { A(i8) }"),
    ("pub trait T {}", "pub trait T { fn f(&self); }"),
    ("pub trait T {}", "pub trait T: Send {}"),
    ("pub type A = u8;", "pub type A = i8;"),
    ("pub mod m { pub struct S; } pub use m::S;", "pub mod m { pub struct S; }"),
]
COMPATIBLE = [
    ("pub fn f(a: u8) {}", "pub const fn f(b: u8) {} pub fn g() {}"),
    ("pub fn f<T: Copy>(_: T) {}", "pub fn f<T>(_: T) where T: Copy {}"),
    ("#[non_exhaustive] pub enum E { A }", "#[non_exhaustive] pub enum E { A, B }"),
    ("pub struct S { pub a: u8, b: u8 }", "pub struct S { pub a: u8, pub c: u8, d: u8 }"),
    ("pub trait T {}", "pub trait T { fn f(&self) {} }"),
    ("#[doc(hidden)] pub fn f() {}", ""),
    ("pub struct S; pub fn f(_: S) {}", "mod m { pub struct S; } pub use m::*; pub fn f(_: S) {}"),
    ("pub struct S; pub fn f(_: S) {}", "pub struct S; pub use S as A; pub fn f(_: S) {}"),
]
HELP = """Usage: tool convert [OPTIONS] --to <FORMAT> <FILE>...

Options:
      --to <FORMAT>
          [possible values: xml, json]

  -k, --knight <LETTER>
          Possible values:
          - s: As problemists write it

      --limit <NAME=VALUE>
            depth=256

      --check
          Write nothing
"""


def api(source, released_paths=()):
    with tempfile.TemporaryDirectory() as folder:
        call = ["rustdoc", "-", "--crate-name", "c", "--edition", "2024", "-o", folder]
        call += RUSTDOC_JSON["RUSTDOCFLAGS"].split()
        subprocess.run(call, input=source, text=True, env=os.environ | RUSTDOC_JSON, check=True)
        return Api([Path(folder, "c.json")], released_paths)


def broken(old, new):
    released = api(old)
    return released.promises() - api(new, released.public_paths()).promises()


class Guard(unittest.TestCase):
    def test_refuses_each_break(self):
        for old, new in BREAKS:
            with self.subTest(new):
                self.assertTrue(broken(old, new))

    def test_passes_compatible_changes(self):
        for old, new in COMPATIBLE:
            with self.subTest(new):
                self.assertEqual(broken(old, new), set())

    def test_reads_flags_and_their_values(self):
        expected = ["--to VALUE", "--to xml", "--to json", "--knight VALUE", "-k is --knight", "--knight s"]
        expected += ["--limit VALUE", "--limit depth", "--check", "needs just the flags ['--to']"]
        self.assertEqual(list(flags_in(HELP, "c")), [f"c {line}" for line in expected])

    def test_lists_keys_with_their_types(self):
        expected = ["$ can be dict", "$.a can be list", "$.a[] can be int", "$.a[] can be NoneType"]
        self.assertEqual(list(keys({"a": [1, None]}, "$")), expected)
