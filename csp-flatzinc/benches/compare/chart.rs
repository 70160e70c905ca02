//! Speed-ups as an SVG of bars on a logarithmic axis.

use crate::table::ratio;

/// Middle tones on no background, so that they read on a light page and on a dark one.
const INK: &str = "#737d87";
const WIN: &str = "#2f81f7";
const LOSS: &str = "#e5534b";

const WIDTH: f64 = 720.0;
const ROW: f64 = 22.0;
/// Where the axis starts and ends.
const LEFT: f64 = 160.0;
const RIGHT: f64 = WIDTH - 60.0;

pub struct Group {
    pub title: String,
    /// Each model's name and speed-up.
    pub bars: Vec<(String, f64)>,
}

pub fn draw(groups: &[Group]) -> String {
    let logs = || groups.iter().flat_map(|group| &group.bars).map(|bar| bar.1.log10());
    let (low, high) = (logs().fold(0.0, f64::min), logs().fold(1.0, f64::max));
    let x = |speed_up: f64| LEFT + (RIGHT - LEFT) * (speed_up.log10() - low) / (high - low);

    let (mut shapes, mut y) = (Vec::new(), 0.0);
    for Group { title, bars } in groups {
        y += 1.5 * ROW;
        shapes.push(text(LEFT, y - 4.0, r#"font-weight="bold""#, title));
        for (name, speed_up) in bars {
            y += ROW;
            let (from, to) = (x(speed_up.min(1.0)), x(speed_up.max(1.0)));
            let (top, width, fill) =
                (y - 12.0, to - from, if *speed_up < 1.0 { LOSS } else { WIN });
            shapes.push(text(LEFT - 8.0, y, r#"text-anchor="end""#, name));
            shapes.push(format!(
                r#"<rect x="{from:.1}" y="{top}" width="{width:.1}" height="15" fill="{fill}"/>"#
            ));
            shapes.push(text(to + 6.0, y, "", &ratio(*speed_up)));
        }
    }
    let ticks = [0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0].map(|it| (it, x(it)));
    let (top, bottom) = (1.5 * ROW + 4.0, y + 10.0);
    for (tick, at) in ticks.into_iter().filter(|tick| (LEFT..=RIGHT).contains(&tick.1)) {
        let line = format!(r#"<path d="M{at:.1} {top}V{bottom}" stroke="{INK}" opacity=".25"/>"#);
        shapes.insert(0, line);
        shapes.push(text(at, bottom + 16.0, r#"text-anchor="middle""#, &format!("{tick}×")));
    }
    let caption = "Times as fast as Gecode at its best, on one thread";
    shapes.push(text((LEFT + RIGHT) / 2.0, bottom + 38.0, r#"text-anchor="middle""#, caption));

    let (height, shapes) = (bottom + 50.0, shapes.join("\n"));
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" viewBox="0 0 {WIDTH} {height}"
 role="img" font-family="sans-serif" font-size="13" fill="{INK}">
<title>{caption}</title>
{shapes}
</svg>
"#
    )
}

fn text(x: f64, y: f64, attributes: &str, words: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;");
    format!(r#"<text x="{x:.1}" y="{y}" {attributes}>{words}</text>"#)
}
