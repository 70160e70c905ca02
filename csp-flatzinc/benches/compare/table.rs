//! Markdown tables, printed a row at a time.

use std::time::Duration;

/// It prints nothing until it has a row. Cells are separated by ` | `.
pub struct Table {
    heading: Option<String>,
}

impl Table {
    pub fn new(title: &str, columns: &str) -> Self {
        let rule = "--:|".repeat(columns.matches('|').count());
        Self { heading: Some(format!("\n### {title}\n\n| {columns} |\n|---|{rule}\n")) }
    }

    pub fn print(&mut self, row: &str) {
        println!("{}| {row} |", self.heading.take().unwrap_or_default());
    }
}

pub fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ 1.0.. => format!("{seconds:.2} s"),
        seconds @ 0.1.. => format!("{:.0} ms", seconds * 1e3),
        seconds => format!("{:.1} ms", seconds * 1e3),
    }
}

pub fn ratio(ratio: f64) -> String {
    format!("{ratio:.*}×", if ratio < 3.0 { 2 } else { 1 })
}
