//! Hands problems to the typesetter, and says what a page has no place for.

use super::read_back;
use crate::formats::codec::Export;
use crate::formats::common::dropped::Dropped;
use crate::latex::Typesetting;
use crate::model::Problem;
use crate::render::latex::Typesetter;
use crate::{Address, Finding, Limits, play};

pub(super) struct Exporter {
    typesetter: Typesetter,
    limits: play::Limits,
}

impl Exporter {
    pub fn new() -> Self {
        Self { typesetter: Typesetter::new(Typesetting::default()), limits: play::Limits::default() }
    }
}

impl Export for Exporter {
    fn write(&mut self, problem: &Problem, out: &mut String) -> Result<Vec<Finding>, Vec<Finding>> {
        let start = out.len();
        let mut warnings =
            self.typesetter.add(problem, &self.limits, out).map_err(|refusal| vec![refusal])?;
        let mut dropped = Dropped::nothing("LaTeX");
        dropped.add_if(problem.releases.iter().any(|it| it.sources.len() > 1), "sources after the first");
        dropped.add_if(problem.releases.iter().any(|it| it.awards.len() > 1), "awards after the first");
        dropped.add_if(problem.releases.iter().any(|it| it.twins.is_empty()), "a release without a diagram");
        warnings.extend(dropped.into_warnings());
        warnings.extend(read_back::difference(problem, &out[start..], &self.limits).map(|what| {
            Finding::warning(
                "dropped",
                format!("this problem is printed, but {what} will not read back the same"),
            )
            .with_help("keep the source: a page is not an archive")
            .at(Address::root())
        }));
        Ok(warnings)
    }

    fn set_limits(&mut self, _: &Limits, play: &play::Limits) {
        self.limits = play.clone();
    }

    fn set_typesetting(&mut self, settings: Typesetting) {
        self.typesetter = Typesetter::new(settings);
    }

    fn finish(&mut self, out: &mut String) {
        self.typesetter.finish(out);
    }
}
