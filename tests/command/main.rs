//! The command, run as a user would.
#![cfg(feature = "cli")]

mod cases;
mod collections;
mod faults;
mod files;
mod json;
mod output;
mod popeye;
mod printing;
mod schemas;
mod search;
mod solving;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

const NAMESPACE: &str = "http://www.sci.fi/~stniekat/pccc/2007/Problem/1/0";

#[derive(Debug, PartialEq)]
struct Run {
    exit: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    fn rows(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// `code:line` for each finding of `--format json`.
    fn findings(&self) -> Vec<String> {
        self.rows().iter().map(|row| format!("{}:{}", row["code"].as_str().unwrap(), row["line"])).collect()
    }
}

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_problemkit"));
    command
        .args(arguments)
        .env_remove("CLICOLOR_FORCE")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn pipe(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut child = command(arguments).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|scope| {
        // The command may stop reading early.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { exit: output.status.code().unwrap(), stdout, stderr }
}

fn run(arguments: &[&str]) -> Run {
    pipe(arguments, "")
}

/// A problem on one line, in which a king goes to a rank of the a-file.
fn problem(id: &str, rank: u32) -> String {
    let at = |rank| format!("<plane dim='1' value='1'/><plane dim='2' value='{rank}'/>");
    format!(
        "<problem id='{id}'><piecedecls><piecedecl id='K' kind='king' color='white'/></piecedecls>\
         <release id='r' type='initial'><twin id='a'><position id='p'><pieces><addition piece='K'>{}</addition></pieces></position>\
         <solution><move id='m' type='solution'><change piece='K'>{}</change></move></solution></twin></release></problem>",
        at(1),
        at(rank)
    )
}

/// The first problem is on line 2.
fn collection(problems: &[String]) -> String {
    format!("<problems xmlns='{NAMESPACE}'>\n{}\n</problems>\n", problems.join("\n"))
}
