//! `find`, `duplicates` and `similar`.

use serde_json::json;

use crate::pipe;

/// Morphy's two-mover, its mirror image, another position, and the first with a rook moved.
const POSITIONS: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1
5Kbk/6pp/6P1/8/8/8/8/7R w - - 0 1
8/8/8/3k4/8/3K4/8/Q7 w - - 0 1
kbK5/pp6/1P6/8/8/8/R7/8 w - - 0 1
";

#[test]
fn find_lists_counts_and_writes_its_hits() {
    let find =
        |flags: &[&str]| pipe(&[&["find", "Matrix('wKc8 bKa8 wRa1')", "-"], flags].concat(), POSITIONS);
    let lines: Vec<_> = find(&["--format", "json"]).rows().iter().map(|row| row["line"].clone()).collect();
    assert_eq!(lines, [1, 2]);
    assert_eq!(find(&["--count"]).stdout, "2\n");
    assert_eq!(
        find(&["--to", "fen"]).stdout.lines().collect::<Vec<_>>(),
        POSITIONS.lines().take(2).collect::<Vec<_>>()
    );
    let listed = find(&[]);
    assert_eq!(
        (listed.exit, listed.stdout.lines().count(), &*listed.stderr),
        (0, 2, "2 hits among 4 problems\n")
    );
}

#[test]
fn find_says_what_it_could_not_search() {
    assert!(pipe(&["find", "Albino", "-"], POSITIONS).stderr.contains("4 problems without moves"));
    let damaged = pipe(&["find", "Fairy", "-"], format!("{POSITIONS}8/8/9 w - - 0 1\n"));
    assert!(damaged.exit == 1 && damaged.stderr.contains("1 problem not searched"), "{damaged:?}");
    let bad = pipe(&["find", "Fairy AND Autor(x)", "-"], POSITIONS);
    assert!(bad.exit == 2 && bad.stderr.contains("query:1:11"), "{bad:?}");
}

#[test]
fn find_never_replaces_its_input_with_the_hits() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("all.fen");
    std::fs::write(&file, POSITIONS).unwrap();
    let name = file.to_str().unwrap();
    assert_eq!(pipe(&["find", "With(wQ)", name, "--to", "fen", "-o", name], "").exit, 2);
    assert_eq!(std::fs::read_to_string(file).unwrap(), POSITIONS);
}

#[test]
fn duplicates_names_each_member_and_its_relation() {
    let groups = pipe(&["duplicates", "--format", "json", "-"], POSITIONS).rows();
    let members = groups[0]["members"].as_array().unwrap();
    let found: Vec<_> =
        members.iter().map(|it| json!([it["line"], it["relation"], it["same_stipulation"]])).collect();
    assert_eq!((groups.len(), found), (1, vec![json!([1, "same", true]), json!([2, "mirrored", true])]));
    assert!(
        pipe(&["duplicates", "-"], POSITIONS)
            .stdout
            .contains("mirrored left to right; stipulation and conditions agree")
    );
}

#[test]
fn similar_ranks_the_archive_and_shows_the_difference() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("archive.fen");
    std::fs::write(&file, POSITIONS).unwrap();
    let new = "5Kbk/6pp/6P1/8/8/8/7R/8 w - - 0 1\n";
    let rows =
        pipe(&["similar", "-", "--top", "2", "--format", "json", "--in", file.to_str().unwrap()], new).rows();
    let candidates = rows[0]["candidates"].as_array().unwrap().iter();
    let found: Vec<_> = candidates
        .map(|it| json!([it["line"], it["distance"], it["only_new"], it["only_archived"]]))
        .collect();
    assert_eq!(found, [json!([4, 0, [], []]), json!([1, 1, ["wRh2"], ["wRa1"]])]);
}
