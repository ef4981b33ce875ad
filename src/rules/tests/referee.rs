use super::stipulated;
use crate::model::{Problem, Side, State};
use crate::play::testing::{board, problem, problem_on, twin};
use crate::play::{Unorthodox, build};
use crate::rules::{Coverage, check};

/// Each finding as its code and the id of its move, with `?` after a warning.
fn verdict(problem: &Problem) -> String {
    let report = check(problem);
    let words = report.findings().iter().map(|finding| {
        let steps: Vec<_> = finding.address().unwrap().steps().map(|(_, index)| index).collect();
        let mv = &problem.releases[0].twins[steps[1]].solution.as_ref().unwrap().moves[steps[3]];
        format!("{}{} {}", finding.code(), if finding.is_error() { "" } else { "?" }, mv.id)
    });
    words.collect::<Vec<_>>().join(", ")
}

/// White mates with Rh1, if the black king is on h8 and has no pawn to move in between.
const CORNER: &str = "wKf7 wRa1 bKh8 bPb5";

#[test]
fn sides_and_goals_follow_the_stipulation() {
    let selfmate = "wKh1 wPh2 wPg2 wRb3 bKa8 bRe8 bPa7 bPb7 bPc7";
    for (pieces, spelling, moves, expected) in [
        (CORNER, "#1", "a wRa1>h1", ""),
        (CORNER, "#1", "a wRa1>a8", "goal-not-reached a"),
        (CORNER, "#1", "a wRa1>a2", "goal-not-reached a"),
        (CORNER, "#1", "a bPb5>b4 | b/a wRa1>b8", "illegal-move a"),
        (CORNER, "#1", "a wRa1>a2 | b/a bPb5>b4 | c/b wRa1>h2", "goal-not-reached b"),
        (CORNER, "#1", "a:try wRa1>a8 | b/a:refutation bKh8>h7", ""),
        (CORNER, "#2", "a wRa1>a2", ""),
        (CORNER, "#2", "a wRa1>a2 | t/a:threat wRa1>h2 | b/a:variation bPb5>b4 | c/b:variation wRa1>h2", ""),
        (CORNER, "#2", "a wRa1>a2 | t/a:threat wRa1>g2", "goal-not-reached t"),
        (CORNER, "#2", "a wRa1>a2 | t/a:threat bPb5>b4", "illegal-move t"),
        (CORNER, "#2", "a wRa1>a2 | b/a:variation wRa1>h2", "illegal-move b"),
        (CORNER, "#2", "a wRa1>a2 | b/a:variation bPb5>b4 | c/b:try wRa1>a8 | d/c:refutation bKh8>h7", ""),
        (CORNER, "#2", "s:set bPb5>b4 | t/s:variation wRa1>h1", ""),
        (CORNER, "#2", "s:set bPb5>b4 | t/s:variation wRa1>g1", "goal-not-reached? t"),
        (CORNER, "#2", "s:set wRa1>h1", "illegal-move s"),
        (
            CORNER,
            "#2",
            "t:threat wRa1>h1 | v:variation bPb5>b4 | w/v:variation wRa1>g1",
            "goal-not-reached w",
        ),
        (CORNER, "#2", "a wRa1>a2 | b/a:variation ~ | c/b:variation wRa1>b7", ""),
        (CORNER, "#2", "a wRa1>a2 | b/a:variation", "illegal-move b"),
        (CORNER, "h#1", "a bPb5>b4 | b/a wRa1>h1 | s:set wRa1>h1", ""),
        (CORNER, "h#1", "a wRa1>h1", "illegal-move a"),
        (CORNER, "h#1.5", "a wRa1>a2 | b/a bPb5>b4 | c/b wRa1>g2", "goal-not-reached c"),
        (CORNER, "+1", "a wRa1>a8 | b wRa1>a7", "goal-not-reached b"),
        (CORNER, "hx1", "a bPb5>b4 | b/a wRa1>a4", "goal-not-reached b"),
        (CORNER, "x2", "a wRa1>b1 | b/a:threat -bPb5 wRa1>b5", ""),
        (
            "wKf7 wQa6 bKh8",
            "=1",
            "a wQa6>g6 | b wQa6>a5 | c wQa6>h6",
            "goal-not-reached b, goal-not-reached c",
        ),
        (CORNER, "ser-#3", "a wRa1>a2 | b/a wRa1>a3 | c/b wRa1>h3", ""),
        (CORNER, "ser-#2", "a wRa1>a8 | b/a wRa1>a7 | c/a wRa1>a6", "illegal-move a"),
        (CORNER, "ser-#1", "a wRa1>a2 | b/a wRa1>h2", "goal-not-reached b"),
        (CORNER, "ser-h#2", "a bPb5>b4 | b/a bPb5>b3 | c/b wRa1>h1 | s:set wRa1>h1", ""),
        (CORNER, "ser-h#2", "a bPb5>b4 | b/a bPb5>b3 | c/b wRa1>g1", "goal-not-reached c"),
        (CORNER, "ser-h#3", "a bPb5>b4 | b/a wRa1>h1 | c/a wRa1>g1", "illegal-move c"),
        (CORNER, "exact-ser-h#3", "a bPb5>b4 | b/a wRa1>h1", "illegal-move b"),
        (selfmate, "s#1", "a wRb3>b4 | b/a:variation bRe8>e1 | c/a:variation bRe8>e2", "goal-not-reached c"),
        (selfmate, "r#1", "a wRb3>b4 | b/a:variation bRe8>e1", ""),
        (selfmate, "ser-s#2", "a wRb3>b4 | b/a wRb3>b5 | c/b bRe8>e1", ""),
        (
            selfmate,
            "hs#2",
            "a wRb3>b4 | b/a bRe8>d8 | c/b wRb3>b5 | d/c bRe8>d1 | e/c bRe8>d2",
            "goal-not-reached e",
        ),
        (selfmate, "hs#1.5", "b bRe8>d8 | c/b wRb3>b5 | d/c bRe8>d1", ""),
        (CORNER, "+", "a wRa1>a2 | b/a bPb5>b4 | c/b bPb5>b3", "illegal-move c"),
        (CORNER, "h==1", "a bPb5>b4 | b/a wRa1>a2 | c/a bPb5>b3", "illegal-move c"),
        (CORNER, "2->ser-#2", "a bPb5>b4 | b/a bPb5>b3 | c/b wRa1>a2 | d/c wRa1>b4", "illegal-move d"),
        (CORNER, "", "a wRa1>a2 | b/a bPb5>b4 | v:variation wRa1>a3 | w bPb5>b4", "illegal-move w"),
    ] {
        assert_eq!(verdict(&stipulated(pieces, spelling, moves)), expected, "{spelling}: {moves}");
    }
}

