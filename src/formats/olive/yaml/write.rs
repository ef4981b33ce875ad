//! Writes a document that YAML 1.1 and 1.2 read alike.

use std::fmt::Write;

use super::{Map, Node, Value, is_literal};

/// YAML allows a key without `?` 1024 characters, and an escape takes up to six.
const LONGEST_SIMPLE_KEY: usize = 160;
/// Deeper values go in brackets, or the text would grow with the square of the depth.
const DEEPEST_INDENT: usize = 24;

pub(in crate::formats::olive) fn write(document: &Map, out: &mut String) {
    out.push_str("---\n");
    write_entries(document, 0, out);
}

/// Starts where `out` ends, and indents the later lines.
fn write_entries(map: &Map, indent: usize, out: &mut String) {
    for (index, (key, node)) in map.0.iter().enumerate() {
        pad(if index == 0 { 0 } else { indent }, out);
        let long = key.len() > LONGEST_SIMPLE_KEY;
        out.push_str(if long { "? " } else { "" });
        write_inline(key, out);
        if long {
            out.push('\n');
            pad(indent, out);
        }
        out.push(':');
        write_value(node, indent + 2, false, out);
    }
}

/// Writes what follows a `:` or, if `in_list`, a `-`.
fn write_value(node: &Node, indent: usize, in_list: bool, out: &mut String) {
    let begin_block = |out: &mut String| {
        out.push(if in_list { ' ' } else { '\n' });
        pad(if in_list { 0 } else { indent }, out);
    };
    match &node.value {
        Value::Map(_) | Value::List(_) if indent > DEEPEST_INDENT => {
            out.push(' ');
            write_flow(node, out);
            out.push('\n');
        }
        Value::Map(map) if map.0.is_empty() => out.push_str(" {}\n"),
        Value::Map(map) => {
            begin_block(out);
            write_entries(map, indent, out);
        }
        Value::List(items) if items.iter().all(is_word) => {
            let words: Vec<_> = items.iter().filter_map(Node::as_str).collect();
            let _ = writeln!(out, " [{}]", words.join(", "));
        }
        Value::List(items) => {
            begin_block(out);
            for (index, item) in items.iter().enumerate() {
                pad(if index == 0 { 0 } else { indent }, out);
                out.push('-');
                write_value(item, indent + 2, true, out);
            }
        }
        Value::Literal(text) if is_literal(text) => {
            let _ = writeln!(out, "{}{text}", if text.is_empty() { "" } else { " " });
        }
        Value::Text(text) if fits_block(text) => write_block(text, indent, out),
        Value::Text(text) | Value::Literal(text) => {
            out.push(' ');
            write_inline(text, out);
            out.push('\n');
        }
    }
}

/// Writes a value on one line.
fn write_flow(node: &Node, out: &mut String) {
    match &node.value {
        Value::Map(map) => {
            out.push('{');
            for (index, (key, value)) in map.0.iter().enumerate() {
                out.push_str(if index == 0 { "? " } else { ", ? " });
                write_quoted(key, out);
                out.push_str(" : ");
                write_flow(value, out);
            }
            out.push('}');
        }
        Value::List(items) => {
            out.push('[');
            for (index, item) in items.iter().enumerate() {
                out.push_str(if index == 0 { "" } else { ", " });
                write_flow(item, out);
            }
            out.push(']');
        }
        Value::Literal(text) if text.is_empty() => out.push_str("!!null ''"),
        Value::Literal(text) if is_literal(text) => out.push_str(text),
        Value::Text(text) | Value::Literal(text) => write_quoted(text, out),
    }
}

fn pad(indent: usize, out: &mut String) {
    out.extend(std::iter::repeat_n(' ', indent));
}

/// Whether it can stand in a list in brackets, as pieces do.
fn is_word(node: &Node) -> bool {
    matches!(&node.value, Value::Text(text) if is_plain(text) && text.bytes().all(|byte| byte.is_ascii_alphanumeric()))
}

fn needs_escape(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}')
}

fn is_plain(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
        && !text.ends_with([' ', ':'])
        && !text.contains(": ")
        && !text.contains(" #")
        && !text.contains(needs_escape)
        && !is_literal(text)
}

fn fits_block(text: &str) -> bool {
    text.contains('\n')
        && !text.ends_with("\n\n")
        && !text.starts_with(['\n', '\t'])
        && text.split('\n').all(|line| !line.contains(needs_escape))
        && text.lines().next_back().is_some_and(|last| !last.trim().is_empty())
}

fn write_block(text: &str, indent: usize, out: &mut String) {
    let depth = if text.starts_with(' ') { "2" } else { "" };
    let _ = writeln!(out, " |{depth}{}", if text.ends_with('\n') { "" } else { "-" });
    for line in text.lines() {
        pad(if line.is_empty() { 0 } else { indent }, out);
        let _ = writeln!(out, "{line}");
    }
}

fn write_inline(text: &str, out: &mut String) {
    if is_plain(text) {
        out.push_str(text);
    } else {
        write_quoted(text, out);
    }
}

fn write_quoted(text: &str, out: &mut String) {
    if !text.contains(needs_escape) {
        let _ = write!(out, "'{}'", text.replace('\'', "''"));
    } else {
        out.push('"');
        for c in text.chars() {
            match c {
                '"' | '\\' | '\n' | '\t' | '\r' => out.extend(c.escape_default()),
                _ if needs_escape(c) => drop(write!(out, "\\u{:04X}", c as u32)),
                _ => out.push(c),
            }
        }
        out.push('"');
    }
}
