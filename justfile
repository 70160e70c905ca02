# List the recipes.
default:
    @just --list

# Read magic.in and write magic.out, or pass other arguments to `magic`.
run *args:
    cargo run --release --quiet --bin magic -- {{args}}

# Run every test but the slow ones.
test:
    cargo test --workspace

# Run the tests in an optimised build, with those that are too slow for a debug build.
test-release:
    cargo test --workspace --profile release-test --tests -- --include-ignored

# Compare all methods with brute force on a million flat and a million nested random models.
soak:
    CSP_SOAK=10000 cargo test --release -p csp-core --lib all_methods_give_the_same_answers
    CSP_SOAK=1500 cargo test --release -p csp-core --lib presolve::tests::solutions

# Run the lanes' tests on emulated Arm, and check that macOS and Windows compile. Needs Rust's
# standard library for the three targets, and Debian's qemu-user and gcc-aarch64-linux-gnu.
[doc("Run the lanes' tests on emulated Arm, and check that macOS and Windows compile.")]
other-machines:
    CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
    CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu" \
    cargo test --locked -p csp-core --target aarch64-unknown-linux-gnu --lib --test api -- \
        lanes:: rng:: a_shard_is_the_same_on_every_machine
    cargo check --locked -p magic-cli -p csp-flatzinc -p csp-puzzles --target aarch64-apple-darwin
    cargo check --locked -p magic-cli -p csp-flatzinc -p csp-puzzles --target x86_64-pc-windows-msvc

# Run the release's examples and manual against today's libraries. It takes them from git history.
check-released: check-python
    target/python/venv/bin/python .ci/released.py

# Check formatting, lints and documentation.
lint:
    cargo fmt --check
    cargo clippy --workspace --all-targets --all-features -- -D warnings
    RUSTDOCFLAGS="-D warnings" cargo doc --workspace --no-deps --all-features
    cd csp-python && cargo fmt --check && cargo clippy -- -D warnings
    cd csp-python && RUSTDOCFLAGS="-D warnings" cargo doc --no-deps --document-private-items

# Check the Python package, and all the Python in the repository. Needs Python 3.11 or later.
check-python:
    .ci/python

# Build the workbench, and serve it on this machine. Needs Node.js.
web:
    csp-web/serve

# Check the workbench, and drive it in Chromium.
check-web:
    .ci/web

# Write the typed Python functions of the global constraints in csp-python/src/declared.rs.
declare:
    python3 csp-python/declare.py

# Run every benchmark but the census.
bench: bench-magic bench-core bench-setting bench-gecode

# Time the `magic` process beside a floor and plain backtracking.
bench-magic:
    cargo bench -p magic-cli -- 150

# Time the library beside bitmask searches, and two threads beside one.
bench-core:
    cargo bench -p csp-core --bench queens --bench pentominoes --bench sudoku

# Time the examples' generators beside Simon Tatham's puzzles, and grade their levels. Needs Debian's sgt-puzzles.
bench-setting *filter:
    PATH="$PATH:/usr/games" cargo bench -p csp-core --bench setting -- {{filter}}

# Time `puzzle generate` beside Simon Tatham's puzzles, and grade both. Needs Debian's sgt-puzzles.
bench-generate *args:
    cargo build --release --bin puzzle
    PATH="$PATH:/usr/games" python3 csp-puzzles/benches/tatham.py target/release/puzzle {{args}}

# Compare sudoku grades with people's times, from a CSV file of puzzle,difficulty.
bench-agreement file:
    cargo bench -p csp-core --bench setting -- {{quote(join(invocation_directory(), file))}}

# Time fzn-csp beside Gecode. Needs MiniZinc, Gecode and GNU time.
bench-gecode *filter:
    cargo bench -p csp-flatzinc -- {{filter}}

# Time the Python package beside CP-SAT. Needs Python 3.11 or later.
bench-python *names:
    python3 -m venv target/python/bench
    target/python/bench/bin/pip install --quiet ortools ./csp-python
    target/python/bench/bin/python csp-python/benches/compare.py {{names}}

# Run fzn-csp beside a peer on the public MiniZinc benchmarks: CHECKOUT OURS.msc PEER.msc.
bench-collection *args:
    python3 csp-flatzinc/benches/collection.py {{args}}

# Time fzn-csp beside peers on a hobbyist's models: CHECKOUT OURS.msc PEER.msc...
bench-hobbyist *args:
    python3 csp-flatzinc/benches/published.py hobbyist {{args}}

# Time fzn-csp beside peers on published pencil puzzles: CHECKOUT OURS.msc PEER.msc...
bench-pencil *args:
    python3 csp-flatzinc/benches/published.py pencil {{args}}

# Time `puzzle` beside cspuz: a file with a link on each line, and cspuz_core's run_solver.
bench-links links peer:
    cargo build --release --bin puzzle
    python3 csp-puzzles/benches/links.py target/release/puzzle {{quote(links)}} {{quote(peer)}}

# Time WebAssembly beside native code: a file with a puzzle on each line.
bench-web puzzles:
    csp-web/build
    cd csp-web && npm run --silent bench -- {{quote(join(invocation_directory(), puzzles))}}

# Time counts beside Ganak and Graphillion. Needs MiniZinc and `pip install pyganak graphillion`.
bench-count *filter:
    cargo build --release --bin fzn-csp --example minesweeper
    csp-flatzinc/benches/counting.py target/release/fzn-csp target/release/examples/minesweeper {{filter}}

# Count the magic squares of order 5.
census:
    cargo run --release --quiet --bin magic -- count --order 5 --threads 2 --stats
