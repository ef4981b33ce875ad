//! `problemkit show`

use std::io;

use xsdkit_cli::output::Output;
use xsdkit_cli::printer::stdout_has_color;
use xsdkit_cli::process::Status;

use super::arguments::{Settings, Show, ShowStyle};
use super::convert::produce;
use super::product::Product;
use crate::model::Problem;
use crate::render::{Options, Renderer, Style};
use crate::{Error, Finding};

impl Product for Renderer<Output> {
    const IS_A_COPY: bool = false;

    fn add(&mut self, problem: &Problem) -> Result<Vec<Finding>, Error> {
        Renderer::add(self, problem).map(|()| Vec::new())
    }

    fn finish(self) -> io::Result<Output> {
        Renderer::finish(self)
    }
}

pub(super) fn run(arguments: &Show, settings: &Settings) -> io::Result<Status> {
    let output = Output::create(arguments.destination.output.as_deref())?;
    let options = Options {
        knight: arguments.knight.into(),
        color: output.is_stdout() && stdout_has_color(),
        twin: arguments.twin.clone(),
        solution: !arguments.no_solution,
        limits: settings.limits().playing,
        title: match &arguments.files.paths[..] {
            [path] if path.as_os_str() != "-" => {
                path.file_stem().map(|name| name.to_string_lossy().into_owned())
            }
            _ => None,
        },
    };
    let (style, output) = match arguments.format {
        // This one escapes a user's text itself, and its own colours must pass.
        ShowStyle::Text => (Style::Text, output),
        ShowStyle::Svg => (Style::Svg, output.guarding_terminal()),
        ShowStyle::Html => (Style::Html, output.guarding_terminal()),
    };
    produce(&arguments.files, &arguments.destination, settings, Renderer::new(output, style, options))
}
