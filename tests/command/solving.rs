//! `solve` and `test` with the built-in solver.

use std::fs;

use crate::{pipe, run};

const MATES: &str = "examples/mates.epd";

#[test]
fn a_sound_twin_gets_a_note_in_every_style() {
    let solver = concat!("C+ (problemkit ", env!("CARGO_PKG_VERSION"), ")");
    for style in ["human", "short"] {
        let run = run(&["test", "examples/two-mover.xml", "--format", style]);
        assert!(
            run.exit == 0 && run.stdout.starts_with(&format!("examples/two-mover.xml:48:7: {solver}\n")),
            "{run:?}"
        );
    }
    let run = run(&["test", MATES, "--format", "json"]);
    assert_eq!(
        (run.exit, run.findings()),
        (1, ["sound:2", "sound:3", "cooked:4"].map(String::from).to_vec())
    );
    assert_eq!(run.rows()[0]["severity"], "note");
    assert!(run.stderr.contains("3 twins: 2 sound, 1 unsound, 0 untested"), "{run:?}");
}

#[test]
fn the_output_is_the_same_on_any_number_of_threads() {
    let long = "8/8/8/8/8/2K5/7R/1k6 w - - dm 3;\n";
    let many = fs::read_to_string(MATES).unwrap() + &"k7/8/1K6/8/8/8/8/7R w - - dm 1;\n".repeat(520);
    for input in [long.to_owned(), many] {
        for command in ["solve", "test"] {
            let [one, three] = ["1", "3"].map(|jobs| pipe(&[command, "-", "--jobs", jobs], &input));
            assert!(!one.stdout.is_empty());
            assert_eq!(one, three);
        }
    }
}

#[test]
fn verdicts_are_stored_in_place_and_shown() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mates");
    let path = path.to_str().unwrap();
    assert_eq!(run(&["convert", MATES, "--to", "pgn", "-o", path]).exit, 0);
    assert_eq!(run(&["test", path, "-o", path]).exit, 1);
    let stored = fs::read_to_string(path).unwrap();
    assert_eq!(stored.matches("[Correctness \"C+").count(), 2, "{stored}");
    assert_eq!(stored.matches("[Correctness \"Cooked").count(), 1, "{stored}");
    run(&["test", path, "-o", path]);
    assert_eq!(fs::read_to_string(path).unwrap(), stored);
    assert_eq!(run(&["show", path, "--no-solution"]).stdout.matches(" C+\n").count(), 2);
}

#[test]
fn a_bad_call_is_refused() {
    for flags in [["--timeout", "soon"], ["--memory", "512"], ["--popeye", "no-such-program"], ["-o", "-"]] {
        assert_eq!(run(&["test", MATES, flags[0], flags[1]]).exit, 2, "{flags:?}");
    }
}

#[test]
fn an_option_that_is_not_understood_is_never_c_plus() {
    for (option, verdict) in
        [("SetPlay", "1 sound"), ("Quodlibit", "1 untested"), ("NoCastling z9", "1 untested")]
    {
        let problem = format!(
            "algebraic: {{white: [Kb6, Rh1], black: [Kb8]}}\nstipulation: '#1'\noptions: [{option}]\n"
        );
        let run = pipe(&["test", "-"], &problem);
        assert!(run.stdout.contains(verdict), "{option}: {run:?}");
    }
}
