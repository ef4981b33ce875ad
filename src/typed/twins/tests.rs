use super::*;

fn commands(text: &str) -> Option<String> {
    read(text, 0, Language::English, "c").ok().map(|(twinning, _)| twinning.to_string())
}

#[test]
fn every_usual_spelling_gives_popeyes_command() {
    let cases: [(&str, &[&str]); 18] = [
        ("Move b2 a2", &["wKb2->a2", "Kb2-a2", "b2→a2", "wKb2 --> a2", "Move wKb2 to a2", "Kb2 -- Ka2"]),
        ("Move b2 a2", &["sBb2 nach a2", "Bb2-a2.", "white Kb2 => a2", "move Kb2 a2", "shift Kb2->a2"]),
        ("Exchange e5 e4", &["bKe5<->wSe4", "e5 ↔ e4", "swap Ke5 and Se4", "sKe5 tauschen mit wSe4"]),
        ("Remove b6", &["-Pb6", "–wPb6", "- b6", "remove wPb6", "without Pb6"]),
        ("Add white Sa3", &["WSa3", "wSa3", "+wSa3", "Add wSa3", "+ white Sa3", "wBa3=S", "Ba3->wSa3"]),
        ("Add black Ba3", &["BBa3", "bBa3", "+sLa3", "replace Sa3 with bB"]),
        ("Shift a1 b1", &["Shift a1=b1", "a1=b1", "a1 ==> b1", "shift a1->b1"]),
        ("Rotate 270", &["rotate 270°", "Rotate 90° clockwise", "turn board 270 degrees anticlockwise"]),
        ("Mirror a1<-->h1", &["Mirror h1 <--> a1", "mirror a1↔h1", "mirror a1=h1"]),
        ("Remove e5 Add white Pe3", &["Remove e5, Add wPe3", "-bPe5 +wPe3", "-e5 and +wPe3"]),
        ("Remove a2 Remove b7", &["remove wPa2, bPb7", "-wPa2 -bPb7"]),
        ("Add white Sa3 Remove b7", &["wSa3 -bPb7"]),
        ("Continued Move a1 a2 Stipulation h#3", &["cont. Ra1-a2, h#3", "as c) and Ra1-a2; h#3"]),
        ("Condition Circe", &["Circe"]),
        ("Condition Circe Madrasi", &["Circe, Madrasi", "Circe; Madrasi"]),
        ("Move a6 e8", &["royal wRa6→e8"]),
        ("Add white Royal Sa3", &["+royal wSa3", "wBa3→royal wS"]),
        ("PolishType", &["Polish twin"]),
    ];
    for (expected, spellings) in cases {
        for spelling in spellings {
            assert_eq!(commands(spelling).as_deref(), Some(expected), "{spelling}");
        }
    }
}

#[test]
fn what_is_unclear_is_refused() {
    let texts = [
        "Sa3",
        "-wPa2, bPb7",
        "bKe5<-wSe4",
        "Moce c5 f4",
        "after the key",
        "as b) and Ra1-a2",
        "Kb2->",
        "Kb2->Qa2",
        "+é",
        "...",
    ];
    for text in texts {
        assert_eq!(commands(text), None, "{text}");
    }
}
