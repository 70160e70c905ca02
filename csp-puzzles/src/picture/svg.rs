//! A picture as SVG.

use csp_core::setting::booklet::escaped;

use super::shape::{Form, Point, Shape, frame};

/// Units in a cell's side, which are pixels on a screen.
pub(super) const CELL: f32 = 40.0;
const MARGIN: f32 = 0.25;
/// So many characters of a caption fit beside one cell, at its usual size.
const CAPTION_PER_CELL: f32 = 4.0;

pub(super) const TAIL: &str = "</svg>\n";

fn units(cells: f32) -> f32 {
    (cells * CELL * 10.0).round() / 10.0
}

pub(super) fn head(shapes: &[Shape], caption: &str) -> String {
    let [left, top, right, bottom] = frame(shapes);
    let above = MARGIN + if caption.is_empty() { 0.0 } else { 0.7 };
    let [x, y, width, height] =
        [left - MARGIN, top - above, right - left + 2.0 * MARGIN, bottom - top + above + MARGIN]
            .map(units);
    let mut head = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"{x} {y} {width} {height}\" \
         font-family=\"Helvetica, Arial, sans-serif\" text-anchor=\"middle\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
         <rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n"
    );
    if !caption.is_empty() {
        let size =
            0.42 * (CAPTION_PER_CELL * (right - left) / caption.chars().count() as f32).min(1.0);
        head += &text(((left + right) / 2.0, top - 0.5), size, caption, "#000");
    }
    head
}

fn text((x, y): Point, size: f32, text: &str, colour: &str) -> String {
    // Not every program that prints knows how to centre a line's height.
    let [x, y, size] = [x, y + 0.36 * size, size].map(units);
    format!(
        "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{colour}\">{}</text>\n",
        escaped(text)
    )
}

pub(super) fn shapes(shapes: &[Shape]) -> String {
    let list = |points: &[Point]| {
        Vec::from_iter(points.iter().map(|&(x, y)| format!("{},{}", units(x), units(y)))).join(" ")
    };
    let element = |Shape { form, colour, .. }: &Shape| match form {
        Form::Area(points) => format!("<polygon points=\"{}\" fill=\"{colour}\"/>\n", list(points)),
        Form::Line { points, width, is_dashed } => {
            let dashes =
                if *is_dashed { " stroke-dasharray=\"3 3\" stroke-linecap=\"butt\"" } else { "" };
            format!(
                "<polyline points=\"{}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{}\"{dashes}/>\n",
                list(points),
                units(*width)
            )
        }
        &Form::Disc { centre, radius, rim } => {
            let [x, y, radius] = [centre.0, centre.1, radius].map(units);
            format!(
                "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{colour}\" stroke=\"{rim}\" stroke-width=\"1.4\"/>\n"
            )
        }
        Form::Text { text, .. } if text.is_empty() => String::new(),
        Form::Text { centre, size, text: own } => text(*centre, *size, own, colour),
    };
    shapes.iter().map(element).collect()
}
