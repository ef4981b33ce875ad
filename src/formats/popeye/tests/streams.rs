use super::super::{is_pair, read_pair};
use super::*;
use crate::model::PieceColor;
use crate::popeye::{Placed, Setup, Solution, Spanned, Twinning, build};
use crate::{Address, Finding};

const INPUT: &str = include_str!("../../../../examples/morphy.inp");
const OUTPUT: &str = include_str!("../../../../examples/morphy.out");

fn pair(input: &str, output: &str) -> Vec<Entry> {
    let (input, output) = (Box::new(input.as_bytes()), Box::new(output.as_bytes()));
    read_pair(input, Options::named("a.inp").into(), output, Options::named("a.out").into())
        .map(Result::unwrap)
        .collect()
}

#[test]
fn an_input_and_its_output_become_one_problem() {
    assert!((CODEC.sniff)(INPUT) && (CODEC.sniff)(OUTPUT) && !(CODEC.sniff)("Beginning of a text"));
    assert!(is_pair(INPUT, OUTPUT) && !is_pair(OUTPUT, INPUT) && !is_pair(INPUT, INPUT));
    let joined = problem(&format!("{INPUT}{OUTPUT}"));
    assert_eq!(joined.releases[0].authors[0].authorname.family, "Morphy");
    assert_eq!(twins(&joined)[0].solution, twins(&problem(OUTPUT))[0].solution);
    assert!(!crate::rules::check(&joined).has_errors());

    let entry = pair(INPUT, OUTPUT).remove(0);
    assert_eq!(entry.problem, Some(joined));
    let twin = Address::root().child("release", 0).child("twin", 0);
    let places =
        [twin.child("stipulation", 0), twin.child("solution", 0).child("move", 1).child("change", 0)].map(
            |address| {
                let placed = entry.source.place(Finding::error("test", "").at(address));
                (placed.file().unwrap().to_owned(), placed.line().unwrap(), placed.column().unwrap())
            },
        );
    assert_eq!(places, [("a.inp".to_owned(), 6, 13), ("a.out".to_owned(), 27, 11)]);
}

#[test]
fn a_pasted_output_reads_the_same() {
    let indented: String = OUTPUT.lines().map(|line| format!("    {line}\r\n")).collect();
    let at_the_margin: String = OUTPUT.lines().map(|line| format!("{}\n", line.trim_start())).collect();
    for pasted in [indented, at_the_margin, OUTPUT.replace(' ', "\u{A0}"), OUTPUT.replace('*', "x")] {
        assert_eq!(problem(&pasted), problem(OUTPUT), "{pasted}");
    }
}

#[test]
fn only_the_input_has_the_position_under_no_board() {
    let solution = "\n   1.Ra1-a6 !\n\nsolution finished.\n";
    assert_eq!(outcomes(&entries(solution)), "no-position:2");
    let merged = problem(&(INPUT.replace("Variations", "NoBoard") + solution));
    assert_eq!(moves(&twins(&merged)[0]).len(), 1);
}

#[test]
fn problems_that_do_not_match_stay_apart() {
    let two = INPUT.replace("BeginProblem", "BeginProblem stip #1 pieces white Ka1 NextProblem");
    assert_eq!(outcomes(&pair(&two, OUTPUT)), "ok unmatched:1, ok");
    assert_eq!(outcomes(&pair(&INPUT.replace("Ra1", "Qa1"), OUTPUT)), "ok unmatched:24, ok unmatched:6");
    assert_eq!(outcomes(&pair(&INPUT.replace("Ra1", "Xa1"), OUTPUT)), "syntax:4, ok unmatched:24");
}

#[test]
fn reading_goes_on_after_a_bad_problem() {
    let bad = OUTPUT.replace("b7*a6", "c7*a6");
    let open = OUTPUT.replace("solution finished.\n", "");
    assert_eq!(
        outcomes(&entries(&format!("{bad}{open}{OUTPUT}bye"))),
        "wrong-piece:27, ok incomplete:83, ok, dropped:129"
    );
    let inputs = "begin stip #1 next stip ? next\nstip #3\nend\nbegin stip #4";
    let read = entries(inputs);
    assert_eq!(outcomes(&read), "ok, syntax:1, ok, ok");
    assert_eq!(read[1].findings[0].column(), Some(25));
    assert_eq!(outcomes(&entries("\nDear solver,")), "syntax:2");
    assert_eq!(outcomes(&entries(&format!("Dear solver,\n{INPUT}"))), "dropped:1, ok");
    assert!(!(CODEC.sniff)("Dear solver,\nbegin\n") && !(CODEC.sniff)("comments: |\n  BeginProblem\n"));
}

