//! Grids drawn for people.

use magic_model::Grid;

/// Draws a ruled table. An entry may have several lines.
pub fn draw(grid: &Grid<String>) -> String {
    let width =
        grid.entries().iter().flat_map(|entry| entry.lines()).map(str::len).max().unwrap_or(1);
    let rule = format!("+{}\n", format!("{}+", "-".repeat(width + 2)).repeat(grid.order()));
    let mut picture = rule.clone();
    for row in grid.rows() {
        let height = row.iter().map(|entry| entry.lines().count()).fold(1, usize::max);
        for line in 0..height {
            picture.extend(
                row.iter()
                    .map(|entry| format!("| {:^width$} ", entry.lines().nth(line).unwrap_or(""))),
            );
            picture += "|\n";
        }
        picture += &rule;
    }
    picture
}
