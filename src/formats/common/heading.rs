//! Authors, source, award, title and remarks: lines of free text, as Popeye and letters have them.

use crate::model::{
    Author, Authorname, Award, Citation, Date, DateDay, DateMonth, Honor, Problem, Publication, Source,
};

/// The lines of one problem, each with the English name of its command.
#[derive(Default)]
pub(in crate::formats) struct Heading(Vec<(&'static str, String)>);

const COMMANDS: [&str; 5] = ["Author", "Origin", "Award", "Title", "Remark"];

impl Heading {
    pub fn add(&mut self, command: &str, text: &str) {
        let line = COMMANDS
            .into_iter()
            .find(|known| *known == command)
            .zip(Some(text.trim()).filter(|text| !text.is_empty()));
        self.0.extend(line.map(|(command, text)| (command, without_tex(text))));
    }

    pub fn lines(&self, wanted: &str) -> impl Iterator<Item = String> {
        self.0.iter().filter(move |(command, _)| *command == wanted).map(|(_, text)| text.clone())
    }

    pub fn put_on(&self, problem: &mut Problem) {
        problem.text = self.lines("Title").reduce(|title, line| title + "\n" + &line);
        problem.remarks = self.lines("Remark").collect();
        for release in &mut problem.releases {
            release.authors = self.lines("Author").flat_map(|line| names(&line)).map(Author::new).collect();
            release.sources = self.lines("Origin").map(|line| Source::new(Citation::Text(line))).collect();
            release.awards = self.lines("Award").map(|line| Award::new(Honor::Text(line))).collect();
        }
    }

    /// The commands that give a problem's heading, with their texts.
    pub fn commands(problem: &Problem) -> Vec<(&'static str, String)> {
        let mut lines = Vec::new();
        if let Some(release) = problem.releases.first() {
            lines.extend(release.authors.iter().map(|author| ("Author", spell_author(author))));
            lines.extend(release.sources.iter().map(|source| ("Origin", spell_source(source))));
            lines.extend(release.awards.iter().map(|award| ("Award", spell_award(award))));
            lines.extend(release.text.iter().map(|text| ("Title", text.clone())));
        }
        lines.extend(problem.text.iter().map(|text| ("Title", text.clone())));
        lines.extend(problem.remarks.iter().map(|text| ("Remark", text.clone())));
        lines
    }
}

/// The people on one line. What is more than names stays in one piece.
pub(in crate::formats) fn names(line: &str) -> Vec<Authorname> {
    let named = |family: &str, given: Option<&str>| {
        let mut name = Authorname::new(family.trim());
        name.given = given.map(|given| given.trim().to_owned());
        name
    };
    if line.contains(|c: char| c.is_ascii_digit() || "():".contains(c)) {
        return vec![named(line, None)];
    }
    let person = |text: &str| match text.trim().rsplit_once(' ') {
        Some((given, family)) => named(family, Some(given)),
        None => named(text, None),
    };
    let mut names = Vec::new();
    for part in line.split(['&', '+']).filter(|part| !part.trim().is_empty()) {
        let is_whole_name = |text: &str| text.trim().trim_end_matches('.').contains([' ', '.']);
        match part.split_once(',') {
            // One comma parts family and given name, unless it has a whole name on each side.
            Some((family, given))
                if !(given.contains(',')
                    || given.trim().is_empty()
                    || is_whole_name(family) && is_whole_name(given)) =>
            {
                names.push(named(family, Some(given)));
            }
            _ => names.extend(part.split(',').filter(|text| !text.trim().is_empty()).map(person)),
        }
    }
    names
}

fn spell_author(author: &Author) -> String {
    let name = &author.authorname;
    let text = match &name.given {
        Some(given) if name.family.contains(' ') => format!("{}, {given}", name.family),
        Some(given) => format!("{given} {}", name.family),
        None => name.family.clone(),
    };
    author.remark.as_ref().map_or_else(|| text.clone(), |remark| format!("{text} ({remark})"))
}

fn spell_source(source: &Source) -> String {
    match &source.citation {
        Citation::Text(text) => text.clone(),
        Citation::Publication(Publication {
            name,
            volume,
            issue,
            date,
            problemid,
            remarks,
            tourneys,
            ..
        }) => {
            let tourneys = tourneys.iter().filter_map(|tourney| tourney.name.clone());
            let parts =
                [problemid.clone(), Some(name.clone()), volume.clone(), issue.clone(), spell_date(date)];
            listed(parts.into_iter().flatten().chain(tourneys).chain(remarks.iter().cloned()))
        }
    }
}

fn spell_award(award: &Award) -> String {
    match &award.honor {
        Honor::Text(text) => text.clone(),
        Honor::Placing(placing) => {
            let date = placing.tourney.date.as_ref().and_then(spell_date);
            listed(
                [Some(placing.distinction.clone()), placing.tourney.name.clone(), date].into_iter().flatten(),
            )
        }
    }
}

fn spell_date(date: &Date) -> Option<String> {
    let parts = [
        date.day.as_ref().map(ToString::to_string),
        date.month.as_ref().map(ToString::to_string),
        date.year.map(|year| year.to_string()),
    ];
    parts.into_iter().flatten().reduce(|date, part| date + "/" + &part)
}

fn listed(parts: impl Iterator<Item = String>) -> String {
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

/// Turns `J\"org`, `J"org` and `Ph\'enix` into plain letters.
pub(in crate::formats) fn without_tex(text: &str) -> String {
    const ACCENTS: [(char, &str, &str); 4] = [
        ('"', "aouAOUesi", "äöüÄÖÜëßï"),
        ('\'', "aeiouycsznAEIOUCSZ", "áéíóúýćśźńÁÉÍÓÚĆŚŹ"),
        ('`', "aeiouAE", "àèìòùÀÈ"),
        ('^', "aeiou", "âêîôû"),
    ];
    let (mut plain, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let in_word = first == '"' && plain.ends_with(char::is_alphabetic);
        let mut marked = rest.strip_prefix('\\').or(in_word.then_some(rest)).unwrap_or_default().chars();
        let accented = marked.next().zip(marked.next()).and_then(|(accent, letter)| {
            let (_, letters, accented) = ACCENTS.iter().find(|(known, ..)| *known == accent)?;
            accented.chars().nth(letters.find(letter)?)
        });
        plain.push(accented.unwrap_or(first));
        rest = if accented.is_some() { marked.as_str() } else { &rest[first.len_utf8()..] };
    }
    plain
}

/// Reads `Family, Given`.
pub(in crate::formats) fn inverted_author(name: &str) -> Author {
    let (family, given) =
        name.split_once(',').map_or((name, None), |(family, given)| (family, Some(given.trim())));
    Author::new(Authorname { given: given.map(str::to_owned), ..Authorname::new(family.trim()) })
}

/// `Family, Given`
pub(in crate::formats) fn inverted_name(author: &Author) -> String {
    let Authorname { family, given } = &author.authorname;
    given.as_ref().map_or_else(|| family.clone(), |given| format!("{family}, {given}"))
}

/// The numbers of a year, a month and a day, up to the first that is missing or wrong.
pub(in crate::formats) fn date_of(parts: [Option<&str>; 3]) -> Date {
    // Tools for tables write whole numbers with a point.
    let [year, month, day] = parts.map(|part| part.map(|text| text.strip_suffix(".0").unwrap_or(text)));
    let mut date = Date::default();
    date.year = year.and_then(|year| year.parse().ok());
    date.month = date.year.and(month).and_then(|month| DateMonth::new(month.parse().ok()?).ok());
    date.day = date.month.and(day).and_then(|day| DateDay::new(day.parse().ok()?).ok());
    date
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_the_people_on_a_line_apart() {
        let cases = [
            ("Samuel Loyd", "Loyd/Samuel"),
            ("Johannes Kohtz & Carl Kockelkorn", "Kohtz/Johannes Kockelkorn/Carl"),
            ("J.Kohtz, C.Kockelkorn", "J.Kohtz/ C.Kockelkorn/"),
            ("von Holzhausen, Walther", "von Holzhausen/Walther"),
            ("Anonymous (after Loyd)", "Anonymous (after Loyd)/"),
        ];
        for (line, meant) in cases {
            let spelt = names(line)
                .into_iter()
                .map(|name| format!("{}/{}", name.family, name.given.unwrap_or_default()));
            assert_eq!(spelt.collect::<Vec<_>>().join(" "), meant);
        }
    }

    #[test]
    fn reads_accents_but_leaves_quotes() {
        assert_eq!(
            without_tex(r#"L"osung, \"Ubung, Strat\'egie, "also" \x"#),
            r#"Lösung, Übung, Stratégie, "also" \x"#
        );
    }

    #[test]
    fn a_date_goes_as_far_as_its_numbers() {
        let numbers = |parts: [&str; 3]| {
            let date = date_of(parts.map(Some));
            (date.year, date.month.is_some(), date.day.is_some())
        };
        assert_eq!(numbers(["1889.0", "3.0", "7"]), (Some(1889), true, true));
        assert_eq!(numbers(["1889", "13", "7"]), (Some(1889), false, false));
    }
}
