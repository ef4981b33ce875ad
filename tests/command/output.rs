//! Writing with `-o`, which must lose nothing.

use std::fs;

use crate::{collection, command, problem, run};

#[test]
fn a_file_is_replaced_in_place_only_by_all_of_itself() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("c.xml");
    let name = path.to_str().unwrap();
    let flawed = collection(&[problem("p", 2), problem("q", 9)]);
    fs::write(&path, &flawed).unwrap();
    assert_eq!(run(&["convert", name, "--to", "json", "-o", name]).exit, 1);
    assert_eq!(run(&["convert", "examples/two-mover.xml", "absent.xml", "--to", "json", "-o", name]).exit, 2);
    assert_eq!(fs::read_to_string(&path).unwrap(), flawed);

    fs::write(&path, collection(&[problem("p", 2)])).unwrap();
    assert_eq!(run(&["convert", name, "--to", "json", "-o", name]).exit, 0);
    assert!(fs::read_to_string(&path).unwrap().starts_with("{\"version\":1"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn converting_a_folder_says_what_it_left_out_and_ignores_its_own_output() {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("all.xml");
    let convert =
        || run(&["convert", folder.path().to_str().unwrap(), "--to", "xml", "-o", output.to_str().unwrap()]);
    fs::write(folder.path().join("notes.txt"), "Notes").unwrap();
    assert_eq!((convert().exit, output.exists()), (2, false));

    fs::write(folder.path().join("a.xml"), collection(&["<!-- mine -->".into(), problem("p", 2)])).unwrap();
    for _ in 0..2 {
        let result = convert();
        assert!(
            result.stderr.contains("1 file of another kind") && result.stderr.contains("dropped-comments"),
            "{result:?}"
        );
        assert_eq!(fs::read_to_string(&output).unwrap().matches("<release").count(), 1);
    }
}

#[cfg(unix)]
#[test]
fn links_and_redirected_streams_are_written_through() {
    let folder = tempfile::tempdir().unwrap();
    let [link, file] = ["link", "file"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink("file", &link).unwrap();
    let to = |output| ["convert", "examples/two-mover.xml", "--to", "json", "-o", output];
    assert_eq!(run(&to(link.to_str().unwrap())).exit, 0);
    assert!(link.is_symlink());
    let once = fs::read_to_string(&file).unwrap();
    command(&to("/dev/stdout"))
        .stdout(fs::File::options().append(true).open(&file).unwrap())
        .output()
        .unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), once.repeat(2));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let result = run(&["convert", "examples/two-mover.xml", "--to", "json", "-o", "/dev/full"]);
    assert_eq!(result.exit, 2);
    assert!(result.stderr.contains("cannot write /dev/full"), "{result:?}");
}

#[test]
fn a_closed_pipe_is_quiet() {
    for arguments in [
        &["convert", "examples/two-mover.xml", "--to", "xml"][..],
        &["show", "examples"],
        &["completions", "bash"],
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = command(arguments).stdout(writer).output().unwrap();
        assert_eq!(
            (output.status.code(), String::from_utf8_lossy(&output.stderr).as_ref()),
            (Some(0), ""),
            "{arguments:?}"
        );
    }
}

#[test]
fn a_file_that_was_passed_over_as_an_input_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mine) = (folder.path().join("mine.xml"), collection(&[problem("mine", 2)]));
    fs::write(folder.path().join("a.xml"), collection(&[problem("other", 2)])).unwrap();
    fs::write(&path, &mine).unwrap();
    let (folder, name) = (folder.path().to_str().unwrap(), path.to_str().unwrap());
    for arguments in [
        &["convert", folder, "--to", "xml", "-o", name][..],
        &["show", folder, "-o", name],
        &["show", name, "-o", name],
    ] {
        let result = run(arguments);
        assert!(result.exit == 2 && result.stderr.contains("was not written"), "{result:?}");
        assert_eq!(fs::read_to_string(&path).unwrap(), mine);
    }

    assert_eq!(run(&["convert", folder, name, "--to", "xml", "-o", name]).exit, 0);
    let merged = fs::read_to_string(&path).unwrap();
    assert_eq!(["\"other\"", "\"mine\""].map(|id| merged.matches(id).count()), [1, 1]);

    let page = format!("{folder}/all.html");
    fs::write(&page, "<!DOCTYPE html>").unwrap();
    assert_eq!(run(&["show", folder, "--format", "html", "-o", &page]).exit, 0);
}

#[test]
fn an_error_that_ends_the_reading_is_named_and_keeps_the_old_output() {
    let xml = collection(&[problem("p", 2), "<problem <".into(), problem("q", 2)]);
    let json = run(&["convert", "examples/mates.epd", "--to", "json"]).stdout.replacen(",\n", "\n", 1);
    let fen = format!("7k/8/8/8/8/8/8/K7\n{}\n7k/8/8/8/8/8/8/K7\n", "8".repeat(2000));
    for text in [xml, json, fen] {
        let folder = tempfile::tempdir().unwrap();
        let [input, output] = ["in", "out"].map(|name| folder.path().join(name).display().to_string());
        fs::write(&input, &text).unwrap();
        let limit = ["--limit", "value-size=1K"];
        let convert = || run(&[&["convert", &input, "--to", "json", "-o", &output], &limit[..]].concat());
        let (first, checked) = (convert(), run(&[&["check", &input], &limit[..]].concat()));
        for said in [first.stderr, checked.stdout] {
            assert!(said.contains("reading of 1 file stopped at an error"), "{said}");
        }
        // With no old file to lose, what could be read is saved.
        assert_eq!(fs::read_to_string(&output).unwrap().matches("\"release\"").count(), 1);
        fs::write(&output, "old").unwrap();
        assert_eq!((convert().exit, fs::read_to_string(&output).unwrap().as_str()), (1, "old"));
    }
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_owner_and_mode_and_a_read_only_one_stays() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    fs::write(&path, "old").unwrap();
    // Only root may give a file away. Anyone else tests that it stays theirs.
    let _ = chown(&path, Some(1234), Some(5678));
    let attributes = || fs::metadata(&path).map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
    for (mode, exit) in [(0o444, 2), (0o640, 0)] {
        fs::set_permissions(&path, fs::Permissions::from_mode(mode)).unwrap();
        let before = attributes();
        assert_eq!(
            run(&["convert", "examples/mates.epd", "--to", "fen", "-o", path.to_str().unwrap()]).exit,
            exit
        );
        assert_eq!((attributes(), fs::read_to_string(&path).unwrap() == "old"), (before, exit == 2));
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_conversion_leaves_only_the_old_file() {
    use std::io::Write;
    use std::os::unix::process::ExitStatusExt;

    // Ctrl-C shares its handler with SIGTERM, but a test that runs in the background ignores it.
    const SIGTERM: i32 = 15;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.xml");
    fs::write(&path, "old").unwrap();
    let mut child = command(&["convert", "-", "--to", "xml", "-o", path.to_str().unwrap()]).spawn().unwrap();
    // A pipe holds far less than this, so the command is well under way when the write returns.
    let positions = format!("7k/8/8/8/8/8/8/K7 w - - c0 \"{}\";\n", "a".repeat(2000)).repeat(200);
    child.stdin.as_mut().unwrap().write_all(positions.as_bytes()).unwrap();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -{SIGTERM} {}", child.id())])
        .status()
        .unwrap();
    // Waiting closes the pipe, as when Ctrl-C ends the program that feeds it.
    assert_eq!(child.wait().unwrap().signal(), Some(SIGTERM));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
}
