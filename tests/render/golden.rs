//! Whole outputs. `UPDATE_GOLDEN=1 cargo test --test render` rewrites them.

use std::fs;
use std::path::Path;

use problemkit::formats::{Format, Writer};
use problemkit::render::{self, Options, Renderer, Style};

use crate::markup::load;

const SAMPLES: [&str; 6] = [
    "examples/two-mover.xml",
    "examples/circe-twins.xml",
    "examples/four-player.xml",
    "tests/render/samples/fairies.xml",
    "tests/render/samples/layers.xml",
    "tests/render/samples/proof-game.xml",
];

fn assert_current(path: &str, actual: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if std::env::var_os("UPDATE_GOLDEN").is_some() {
        fs::write(&path, actual).unwrap();
    }
    let expected = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    assert!(expected == actual, "{} is out of date (UPDATE_GOLDEN=1 rewrites it):\n{actual}", path.display());
}

fn all(samples: &[&str], style: Style, options: Options) -> String {
    let mut renderer = Renderer::new(Vec::new(), style, options);
    for sample in samples {
        renderer.add(&load(sample)).unwrap();
    }
    String::from_utf8(renderer.finish().unwrap()).unwrap()
}

#[test]
fn the_terminal_layout() {
    assert_current("tests/render/golden/samples.txt", &all(&SAMPLES, Style::Text, Options::default()));
}

#[test]
fn a_sheet_of_diagrams() {
    assert_current("tests/render/golden/samples.svg", &all(&SAMPLES[1..5], Style::Svg, Options::default()));
}

#[test]
fn the_article_of_a_page() {
    let page = all(&SAMPLES[1..2], Style::Html, Options::default());
    let article = &page[page.find("<article").unwrap()..page.find("</main>").unwrap()];
    assert_current("tests/render/golden/circe-twins.html", article);
}

#[test]
fn a_typeset_column_and_its_table() {
    for (format, name) in [(Format::Latex, "column.tex"), (Format::Csv, "column.csv")] {
        let mut writer = Writer::new(Vec::new(), format);
        for problem in problemkit::open("tests/latex/samples/column.olv").unwrap() {
            assert_eq!(writer.write(&problem.unwrap()).unwrap(), []);
        }
        let text = String::from_utf8(writer.finish().unwrap()).unwrap().replace("\r\n", "\n");
        assert_current(&format!("tests/render/golden/{name}"), &text);
    }
}

#[test]
fn every_style_has_the_star_the_solutions_and_the_chosen_figures() {
    let problems: Vec<_> =
        problemkit::open("tests/latex/samples/column.olv").unwrap().map(Result::unwrap).collect();
    let shown = |index: usize, style| render::show(&problems[index], style, &Options::default()).unwrap();
    for &style in Style::ALL {
        assert!(shown(1, style).contains("#2*") && shown(2, style).contains("2 solutions"), "{style}");
    }
    let svg = shown(2, Style::Svg);
    assert!(svg.contains("#white-bishop-90") && svg.contains("M250 850v-800M450 850v-800"), "{svg}");
}

#[test]
fn the_picture_in_the_readme_is_current() {
    assert_current("docs/two-mover.svg", &all(&SAMPLES[..1], Style::Svg, Options::default()));
}

#[test]
fn the_sample_in_the_manual_is_current() {
    let manual = include_str!("../../docs/show.md").replace("\r\n", "\n");
    assert!(manual.contains(&all(&SAMPLES[1..2], Style::Text, Options::default())));
}

#[test]
fn a_replayed_line() {
    let problem = load(SAMPLES[1]);
    let line = |last| render::line(&problem, "b", last, &Options::default()).unwrap();
    assert_current("tests/render/golden/line.txt", &[line(None), line(Some("b3"))].join("\n"));
}

#[test]
fn colour_adds_nothing_to_the_characters() {
    let mut options = Options::default();
    options.color = true;
    let colored = all(&SAMPLES, Style::Text, options);
    let (first, rest) = colored.split_once('\u{1b}').unwrap();
    let stripped: String = rest.split('\u{1b}').map(|part| part.split_once('m').unwrap().1).collect();
    assert_eq!(first.to_owned() + &stripped, all(&SAMPLES, Style::Text, Options::default()));
}
