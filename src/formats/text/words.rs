//! The words of letters, in lower case. A text with several has spaces between them.

use super::item::Key;

/// For each orthodox piece, its names in the singular and in the plural.
pub(super) const PIECES: [(u8, &str, &str); 6] = [
    (b'K', "king könig koenig roi rey re rei koning король", "kings"),
    (b'Q', "queen dame dama donna regina reina ферзь", "queens damen dames damas donne ферзи"),
    (b'R', "rook turm tour torre toren ладья тура", "rooks türme tuerme tours torres torri torens ладьи"),
    (
        b'B',
        "bishop läufer laeufer fou alfiere bispo loper слон",
        "bishops fous alfiles alfieri bispos lopers слоны",
    ),
    (
        b'S',
        "knight springer cavalier caballo cavallo cavalo paard конь кінь",
        "knights cavaliers caballos cavalli cavalos paarden кони",
    ),
    (
        b'P',
        "pawn bauer pion peón peon pedone peão пешка пішак",
        "pawns bauern pions peones pedoni peões pionnen пешки пішаки",
    ),
];
/// German has one form for one of these and for several.
pub(super) const EITHER_NUMBER: &str = "läufer laeufer springer";
/// Fairy pieces whose names are not the English ones.
pub(super) const FAIRY_PIECES: [(&str, &str); 2] = [
    ("G", "grashüpfer sauterelle saltamontes grillo сверчок"),
    ("N", "nachtreiter noctambule nottambulo всадник"),
];

pub(super) const AND: &str = "and und et y e en и i та a the un une ein";
pub(super) const ON: &str = "on at auf in en sur à op на";
pub(super) const AFTER_COLOR: &str = "pieces has men";
pub(super) const NEUTRAL: &str = "neutral neutrale neutre neutres neutrales neutri neutraal нейтральные";
pub(super) const UNITS: &str =
    "pieces piece men units steine stein pièces pièce piezas pezzi stukken фигур фигуры";

pub(super) const KEYS: [(Key, &[&str]); 13] = [
    (
        Key::Author,
        &[
            "author",
            "authors",
            "composer",
            "composers",
            "by",
            "autor",
            "autoren",
            "verfasser",
            "auteur",
            "auteurs",
            "autore",
            "autori",
            "autores",
            "автор",
            "авторы",
        ],
    ),
    (Key::Source, &["source", "quelle", "fuente", "fonte", "bron", "источник"]),
    (Key::Award, &["award", "auszeichnung", "distinction", "récompense", "отличие"]),
    (Key::Title, &["title", "motto", "titel", "titre", "título", "titolo", "девиз"]),
    (
        Key::Remark,
        &[
            "remark",
            "comment",
            "note",
            "dedication",
            "bemerkung",
            "kommentar",
            "widmung",
            "remarque",
            "примечание",
        ],
    ),
    (Key::Keyword, &["keyword", "keywords", "theme", "themes", "thema", "thème", "tema", "тема"]),
    (
        Key::Stipulation,
        &["stipulation", "stip", "forderung", "énoncé", "enonce", "enunciado", "enunciato", "задание"],
    ),
    (
        Key::Condition,
        &["condition", "conditions", "bedingung", "bedingungen", "condición", "condizione", "условие"],
    ),
    (Key::Option, &["option", "options"]),
    (Key::Letters, &["letters"]),
    (Key::Sender, &["from", "von", "de", "da", "van", "от"]),
    (
        Key::Mail,
        &["to", "cc", "date", "sent", "an", "gesendet", "datum", "message-id", "content-type", "received"],
    ),
    (Key::Encoding, &["content-transfer-encoding"]),
];
/// These say no more than what follows them.
pub(super) const LEAD_INS: [&str; 17] = [
    "fen",
    "forsyth",
    "position",
    "stellung",
    "posición",
    "posizione",
    "позиция",
    "diagram",
    "twin",
    "twins",
    "zwilling",
    "zwillinge",
    "jumeau",
    "jumeaux",
    "gemelo",
    "gemello",
    "близнец",
];

pub(super) const NUMBERED: [&str; 17] = [
    "no.",
    "no",
    "nr.",
    "nr",
    "n°",
    "nº",
    "№",
    "problem",
    "problem no.",
    "aufgabe",
    "aufgabe nr.",
    "problème",
    "problema",
    "probleem",
    "задача",
    "diagram",
    "original",
];
pub(super) const SOLUTION: [&str; 19] = [
    "solution",
    "solutions",
    "sol.",
    "sol",
    "key",
    "lösung",
    "lösungen",
    "loesung",
    "schlüssel",
    "clé",
    "solución",
    "soluciones",
    "soluzione",
    "solução",
    "oplossing",
    "решение",
    "решения",
    "розв'язок",
    "rozwiązanie",
];
/// A line that starts with one of these goes on with a solution, if a move follows.
pub(super) const PHASES: [&str; 21] = [
    "set play",
    "set",
    "try",
    "tries",
    "threat",
    "but",
    "if",
    "or",
    "satz",
    "satzspiel",
    "verführung",
    "droht",
    "aber",
    "jeu apparent",
    "essai",
    "essais",
    "menace",
    "mais",
    "но",
    "ложный след",
    "угроза",
];
pub(super) const ZERO: [&str; 5] =
    ["zeroposition", "zero position", "nullstellung", "zéroposition", "zéro-position"];
pub(super) const BLACK_TO_MOVE: [&str; 7] = [
    "black to move",
    "black to play",
    "black begins",
    "schwarz am zug",
    "schwarz beginnt",
    "trait aux noirs",
    "ход чёрных",
];
pub(super) const SOLUTIONS: &str =
    "solutions solution sols sol lösungen lösung решения soluciones soluzioni oplossingen";

pub(super) const GREETINGS: &str = "dear hi hello good lieber liebe hallo sehr guten cher chère bonjour estimado \
    querido hola caro gentile ciao beste geachte уважаемый дорогой здравствуйте here hier voici my the new two";
pub(super) const CLOSINGS: &str = "best regards kind yours sincerely cheers thanks thank greetings wishes gruß grüße \
    grüßen gruss viele herzliche herzlichen mfg cordialement amicalement amitiés saludos cordiali saluti groeten \
    groet уважением";
pub(super) const BY: &str = "by von par por di door";
pub(super) const PARTICLES: &str = "van von de der den del della di da dos du la le ten ter al el y";
pub(super) const ORIGINAL: &str = "original urdruck inédit inédito inedito оригинал";
pub(super) const AWARDS: &str = "prize preis prix premio prijs приз mention hm erwähnung commendation commended \
    comm lob recommandé place platz отзыв";
