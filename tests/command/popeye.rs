//! `solve` and `test` with a stand-in for Popeye, which replays what the real one printed for these problems.
#![cfg(unix)]

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use crate::{Run, command};

const HELPMATE: &str = "algebraic: {white: [Kc4, Rf2, Ga1], black: [Kc7, Re5, Pc6]}\nstipulation: h#2\n";
/// The dummy cannot move, so the play is that of an orthodox two-mover with two keys.
const TWO_MOVER: &str =
    "algebraic: {white: [Ke7, Qh1, Ra2, Sb6], black: [Kb4, Pd2, Pg7, DUh8]}\nstipulation: '#2'\n";

struct Setting {
    folder: tempfile::TempDir,
    behaviour: &'static str,
}

impl Setting {
    fn new(behaviour: &'static str) -> Self {
        Self { folder: tempfile::tempdir().unwrap(), behaviour }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// With the stand-in first on the `PATH`, and `problems` in a file.
    fn command(&self, arguments: &[&str], problems: &str) -> Command {
        fs::write(self.path("in.olv"), problems).unwrap();
        let first = Path::new("tests/popeye").canonicalize().unwrap();
        let path = format!("{}:{}", first.display(), std::env::var("PATH").unwrap());
        let mut command = command(arguments);
        command.arg(self.path("in.olv")).env("PATH", path);
        command.env("STAND_IN", self.behaviour).env("STAND_IN_LOG", self.path("log"));
        command
    }

    fn run(&self, arguments: &[&str], problems: &str) -> Run {
        let output = self.command(arguments, problems).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { exit: output.status.code().unwrap(), stdout, stderr }
    }

    fn codes(&self, problems: &str) -> String {
        let rows = self.run(&["test", "--format", "json"], problems).rows();
        rows.iter().map(|row| row["code"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    }

    fn log(&self) -> String {
        fs::read_to_string(self.path("log")).unwrap_or_default()
    }

    /// The process that the stand-in has started, once it has.
    fn sleeper(&self) -> String {
        eventually(|| Some(self.log().split_once("sleeping: ")?.1.split_once('\n')?.0.to_owned()))
    }
}

fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let wait = |_| look().or_else(|| (std::thread::sleep(Duration::from_millis(20)), None).1);
    (0..3000).find_map(wait).expect("it happens within a minute")
}

fn signal(name: &str, process: &str) -> bool {
    Command::new("sh").args(["-c", &format!("kill -{name} {process}")]).output().unwrap().status.success()
}

/// A process that has ended still has its number until somebody collects it.
fn has_ended(process: &str) -> Option<()> {
    let is_zombie = fs::read_to_string(format!("/proc/{process}/stat")).is_ok_and(|it| it.contains(") Z "));
    (is_zombie || !signal("0", process)).then_some(())
}

#[test]
fn a_fairy_solution_in_any_notation_is_held_to_popeyes_tree() {
    for (problem, solution, expected) in [
        (HELPMATE, "1.Kb6 Gf6+ 2.Ka5 Ra2#", "sound"),
        (HELPMATE, "1.Kc7-b6 Ga1-f6 + 2.Kb6-a5 Rf2-a2 #", "sound"),
        (HELPMATE, "1.Kb6 Rf6 2.Ka5 Ra2#", "wrong-key"),
        (HELPMATE, "1.Kb6 Gg7 2.Ka5 Ra2#", "wrong-key"),
        (TWO_MOVER, "1.Qc6! (2.Qc4#)", "cooked"),
        (TWO_MOVER, "1.Qc6! 1.Qd5!", "sound"),
        (TWO_MOVER, "1.Qd5? g5! 1.Qc6!", "cooked wrong-refutation"),
    ] {
        assert_eq!(
            Setting::new("").codes(&format!("{problem}solution: '{solution}'\n")),
            expected,
            "{solution}"
        );
    }
}

#[test]
fn each_twin_has_a_process_in_an_empty_folder_and_none_sees_the_heading() {
    let setting = Setting::new("");
    let heading = "authors: [Protocol stolen]\ncomments: [\"x\\nLaTeX stolen\"]\noptions: [MaxSolutions 1]\n";
    let run = setting.run(&["test"], &format!("{HELPMATE}{heading}twins: {{b: Remove a1}}\n"));
    assert!(run.stdout.contains("twin a: C+ (Popeye 0.1)"), "{run:?}");
    assert!(run.stdout.contains("twin b: there is no solution"), "{run:?}");
    let log = setting.log();
    assert_eq!((log.matches("BeginProblem").count(), log.matches(" []\n").count()), (1, 1), "{log}");
    assert!(!log.contains("stolen") && !log.contains("MaxSolutions"), "{log}");
    let folder = log.split_once("folder: ").unwrap().1.split(" [").next().unwrap();
    assert!(!Path::new(folder).exists());

    let setting = Setting::new("");
    setting.run(&["test", "--solver", "popeye"], &format!("{HELPMATE}twins: {{b: Remove a1}}\n"));
    assert_eq!(setting.log().matches("BeginProblem").count(), 2);
}

#[test]
fn a_word_that_could_be_a_command_never_reaches_popeye() {
    for rest in [
        "options: [Protocol stolen]",
        "options: [Circe Protocol stolen]",
        "options: [\"Circe\\nlatex stolen\"]",
    ] {
        let setting = Setting::new("");
        let codes = setting.codes(&format!("{HELPMATE}{rest}\n"));
        assert!(codes.contains("untested") && setting.log().is_empty(), "{rest}: {codes}");
    }
}

#[test]
fn a_run_that_goes_wrong_is_never_sound() {
    for behaviour in ["partial", "cut", "crash", "complain"] {
        assert_eq!(Setting::new(behaviour).codes(HELPMATE), "untested", "{behaviour}");
    }
    assert_eq!(Setting::new("partial").codes(TWO_MOVER), "cooked");
    assert_eq!(Setting::new("check").codes(HELPMATE), "unsolvable");
    assert!(Setting::new("flood").run(&["test"], HELPMATE).stdout.contains("printed more than 16 MiB"));
}

#[test]
fn solve_declares_the_pieces_that_popeyes_moves_bring_in() {
    let promotion = "algebraic: {white: [Kb6, Pg7, Gh1], black: [Ka8, Sb8]}\nstipulation: ser-+1\n";
    for (problem, expected) in [(HELPMATE, "Ga1-f6"), (promotion, "g7-g8=G")] {
        let solved = Setting::new("").run(&["solve", "--to", "xml"], problem);
        let checked = crate::pipe(&["check", "--show", "-"], &solved.stdout);
        assert!(
            solved.exit == 0 && checked.exit == 0 && checked.stdout.contains(expected),
            "{solved:?} {checked:?}"
        );
    }
}

#[test]
fn another_program_named_py_is_not_taken_for_popeye() {
    let setting = Setting::new("");
    std::os::unix::fs::symlink("/bin/echo", setting.path("py")).unwrap();
    let output = setting.command(&["test"], HELPMATE).env("PATH", setting.folder.path()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("Popeye is needed for fairy pieces"));
    let named = setting.run(&["test", "--popeye", setting.path("py").to_str().unwrap()], HELPMATE);
    assert!(named.exit == 2 && named.stderr.contains("it is not Popeye"), "{named:?}");
}

#[test]
fn our_own_clock_ends_the_solver() {
    let setting = Setting::new("hang");
    let run = setting.run(&["test", "--timeout", "3"], HELPMATE);
    assert!(run.exit == 0 && run.stdout.contains("did not end in 3 s"), "{run:?}");
    let sleeper = setting.sleeper();
    eventually(|| has_ended(&sleeper));
}

#[test]
fn an_interruption_keeps_what_was_found_and_ends_the_solver() {
    let (setting, mate) =
        (Setting::new("hang"), "algebraic: {white: [Kb6, Rh1], black: [Ka8]}\nstipulation: '#1'\n");
    let output = setting.path("out.olv");
    let arguments = ["test", "--jobs", "1", "-o", output.to_str().unwrap()];
    let child = setting.command(&arguments, &[mate, HELPMATE, mate].join("---\n")).spawn().unwrap();
    let sleeper = setting.sleeper();
    // A shell has its background jobs ignore SIGINT, and this is handled alike.
    assert!(signal("TERM", &child.id().to_string()));
    let ended = child.wait_with_output().unwrap();
    assert_eq!(ended.status.signal(), Some(15));
    assert!(String::from_utf8_lossy(&ended.stdout).contains("1 sound, 0 unsound, 2 untested"), "{ended:?}");
    let stored = fs::read_to_string(output).unwrap();
    assert_eq!((stored.matches("stipulation").count(), stored.matches("  - C+\n").count()), (3, 1));
    eventually(|| has_ended(&sleeper));
}
