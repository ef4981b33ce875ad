//! Random schemas, and random edits of them.
//!
//! Each choice has a label, and is a function of the seed and that label. An edit makes one or two
//! choices afresh, and so leaves the rest of the schema as it was.

use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};

pub const NAMES: [&str; 4] = ["a", "b", "g", "m"];
pub const VALUES: [&str; 14] =
    ["", " ", "a", " a", "b", "a b", "0", "1", "01", "2", "1.0", "300", "true", "1 2"];
const TYPES: [&str; 14] = [
    "string", "token", "int", "int", "byte", "decimal", "boolean", "NCName", "ID", "IDREF", "t:s0", "t:s0",
    "t:s1", "t:s1",
];

/// Of a complex type. All are true of an element with no attributes and no children.
const ASSERTIONS: [&str; 8] = [
    "not(@x = 2)",
    "not(@x = @y)",
    "not(string(@x) = \"01\")",
    "count(@*) le 1",
    "count(t:a) le 1",
    "not(t:a = 1)",
    "not(.//@y = \"1\")",
    "not(string(.) = \"1\")",
];
const TESTS: [&str; 5] = ["@x = \"1\"", "@x = \"2\"", "@y", "@x = 1", "not(@x)"];

pub struct Recipe {
    seed: u64,
    has_1_1: bool,
    edited: Vec<(String, u64)>,
    labels: RefCell<Vec<String>>,
}

impl Recipe {
    pub fn new(seed: u64, has_1_1: bool) -> Self {
        Self { seed, has_1_1, edited: Vec::new(), labels: RefCell::default() }
    }

    /// Call it after `schema`, which notes the choices that there are.
    pub fn edited(&self, rng: &mut fastrand::Rng) -> Self {
        let labels = self.labels.borrow();
        let edited =
            (0..rng.u8(1..3)).map(|_| (rng.choice(labels.iter()).unwrap().clone(), rng.u64(..))).collect();
        Self { edited, ..Self::new(self.seed, self.has_1_1) }
    }

