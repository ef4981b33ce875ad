//! What we write must be of use to Olive, and what its users write to us.

use super::{MORPHY, export, findings, problem};
use crate::model::Problem;

/// The problem with these keys, as if it came from another format.
fn foreign(keys: &str) -> Problem {
    let mut read = problem(keys);
    read.fields.clear();
    for twin in &mut read.releases[0].twins {
        twin.solution.iter_mut().for_each(|solution| solution.text = None);
    }
    read
}

#[test]
fn an_unknown_word_is_named_and_a_slip_in_an_option_leaves_the_rules_on() {
    let cases = [
        ("SetPaly", true, false),
        ("Cirse", true, true),
        ("My own rule", true, true),
        ("Anti", true, true),
        ("Circe RexIncusive", true, true),
        ("Defence many", true, false),
        ("Circe, RexInclusiv", false, true),
        ("Alice", false, true),
        ("Variation, MatesIn1", false, false),
    ];
    for (options, is_unknown, is_fairy) in cases {
        let text = format!("{MORPHY}options: [{options}]\n");
        assert_eq!(findings(&text), Vec::from_iter(is_unknown.then_some("5:11 unknown-word")), "{options}");
        assert_eq!(problem(&text).releases[0].twins[0].conditions.is_some(), is_fairy, "{options}");
    }
    assert_eq!(findings(&format!("{MORPHY}twins: {{b: Condition Cirse}}\n")), ["5:12 unknown-word"]);
}

#[test]
fn options_are_written_in_olives_words() {
    let mut read = foreign(&format!("{MORPHY}options: [TotalInvisible 2]\n"));
    read.options = ["Variations", "maxsol 3", "GoalIsEnd"].map(String::from).to_vec();
    let (written, warnings) = export(&read);
    assert!(written.contains("- Variation\n  - MaxSolutions 3\n  - TotalInvisible 2\n"), "{written}");
    assert_eq!(warnings, ["Olive has no place for the option GoalIsEnd"]);
}

#[test]
fn a_twin_has_its_commands_above_its_solution() {
    let cases = [
        ("b: Exchange a1 b8", "b) 1.Kc8-d7", "b) wRa1<-->bBb8\n"),
        ("b: Remove b6 Add white Royal Gh1 black Qa7", "b) 1.Kc8-d7", "b) -wPb6  +wrGh1  bQa7\n"),
        ("b: Substitute P S", "b) 1.Kc8-d7", "b) wSb6  bSa7  bSb7\n"),
        ("b: Shift a1 b1 Mirror a1<-->h1", "b) 1.Ke8-d7", "b) shift a1 ==> b1  mirror a1<-->h1\n"),
        (
            "b: Rotate 180 PolishType Move h8 h7 Stipulation h~1",
            "b) 1.Rh7-h6",
            "b) rotate 180  PolishType  bRh8-->h7 {h~1}\n",
        ),
        ("b: Condition Madrasi", "b) 1.Kc8-d7", "b) {Madrasi}\n"),
        ("a: Move a1 a2", "a) 1.Kc8-d7", "a) wRa1-->a2\n"),
        ("b: Move a1 a2, c: Continued Move a2 a3", "b) 1.Ra6!\\nc) 1.Ra6!", "\n  +c) wRa2-->a3\n"),
        // The twin before it has no heading, or ends in a move that a `+` would give a check.
        ("b: Move a1 a2, c: Continued Move a2 a3", "c) 1.Ra6!", " c) wRa1-->a2  wRa2-->a3\n"),
        ("b: Move a1 a2, c: Continued Move a2 a3", "b) 1.Ra6\\nc) 1.Ra6", "a6 {}\n\n  +c) wRa2-->a3\n"),
    ];
    for (twins, solution, heading) in cases {
        let (written, warnings) =
            export(&foreign(&format!("{MORPHY}twins: {{{twins}}}\nsolution: \"{solution}\"\n")));
        assert!(written.contains(heading) && warnings.is_empty(), "{written}{warnings:?}");
    }
}

#[test]
fn no_bracket_comes_before_a_move() {
    let cases = [
        ("Take&MakeChess", "1.Ra1*a7-a6", "1.Ra1*a7-a6"),
        ("LostPieces", "1.[-bPb7]Ra1-a2", "1.Ra1-a2[-b7]"),
        ("Breton", "1.Ra1*a7[-wPb6]", "1.Ra1*a7[-b6]"),
        ("SingleBox Type3", "1.[a1=Q]Qa1-b2", "1.Ra1-b2=Q"),
        ("SingleBox Type3", "1.[a7=Q]Ra1*a7", "1.Ra1*a7"),
        ("Madrasi", "1.Ra1-a1", "1.Ra1-a1"),
        ("Madrasi", "1.Ra1*a7 + x !", "1.Ra1*a7 + ! {x}"),
    ];
    for (condition, solution, meant) in cases {
        let (written, warnings) =
            export(&foreign(&format!("{MORPHY}options: [{condition}]\nsolution: '{solution}'\n")));
        assert!(
            written.contains(meant) && !written.contains(".[") && warnings.is_empty(),
            "{written}{warnings:?}"
        );
    }
}

#[test]
fn what_olive_cannot_use_is_named() {
    let cases = [
        ("twins: {b: Add white R/Bh1}", "cannot draw the piece R/B"),
        ("twins: {b: Add white Patrol Rh1}", "no property Patrol"),
        ("options: [AliceChess]\nsolution: 1.Ra1-a6B", "Alice"),
        ("options: [MessignyChess]\nsolution: 1.Pb6<->Pa7", "still stands"),
        ("solution: 1.Ra6! B~ 2.Rxa7#", "random moves"),
    ];
    for (keys, named) in cases {
        let (_, warnings) = export(&foreign(&format!("{MORPHY}{keys}\n")));
        assert!(warnings.len() == 1 && warnings[0].contains(named), "{keys}: {warnings:?}");
    }
}
