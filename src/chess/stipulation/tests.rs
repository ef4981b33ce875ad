use super::{Scheme, Stipulation};

fn printed(text: &str) -> Option<String> {
    text.parse::<Stipulation>().ok().map(|stipulation| stipulation.to_string())
}

#[test]
fn every_usual_spelling_is_printed_as_one() {
    for (expected, spellings) in [
        (
            "#2",
            &["‡2", "≠2", "2#", "2‡", "# 2", "‘#2’", "„#2“", "Mate in 2", "Matt in 2 Zügen", "Мат в 2 хода"]
                [..],
        ),
        ("h#2", &["H#2", "h‡2", "h#2.0", "Helpmate in 2", "h2#", "h#\u{a0}2"]),
        ("h#1.5", &["h#1,5", "H≠1½"]),
        ("=2", &["Stalemate in 2", "2="]),
        ("s#3", &["Selfmate in 3 moves"]),
        ("ser-h#2", &["sh#2", "Ser.H#2", "serh#2", "Series helpmate in 2", "ser–h#2"]),
        ("ser-#7", &["sd#7"]),
        ("ser-s=7", &["ss=7"]),
        ("#2*vv", &["#2 * v v", "‡2v*v", "#2*vv..."]),
        ("h#2** 2.1.1.1", &["h#2** (2.1.1.1)"]),
        ("h#3 2 solutions", &["h#3, 2 Lösungen"]),
        ("#3 by Black", &[]),
        ("dia9", &["PG 9.0", "SPG9", "Proof game in 9.0"]),
        ("ser-a=>b2", &["ser-A→B 2"]),
        ("+", &["Win", "“+”"]),
        ("=", &["Draw"]),
        ("exact-2->ser-#4", &[]),
        ("1->exact-ser-hx2", &[]),
        ("phser-reci-h(=)##!4", &[]),
        ("h002", &[]),
        ("semi-rze43", &[]),
        ("Black 4h[#]", &["schwarz 4h[#]"]),
        ("Black #", &[]),
    ] {
        for spelling in spellings.iter().chain([&expected]) {
            assert_eq!(printed(spelling).as_deref(), Some(expected), "{spelling}");
        }
    }
}

#[test]
fn anything_else_is_refused_with_the_nearest_spelling() {
    for (text, nearest) in [
        ("g#2", Some("h#2")),
        ("sre-h#5", Some("ser-h#5")),
        ("Helpmat ein 2", Some("helpmate in 2")),
        ("Drwa", Some("draw")),
        ("#2 How many?", None),
        ("#2 3", None),
        ("h#2.1.1.1", None),
        ("h#4000000000", None),
        ("See text", None),
        ("zéé", None),
        ("", None),
    ] {
        assert_eq!((printed(text), Stipulation::nearest(text).as_deref()), (None, nearest), "{text}");
    }
}

#[test]
fn a_scheme_counts_its_lines() {
    for (text, expected) in [
        ("2", Some(2)),
        ("'3'", Some(3)),
        ("4.1.1.1", Some(4)),
        ("0.2;1.3", Some(6)),
        ("2.1…", Some(2)),
        ("0", None),
        ("two", None),
    ] {
        assert_eq!(text.parse::<Scheme>().ok().map(|scheme| scheme.solutions), expected, "{text}");
    }
}

#[test]
fn whatever_is_read_is_read_again_from_its_print() {
    let parts = [
        "h", "s", "r", "ser-", "exact-", "2", "0", "->", "#", "=", "!", ".5", "*", "v", " ", "2.1", "ze4",
        "é", "(",
    ];
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..20_000 {
        let text: String = (0..rng.usize(1..7)).map(|_| *rng.choice(&parts).unwrap()).collect();
        // Without a length, `=` is a study.
        if let Ok(Stipulation::Form(form)) = text.parse()
            && form.length.is_some()
        {
            assert_eq!(form.to_string().parse(), Ok(Stipulation::Form(form)), "{text}");
        }
    }
}
