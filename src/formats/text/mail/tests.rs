use crate::formats::common::testing::assert_survives_damage;
use crate::formats::{Format, Reader};
use crate::{Options, rules};

const HEADERS: &str = "From: =?UTF-8?Q?J=C3=B6rg_M=C3=BCller?= <jm@example.org>\nMIME-Version: 1.0\n";
/// A letter whose last line has a move that is no mate.
const QUOTED: &str = "Content-Type: text/plain; charset=windows-1252\nContent-Transfer-Encoding: quoted-printable\n\n\
                      Gr=FC=DFe!\n\nWei=DF: Kb3 D=\nh2\nSchwarz: Ka1=0A=871\n1.Dh2-h3\n";
/// The same.
const BASE64: &str = "Content-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: base64\n\n\
                      R3LDvMOfZSEKCldl\nacOfOiBLYjMgRGgy\nClNjaHdhcno6IEth\nMQrigKExCjEuRGgy\nLWgzCg==\n";

fn multipart(kind: &str, parts: &[&str]) -> String {
    let parts: String = parts.iter().map(|part| format!("--{kind}\n{part}\n")).collect();
    format!("Content-Type: multipart/{kind};\n boundary=\"{kind}\"\n\n{parts}--{kind}--\n")
}

/// Each problem's author, and the code and line of each finding but the guesses.
fn outcome(mail: &[u8]) -> String {
    let mut words = Vec::new();
    for entry in Reader::with_format(mail, Format::Text, Options::default()).map(Result::unwrap) {
        let authors = entry.problem.iter().flat_map(|problem| &problem.releases[0].authors);
        words.extend(authors.map(|author| author.authorname.family.clone()));
        let checked = entry.problem.iter().flat_map(|problem| rules::check(problem).into_findings());
        let found = entry.findings.iter().cloned().chain(checked.map(|finding| entry.source.place(finding)));
        words.extend(
            found.filter(|it| it.code() != "guess").map(|it| format!("{}:{}", it.code(), it.line().unwrap())),
        );
    }
    words.join(" ")
}

#[test]
fn mail_is_decoded_and_its_findings_keep_the_lines_of_the_file() {
    let html = "Content-Type: text/html\n\n<p>White: Ka1, Qb5<br>Black: Kh8</p>";
    let attached = "Content-Type: text/plain; name=a.olv\n\nstipulation: h#2";
    let separator = "From jm@example.org Tue Mar  3 10:00:00 2026\n";
    let cases = [
        (format!("{HEADERS}{QUOTED}"), "Müller goal-not-reached:11"),
        (format!("{HEADERS}{BASE64}"), "Müller goal-not-reached:9"),
        (
            format!("{HEADERS}{}", QUOTED.replace("windows-1252", "utf-8")),
            "Müller encoding:1 goal-not-reached:11",
        ),
        (format!("{HEADERS}{}", multipart("alternative", &[QUOTED, html])), "Müller goal-not-reached:15"),
        (
            format!(
                "{HEADERS}{}",
                multipart("mixed", &[attached, &multipart("alternative", &[html, BASE64])])
            ),
            "Müller dropped:7 goal-not-reached:25",
        ),
        (format!("Content-Type: message/rfc822\n\n{HEADERS}{QUOTED}"), "Müller goal-not-reached:13"),
        (
            format!("{separator}{HEADERS}{QUOTED}\n{separator}From: Ada Quillon\n{BASE64}"),
            "Müller goal-not-reached:12 Quillon goal-not-reached:22",
        ),
    ];
    for (mail, expected) in cases {
        for mail in [mail.replace('\n', "\r\n"), mail] {
            assert_eq!(
                (Format::detect(&mail), outcome(mail.as_bytes()).as_str()),
                (Some(Format::Text), expected),
                "{mail}"
            );
            assert_survives_damage(&super::super::CODEC, &mail, 10);
        }
    }
    assert_eq!(outcome(format!("{HEADERS}{html}").as_bytes()), "dropped:1 syntax:1");
    assert_eq!(outcome(format!("{HEADERS}{BASE64}*").as_bytes()), "syntax:1");
}
