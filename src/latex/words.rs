//! The words and signs that are written and read, in English, German and French.

use crate::chess::catalogue::{Language, Walk};

/// Signs, and the commands that print them.
pub(crate) const SIGNS: [(char, &str); 13] = [
    ('\\', "textbackslash"),
    ('^', "textasciicircum"),
    ('~', "textasciitilde"),
    ('`', "textasciigrave"),
    ('<', "textless"),
    ('>', "textgreater"),
    ('|', "textbar"),
    ('"', "textquotedbl"),
    ('→', "ra"),
    ('↔', "lra"),
    ('⇒', "further"),
    ('−', "pkminus"),
    ('°', "textdegree"),
];

/// Conditions, and the commands that draw their boards.
pub(crate) const BOARDS: [(&str, &str); 4] = [
    ("GridChess", "gridchess"),
    ("VerticalCylinder", "verticalcylinder"),
    ("HorizontalCylinder", "horizontalcylinder"),
    ("AnchorRing", "noframe"),
];

const TERMS: &[[&str; 3]] = &[
    ["Solutions", "Lösungen", "Solutions"],
    ["solutions", "Lösungen", "solutions"],
    ["solution", "Lösung", "solution"],
    ["Set play", "Satz", "Jeu apparent"],
    ["but", "aber", "mais"],
    ["threat:", "droht:", "menace:"],
    ["zugzwang", "Zugzwang", "blocus"],
    ["after the key", "nach dem Schlüssel", "après la clé"],
    ["after", "nach", "d'après"],
    ["Correction of", "Korrektur zu", "Correction de"],
    ["Correction", "Korrektur", "Correction"],
    ["Win", "Gewinn", "Gain"],
    ["Draw", "Remis", "Nulle"],
    ["Proof game in", "Beweispartie in", "Partie justificative en"],
    ["White to move", "Weiß am Zug", "Trait aux Blancs"],
    ["Black to move", "Schwarz am Zug", "Trait aux Noirs"],
    ["En passant is possible on", "En passant ist möglich auf", "Prise en passant possible en"],
    ["Zero position", "Zeroposition", "Zéroposition"],
    ["Starting position", "Ausgangsstellung", "Position de départ"],
    ["diagram", "Diagramm", "diagramme"],
    ["duplex", "Duplex", "duplex"],
    ["orthodox", "orthodox", "orthodoxe"],
    ["swap colours", "Farbwechsel", "couleurs inversées"],
    ["rotate 90° anticlockwise", "Drehung 90° nach links", "rotation 90° à gauche"],
    ["rotate 90° clockwise", "Drehung 90° nach rechts", "rotation 90° à droite"],
    ["rotate 180°", "Drehung 180°", "rotation 180°"],
    ["shift", "Verschiebung", "translation"],
    ["mirror", "Spiegelung", "miroir"],
    ["as", "wie", "comme"],
    ["Royal", "Königlich", "Royal"],
];

/// The commonest fairy pieces whose names differ.
const PIECES: &[[&str; 3]] = &[
    ["Grasshopper", "Grashüpfer", "Sauterelle"],
    ["Nightrider", "Nachtreiter", "Noctambule"],
    ["Rookhopper", "Turmhüpfer", "Tour-sauterelle"],
    ["Bishophopper", "Läuferhüpfer", "Fou-sauterelle"],
    ["Camel", "Kamel", "Chameau"],
    ["Zebra", "Zebra", "Zèbre"],
    ["Giraffe", "Giraffe", "Girafe"],
    ["Amazon", "Amazone", "Amazone"],
    ["Empress", "Kaiserin", "Impératrice"],
    ["Princess", "Prinzessin", "Princesse"],
    ["Locust", "Heuschrecke", "Locuste"],
    ["Moose", "Elch", "Élan"],
    ["Eagle", "Adler", "Aigle"],
    ["Sparrow", "Spatz", "Moineau"],
    ["Kangaroo", "Känguru", "Kangourou"],
    ["Wazir", "Wesir", "Vizir"],
    ["Berolina pawn", "Berolinabauer", "Pion Berolina"],
    ["Imitator", "Imitator", "Imitateur"],
];

pub(crate) fn code(language: Language) -> &'static str {
    ["en", "de", "fr"][language as usize]
}

fn look_up<'a>(table: &[[&'static str; 3]], english: &'a str, language: Language) -> &'a str {
    table.iter().find(|row| row[0] == english).map_or(english, |row| row[language as usize])
}

/// A term of ours in `language`. Any other text stays.
pub(crate) fn translated(english: &str, language: Language) -> &str {
    look_up(TERMS, english, language)
}

pub(crate) fn piece_name(english: &str, language: Language) -> &str {
    look_up(PIECES, english, language)
}

/// What follows the term `english`, in any language, at the start of `text`.
pub(crate) fn after<'a>(text: &'a str, english: &str) -> Option<&'a str> {
    Language::ALL.into_iter().find_map(|language| {
        let word = translated(english, language);
        let (start, rest) = text.split_at_checked(word.len())?;
        (start.eq_ignore_ascii_case(word) && !rest.starts_with(char::is_alphabetic))
            .then(|| rest.trim_start())
    })
}

/// `text`, with the term that it starts with in English.
pub(crate) fn in_english(text: &str) -> String {
    let found = TERMS.iter().find_map(|[english, ..]| Some((english, after(text, english)?)));
    match found {
        Some((english, rest)) if rest.is_empty() || rest.starts_with(':') => format!("{english}{rest}"),
        Some((english, rest)) => format!("{english} {rest}"),
        None => text.to_owned(),
    }
}

/// The piece that has this name in any language.
pub(crate) fn piece_named(name: &str) -> Option<Walk> {
    let name = name.to_lowercase();
    let is_meant = |english: &str| {
        Language::ALL.into_iter().any(|language| piece_name(english, language).to_lowercase() == name)
    };
    Walk::all().find(|walk| walk.name().is_some_and(|english| is_meant(&english)))
}