#[test]
fn the_changes_must_be_exactly_one_move() {
    let pieces = "wKe1 wRh1 wRa1 wPb7 wPe5 bPd7 bSh5";
    for (moves, reason) in [
        ("a wRh1>f1 wKe1>g1", None),
        ("a wRh1>h5 -bSh5 wPe5>e5", None),
        ("a wPb7>b8;kind=knight", None),
        ("a wRa1>a2 | b/a bPd7>d5 | c/b wPe5>d6 -bPd7", None),
        ("a wRa1>a2 | b/a bPd7>d5 | c/b wPe5>d6", Some("taken en passant, but not removed")),
        ("a wRh1>h2 | b/a bPd7>d6 | c/b wRh1>h1 | d/c bPd7>d5 | e/d wKe1>g1 wRh1>f1", Some("has been lost")),
        ("a wKe1>g1", Some("the rook goes from h1 to f1")),
        ("a wKe1>g1 wRa1>d1", Some("the rook goes from h1 to f1")),
        ("a wRh1>h2 wRa1>a2", Some("the rook on a1 moves as well")),
        ("a wRh1>h2 wRa1>a2 wKe1>e2", Some("more than two pieces move")),
        ("a wRh1>h2 -bSh5", Some("the knight on h5 is removed")),
        ("a -bPd7 -bSh5 wRh1>h5", Some("second piece")),
        ("a wRh1>h2;color=black", Some("changes colour")),
        ("a wRh1>h2 wPb7>b7;kind=queen", Some("without moving")),
        ("a wRh1>h2 wQd4", Some("wQd4 enters the board")),
        ("a -bSh5", Some("no piece moves")),
    ] {
        let report = check(&stipulated(pieces, "", moves));
        match (report.findings(), reason) {
            ([], None) => {}
            ([finding], Some(reason)) => assert!(finding.message().contains(reason), "{moves}: {finding}"),
            (findings, _) => panic!("{moves}: {findings:?}"),
        }
    }
}

