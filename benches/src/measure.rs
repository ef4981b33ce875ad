//! Times whole processes.

use std::ffi::{OsStr, OsString};
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::Outcome;

#[derive(Clone)]
pub struct Job {
    words: Vec<OsString>,
    cores: usize,
    may_find_faults: bool,
}

impl Job {
    /// On one core.
    pub fn new(words: &[&dyn AsRef<OsStr>]) -> Self {
        Self {
            words: words.iter().map(|word| word.as_ref().to_owned()).collect(),
            cores: 1,
            may_find_faults: false,
        }
    }

    /// Lets it exit with 1, as `check` does on most real collections.
    pub fn finding_faults(self) -> Self {
        Self { may_find_faults: true, ..self }
    }

    pub fn on_two_cores(&self) -> Self {
        Self { cores: 2, ..self.clone() }
    }

    /// Runs it under `wrapper`, and returns its standard output and standard error.
    fn run(&self, wrapper: &[&str], stdout: Stdio) -> Outcome<(String, String)> {
        let cores = format!("0-{}", self.cores - 1);
        let output = Command::new("taskset")
            .args(["-c", &cores])
            .args(wrapper)
            .args(&self.words)
            .stdout(stdout)
            .output()?;
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        if output.status.success() || self.may_find_faults && output.status.code() == Some(1) {
            Ok((stdout, stderr))
        } else {
            Err(format!("{:?} failed: {stderr}", self.words).into())
        }
    }

    pub fn output(&self) -> Outcome<String> {
        Ok(self.run(&[], Stdio::piped())?.0)
    }

    pub fn peak_mib(&self) -> Outcome<f64> {
        let (_, stderr) = self.run(&["/usr/bin/time", "-f", "%M"], Stdio::null())?;
        Ok(stderr.split_whitespace().last().ok_or("time printed nothing")?.parse::<f64>()? / 1024.0)
    }
}

/// The median time of each job. They take turns, so that a busy moment affects them alike.
pub fn seconds<const N: usize>(rounds: usize, jobs: [&Job; N]) -> Outcome<[f64; N]> {
    let mut samples = [(); N].map(|()| Vec::new());
    for _ in 0..rounds {
        for (job, samples) in jobs.iter().zip(&mut samples) {
            let start = Instant::now();
            job.run(&[], Stdio::null())?;
            samples.push(start.elapsed().as_secs_f64());
        }
    }
    Ok(samples.map(|mut samples| {
        samples.sort_by(f64::total_cmp);
        samples[rounds / 2]
    }))
}
