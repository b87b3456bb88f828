//! Runs the examples in the README and in `docs`, and follows their links. `docs/contributing.md` has the rules.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

use crate::shell::{SPIRL, Shell};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The files at any depth.
fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    ignore::Walk::new(root().join(folder)).map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file())
}

fn pages() -> impl Iterator<Item = PathBuf> {
    files_in("docs").filter(|path| path.extension() == Some("md".as_ref())).chain([root().join("README.md")])
}

fn read(page: &Path) -> String {
    fs::read_to_string(page).unwrap().replace('\r', "")
}

fn fences() -> Regex {
    Regex::new(r"(?ms)^( *)```([^\n]*)\n(.*?)^ *```$").unwrap()
}

/// One page's examples, which share a folder.
struct Session {
    shell: Shell,
    mistakes: Vec<String>,
    /// What to put in place of stale outputs.
    updates: Vec<(Range<usize>, String)>,
}

impl Session {
    fn of(page: &str) -> Session {
        let copy = |shell: Shell, file: PathBuf| {
            shell.with(file.strip_prefix(root()).unwrap().to_str().unwrap(), fs::read(&file).unwrap())
        };
        let mut session =
            Session { shell: files_in("examples").fold(Shell::new(), copy), mistakes: Vec::new(), updates: Vec::new() };
        for fence in fences().captures_iter(page) {
            let (indent, text) = (&fence[1], fence.get(3).unwrap());
            let words: Vec<&str> = fence[2].split_whitespace().collect();
            match words[..] {
                [_, name] if name.contains('.') => {
                    session.shell = session.shell.with(name, unindented(text.as_str(), indent));
                }
                ["mlir"] => session.check(text.as_str()),
                ["sh"] => text.as_str().lines().for_each(|line| session.script(line.trim())),
                ["console"] => session.console(page, text.range(), indent),
                _ => {}
            }
        }
        session
    }

    fn check(&mut self, text: &str) {
        let output = self.shell.run(SPIRL, "check -", text);
        if output.status != 0 {
            self.mistakes.push(format!("{text}has errors:\n{}{}", output.text(), output.stderr));
        }
    }

    fn script(&mut self, line: &str) {
        if line.starts_with("spirl ")
            && let (false, printed) = self.run(line)
        {
            self.mistakes.push(format!("`{line}` fails:\n{printed}"));
        }
    }

    fn console(&mut self, page: &str, block: Range<usize>, indent: &str) {
        let prompt = Regex::new(r"(?m)^ *\$ (.*)\n").unwrap();
        let text = &page[block.clone()];
        let ends = prompt.find_iter(text).skip(1).map(|next| next.start()).chain([text.len()]);
        for (command, end) in prompt.captures_iter(text).zip(ends) {
            let shown = block.start + command.get(0).unwrap().end()..block.start + end;
            let printed = self.run(&command[1]).1;
            if !agrees(&unindented(&page[shown.clone()], indent), &printed) {
                self.mistakes.push(format!("`{}` prints:\n{printed}", &command[1]));
                let indented = |line| format!("{indent}{line}").trim_end().to_owned() + "\n";
                self.updates.push((shown, printed.trim_end().lines().map(indented).collect()));
            }
        }
    }

    /// Whether the command succeeds, and all that it prints.
    fn run(&self, line: &str) -> (bool, String) {
        let words = shlex::split(line).expect(line);
        match (words[0].as_str(), &words[1..]) {
            ("cat", [file]) => (true, read(&self.shell.path(file))),
            ("spirl", arguments) => {
                let output = self.shell.command(SPIRL, "").args(arguments).output().unwrap();
                let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
                (output.status.success(), if cfg!(windows) { printed.replace('\\', "/") } else { printed })
            }
            _ => panic!("`{line}` is neither `spirl` nor `cat`; put it in an `sh` block"),
        }
    }
}

fn unindented(text: &str, indent: &str) -> String {
    text.split_inclusive('\n').map(|line| line.strip_prefix(indent).unwrap_or(line)).collect()
}

