//! A small puzzle takes less time to solve than the system spends loading the program.

use std::env;

/// For a build script: trims the loading on GNU/Linux. Unlike linker flags in `.cargo/`, this
/// reaches `cargo install`.
pub fn trim_loading() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = |key| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    if target("OS") == "linux"
        && target("ENV") == "gnu"
        && !target("FEATURE").contains("crt-static")
    {
        // With the unwinder linked in, libgcc_s is not loaded.
        println!("cargo::rustc-link-lib=static:+whole-archive,-bundle=gcc_eh");
        // At a fixed address, the loader need not patch thousands of pointers that few runs
        // use. The stack, the heap and libc are still placed at random.
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
