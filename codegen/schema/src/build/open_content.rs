//! `xs:openContent` and `xs:defaultOpenContent`.

use super::Builder;
use super::wildcards::combine;
use crate::Finding;
use crate::node::Node;
use crate::tables::*;

impl<'a> Builder<'a, '_> {
    /// The open content of the type whose particle stands in `body`. Empty `content` becomes an empty
    /// sequence if it gets some.
    pub(super) fn open_content(
        &mut self,
        content: &mut Content,
        base: TypeId,
        body: Node<'a>,
    ) -> Option<OpenContent> {
        let base = self.draft.tables[base].complex().filter(|_| body.kind() == "extension");
        let inherited = base.and_then(|base| base.open_content);
        let default = body.host.root().newer_children(&["defaultOpenContent"]).next();
        let node = match content {
            Content::Simple(_) => return None,
            _ if let Some(own) = body.newer_children(&["openContent"]).next() => Some(own),
            Content::Empty => default.filter(|default| default.flag("appliesToEmpty")),
            Content::Elements { .. } => default,
        };
        let Some((node, any)) = node.and_then(|node| Some((node, node.child(&["any"])?))) else {
            return inherited;
        };
        let (mut wildcard, interleaved) = (self.wildcard(any), node.get("mode") != Some("suffix"));
        self.spend(body, super::wildcards::weight(&wildcard))?;
        if let Some(inherited) = inherited {
            wildcard = combine(&wildcard, &self.draft.tables[inherited.wildcard], |own, base| own || base);
            if inherited.interleaved && !interleaved {
                let message =
                    "the open content of the base is interleaved, and an extension cannot make it a suffix";
                let finding = Finding::error("invalid-derivation", message);
                self.report
                    .add(body, finding.with_help("give it an xs:openContent with mode=\"interleave\""));
            }
        }
        if *content == Content::Empty {
            *content = Content::Elements { particle: self.sequence_of(body, &[]), mixed: false };
        }
        Some(OpenContent { wildcard: self.add_wildcard(wildcard), interleaved })
    }
}