/// A line of `...` stands for any lines. Blanks at the end of a line or of the text do not count.
fn agrees(shown: &str, printed: &str) -> bool {
    let pattern = |line: &str| match line.trim() {
        "..." => "(.*\n)*".to_owned(),
        _ => regex_lite::escape(line.trim_end()) + "\n",
    };
    let pattern: String = shown.trim_end().lines().map(pattern).collect();
    let printed: String = printed.trim_end().lines().map(|line| line.trim_end().to_owned() + "\n").collect();
    Regex::new(&format!("^{pattern}$")).unwrap().is_match(&printed)
}

#[test]
fn the_examples_work() {
    let mut report = String::new();
    for page in pages() {
        let mut text = read(&page);
        let Session { mistakes, updates, .. } = Session::of(&text);
        if std::env::var_os("UPDATE_EXPECT").is_some() && !updates.is_empty() && updates.len() == mistakes.len() {
            updates.into_iter().rev().for_each(|(range, printed)| text.replace_range(range, &printed));
            fs::write(page, text).unwrap();
        } else {
            report.extend(mistakes.iter().map(|mistake| format!("\n{}: {mistake}", page.display())));
        }
    }
    assert!(report.is_empty(), "{report}\nUPDATE_EXPECT=1 rewrites the outputs in `console` blocks.");
}

#[test]
fn a_wrong_example_is_noticed() {
    let page = "```mlir a.mlir\nspirv.Nope\n```\n```mlir\nspirv.Nope\n```\n```sh\nspirl check a.mlir\n```\n\
                ```console\n$ spirl check a.mlir\n...\n1 | spirv.Nope\n...\n$ cat a.mlir\nother\n```\n";
    let Session { mistakes, updates, .. } = Session::of(page);
    assert_eq!((mistakes.len(), &page[updates[0].0.clone()], &*updates[0].1), (3, "other\n", "spirv.Nope\n"));
}

#[test]
fn the_links_lead_somewhere() {
    let (link, fences) = (Regex::new(r"`[^`\n]*`|\]\(([^)#:]*)(?:#([^)]*))?\)").unwrap(), fences());
    let prose = |page: &Path| fences.replace_all(&read(page), "").into_owned();
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|each: char| !each.is_alphanumeric() && !"-_".contains(each), "")
    };
    let mut dead = Vec::new();
    for page in pages() {
        for found in link.captures_iter(&prose(&page)).filter(|found| found.get(1).is_some()) {
            let target = if found[1].is_empty() { page.clone() } else { page.with_file_name(&found[1]) };
            let has = |name: &str| read(&target).lines().any(|line| line.starts_with('#') && anchor(line) == name);
            if !target.exists() || found.get(2).is_some_and(|name| !has(name.as_str())) {
                dead.push(format!("{}: {}", page.display(), &found[0]));
            }
        }
    }
    assert!(dead.is_empty(), "{dead:#?}");
}

#[test]
fn the_command_line_page_has_every_command_and_flag() {
    let (page, passes) = (read(&root().join("docs/command-line.md")), "Passes, run in the order given");
    let help = |command: &str| Shell::new().spirl(&format!("{command} --help")).fine().text().to_owned();
    let (overview, flag) = (help(""), Regex::new(r"(?m)^ +(?:-\w, )?(--?[\w-]+)").unwrap());
    let listed = overview.split_once("Commands:\n").unwrap().1.lines().map_while(|line| line.split_whitespace().next());
    let section = |title: &str| page.split("\n## ").find(|each| each.starts_with(&format!("{title}\n"))).expect(title);
    for command in listed.filter(|&command| command != "help") {
        let section = [section(command), section("The target")].concat();
        let help = help(command);
        assert!(help.contains("Examples:") || command == "lsp", "`{command} --help` has no examples");
        for found in flag.captures_iter(help.split(passes).next().unwrap()) {
            let is_shared = ["--help", "--mlir-version"].contains(&&found[1]);
            assert!(is_shared || section.contains(&format!("`{}", &found[1])), "{command} {}", &found[1]);
        }
    }
}
