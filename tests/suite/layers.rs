//! Each layer imports only from those before it.

use std::path::Path;

const LAYERS: [(&str, &[&str]); 9] = [
    ("grid", &[]),
    ("answer", &["grid"]),
    ("formats", &["grid", "answer"]),
    ("rules", &["grid", "answer"]),
    ("space", &["grid", "answer", "rules"]),
    ("search", &["grid", "answer", "rules", "space"]),
    ("analysis", &["grid", "answer", "rules", "space", "search"]),
    ("generate", &["grid", "answer", "rules", "search", "analysis"]),
    ("level", &["grid", "answer", "formats", "rules", "search", "analysis", "generate"]),
];

fn check(path: &Path, allowed: &[&str]) {
    if path.is_dir() {
        return path.read_dir().unwrap().for_each(|entry| check(&entry.unwrap().path(), allowed));
    }
    let source = std::fs::read_to_string(path).unwrap();
    for line in source.lines().filter(|line| !line.trim_start().starts_with("//")) {
        for import in line.split("crate::").skip(1) {
            assert!(
                allowed.iter().any(|module| import.starts_with(module)),
                "{}: {line}",
                path.display()
            );
        }
    }
}

#[test]
fn imports_follow_the_layers() {
    for (layer, before) in LAYERS {
        let allowed = [
            before,
            &[
                layer,
                "error",
                "limits",
                "memory",
                "named",
                "option_name",
                "union_find",
                "versioned",
            ],
        ]
        .concat();
        check(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer), &allowed);
    }
}
