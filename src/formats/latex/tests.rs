use super::CODEC;
use crate::formats::common::testing::*;
use crate::formats::{Format, Reader};
use crate::model::{Honor, Problem};
use crate::play::Play;

const PDB: &str = include_str!("../../../tests/latex/samples/pdb.tex");

fn problems(text: &str) -> Vec<Problem> {
    let entries = Reader::new(text.as_bytes(), Default::default()).unwrap().map(Result::unwrap);
    entries.map(|entry| entry.problem.unwrap_or_else(|| panic!("{:?} in {text}", entry.findings))).collect()
}

/// Each twin's pieces, conditions and number of moves.
fn outline(problem: &Problem) -> Vec<String> {
    let play = Play::new(problem).unwrap();
    let twins = play.twins().map(|twin| {
        let position = twin.position().unwrap();
        let pieces = position.pieces().map(|piece| {
            let spec = crate::popeye::PieceSpec::of(&piece).unwrap();
            let color = crate::play::build::color_prefix(spec.color);
            format!("{color}{}{}{}", spec.properties.letters(), spec.walk, piece.square())
        });
        let mut words: Vec<_> =
            pieces.chain(position.board().holes().iter().map(|hole| format!("x{hole}"))).collect();
        words.sort();
        words.extend_from_slice(twin.conditions());
        words.push(twin.model().solution.as_ref().map_or(0, |solution| solution.moves.len()).to_string());
        words.join(" ")
    });
    twins.collect()
}

#[test]
fn reads_the_dialect_of_pdb_and_obeys_other_letters() {
    assert_eq!(Format::detect(PDB), Some(Format::Latex));
    assert_eq!(Format::detect(&PDB.replace('\n', "\r")), Some(Format::Latex));
    let read = problems(PDB);
    let expected = [
        "bKh7 bPf3 bRc7 wBa8 wKb2 wRg6 4",
        "bKh7 bPb3 bRc7 wBa8 wKb2 wRg6 0",
        "bKh7 bPb2 bRc7 wBa8 wKf3 wRg6 0",
        "bBb8 bKa8 bPa7 bPb7 wKc8 wPb6 wRa1 5",
        "bGd4 bKh8 nNe5 wBb1 wKa1 wPc2 Circe GridChess 0",
        "bKa1 wKj11 xc3 0",
    ];
    assert_eq!(read.iter().flat_map(outline).collect::<Vec<_>>(), expected);
    let release = &read[0].releases[0];
    let names =
        release.authors.iter().map(|it| (it.authorname.family.as_str(), it.authorname.given.as_deref()));
    assert!(names.eq([("Müller", Some("Jörg")), ("Dvořák", Some("Jiří"))]));
    assert_eq!(
        (read[0].id.as_deref(), release.reprints.len(), release.correctnesses.len()),
        (Some("P0000001"), 1, 1)
    );
    assert!(matches!(&release.awards[0].honor, Honor::Placing(placing) if placing.distinction == "2. Preis"));
    assert!(read[2].kept_fields("olive").any(|field| field == ("intended-solutions", Some("2.1.1.1"))));
}

#[test]
fn each_fault_is_named_at_its_place() {
    let cases = [
        (r"\pieces{wKa1, bKh8}", "syntax:2:15"),
        (r"\pieces{wKa1, sKa1}", "collision:2:15"),
        (r"\pieces{wKa1, sKa9}", "off-board:2:15"),
        (r"\pieces[1+2]{wKa1, sKh8}", "piece-count:2:9"),
        (r"\pieces{wKa1, sKh8", "syntax:2:8"),
        (r"\pieces{wKa1, sKh8, wDUd4}", "guess:2:21"),
        (r"\pieces{wKa1, sKh8}\magic{a2}", "dropped:2:20"),
        (r"\pieces{wKa1, sKh8}\source{\mine}", "unknown-word:2:28"),
        (r"\pieces{wKa1, sKh8}\twins{b) wie so}", "unread-twin:2:27"),
        (r"\pieces{wKa1, sKh8}\stip{h\#1}\sol{1.~Kh7 \textbf{Kz4}}", "unread-solution:2:51"),
    ];
    for (body, expected) in cases {
        assert_eq!(
            checked(&CODEC, &format!("\\begin{{diagram}}\n{body}\n\\end{{diagram}}")),
            expected,
            "{body}"
        );
    }
    let unclosed = "\\begin{diagram}\n\\begin{diagram}\\pieces{wKa1, sKh8}\\end{diagram}";
    assert!(entries(&CODEC, unclosed).iter().map(|entry| entry.problem.is_some()).eq([false, true]));
}

#[test]
fn fairy_defences_share_their_reply() {
    let body = r"\pieces{wKa1, sKh8}\cond{Circe}\stip{\#2}\sol{1.Ka1-a2 1...Kh8-h7, Kh8-g8 2.Ka2-a3}";
    let problem = read(&CODEC, &format!("\\begin{{diagram}}{body}\\end{{diagram}}"));
    assert_eq!(outline(&problem), ["bKh8 wKa1 Circe 5"]);
}

#[test]
fn no_damage_causes_a_panic() {
    let mut rng = fastrand::Rng::with_seed(14);
    let bits = [
        "\\",
        "{",
        "}",
        "%",
        "\n",
        "é",
        "[",
        "]",
        ";",
        ",",
        "\\pknote{",
        "\\hspace*",
        "\\'",
        "\"",
        ")",
        "×",
        "\\pktext",
    ];
    for _ in 0..400 {
        let mut text = PDB.to_owned();
        for _ in 0..rng.usize(1..6) {
            let at = text.floor_char_boundary(rng.usize(..text.len()));
            text.replace_range(at..text.floor_char_boundary(at + rng.usize(..4)), pick(&mut rng, &bits));
        }
        for entry in entries(&CODEC, &text) {
            assert!(entry.problem.is_some() || entry.findings.iter().any(|it| it.line().is_some()), "{text}");
        }
    }
}