#[test]
fn a_duplex_swaps_the_sides() {
    let help = r#"<stipulation play="help"><length type="maximum" value="2"/><endstate type="check"/></stipulation>"#;
    let a = twin("wKa1 wRb2 bKh8 bRg7", &format!("{help}[a bRg7>g6 | b/a wRb2>b8]"));
    let b = r#"<twin id="b" base="a" type="duplex">[c wRb2>b3 | d/c bRg7>g1 | e bRg7>g6]</twin>"#;
    assert_eq!(verdict(&problem(&(a + b))), "illegal-move e");
}

#[test]
fn a_state_may_give_the_other_side_a_first_move() {
    let mut problem = stipulated(CORNER, "#1", "a bPb5>b4 | b/a wRa1>h1 | c/a wRa1>g1 | d wRa1>h1");
    let state = State { tomove: Some(Side::Black), ..State::default() };
    build::with_state(problem.releases[0].twins[0].position.as_mut().unwrap(), state);
    assert_eq!(verdict(&problem), "goal-not-reached c, illegal-move d");
}

#[test]
fn rights_pass_through_an_aftermove_and_not_through_a_base() {
    let castle = |id| format!("{id} wKe1>g1 wRh1>f1");
    let take = |id| format!("{id} -bPd7 wPe5>d6");
    let twins = format!(
        r#"<twin id="a"><position id="pa">{{wKe1 wRh1 wPe5 bPd7>d5}}<retro><x:state castling="" enpassant="d6"/></retro></position>
             [{} | {}]</twin>
           <twin id="b"><position id="pb" base="pa">{{}}</position>[{} | {}]</twin>
           <twin id="c"><position id="pc" base="pa">{{bPd7}}</position>[k wRh1>h2 | l/k:threat wRh1>h1 | m/l bPd7>d5]</twin>
           <twin id="d"><position id="pd"><aftermove twin="c" move="m"/></position>[{} | {}]</twin>
           <twin id="e"><position id="pe" base="pd">{{}}</position>[{} | {}]</twin>
           <twin id="f"><position id="pf"><aftermove twin="c" move="k"/></position>[f1 bPd7>d6]</twin>"#,
        castle("a1"),
        take("a2"),
        castle("b1"),
        take("b2"),
        castle("d1"),
        take("d2"),
        castle("e1"),
        take("e2"),
    );
    assert_eq!(
        verdict(&problem(&twins)),
        "illegal-move a1, illegal-move b2, illegal-move d1, illegal-move e2"
    );
}

#[test]
fn a_target_is_compared_by_colour_and_kind() {
    let rest = r#"<stipulation play="help" atmove="white"><length type="exact" value="1"/><endstate type="diagram">
        <x:target><position id="t">{wRa1>h1 wRh1>a2}</position></x:target></endstate></stipulation>[a wRa1>a2 | b wRa1>a3]"#;
    assert_eq!(verdict(&problem(&twin("wRa1 wRh1", rest))), "goal-not-reached b");
}

#[test]
fn coverage_tells_checked_from_replayed() {
    use Coverage::{Checked, NoMoves, Partly, Replayed, Unplayable};
    let askew = "[m wRa1>b3]";
    let automate = r#"<stipulation structure="!#2"><endstate type="mate"/></stipulation>[m wRa1>b3]"#;
    for (head, pieces, rest, expected) in [
        ("", "wRa1", "[m wRa1>a3]", Checked),
        ("", "wRa1", "<conditions/>[m wRa1>a3]", Checked),
        ("", "wRa1", "[m wRa1>1:1 | n/m wRa1>b3]", Partly),
        ("", "wRa1", "", NoMoves),
        ("", "wRa1", "[m/m]", Unplayable),
        ("", "wRa1>a9", askew, Unplayable),
        (&board(&[8, 9], ""), "wRa1", askew, Replayed(Unorthodox::Board)),
        (
            "",
            "wRa1",
            "<conditions><x:hole>(d4)</x:hole></conditions>[m wRa1>b3]",
            Replayed(Unorthodox::Board),
        ),
        (
            "",
            "wRa1",
            "<conditions><condition>Circe</condition></conditions>[m wRa1>b3]",
            Replayed(Unorthodox::Conditions),
        ),
        ("", "wRa1", automate, Replayed(Unorthodox::Goal)),
        ("", "wRa1 bGh8", askew, Replayed(Unorthodox::Pieces)),
        ("", "wRa1 nPh7", askew, Replayed(Unorthodox::Pieces)),
        ("", "wRa1", "[m wRa1>b3 | n/m bGh8]", Replayed(Unorthodox::Pieces)),
        ("", "wRa1 bKh8>0:0", askew, Replayed(Unorthodox::Random)),
    ] {
        let report = check(&problem_on(head, &twin(pieces, rest)));
        assert_eq!(
            (report.coverage(), report.has_errors()),
            (&[expected][..], expected == Unplayable),
            "{pieces} {rest}"
        );
    }
}

