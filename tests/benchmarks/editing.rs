//! The language server: edits, requests, and what a long sitting does to its memory.

use std::time::Duration;

use serde_json::{Value, json};

use crate::server::{Server, position, range};
use crate::workload::{Shape, sites};
use crate::{LINES, figure, heading, median, mlir, row};

/// How many lines an editor shows.
const VISIBLE: usize = 60;

/// Something to type at `word`, in the place of its first `replaced` bytes, and then to take back.
struct Typing {
    name: &'static str,
    word: &'static str,
    replaced: usize,
    typed: &'static str,
    is_mistake: bool,
}

const KEYSTROKE: Typing = Typing { name: "Keystroke", word: "ISub", replaced: 1, typed: "F", is_mistake: true };

const STORE: &str = "spirv.Store \"StorageBuffer\"";

const TYPINGS: &[Typing] = &[
    KEYSTROKE,
    Typing { name: "New line", word: STORE, replaced: 0, typed: "%new = spirv.Undef : i32\n    ", is_mistake: false },
    Typing { name: "Unclosed brace", word: STORE, replaced: 0, typed: "spirv.mlir.loop {\n    ", is_mistake: true },
    Typing { name: "Unclosed quote", word: "ISub", replaced: 0, typed: "\"", is_mistake: true },
    Typing { name: "Changed signature", word: "i32) -> f32 \"None\"", replaced: 3, typed: "i16", is_mistake: true },
];

impl Typing {
    /// The median over `count` places.
    fn time(&self, server: &mut Server, text: &str, count: usize) -> f64 {
        median(sites(text, self.word, count).into_iter().flat_map(|site| self.at(server, site, self.typed)))
    }

    fn at(&self, server: &mut Server, (line, column): (usize, usize), typed: &str) -> [Duration; 2] {
        let (typing, errors) = server.replace((line, column), (line, column + self.replaced), typed);
        assert_eq!(errors > 0, self.is_mistake, "{}", self.name);
        let end = typed.rsplit_once('\n').map_or((line, column + typed.len()), |(_, last)| (line + 1, last.len()));
        let (undoing, errors) = server.replace((line, column), end, &self.word[..self.replaced]);
        assert_eq!(errors, 0, "{} was taken back", self.name);
        [typing, undoing]
    }
}

pub(crate) fn edits() {
    for shape in Shape::ALL {
        let text = shape.module(LINES);
        let mut theirs = mlir("mlir-lsp-server").map(|mut command| Server::open(&mut command, &text));
        let mut ours = Server::of_spirl(&text);
        let compare = |name: &str, ours: Option<f64>, theirs: Option<f64>, unit: &str| {
            let ratio = theirs.zip(ours).map(|(theirs, ours)| theirs / ours);
            row(&[name.to_owned(), figure(ours, unit), figure(theirs, unit), figure(ratio, "x")]);
        };
        heading(&[shape.name(), "spirl", "`mlir-lsp-server`", "Ratio"]);
        compare("Open", Some(median([ours.opening])), theirs.as_ref().map(|server| median([server.opening])), " ms");
        for typing in TYPINGS {
            let time = typing.time(&mut ours, &text, 15);
            compare(typing.name, Some(time), theirs.as_mut().map(|server| typing.time(server, &text, 3)), " ms");
        }
        compare("Peak memory", ours.megabytes("VmHWM"), theirs.and_then(|server| server.megabytes("VmHWM")), " MB");
        println!();
    }
}

pub(crate) fn requests() {
    type Params = fn((usize, usize)) -> Value;
    let at: Params = |site| json!({ "position": position(site) });
    let selected: Params = |site| json!({ "range": range(site, site), "context": { "diagnostics": [] } });
    let visible: Params = |(line, _)| json!({ "range": range((line, 0), (line + VISIBLE, 0)) });
    let requests = [
        ("Hover on an op", "hover", "spirv.AccessChain", at),
        ("Hover on a type", "hover", "!spirv.ptr<f32, StorageBuffer>", at),
        ("Definition of a value", "definition", "%origin,", at),
        ("Definition of a symbol", "definition", "@samples :", at),
        ("Completion after `spirv.`", "completion", "ISub %origin", at),
        ("Completion after `spirv.IS`", "completion", "ub %origin", at),
        ("Completion of a value", "completion", "origin,", at),
        ("Code actions", "codeAction", "spirv.ISub", selected),
        ("Visible tokens", "semanticTokens/range", "spirv.ISub", visible),
        ("Visible hints", "inlayHint", "spirv.ISub", visible),
    ];
    let mut documents = Shape::ALL.map(|shape| shape.module(LINES)).map(|text| (Server::of_spirl(&text), text));
    heading(&["Request", Shape::Many.name(), Shape::One.name()]);
    for (name, method, word, params) in requests {
        let [many, one] = documents.each_mut().map(|(server, text)| {
            let time = median(sites(text, word, 15).into_iter().map(|site| server.ask(method, params(site))));
            format!("{} (1/{:.0} of opening)", figure(time, " ms"), median([server.opening]) / time)
        });
        row(&[name, &many, &one]);
    }
}

/// Each edit spells a type that no earlier one did, so anything that is interned for ever shows.
pub(crate) fn endurance() {
    const EDITS: usize = 10_000;
    let retyping = Typing { word: "!spirv.ptr<f32, StorageBuffer>", replaced: "!spirv.ptr<f32".len(), ..KEYSTROKE };
    heading(&["Memory", "After opening", "After 10,000 edits"]);
    for shape in Shape::ALL {
        let text = shape.module(LINES);
        let mut server = Server::of_spirl(&text);
        let before = server.megabytes("VmRSS");
        for (n, site) in sites(&text, retyping.word, EDITS / 2).into_iter().enumerate() {
            retyping.at(&mut server, site, &format!("!spirv.ptr<!spirv.array<{} x f32>", n + 1));
        }
        row(&[shape.name(), &figure(before, " MB"), &figure(server.megabytes("VmRSS"), " MB")]);
    }
}

pub(crate) fn at_scale() {
    let [small, large] = [LINES, 10 * LINES].map(|lines| {
        let text = Shape::Many.module(lines);
        KEYSTROKE.time(&mut Server::of_spirl(&text), &text, 101)
    });
    heading(&[Shape::Many.name(), "100,000 lines", "1,000,000 lines", "Ratio"]);
    row(&[KEYSTROKE.name, &figure(small, " ms"), &figure(large, " ms"), &figure(large / small, "x")]);
}
