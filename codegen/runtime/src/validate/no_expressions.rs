//! Stands in for `expressions` without the feature `xpath`, so that what needs it is never valid.

use super::children::always_refused;
use super::{Frame, Governor, Validator};
use crate::Options;
use crate::options::xpath_left_out;
use crate::tables::TypeId;
use crate::xml::{Fault, Reader};

pub(super) struct Expressions;

impl Expressions {
    pub fn new(_: &Options) -> Self {
        Self
    }
}

impl Validator<'_> {
    #[cold]
    pub(super) fn start_with_expressions(&mut self, reader: &Reader, governor: Governor, leaf: u32) {
        let (tables, Expressions) = (self.stack.tables, &self.expressions);
        if !tables.expressions.is_empty() {
            return self.report.add_fatal(Fault { span: reader.span(), finding: xpath_left_out() });
        }
        // An alternative without a test needs no XPath.
        let selected = match governor {
            Governor::Declaration(element) => tables[element].alternatives.first().map(|only| only.ty),
            _ => None,
        };
        if selected == Some(TypeId::ERROR) {
            self.report.add(reader.span(), || always_refused(reader));
        }
        self.open(reader, governor, leaf, selected);
    }

    pub(super) fn hold_text(&mut self, _: &str) {}

    pub(super) fn end_with_expressions(&mut self, _: &Reader, _: &Frame, _: usize) {}
}

#[cfg(test)]
mod tests {
    use crate::tables::{Expression, ExpressionId, Literal, Tables, TypeKind};
    use crate::value::Builtin;
    use crate::{Options, Schema, XsdVersion};

    #[test]
    fn nothing_is_valid_by_tables_that_hold_an_expression() {
        let xml = "<a xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance' \
                   xmlns:xs='http://www.w3.org/2001/XMLSchema' xsi:type='xs:token'/>";
        let codes = |schema: &Schema| -> Vec<_> {
            schema.validate(xml.as_bytes(), &Options::default()).unwrap().iter().map(|f| f.code()).collect()
        };
        let (mut tables, token) = (Tables::for_version(XsdVersion::V1_1), Builtin::Token.type_id());
        assert_eq!(codes(&Schema::from_tables(tables.clone())), [""; 0]);

        tables.expressions.push(Expression { text: "true()".to_owned(), ..Expression::default() });
        let TypeKind::Simple(simple) = &mut tables[token].kind else { panic!("xs:token is simple") };
        simple.facets.assertions.push(ExpressionId(0));
        let schema = Schema::from_tables(tables);
        assert_eq!(codes(&schema), ["unsupported-xsd"]);
        assert!(!schema.checker(token).accepts("a", &Literal::default()));
    }
}
