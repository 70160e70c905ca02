//! Links the command so that it starts fast.

fn main() {
    csp_command::link_statically();
}
