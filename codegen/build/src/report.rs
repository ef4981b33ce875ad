//! A finding laid out for a person, as build scripts and the commands print it.

use unicode_width::UnicodeWidthStr;
use xsdkit_runtime::Finding;
use xsdkit_runtime::diagnostics::printable;

/// The escape codes that start each style, and the one that ends any. The default is plain text.
#[derive(Clone, Copy, Debug, Default)]
pub struct Palette {
    /// The heading and marks of an error.
    pub error: &'static str,
    /// Those of a warning.
    pub warning: &'static str,
    /// The margin.
    pub frame: &'static str,
    /// The message.
    pub bold: &'static str,
    /// Back to plain text.
    pub reset: &'static str,
}

/// `finding` with its place, source line, help and example. It does not end with a line break.
pub fn report(finding: &Finding, palette: &Palette) -> String {
    let Palette { frame, bold, reset, .. } = palette;
    let alarm = if finding.is_error() { palette.error } else { palette.warning };
    let (severity, code, message) =
        (finding.severity().as_str(), finding.code(), printable(finding.message()));
    let number = finding.line().map(|line| line.to_string()).unwrap_or_default();
    let margin = " ".repeat(number.len());
    let mut lines = vec![format!("{alarm}{severity}[{code}]{reset}{bold}: {message}{reset}")];
    let place = match (finding.line().zip(finding.column()), finding.address()) {
        (Some((line, column)), _) => Some(format!("{line}:{column}")),
        (None, address) => address.map(ToString::to_string),
    };
    let place: Vec<_> =
        finding.file().map(|file| printable(file).into_owned()).into_iter().chain(place).collect();
    if !place.is_empty() {
        lines.push(format!("{margin}{frame}-->{reset} {}", place.join(":")));
    }
    let shown = |text: &str| printable(&text.replace('\t', "    ")).into_owned();
    if let Some(excerpt) = finding.excerpt().filter(|excerpt| !excerpt.text.trim().is_empty()) {
        let before = " ".repeat(shown(&excerpt.text[..excerpt.highlight.start]).width());
        let carets = "^".repeat(shown(&excerpt.text[excerpt.highlight.clone()]).width().max(1));
        let label = finding.label().map(|label| format!(" {}", printable(label))).unwrap_or_default();
        lines.push(format!("{frame}{number} |{reset} {}", shown(&excerpt.text)));
        lines.push(format!("{margin} {frame}|{reset} {before}{alarm}{carets}{label}{reset}"));
    }
    if let Some(help) = finding.help() {
        lines.push(format!("{margin} {frame}={reset} {bold}help{reset}: {}", printable(help)));
    }
    if let Some(example) = finding.example() {
        lines.push(format!("{margin} {frame}={reset} {bold}example{reset}:"));
        // No frame stands beside it, so that it can be copied.
        lines.extend(example.lines().map(|line| format!("{margin}     {}", shown(line))));
    }
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use xsdkit_runtime::diagnostics::SourceText;

    use super::*;

    #[test]
    fn every_part_of_a_finding_is_shown_and_harmless() {
        let finding = Finding::error("narrowed", "a is too short")
            .with_help("lengthen it")
            .with_label("here")
            .with_example("<a>\n  <b>\u{1b}</b>\n</a>\n");
        let finding = SourceText::new(Some("a.xsd"), "棋\t<a/>".into(), 12, 1).place(finding, 4..8);
        let expected = [
            "error[narrowed]: a is too short",
            "  --> a.xsd:12:3",
            "12 | 棋    <a/>",
            "   |       ^^^^ here",
            "   = help: lengthen it",
            "   = example:",
            "       <a>",
            "         <b>\\u{1b}</b>",
            "       </a>",
        ];
        assert_eq!(report(&finding, &Palette::default()), expected.join("\n"));
    }
}
