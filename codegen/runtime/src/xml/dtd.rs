//! The internal subset of a document type: what even a reader that ignores DTDs must honour.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::chars::{is_name, is_name_char, is_ncname};
use super::entities::{DEEPEST, Entities, Entity, UNDECLARED, Undeclared, colon_in_name};
use super::prolog::{ExternalId, UnparsedEntity};
use super::{Stop, scan, syntax};
use crate::Finding;
use crate::finding::quoted;

/// The attributes that `<!ATTLIST>` declares for one element.
#[derive(Default)]
pub(super) struct AttributeList {
    declared: HashSet<String>,
    /// Those whose type is not `CDATA`, so that their spaces collapse.
    pub tokenized: HashSet<String>,
    pub defaults: Vec<(String, String)>,
}

pub(super) type AttributeLists = HashMap<String, AttributeList>;

/// Reads all of `<!DOCTYPE …>`. An error's offset is in `text`.
pub(super) fn read(text: &str, entities: &mut Entities, standalone: bool) -> Result<AttributeLists, Stop> {
    let mut words = Words { text, at: 0 };
    words.expect("<!DOCTYPE")?;
    words.spaced_name()?;
    if words.external_id(false)?.is_some() && !standalone {
        entities.undeclared = Undeclared::Unknown;
    }
    let (lists, parameters) = Default::default();
    let mut subset = Subset { entities, lists, parameters, standalone, is_overridable: false };
    if words.eat("[") {
        subset.declarations(&mut words, 0)?;
        words.expect("]")?;
    }
    words.expect(">")?;
    Ok(subset.lists)
}

struct Subset<'e> {
    entities: &'e mut Entities,
    lists: AttributeLists,
    parameters: HashMap<String, Entity>,
    standalone: bool,
    /// A parameter entity was left unread. It may declare what follows otherwise, so that is ignored.
    is_overridable: bool,
}

impl Subset<'_> {
    fn declarations(&mut self, words: &mut Words, depth: usize) -> Result<(), Stop> {
        loop {
            if words.eat("<!--") {
                words.skip_past("--")?;
                if !words.eat_adjacent(&['>']) {
                    return Err(words.fault(syntax("a comment cannot hold \"--\"")));
                }
            } else if words.eat("<?") {
                words.instruction()?;
            } else if words.eat("<!ENTITY") {
                self.entity(words)?;
            } else if words.eat("<!ATTLIST") {
                self.attribute_list(words)?;
            } else if words.eat("<!ELEMENT") {
                words.spaced_name()?;
                words.content_specification()?;
                words.expect(">")?;
            } else if words.eat("<!NOTATION") {
                let name = words.spaced_ncname()?;
                let id = words.external_id(true)?.ok_or_else(|| words.expected("SYSTEM or PUBLIC"))?;
                self.entities.notations.entry(name.to_owned()).or_insert(id);
                words.expect(">")?;
            } else if words.eat("%") {
                self.parameter(words, depth)?;
            } else {
                return Ok(());
            }
        }
    }

    fn parameter(&mut self, words: &mut Words, depth: usize) -> Result<(), Stop> {
        let name = words.ncname()?;
        if !words.eat_adjacent(&[';']) {
            return Err(words.expected("\";\""));
        }
        if !self.standalone {
            self.entities.undeclared = self.entities.undeclared.max(Undeclared::Invalid);
        }
        let text = match self.parameters.get(name) {
            Some(Entity::Internal(text)) => Arc::clone(text),
            None if self.entities.undeclared != Undeclared::Unknown => {
                let message = format!("the parameter entity {} is not declared", quoted(name));
                if self.standalone {
                    return Err(words.fault(syntax(message)));
                }
                self.entities.remark(Finding::warning(UNDECLARED, message));
                return Ok(());
            }
            _ => {
                if !self.standalone {
                    (self.is_overridable, self.entities.undeclared) = (true, Undeclared::Unknown);
                }
                return Ok(());
            }
        };
        if depth >= DEEPEST {
            return Err(words.fault(syntax("this parameter entity refers to itself")));
        }
        self.entities.charge(text.len()).map_err(|finding| words.fault(finding))?;
        let mut inner = Words { text: &text, at: 0 };
        match self.declarations(&mut inner, depth + 1) {
            Ok(()) if inner.at == text.len() => Ok(()),
            Err(Stop::Malformed(_, finding)) => Err(words.fault(finding)),
            _ => Err(words.fault(syntax("this parameter entity does not hold whole declarations"))),
        }
    }

    fn entity(&mut self, words: &mut Words) -> Result<(), Stop> {
        words.space()?;
        let is_parameter = words.eat("%");
        let name = words.spaced_ncname()?;
        let entity = match words.external_id(false)? {
            None => {
                let literal = words.literal()?;
                Entity::Internal(
                    self.entities.replacement(literal).map_err(|finding| words.fault(finding))?.into(),
                )
            }
            Some(id) if !is_parameter && words.next_is("NDATA") => {
                words.space()?;
                words.expect("NDATA")?;
                Entity::Unparsed(Box::new(UnparsedEntity { id, notation: words.spaced_ncname()?.to_owned() }))
            }
            Some(_) => Entity::External,
        };
        let declared = if is_parameter { &mut self.parameters } else { &mut self.entities.general };
        if !self.is_overridable {
            declared.entry(name.to_owned()).or_insert(entity);
        }
        words.expect(">")
    }

    fn attribute_list(&mut self, words: &mut Words) -> Result<(), Stop> {
        let list = self.lists.entry(words.spaced_name()?.to_owned()).or_default();
        while !words.eat(">") {
            words.space()?;
            let name = words.word("an attribute's name", |name| name.splitn(2, ':').all(is_ncname))?;
            let tokenized = words.attribute_type()? != "CDATA";
            words.space()?;
            let mut default = None;
            if !words.eat("#REQUIRED") && !words.eat("#IMPLIED") {
                words.eat("#FIXED");
                let literal = words.literal()?;
                let value = default.insert(String::new());
                if !self.is_overridable {
                    self.entities.normalize(literal, 0, value).map_err(|finding| words.fault(finding))?;
                }
            }
            if !self.is_overridable && list.declared.insert(name.to_owned()) {
                list.tokenized.extend(tokenized.then(|| name.to_owned()));
                list.defaults.extend(default.map(|value| (name.to_owned(), value)));
            }
        }
        Ok(())
    }
}

