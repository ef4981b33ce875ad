//! Opening inputs.

use std::fs;
use std::io::Write;

use crate::{collection, pipe, problem, run};

#[test]
fn the_exit_status_tells_bad_content_from_a_bad_call() {
    for content in ["", " \n", "Dear editor,"] {
        let result = pipe(&["check", "-", "--format", "json"], content);
        assert_eq!(
            (result.exit, result.rows()[0]["code"].as_str()),
            (1, Some("unknown-format")),
            "{content:?}"
        );
    }
    assert_eq!(run(&["check", "no-such-file.xml"]).exit, 2);
    assert_eq!(run(&["check", "-", "--limit", "size=1"]).exit, 2);
    assert_eq!(run(&["convert", "examples/two-mover.xml", "--to", "pdf"]).exit, 2);
}

#[test]
fn a_folder_is_walked_in_order_and_other_files_are_passed_over() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("sub")).unwrap();
    let bad = collection(&[problem("p", 9)]);
    for (name, text) in [
        ("z.xml", &*bad),
        ("sub/a.XML", &bad),
        (".hidden.xml", &bad),
        ("README.md", "# Notes"),
        ("d.svg", "<svg/>"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let result = run(&["check", folder.path().to_str().unwrap(), "--format", "json"]);
    let files: Vec<_> = result.rows().iter().map(|row| row["file"].as_str().unwrap().to_owned()).collect();
    assert!(matches!(&files[..], [a, z] if a.ends_with("a.XML") && z.ends_with("z.xml")), "{files:?}");
    assert!(result.stderr.contains("2 files of another kind"), "{result:?}");
}

#[test]
fn a_rewrite_warns_once_of_the_comments_that_it_drops() {
    let fen = "7k/8/8/8/8/8/8/K7 w - -";
    let fen4 = run(&["convert", "examples/endgame.fen4", "--to", "fen4"]).stdout;
    let olive = "---\nalgebraic: {white: [Ka1], black: [Kh8]}  # mine\n";
    let inputs = [
        format!("\n# mine\n{fen}\n; more\n"),
        format!("{fen} dm 1;\n// mine\n"),
        format!("\n# mine\n{fen4}"),
        olive.repeat(2),
        "\nThis one is mine.\n\nWhite: Ka1\nBlack: Kh8\n#2\n".to_owned(),
        format!(
            "\n<!-- mine -->{}",
            fs::read_to_string("examples/saved-game.xml").unwrap().replace("<?xml", "<?was")
        ),
    ];
    for input in inputs {
        let said = pipe(&["convert", "-", "--to", "json"], &input).stderr;
        assert!(
            said.matches("dropped-comments").count() == 1 && said.contains("<stdin>:2:"),
            "{input}{said}"
        );
        assert!(said.contains("mine"), "no excerpt in {said}");
        assert!(!pipe(&["check", "-"], &input).stdout.contains("dropped-comments"), "{input}");
    }
}

#[test]
fn a_named_encoding_reaches_xml_and_json() {
    let xml = collection(&[problem("ш", 2)]);
    let json = pipe(&["convert", "-", "--to", "json"], &xml).stdout;
    for text in [&xml, &json] {
        let bytes = encoding_rs::KOI8_R.encode(text).0;
        assert_eq!(pipe(&["check", "-"], &bytes).exit, 1);
        assert_eq!(pipe(&["convert", "-", "--to", "json", "--encoding", "koi8-r"], &bytes).stdout, json);
    }
}

#[test]
fn readers_that_replay_obey_the_given_limits() {
    let inputs = [
        "algebraic: {white: [Kb3, Qh2], black: [Ka1]}\nstipulation: '#1'\ntwins: {b: Rotate 90}\nsolution: 1.Qg1#",
        "White: Kb3 Qh2\nBlack: Ka1\n#1\nb) Rotate 90\n1.Qg1#",
        "\\begin{diagram}\\pieces{wKb3, wDh2, sKa1}\\stip{\\#1}\\twins{b) Rotate 90}\\sol{1.Dg1}\\end{diagram}",
    ];
    let is_refused = |input: &str, limit| {
        let result = pipe(&["validate", "-", "--format", "json", "--limit", limit], input);
        result.findings().iter().any(|found| found.starts_with("limit:"))
    };
    for input in inputs {
        assert!(is_refused(input, "replay-steps=1") && !is_refused(input, "replay-steps=99"), "{input}");
    }
    let on_two_boards = [
        "algebraic: {white: [Kb3], black: [Ka1]}\noptions: [AliceChess]",
        "BeginProblem\nStipulation #1\nCondition AliceChess\nPieces White Kb3 Black Ka1\nEndProblem",
        "\\begin{diagram}[16x8]\\pieces{wKb3, sKa1}\\end{diagram}",
    ];
    for input in on_two_boards {
        assert!(is_refused(input, "board-size=127") && !is_refused(input, "board-size=128"), "{input}");
    }
}

#[test]
fn gzipped_files_in_a_folder_are_read_like_plain_ones() {
    let folder = tempfile::tempdir().unwrap();
    let xml = collection(&[problem("p", 2)]);
    let json = pipe(&["convert", "-", "--to", "json"], &xml).stdout;
    let files = [
        ("a.xml.gz", &*xml),
        ("b.JSON.GZ", &json),
        ("c.gz", &json),
        ("d.svg.gz", "<svg/>"),
        ("e.gz", "Notes"),
    ];
    for (name, text) in files {
        let file = fs::File::create(folder.path().join(name)).unwrap();
        let mut packer = flate2::write::GzEncoder::new(file, flate2::Compression::fast());
        packer.write_all(text.as_bytes()).and_then(|()| packer.try_finish()).unwrap();
    }
    let said = run(&["check", folder.path().to_str().unwrap()]).stdout;
    assert!(said.contains("3 problems in 3 files") && said.contains("2 files of another kind"), "{said}");
}

#[test]
fn validate_says_when_an_error_ended_the_reading() {
    let xml = collection(&[problem("p", 2), problem("q", 2)]);
    let json = pipe(&["convert", "-", "--to", "json"], &xml).stdout;
    let cases = [
        (xml.replacen("</twin>", "</twim>", 1), true),
        (json.replacen(':', "", 2)[..200].to_owned(), true),
        (xml.replacen("king", "kong", 1), false),
    ];
    for (input, has_stopped) in cases {
        let says = |text: String| text.contains("reading of 1 file stopped");
        assert_eq!(says(pipe(&["validate", "-"], &input).stdout), has_stopped, "{input}");
        assert_eq!(says(pipe(&["validate", "-", "--format", "json"], &input).stderr), has_stopped, "{input}");
    }
}
