//! The stack that a choice needs does not depend on how many alternatives it has.
//!
//! This package is built with debug information, which gives every binding its own room.

use std::fmt::{self, Debug, Write as _};
use std::hash::{Hash, Hasher};
use std::io;

use serde::Serialize;
use serde::de::DeserializeOwned;
use xsdkit_runtime::__private::{Content, Document, Visitor};

use crate::code::{wide20, wide500};

fn nested(depth: usize, leaf: &str) -> String {
    format!("<r>{}<{leaf}><f0>x</f0></{leaf}>{}</r>", "<inner>".repeat(depth), "</inner>".repeat(depth))
}

/// Notes how far from its own place on the stack it is called.
#[derive(Default)]
struct Probe {
    furthest: usize,
    input: io::Cursor<String>,
}

impl Probe {
    fn note(&mut self) {
        let marker = 0u8;
        let distance = std::ptr::from_ref(&marker).addr().abs_diff(std::ptr::from_ref(self).addr());
        self.furthest = self.furthest.max(distance);
    }
}

impl fmt::Write for Probe {
    fn write_str(&mut self, _: &str) -> fmt::Result {
        self.note();
        Ok(())
    }
}

impl io::Write for Probe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.note();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl io::Read for Probe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.note();
        self.input.read(buffer)
    }
}

impl Hasher for Probe {
    fn write(&mut self, _: &[u8]) {
        self.note();
    }

    fn finish(&self) -> u64 {
        0
    }
}

impl<'a> Visitor<'a> for Probe {
    fn element(&mut self, _: &'a str, _: &'a str, content: &'a dyn Content) {
        self.note();
        content.visit(self);
    }
}

/// The bytes of stack for each operation on a value of 20 levels.
fn stack_needs<T: Document + Debug + Hash + Serialize + DeserializeOwned>() -> [(&'static str, usize); 5] {
    let value = T::read_text(&nested(20, "e0")).unwrap();
    let need = |operation: &dyn Fn(&mut Probe)| {
        let input = io::Cursor::new(serde_json::to_string(&value).unwrap());
        let mut probe = Probe { furthest: 0, input };
        operation(&mut probe);
        probe.furthest
    };
    [
        ("visit", need(&|probe| value.visit(probe))),
        ("Debug", need(&|probe| write!(probe, "{value:?}").unwrap())),
        ("Hash", need(&|probe| value.hash(probe))),
        ("Serialize", need(&|probe| serde_json::to_writer(probe, &value).unwrap())),
        ("Deserialize", need(&|probe| drop(serde_json::from_reader::<_, T>(probe).unwrap()))),
    ]
}

#[test]
fn writing_serde_and_the_standard_traits_need_as_much_for_500_alternatives_as_for_20() {
    for ((name, few), (_, many)) in
        stack_needs::<wide20::Table>().into_iter().zip(stack_needs::<wide500::Table>())
    {
        assert!(few > 0 && many <= few + few / 10, "{name}: {few} and {many} bytes");
    }
}

#[test]
fn reading_goes_as_deep_with_500_alternatives_as_with_20() {
    fn deepest<T: Document>() -> usize {
        (0..300).collect::<Vec<_>>().partition_point(|&depth| T::read_text(&nested(depth, "e0")).is_ok())
    }
    let (few, many) = (deepest::<wide20::Table>(), deepest::<wide500::Table>());
    assert!(few >= 100 && many >= few - few / 20, "{few} and {many} levels");
}

#[test]
fn a_wide_choice_fits_a_small_thread() {
    let run = || {
        let table = wide500::Table::from_xml(&nested(10, "e499")).unwrap();
        assert_eq!(wide500::Table::from_xml(&table.to_xml().unwrap()).unwrap(), table.clone());
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(run).unwrap().join().unwrap();
}
