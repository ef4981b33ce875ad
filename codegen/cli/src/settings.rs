//! The flags that say where the settings and the lock are. Doc comments on them are their help.

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use xsdkit_build::{Config, Error, Settings, Target};
use xsdkit_runtime::diagnostics::{one_of, quoted};

use crate::design::DesignOptions;

const DEFAULT_FILE: &str = "xsdkit.toml";

#[derive(Args)]
pub struct ApiOptions {
    /// Read the generator's settings from this file
    #[arg(long, value_name = "FILE")]
    pub settings: Option<PathBuf>,
    /// Use only the table `generate.NAME` of the settings
    #[arg(long, value_name = "NAME")]
    pub target: Option<String>,
    /// The lock on names, which keeps the meaning of each Rust name and JSON key
    #[arg(long, value_name = "FILE")]
    pub lock: Option<PathBuf>,
    #[command(flatten)]
    design: DesignOptions,
}

impl ApiOptions {
    /// The chosen targets of the settings, which by default are in the current folder.
    pub fn targets(&self) -> Result<Vec<Target>, Error> {
        let path = self.settings.as_deref().unwrap_or(Path::new(DEFAULT_FILE));
        if self.settings.is_none() && !path.exists() {
            return Err(bad_call(format!(
                "there is no {DEFAULT_FILE} here: name a schema, or the settings with --settings"
            )));
        }
        let settings = Settings::from_path(path)?;
        let all = settings.targets();
        let Some(wanted) = &self.target else { return Ok(all.to_vec()) };
        match all.iter().find(|target| target.name() == wanted) {
            Some(target) => Ok(vec![target.clone()]),
            None => Err(bad_call(format!(
                "{} has no target {}: choose {}",
                path.display(),
                quoted(wanted),
                names(all)
            ))),
        }
    }

    /// The settings under which `schema` is generated, for a comparison.
    ///
    /// They are those of `--target`, or else of the target that lists `schema`, or else of the only
    /// target in a file that was named. With no flag and no target for `schema`, they are the defaults.
    pub fn config_for(&self, schema: &Path) -> Result<Config, Error> {
        let is_asked = self.settings.is_some() || self.target.is_some();
        let targets = if is_asked || Path::new(DEFAULT_FILE).exists() { self.targets()? } else { Vec::new() };
        let schema = schema.canonicalize().ok();
        let lists_schema = |target: &&Target| {
            schema.is_some()
                && target.config().schemas().iter().any(|path| path.canonicalize().ok() == schema)
        };
        let config = match (&targets.iter().filter(lists_schema).collect::<Vec<_>>()[..], &targets[..]) {
            (&[target], _) => target.config().clone(),
            ([], _) if !is_asked => Config::new(),
            (_, [target]) => target.config().clone(),
            _ => {
                return Err(bad_call(format!(
                    "say which settings apply, with --target: {}",
                    names(&targets)
                )));
            }
        };
        Ok(self.with_lock(config))
    }

    /// `config`, with the lock and the other choices of the command line in place of its own.
    pub fn with_lock(&self, config: Config) -> Config {
        self.lock.iter().fold(self.design.apply_to(config), Config::lock)
    }
}

fn names(targets: &[Target]) -> String {
    one_of(targets.iter().map(Target::name))
}

pub(crate) fn bad_call(message: impl Into<String>) -> Error {
    Error::Io(io::Error::other(message.into()))
}
