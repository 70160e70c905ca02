//! A small puzzle takes less time to solve than the system spends loading shared libraries.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

/// The libraries that Rust's own asks for as shared ones, and the archives that stand in for each.
const STAND_INS: [(&str, &str); 3] = [
    ("libc.so", "GROUP(-l:libc.a -l:libgcc.a -l:libgcc_eh.a)"),
    ("libm.so", "INPUT(-l:libm.a)"),
    ("libgcc_s.so", "INPUT(-l:libgcc_eh.a)"),
];

/// For a build script: links the package's commands statically on GNU/Linux, where the C library
/// comes as an archive. Rust's `crt-static` cannot be set for one package, and flags in `.cargo/`
/// would not reach `cargo install`.
///
/// # Panics
///
/// If it cannot write to the build's folder.
pub fn link_statically() {
    println!("cargo::rerun-if-changed=build.rs");
    let var = |key| env::var(key).unwrap_or_default();
    let linker = env::var("RUSTC_LINKER").unwrap_or_else(|_| "cc".into());
    if !var("TARGET").ends_with("-linux-gnu")
        || var("CARGO_CFG_TARGET_FEATURE").contains("crt-static")
        || !["libc.a", "libm.a"].iter().all(|archive| finds(&linker, archive))
    {
        return;
    }
    let folder = var("OUT_DIR");
    for (name, script) in STAND_INS {
        fs::write(Path::new(&folder).join(name), script).expect("the build's folder is writable");
    }
    // At a fixed address, it need not patch thousands of pointers that few runs use. The stack
    // and the heap are still placed at random.
    for argument in [&format!("-L{folder}"), "-static", "-no-pie"] {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
}

/// Some systems keep the archives in a package of their own.
fn finds(linker: &str, archive: &str) -> bool {
    let answer = Command::new(linker).arg(format!("-print-file-name={archive}")).output();
    answer.is_ok_and(|it| it.stdout.starts_with(b"/"))
}
