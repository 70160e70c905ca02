//! A picture as text. Each cell, each side of one and each corner is a *spot*.

use std::iter::repeat_n;

use super::shape::{Point, Shape, Typed, frame, middle};

/// By weight, and then by the arms as bits: up, down, left and right.
const RULES: [&str; 3] = [" │││─┘┐┤─└┌├─┴┬┼", " ┃┃┃━┛┓┫━┗┏┣━┻┳╋", " ║║║═╝╗╣═╚╔╠═╩╦╬"];

#[derive(Clone, Default)]
struct Spot<'a> {
    fill: Option<char>,
    text: &'a str,
    /// By weight.
    arms: [usize; 3],
}

pub(super) fn draw(shapes: &[Shape], is_compact: bool) -> String {
    let shapes = Vec::from_iter(shapes.iter().filter(|it| !matches!(it.typed, Typed::Nothing)));
    let [left, top, right, bottom] = frame(shapes.iter().copied());
    let spot =
        |(x, y): Point| ((2.0 * (x - left)).round() as usize, (2.0 * (y - top)).round() as usize);
    let (width, height) = spot((right, bottom));
    let mut rows = vec![vec![Spot::default(); width + 1]; height + 1];
    for shape in shapes {
        let (x, y) = spot(middle(shape.points()));
        match &shape.typed {
            Typed::Fill(fill) => (rows[y][x].fill, rows[y][x].text) = (Some(*fill), ""),
            Typed::Text(text) if !text.is_empty() => rows[y][x].text = text,
            &Typed::Rule(weight) => shape
                .points()
                .windows(2)
                .for_each(|ends| rule(&mut rows, spot(ends[0]), spot(ends[1]), weight)),
            _ => {}
        }
    }

    let longest = rows.iter().flatten().map(|it| it.text.chars().count()).max().unwrap_or(0);
    let has_rule = |spot: &Spot| spot.arms[0] >> 2 != 0;
    let kept = rows
        .iter()
        .enumerate()
        .filter(|(y, row)| y % 2 == 1 || !is_compact || row.iter().any(has_rule));
    let mut text = String::new();
    for (_, row) in kept {
        for (x, spot) in row.iter().enumerate() {
            write(spot, if x % 2 == 1 { longest.max(3) } else { 1 }, &mut text);
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    text.trim_matches('\n').to_owned()
}

fn rule(rows: &mut [Vec<Spot>], from: (usize, usize), to: (usize, usize), weight: usize) {
    let ((left, top), (right, bottom)) = (from.min(to), from.max(to));
    for (x, y) in (left..=right).flat_map(|x| (top..=bottom).map(move |y| (x, y))) {
        let arms = [y > top, y < bottom, x > left, x < right];
        let spot = &mut rows[y][x];
        spot.arms[weight] |= arms.iter().rev().fold(0, |bits, &arm| bits << 1 | usize::from(arm));
        // A line takes the place of a dot, but a clue lies over it.
        if matches!(spot.text, "." | "·" | "×") {
            spot.text = "";
        }
    }
}

fn write(spot: &Spot, width: usize, text: &mut String) {
    let weight = spot.arms.iter().rposition(|&it| it != 0).unwrap_or(0);
    let glyph = |arms: usize| {
        spot.fill
            .unwrap_or_else(|| RULES[weight].chars().nth(spot.arms[weight] & arms).unwrap_or(' '))
    };
    let room = width.saturating_sub(spot.text.chars().count().max(1));
    text.extend(repeat_n(glyph(4), room / 2));
    if spot.text.is_empty() {
        text.push(glyph(15))
    } else {
        text.push_str(spot.text)
    }
    text.extend(repeat_n(glyph(8), room - room / 2));
}