#[test]
fn a_twin_is_checked_only_if_its_goal_was() {
    use Coverage::{Checked, GoalUnchecked};
    for (spelling, moves, coverage, codes) in [
        ("‡1*", "a wRa1>h1", Checked, ""),
        ("‘1#’", "a wRa1>a2", Checked, "goal-not-reached"),
        ("h#1 2.1", "a bPb5>b4 | b/a wRa1>g1", Checked, "goal-not-reached"),
        ("#2", "a wRa1>h1", Checked, ""),
        ("#2", "a wRa1>a2", GoalUnchecked, ""),
        ("#1", "a:try wRa1>a2", GoalUnchecked, ""),
        ("+", "a wRa1>h1", GoalUnchecked, ""),
        ("==1", "a wRa1>h1", GoalUnchecked, ""),
        ("g#1", "a wRa1>h1", GoalUnchecked, "unknown-stipulation"),
    ] {
        let report = check(&stipulated(CORNER, spelling, moves));
        let found: Vec<_> = report.findings().iter().map(|finding| finding.code()).collect();
        assert_eq!((report.coverage(), found.join(" ").as_str()), (&[coverage][..], codes), "{spelling}");
    }
}

#[test]
fn reflex_play_obliges_a_side_to_mate() {
    let black_can = "wKh1 wPh2 wPg2 wRb3 bKa8 bRe8 bPa7 bPb7 bPc7";
    for (pieces, spelling, moves, expected) in [
        (CORNER, "r#2", "a wRa1>a2", "illegal-move a"),
        (CORNER, "semi-r#2", "a wRa1>a2", ""),
        (CORNER, "s#2", "a wRa1>a2", ""),
        (
            black_can,
            "semi-r#2",
            "a wRb3>b4 | b/a:variation bRe8>e2 | c/a:variation bRe8>e1",
            "illegal-move b",
        ),
    ] {
        assert_eq!(verdict(&stipulated(pieces, spelling, moves)), expected, "{spelling}: {moves}");
    }
}

#[test]
fn an_impossible_diagram_is_a_warning_under_the_orthodox_rules() {
    let circe = "<conditions><condition>Circe</condition></conditions>";
    for (problem, count) in [
        (stipulated("wKa1 wKc1 bPh1", "#2", ""), 2),
        (stipulated("wRa8 bKh8", "#2", ""), 1),
        (stipulated("wRa8 bKh8", "h#2", ""), 0),
        (stipulated("wRa8 bKh8", "", ""), 0),
        (problem(&twin("wKa1 wKc1", circe)), 0),
        (problem(&(twin("wKa1 wKc1", "") + r#"<twin id="b" base="a"/>"#)), 1),
    ] {
        let report = check(&problem);
        let codes: Vec<_> = report.findings().iter().map(|finding| finding.code()).collect();
        assert_eq!((codes, report.has_errors()), (vec!["impossible-diagram"; count], false));
    }
}

#[test]
fn the_example_in_the_manual_is_sound() {
    let (_, rest) = include_str!("../../../docs/format.md").split_once("```xml").unwrap();
    let report = check(&Problem::from_xml(rest.split_once("```").unwrap().0.trim()).unwrap());
    assert_eq!((report.findings(), report.coverage()), (&[][..], &[Coverage::Checked][..]));
}