#[cfg(feature = "render")]
mod written {
    use super::*;
    use crate::formats::{Language, Layout, Typesetting, Writer};

    const COLUMN: &str = include_str!("../../../tests/latex/samples/column.olv");
    const CIRCE: &str = include_str!("../../../examples/circe-twins.xml");

    fn typeset(problems: &[Problem], layout: Layout, language: Language) -> String {
        let settings = Typesetting { layout, language, title: None };
        let mut writer = Writer::new(Vec::new(), Format::Latex).with_typesetting(settings);
        problems.iter().for_each(|problem| drop(writer.write(problem).unwrap()));
        String::from_utf8(writer.finish().unwrap()).unwrap()
    }

    #[test]
    fn what_is_written_comes_back() {
        let all = [COLUMN, CIRCE, TWO_MOVER, PDB].map(problems).concat();
        for (layout, language) in
            [Layout::Column, Layout::Award, Layout::Fragments].into_iter().zip(Language::ALL)
        {
            let text = typeset(&all, layout, language);
            let read = problems(&text);
            assert_eq!(
                read.iter().map(outline).collect::<Vec<_>>(),
                all.iter().map(outline).collect::<Vec<_>>()
            );
            assert_eq!(typeset(&read, layout, language), text);
        }
    }

    #[test]
    fn a_twin_frees_a_square_before_it_fills_it() {
        let olive = "algebraic: {white: [Ka1, Rb2, Pc3], black: [Kh8, Bg7]}\nstipulation: h#2\n\
                     twins: {b: Move g7 c3}";
        let problem = problems(olive).remove(0);
        assert_eq!(outline(&read(&CODEC, &write(&CODEC, &problem).unwrap().0)), outline(&problem));
    }

    #[test]
    fn a_warning_says_what_will_not_come_back() {
        let olive = "algebraic: {white: [Ka1, Rb2], black: [Kh8]}\nstipulation: h#2\n";
        let warnings = |more| write(&CODEC, &problems(&format!("{olive}{more}"))[0]).unwrap().1;
        assert_eq!(warnings(""), "");
        assert!(warnings("options: [TotalInvisible 1]").contains("the pieces will not read back"));
    }

    #[test]
    fn variations_and_twins_come_back_as_they_were() {
        let pieces = "algebraic: {white: [Ka1, Rb2], black: [Kh8, Pa5]}\n";
        let crossed = "1.Rb2-b3 ! 1...Kh8-g8 2.Rb3-b4 2.Rb3-b5 1...Kh8-h7 2.Rb3-b4 2.Rb3-b5";
        let cases = [
            format!("stipulation: '#3'\nsolution: {crossed}"),
            format!("stipulation: '#3'\noptions: [Circe]\nsolution: {crossed}"),
            "stipulation: h#2\noptions: [Circe]\nsolution: |\n  1.Kh8-g8 Rb2-b3 2.a5-a4\n  1.Kh8-g8 Rb2-b4 2.a5-a4".into(),
            "stipulation: h#2\noptions: [Circe]\nsolution: 1.Kh8-g8 {quiet} Rb2-b3".into(),
            "stipulation: h#2\ntwins: {b: Condition Circe Madrasi}".into(),
            "stipulation: h#2\noptions: [Duplex]\ntwins: {b: Move b2 b3}".into(),
            "stipulation: h#2\ntwins: {b: Add white Royal Sc3, c: Continued Move c3 c4}".into(),
        ];
        for case in cases {
            let problem = problems(&format!("{pieces}{case}")).remove(0);
            let (text, warnings) = write(&CODEC, &problem).unwrap();
            assert_eq!(moves(&problem).is_empty(), !case.contains("solution"), "{case}");
            assert_eq!((outline(&read(&CODEC, &text)), warnings.as_str()), (outline(&problem), ""), "{text}");
        }
    }

    #[test]
    fn any_text_comes_back() {
        let mut rng = fastrand::Rng::with_seed(5);
        let signs: Vec<_> = "\\{}$&#^_%~`'\"<>|-,;/[]!?aAsЖΩę詰→".chars().collect();
        let mut problem = problems(COLUMN).remove(0);
        for _ in 0..100 {
            let text: String = (0..12).map(|_| pick(&mut rng, &signs)).collect();
            (problem.remarks, problem.keywords) = (vec![text.clone()], vec![text.clone()]);
            problem.releases[0].authors[0].authorname.family = text;
            let read = read(&CODEC, &write(&CODEC, &problem).unwrap().0);
            assert_eq!((&read.remarks, &read.keywords), (&problem.remarks, &problem.keywords));
            assert_eq!(read.releases[0].authors, problem.releases[0].authors);
        }
    }

    #[test]
    fn moves_and_words_follow_the_language() {
        let cases = [
            (Language::English, r"1.R\x{}a7+? but 1...B\x{}a7!"),
            (Language::German, r"1.T\x{}a7+? aber 1...L\x{}a7!"),
            (Language::French, r"1.T\x{}a7+? mais 1...F\x{}a7!"),
        ];
        for (language, expected) in cases {
            let text = typeset(&problems(COLUMN)[1..2], Layout::Fragments, language);
            assert!(text.contains(expected) && text.contains(r"\stipulation{\#2*}"), "{text}");
        }
    }

    #[test]
    fn a_board_that_the_package_lacks_is_refused() {
        let refusal = write(&CODEC, &crate::fen4::Board::default().to_problem()).unwrap_err();
        assert!(refusal.starts_with("LaTeX cannot hold"), "{refusal}");
    }
}
