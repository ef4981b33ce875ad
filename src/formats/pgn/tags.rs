//! The tags that describe a problem, in both directions.

use std::ops::Range;

use foldhash::HashSet;

use super::lexer::is_tag_name;
use crate::formats::common::claim::{STARTS, STIPULATION, TARGET};
use crate::formats::common::dropped::Dropped;
use crate::formats::common::heading::{inverted_author, inverted_name};
use crate::formats::common::tidy;
use crate::model::{
    Award, Citation, Date, DateDay, DateMonth, Field, Honor, Placing, Problem, Publication, Release, Source,
    Tourney,
};
use crate::source_map::Fault;

/// The field that keeps the tags which mean nothing to the model.
pub(super) const FIELD_GROUP: &str = "pgn";

pub(super) const FEN: &str = "FEN";
pub(super) const SET_UP: &str = "SetUp";
pub(super) const VARIANT: &str = "Variant";
pub(super) const RESULT: &str = "Result";
pub(super) const TWIN: &str = "Twin";
const ID: &str = "ProblemId";
const TITLE: &str = "Title";
const HEADING: &str = "Heading";
const AUTHOR: &str = "Author";
const SOURCE: &str = "Source";
const SOURCE_DATE: &str = "SourceDate";
const VOLUME: &str = "SourceVolume";
const ISSUE: &str = "SourceIssue";
const NUMBER: &str = "SourceNumber";
const AWARD: &str = "Award";
const TOURNEY: &str = "Tourney";
const TOURNEY_DATE: &str = "TourneyDate";

/// The seven tags that every game has: what each says when nothing is known, and the tags that stand
/// in for it, so that a list of games shows something.
const ROSTER: [(&str, &str, &[&str]); 7] = [
    ("Event", "?", &[TITLE, SOURCE]),
    ("Site", "?", &[]),
    ("Date", "????.??.??", &[SOURCE_DATE]),
    ("Round", "?", &[]),
    ("White", "?", &[AUTHOR]),
    ("Black", "?", &[STIPULATION]),
    (RESULT, "*", &[]),
];
/// The tags that decide what the moves mean, which a kept field must not pose as.
const RESERVED: [&str; 7] = [FEN, SET_UP, VARIANT, STIPULATION, STARTS, TARGET, TWIN];
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];
const LINE_BREAK: &str = " | ";

pub(super) struct Tag {
    pub name: String,
    pub value: String,
    pub span: Range<usize>,
}

/// The tags of a game that are still to be understood.
#[derive(Default)]
pub(super) struct Tags(Vec<Tag>);

impl Tags {
    pub fn push(&mut self, tag: Tag) {
        self.0.push(tag);
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|tag| tag.name.eq_ignore_ascii_case(name))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.find(name).map(|index| self.0[index].value.as_str())
    }

    pub fn take(&mut self, name: &str) -> Option<Tag> {
        self.find(name).map(|index| self.0.remove(index))
    }

    fn text(&mut self, name: &str) -> Option<String> {
        self.take(name).map(|tag| tag.value).filter(|value| !value.is_empty() && value != "?")
    }

    fn lines(&mut self, name: &str) -> Option<String> {
        Some(self.text(name)?.replace(LINE_BREAK, "\n"))
    }

    /// A date that cannot be read stays among the tags.
    fn date(&mut self, name: &str) -> Option<Date> {
        let date = read_date(self.get(name)?)?;
        self.take(name);
        Some(date)
    }

    /// Lets the result after the moves fill in the tag, and warns if they disagree.
    pub fn settle_result(&mut self, ending: Tag) -> Option<Fault> {
        match self.get(RESULT).filter(|stated| *stated != "*" && RESULTS.contains(stated)) {
            Some(stated) if ending.value == "*" || stated == ending.value => None,
            Some(stated) => {
                let message =
                    format!("the moves end with {}, but the Result tag's {stated} is kept", ending.value);
                Some(Fault::warning("dropped", message, ending.span))
            }
            None => {
                self.take(RESULT);
                self.push(ending);
                None
            }
        }
    }

    /// Takes out what an export would fill in by itself.
    pub fn omit_stand_ins(&mut self) {
        for (name, unknown, stand_ins) in ROSTER {
            let stand_in = stand_ins.iter().find_map(|other| self.get(other));
            if self.get(name).is_some_and(|value| value == unknown || Some(value) == stand_in) {
                self.take(name);
            }
        }
    }

    /// Gives an imported problem all the tags that are left.
    pub fn describe(mut self, problem: &mut Problem) {
        problem.id = self.text(ID);
        problem.text = self.lines(TITLE);
        for release in &mut problem.releases {
            release.text = self.lines(HEADING);
            let names = self.text(AUTHOR).or_else(|| self.text("Composer")).unwrap_or_default();
            release
                .authors
                .extend(names.split(';').map(str::trim).filter(|name| !name.is_empty()).map(inverted_author));
            release.sources.extend(self.source());
            release.awards.extend(self.award());
            if let (Some(id), Some(twin)) = (self.text(TWIN), release.twins.first_mut()) {
                twin.id = id;
            }
        }
        let kept = self.0.into_iter().map(|tag| (tag.name, Some(tag.value)));
        problem.fields.extend((kept.len() > 0).then(|| Field::group(FIELD_GROUP, kept)));
    }

    fn source(&mut self) -> Option<Source> {
        let name = self.text(SOURCE)?;
        Some(Source::new(
            match (self.date(SOURCE_DATE), self.text(VOLUME), self.text(ISSUE), self.text(NUMBER)) {
                (None, None, None, None) => Citation::Text(name),
                (date, volume, issue, problemid) => Citation::Publication(Publication {
                    volume,
                    issue,
                    problemid,
                    ..Publication::new(name, date.unwrap_or_default())
                }),
            },
        ))
    }

    fn award(&mut self) -> Option<Award> {
        let distinction = self.text(AWARD)?;
        Some(Award::new(match (self.text(TOURNEY), self.date(TOURNEY_DATE)) {
            (None, None) => Honor::Text(distinction),
            (name, date) => Honor::Placing(Placing::new(Tourney { name, date }, distinction)),
        }))
    }
}