    fn pick<'c>(&self, label: String, choices: &[&'c str]) -> &'c str {
        let mut hasher = DefaultHasher::new();
        (self.seed, &label, self.edited.iter().find(|(edited, _)| *edited == label)).hash(&mut hasher);
        self.labels.borrow_mut().push(label);
        choices[(hasher.finish() % choices.len() as u64) as usize]
    }

    /// One of `choices` about once in `odds` times, and otherwise nothing.
    fn seldom<'c>(&self, label: String, odds: usize, choices: &[&'c str]) -> &'c str {
        self.pick(label, &[choices, &vec![""; (odds - 1) * choices.len()]].concat())
    }

    /// The same for what only XSD 1.1 has.
    fn newer<'c>(&self, label: String, odds: usize, choices: &[&'c str]) -> &'c str {
        if self.has_1_1 { self.seldom(label, odds, choices) } else { "" }
    }

    /// An `assert`, an `assertion` or an `alternative` with `rest`, or nothing.
    fn tested(&self, tag: &str, at: &str, odds: usize, tests: &[&str], rest: &str) -> String {
        match self.newer(format!("{at} {tag}"), odds, tests) {
            "" => String::new(),
            test => format!("<{tag} test='{test}' {rest}/>"),
        }
    }

    fn wildcard(&self, at: &str, occurs: &str) -> String {
        let namespace = self.pick(
            format!("{at} namespace"),
            &["##other", "##other", "##any", "##local", "##targetNamespace"],
        );
        let process = self.pick(format!("{at} process"), &["skip", "lax", "strict"]);
        let names =
            ["notQName='t:a'", "notQName='t:g'", "notQName='##defined'", "notQName='##definedSibling'"];
        let excluded = if matches!(namespace, "##other" | "##local") {
            ""
        } else {
            self.newer(format!("{at} not"), 2, &names)
        };
        format!("<any namespace='{namespace}' processContents='{process}' {excluded} {occurs}/>")
    }

    pub fn schema(&self) -> String {
        let member = self.pick("member".into(), &["substitutionGroup='t:g'", "type='int'"]);
        let head = self.seldom("head".into(), 3, &["abstract='true'", "block='#all'", "nillable='true'"]);
        let derived = self.pick("derived".into(), &["d", "d", "d", "e"]);
        [
            format!("<element name='r'><complexType{}</complexType>{}</element>", self.body("r", 2), self.constraints("r")),
            format!("<element name='g' type='{}' {head}/>", self.pick("g".into(), &["t:c0", "t:c1", "int", "t:s0"])),
            format!("<element name='m' {member}/><attribute name='q' type='{}'/>", self.pick("q".into(), &TYPES)),
            format!("<complexType name='c0' {}{}</complexType>", self.seldom("c0".into(), 8, &["abstract='true'", "block='#all'"]), self.body("c0", 1)),
            format!(
                "<complexType name='c1'><simpleContent><extension base='{}'>{}</extension></simpleContent></complexType>",
                self.pick("c1".into(), &TYPES),
                self.attributes("c1")
            ),
            format!(
                "<complexType name='{derived}'><complexContent><extension base='t:c0'>{}</extension></complexContent></complexType>",
                self.attribute("d", "z")
            ),
            format!(
                "<complexType name='c2'><simpleContent><extension base='t:c1'>{}{}</extension></simpleContent></complexType>",
                if self.has_1_1 { self.attribute("c2", "z") } else { String::new() },
                self.tested("assert", "c2", 2, &ASSERTIONS, "")
            ),
            self.simple_type("s0"),
            self.simple_type("s1"),
        ]
        .into_iter()
        .filter(|component| self.has_1_1 || !component.contains("name='c2'"))
        .collect::<Vec<_>>()
        .join("\n")
    }

    fn simple_type(&self, name: &str) -> String {
        let restriction = |base: &str, facets: &[&str]| {
            let facet = |n| match self.seldom(format!("{name} facet {n}"), 2, facets).split_once('=') {
                Some((facet, value)) => format!("<{facet} value='{value}'/>"),
                None => String::new(),
            };
            let assertion = self.tested(
                "assertion",
                name,
                3,
                &["string($value) != \"2\"", "string-length(string($value)) = 1"],
                "",
            );
            format!("<restriction base='{base}'>{}{}{assertion}</restriction>", facet(0), facet(1))
        };
        let atom = |n| {
            self.pick(format!("{name} atom {n}"), &["int", "byte", "boolean", "NCName", "decimal", "IDREF"])
        };
        let body = match self
            .pick(format!("{name} base"), &["string", "token", "int", "decimal", "double", "list", "union"])
        {
            "list" => format!("<list itemType='{}'/>", atom(0)),
            "union" => format!("<union memberTypes='{} {}'/>", atom(0), atom(1)),
            base @ ("string" | "token") => restriction(
                base,
                &[
                    "maxLength=1",
                    "minLength=1",
                    "pattern=[ab]*",
                    "pattern=\\d+",
                    "enumeration=a",
                    "enumeration=1",
                ],
            ),
            base => restriction(
                base,
                &[
                    "minInclusive=1",
                    "minExclusive=0",
                    "maxInclusive=2",
                    "maxExclusive=300",
                    "pattern=.",
                    "enumeration=1",
                ],
            ),
        };
        format!("<simpleType name='{name}'>{body}</simpleType>")
    }

    /// What follows `<complexType`.
    fn body(&self, at: &str, depth: u8) -> String {
        let content =
            match self.pick(format!("{at} content"), &["group", "group", "group", "group", "all", ""]) {
                "group" => self.group(at, at, depth),
                "all" => {
                    let member = |name| {
                        let label = format!("{at} all {name}");
                        match self.has_1_1 {
                            true => self.element(at, name, &self.occurs(&label)),
                            false => self.element(at, name, self.pick(label, &["", "minOccurs='0'"])),
                        }
                    };
                    let wildcard = match self.newer(format!("{at} all any"), 3, &["yes"]) {
                        "" => String::new(),
                        _ => self.wildcard(&format!("{at} all"), "minOccurs='0'"),
                    };
                    format!(
                        "<all {}>{}{}{wildcard}</all>",
                        self.seldom(format!("{at} all"), 4, &["minOccurs='0'"]),
                        member("a"),
                        member("b")
                    )
                }
                _ => String::new(),
            };
        let open = match self.newer(format!("{at} open"), 3, &["interleave", "suffix"]) {
            "" => String::new(),
            mode => format!(
                "<openContent mode='{mode}'>{}</openContent>",
                self.wildcard(&format!("{at} open"), "")
            ),
        };
        format!(
            " {}>{open}{content}{}",
            self.seldom(format!("{at} mixed"), 8, &["mixed='true'"]),
            self.attributes(at)
        )
    }

    fn occurs(&self, at: &str) -> String {
        let min = self.pick(format!("{at} min"), &["0", "0", "0", "1", "1", "1", "2"]);
        let max = self.pick(format!("{at} max"), &["1", "1", "2", "3", "unbounded", "unbounded"]);
        format!("minOccurs='{min}' maxOccurs='{}'", max.max(min))
    }

    fn group(&self, owner: &str, at: &str, depth: u8) -> String {
        let particle = |n: usize| {
            let at = format!("{at}.{n}");
            let usual = ["a", "b", "g"][n];
            match self
                .pick(format!("{at} term"), &[usual, usual, usual, usual, usual, "a", "group", "any", "", ""])
            {
                "group" if depth > 0 => self.group(owner, &at, depth - 1),
                "any" => self.wildcard(&at, &self.occurs(&at)),
                "g" => format!("<element ref='t:g' {}/>", self.occurs(&at)),
                name @ ("a" | "b") => self.element(owner, name, &self.occurs(&at)),
                _ => String::new(),
            }
        };
        let compositor = self.pick(format!("{at} compositor"), &["sequence", "sequence", "choice"]);
        let occurs = if self.seldom(format!("{at} repeats"), 3, &["yes"]).is_empty() {
            String::new()
        } else {
            self.occurs(at)
        };
        format!("<{compositor} {occurs}>{}</{compositor}>", (0..3).map(particle).collect::<String>())
    }

    fn element(&self, owner: &str, name: &str, occurs: &str) -> String {
        let at = format!("{owner} {name}");
        let ty = match self.pick(format!("{at} kind"), &["t:c0", "t:c1", "t:c1", ""]) {
            "" => self.pick(format!("{at} type"), &TYPES),
            complex => complex,
        };
        let presets = ["nillable='true'", "nillable='true'", "default='1'", "fixed='1'"];
        let extra = self.seldom(format!("{at} extra"), 4, &presets[..if ty == "t:c0" { 2 } else { 4 }]);
        let keys =
            if ty == "t:c0" && name == "b" && owner == "r" { self.constraints("b") } else { String::new() };
        let narrower: &[_] = match ty {
            "t:c0" => &["t:d", "t:c0", "error"],
            "t:c1" => &["t:c2", "t:c2", "error"],
            "int" | "decimal" => &["byte", "int", "error"],
            _ => &[],
        };
        let alternative = |n: usize| {
            let at = format!("{at} {n}");
            self.tested(
                "alternative",
                &at,
                2,
                &TESTS,
                &format!("type='{}'", self.pick(format!("{at} selects"), narrower)),
            )
        };
        let alternatives: String =
            (0..2).filter(|_| self.has_1_1 && !narrower.is_empty()).map(alternative).collect();
        format!("<element name='{name}' type='{ty}' {occurs} {extra}>{alternatives}{keys}</element>")
    }

    fn attribute(&self, at: &str, name: &str) -> String {
        match self.pick(
            format!("{at} @{name}"),
            &["use='optional'", "use='optional'", "use='required'", "default='1'", "fixed='1'", "", ""],
        ) {
            "" => String::new(),
            rule => format!(
                "<attribute name='{name}' type='{}' {rule} {}/>",
                self.pick(format!("{at} @{name} type"), &TYPES),
                self.newer(format!("{at} @{name} inheritable"), 2, &["inheritable='true'"])
            ),
        }
    }

    fn attributes(&self, at: &str) -> String {
        let wildcards = [
            "<anyAttribute processContents='skip'/>",
            "<anyAttribute processContents='lax'/>",
            "<anyAttribute/>",
        ];
        self.attribute(at, "x")
            + &self.attribute(at, "y")
            + self.seldom(format!("{at} @*"), 5, &wildcards)
            + &self.tested("assert", at, 3, &ASSERTIONS, "")
    }

    fn constraints(&self, at: &str) -> String {
        let paths = |name: &str| {
            let selector = self.pick(
                format!("{at} {name} selector"),
                &["t:a", "t:a", "t:b", "t:a|t:b", "*", ".//t:a", "t:b/t:a", "."],
            );
            let field =
                self.pick(format!("{at} {name} field"), &["@x", "@x", "@x", "@y", ".", "t:a", "@x|@y", "@*"]);
            format!("<selector xpath='{selector}'/><field xpath='{field}'/>")
        };
        let kind = self.pick(format!("{at} key"), &["key", "unique", "unique", "", ""]);
        let keyref = match self.pick(format!("{at} keyref"), &[at, "", ""]) {
            "" => String::new(),
            key => format!("<keyref name='{at}-ref' refer='t:{key}-key'>{}</keyref>", paths("keyref")),
        };
        if kind.is_empty() {
            String::new()
        } else {
            format!("<{kind} name='{at}-key'>{}</{kind}>{keyref}", paths("key"))
        }
    }
}
