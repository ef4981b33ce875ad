//! The signs and words that a typed solution may hold besides its moves.

/// Each spelling of a mark, and the one that is stored. Longer spellings come first.
pub(super) const MARKS: [(&str, &str); 15] = [
    ("!!", "!!"),
    ("??", "??"),
    ("!?", "!?"),
    ("?!", "?!"),
    ("!", "!"),
    ("?", "?"),
    ("++", "+"),
    ("+", "+"),
    ("†", "+"),
    ("#", "#"),
    ("‡", "#"),
    ("≠", "#"),
    ("==", "="),
    ("=", "="),
    ("mate", "#"),
];
/// What PGN's `$1` to `$6` stand for.
pub(super) const GLYPHS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];
/// Results and evaluations, and what the position already says.
pub(super) const IGNORED: [&str; 19] = [
    "1/2-1/2", "½-½", "1-0", "0-1", "1:0", "+-", "-+", "+/-", "-/+", "±", "∓", "e.p.", "e.p", "ep.", "ep",
    "*", "&", "'", "\"",
];
pub(super) const BUT: [&str; 4] = ["but", "aber", "mais", "но"];
pub(super) const THREAT: [&str; 11] = [
    "threat",
    "threats",
    "threatens",
    "threatening",
    "thr",
    "th",
    "dr",
    "droht",
    "drohung",
    "menace",
    "угроза",
];
pub(super) const ZUGZWANG: [&str; 8] =
    ["zugzwang", "zz", "zug", "waiting", "block", "blocus", "tempo", "цугцванг"];
/// Headings that say no more than the moves below them.
pub(super) const HEADINGS: [&str; 10] =
    ["play", "try", "tries", "key", "solution", "solutions", "lösung", "zeroposition", "diagram", "etc"];
pub(super) const SET: [&str; 4] = ["set", "setplay", "satz", "satzspiel"];
/// Before a number, these make a try of its move.
pub(super) const TRY: [&str; 5] = ["try", "not", "nicht", "verführung", "essai"];
pub(super) const OR: [&str; 4] = ["or", "oder", "ou", "или"];
/// These join alternatives only after a mate or a refutation. Elsewhere the second move may come later.
pub(super) const AND: [&str; 4] = ["and", "und", "et", "и"];

/// Whether a comment such as `zz` or `(waiting)` says that there is no threat.
pub(super) fn is_zugzwang(comment: &str) -> bool {
    comment.len() < 32
        && ZUGZWANG.contains(&comment.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase().as_str())
}