fn read_date(text: &str) -> Option<Date> {
    let mut parts = text.split(['.', '-']).map(|part| Some(part).filter(|part| !part.starts_with('?')));
    let mut next = || parts.next().flatten().map(str::parse::<u16>).transpose().ok();
    let (year, month, day) = (next()?, next()?, next()?);
    let small = |number: u16| u8::try_from(number).unwrap_or(0);
    let date = Date {
        year: year.map(i32::from),
        month: month.map(|month| DateMonth::new(small(month))).transpose().ok()?,
        day: day.map(|day| DateDay::new(small(day))).transpose().ok()?,
    };
    // Anything else, such as 03.04.05, may have its parts in another order.
    (parts.next().is_none() && text.find(['.', '-']).unwrap_or(text.len()) == 4).then_some(date)
}

fn write_date(date: &Date) -> String {
    let part = |number: Option<u8>| number.map_or_else(|| "??".to_owned(), |number| format!("{number:02}"));
    let year = date.year.map_or_else(|| "????".to_owned(), |year| format!("{year:04}"));
    format!("{year}.{}.{}", part(date.month.map(|month| month.get())), part(date.day.map(|day| day.get())))
}

/// The tags that say who published a release's problem, and where.
pub(super) fn credits(
    problem: &Problem,
    release: &Release,
    dropped: &mut Dropped,
) -> Vec<(&'static str, String)> {
    let author = |author| inverted_name(author).replace(';', ",");
    let joined =
        |text: &str| text.lines().filter(|line| !line.trim().is_empty()).collect::<Vec<_>>().join(LINE_BREAK);
    let authors: Vec<_> = release.authors.iter().map(author).collect();
    dropped.add_if(release.authors.iter().any(|author| author.remark.is_some()), "remarks on authors");
    let mut tags = vec![
        (ID, problem.id.clone()),
        (TITLE, problem.text.as_deref().map(joined)),
        (HEADING, release.text.as_deref().map(joined)),
        (AUTHOR, Some(authors.join("; "))),
    ];
    match release.sources.first().map(|source| &source.citation) {
        Some(Citation::Publication(cited)) => {
            dropped.add_if(
                !cited.remarks.is_empty() || !cited.tourneys.is_empty(),
                "a source's remarks and tourneys",
            );
            tags.extend([(SOURCE, Some(cited.name.clone())), (SOURCE_DATE, Some(write_date(&cited.date)))]);
            tags.extend([
                (VOLUME, cited.volume.clone()),
                (ISSUE, cited.issue.clone()),
                (NUMBER, cited.problemid.clone()),
            ]);
        }
        Some(Citation::Text(text)) => tags.push((SOURCE, Some(text.clone()))),
        None => {}
    }
    match release.awards.first().map(|award| &award.honor) {
        Some(Honor::Placing(Placing { tourney, distinction })) => tags.extend([
            (AWARD, Some(distinction.clone())),
            (TOURNEY, tourney.name.clone()),
            (TOURNEY_DATE, tourney.date.as_ref().map(write_date)),
        ]),
        Some(Honor::Text(text)) => tags.push((AWARD, Some(text.clone()))),
        None => {}
    }
    tags.into_iter()
        .filter_map(|(name, value)| Some((name, tidy(&value?))))
        .filter(|(_, value)| !value.is_empty())
        .collect()
}

const UNFIT: &str = "fields that are no valid tags, or repeat one";

/// The problem's kept tags, as far as they can be written.
pub(super) fn kept<'a>(problem: &'a Problem, dropped: &mut Dropped) -> Vec<(&'a str, String)> {
    let mut taken: HashSet<_> = RESERVED.into_iter().map(str::to_lowercase).collect();
    let mut kept = Vec::new();
    for (name, value) in problem.kept_fields(FIELD_GROUP) {
        let value = tidy(value.unwrap_or_default());
        let is_fit =
            is_tag_name(name) && (!name.eq_ignore_ascii_case(RESULT) || RESULTS.contains(&value.as_str()));
        match is_fit && taken.insert(name.to_lowercase()) {
            true => kept.push((name, value)),
            false => dropped.add(UNFIT),
        }
    }
    kept
}

/// All the tags of a game: the roster, `own`, and the `kept` ones.
pub(super) fn complete<'a>(
    own: Vec<(&'a str, String)>,
    mut kept: Vec<(&'a str, String)>,
    dropped: &mut Dropped,
) -> Vec<(&'a str, String)> {
    kept.retain(|(name, _)| {
        let repeats = own.iter().any(|(own, _)| own.eq_ignore_ascii_case(name));
        dropped.add_if(repeats, UNFIT);
        !repeats
    });
    let roster = ROSTER.map(|(name, unknown, stand_ins)| {
        let stated = kept
            .iter()
            .position(|(kept, _)| kept.eq_ignore_ascii_case(name))
            .map(|index| kept.remove(index).1);
        let stand_in = || stand_ins.iter().find_map(|other| own.iter().find(|(name, _)| name == other));
        (name, stated.unwrap_or_else(|| stand_in().map_or(unknown, |(_, value)| value).to_owned()))
    });
    roster.into_iter().chain(own).chain(kept).collect()
}