struct Words<'t> {
    text: &'t str,
    at: usize,
}

impl<'t> Words<'t> {
    fn fault(&self, finding: Finding) -> Stop {
        Stop::Malformed(self.at, finding)
    }

    fn expected(&self, what: &str) -> Stop {
        self.fault(syntax(format!("expected {what} in the document type")))
    }

    fn skip_space(&mut self) {
        self.at = scan::skip_space(self.text.as_bytes(), self.at);
    }

    fn next_is(&mut self, word: &str) -> bool {
        self.skip_space();
        self.text[self.at..].starts_with(word)
    }

    fn eat(&mut self, word: &str) -> bool {
        let found = self.next_is(word);
        self.at += if found { word.len() } else { 0 };
        found
    }

    fn expect(&mut self, word: &str) -> Result<(), Stop> {
        if self.eat(word) { Ok(()) } else { Err(self.expected(&format!("\"{word}\""))) }
    }

    fn skip_past(&mut self, end: &str) -> Result<&'t str, Stop> {
        let (skipped, _) = self.text[self.at..].split_once(end).ok_or_else(|| self.expected(end))?;
        self.at += skipped.len() + end.len();
        Ok(skipped)
    }

    /// The name characters that come next, if they are what is `wanted`.
    fn word(&mut self, what: &str, wanted: impl Fn(&str) -> bool) -> Result<&'t str, Stop> {
        let word = self.text[self.at..].split(|c| !is_name_char(c)).next().filter(|word| wanted(word));
        let word = word.ok_or_else(|| self.expected(what))?;
        self.at += word.len();
        Ok(word)
    }

    fn name(&mut self) -> Result<&'t str, Stop> {
        self.word("a name", is_name)
    }

    /// Requires white space here, which may have been passed over already.
    fn space(&mut self) -> Result<(), Stop> {
        self.skip_space();
        match self.text[..self.at].ends_with([' ', '\t', '\n', '\r']) {
            true => Ok(()),
            false => Err(self.expected("a space")),
        }
    }

    fn spaced_name(&mut self) -> Result<&'t str, Stop> {
        self.space()?;
        self.name()
    }

    /// The name of an entity or a notation.
    fn ncname(&mut self) -> Result<&'t str, Stop> {
        let (start, name) = (self.at, self.name()?);
        if is_ncname(name) { Ok(name) } else { Err(Stop::Malformed(start, colon_in_name(name))) }
    }

    fn spaced_ncname(&mut self) -> Result<&'t str, Stop> {
        self.space()?;
        self.ncname()
    }

    /// What follows `<?`.
    fn instruction(&mut self) -> Result<(), Stop> {
        self.word("a name other than \"xml\"", |name| is_ncname(name) && !name.eq_ignore_ascii_case("xml"))?;
        if !self.next_is("?>") {
            self.space()?;
        }
        self.skip_past("?>").map(drop)
    }

    /// The rest of `(a | b)` after its first item. Says whether there were more.
    fn alternatives(&mut self, wanted: fn(&str) -> bool) -> Result<bool, Stop> {
        let has_more = self.next_is("|");
        while self.eat("|") {
            self.skip_space();
            self.word("a name", wanted)?;
        }
        self.expect(")").map(|()| has_more)
    }

    /// Gives the type's keyword, which for an enumeration is empty.
    fn attribute_type(&mut self) -> Result<&'t str, Stop> {
        const KEYWORDS: [&str; 10] =
            ["", "CDATA", "ID", "IDREF", "IDREFS", "ENTITY", "ENTITIES", "NMTOKEN", "NMTOKENS", "NOTATION"];
        self.space()?;
        let keyword = self.word("an attribute's type", |word| KEYWORDS.contains(&word))?;
        let is_item: fn(&str) -> bool = match keyword {
            "" => |token| !token.is_empty(),
            "NOTATION" => is_ncname,
            _ => return Ok(keyword),
        };
        self.space()?;
        self.expect("(")?;
        self.skip_space();
        self.word("a name", is_item)?;
        self.alternatives(is_item).map(|_| keyword)
    }

    /// What `<!ELEMENT` says of an element's content. Only its syntax matters.
    fn content_specification(&mut self) -> Result<(), Stop> {
        self.space()?;
        if self.eat("EMPTY") || self.eat("ANY") {
            return Ok(());
        }
        self.expect("(")?;
        if self.eat("#PCDATA") {
            let needs_star = self.alternatives(is_name)?;
            let has_star = self.eat_adjacent(&['*']);
            return if needs_star && !has_star { Err(self.expected("\"*\"")) } else { Ok(()) };
        }
        // For each open group, its separator once it has shown one.
        let mut groups = vec![None];
        loop {
            while self.eat("(") {
                groups.push(None);
            }
            self.name()?;
            self.eat_adjacent(&['?', '*', '+']);
            while !groups.is_empty() && self.eat(")") {
                groups.pop();
                self.eat_adjacent(&['?', '*', '+']);
            }
            let Some(separator) = groups.last_mut() else { return Ok(()) };
            self.expect(separator.get_or_insert(if self.text[self.at..].starts_with('|') {
                "|"
            } else {
                ","
            }))?;
        }
    }

    /// Passes over one of the ASCII `marks`, with no space before it.
    fn eat_adjacent(&mut self, marks: &[char]) -> bool {
        let found = self.text[self.at..].starts_with(marks);
        self.at += usize::from(found);
        found
    }

    fn literal(&mut self) -> Result<&'t str, Stop> {
        self.space()?;
        match ["\"", "'"].into_iter().find(|quote| self.eat(quote)) {
            Some(quote) => self.skip_past(quote),
            None => Err(self.expected("a value in quotes")),
        }
    }

    /// Reads `SYSTEM "…"` or `PUBLIC "…" "…"`, if there is one.
    /// A notation may leave out the second value.
    fn external_id(&mut self, of_notation: bool) -> Result<Option<ExternalId>, Stop> {
        let public = self.eat("PUBLIC");
        if !public && !self.eat("SYSTEM") {
            return Ok(None);
        }
        let is_public_char = |c: char| c.is_ascii_alphanumeric() || " \r\n-'()+,./:=?;!*#@$_%".contains(c);
        let first = self.literal()?.to_owned();
        if !public {
            return Ok(Some(ExternalId { public: None, system: Some(first) }));
        }
        if !first.chars().all(is_public_char) {
            return Err(self.expected("only plain characters in a public identifier"));
        }
        let system = if of_notation && self.next_is(">") { None } else { Some(self.literal()?.to_owned()) };
        Ok(Some(ExternalId { public: Some(first), system }))
    }
}