#[test]
fn a_long_input_is_not_held_back_and_a_huge_problem_is_skipped() {
    let endless = std::io::Read::chain(&b"BeginProblem\n"[..], Repeating(0));
    assert_eq!((CODEC.read)(Box::new(endless), Options::default().into()).take(3).count(), 3);

    let mut options = Options::default();
    options.limits.record_size = 200;
    let text = format!("begin\n{}next stip #1", "remark and so on\n".repeat(100));
    let read: Vec<_> = (CODEC.read)(Box::new(text.as_bytes()), options.into()).map(Result::unwrap).collect();
    assert_eq!(outcomes(&read), "limit:1, ok");
    for endless in ["twin polish ", "pieces white Ka1 ", "condition Circe ", "option try "] {
        assert_eq!(outcomes(&entries(&format!("begin\nstip #1 {}", endless.repeat(10_001)))), "limit:2");
    }
}

struct Repeating(usize);

impl std::io::Read for Repeating {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let text = format!("remark {}\nstip #1 NextProblem\n", "and so on ".repeat(1000));
        let count = (&text.as_bytes()[self.0 % text.len()..]).read(buffer)?;
        self.0 += count;
        Ok(count)
    }
}

#[test]
fn mangled_text_gives_findings_or_a_problem_that_replays() {
    let fairy = output(
        "Ra1 Pb7 -Ke8 -Rh8 =R/Bc3 Ie4",
        "h#2/1; Royal a1; Circe; Imitator e4; Duplex",
        "a) \n\n  1.0-0[Ig4] b7-b8=G   2.nR/Bc3*b8[+wGb1=b] rRa1-a2[wrRa2->a3] #\n\n+b) wPb7-->b6  R ==> N  ",
    );
    let samples = [format!("{INPUT}{OUTPUT}"), fairy];
    let mut random = fastrand::Rng::with_seed(7);
    for round in 0..600 {
        let mut text: Vec<char> = samples[round % 2].chars().collect();
        for _ in 0..3 {
            let at =
                if random.bool() { random.usize(..text.len()) } else { text.len() - 1 - random.usize(..200) };
            text[at] = if random.bool() {
                text[random.usize(..text.len())]
            } else {
                random.choice("é×[]=/.)+-*~\n{".chars().collect::<Vec<_>>()).unwrap()
            };
        }
        let text = String::from_iter(text);
        for Entry { problem, findings, .. } in entries(&text) {
            assert!(problem.is_some() || !findings.is_empty());
            assert!(findings.iter().all(|finding| finding.line().is_some()), "{text}");
            assert!(
                problem.is_none_or(|problem| play::replay(&problem, &play::Limits::default()).is_empty()),
                "{text}"
            );
        }
    }
}

#[test]
fn a_stored_solution_may_be_rewrapped_and_commented() {
    let pieces = [("Ga1", PieceColor::White), ("Pa2", PieceColor::White), ("Ka3", PieceColor::Black)];
    let setup = Setup {
        pieces: pieces.map(|(piece, color)| Placed::parse(piece, color, 0).unwrap()).to_vec(),
        stipulation: Some(Spanned { value: "#2".to_owned(), span: 0..0 }),
        twins: vec![Twinning::parse("move a3 b3", 0).unwrap()],
        ..Setup::default()
    };
    let text = "a) 1.Ga1xa3+? {too\ngreedy} but 1...~!\n\n1.Ga1-c1!threat: 2.Gc1-c3#\n\n1...Ka3×a2 2.Gc1-a1/Gc1-b2#\n\
        b) bKa3-->b3 1.a2-a4! {(quiet)}";
    let solution = Solution::parse_stored(text, 0, &setup).unwrap();
    let read = build(&setup, Some(&solution)).unwrap().problem;
    let spell = |mv: &Move| format!("{}<{} {}", mv.id, mv.parent.as_deref().unwrap_or_default(), mv.r#type);
    let trees: Vec<_> = twins(&read)
        .iter()
        .map(|twin| moves(twin).iter().map(spell).collect::<Vec<_>>().join(", "))
        .collect();
    let first = "m1< try, m2<m1 refutation, m3< solution, m4<m3 threat, m5<m3 variation, m6<m5 variation, m7<m5 variation";
    assert_eq!(trees, [first, "m8< solution"]);
    assert_eq!(moves(&twins(&read)[0])[0].text.as_deref(), Some("too greedy"));

    for (bad, at) in [("1.Ga1-c1 {open", 109), ("c) 1.Ga1-c1", 100), ("1.Ga1-c1 Ka3", 112)] {
        assert_eq!(Solution::parse_stored(bad, 100, &setup).unwrap_err().span.start, at, "{bad}");
    }
}
